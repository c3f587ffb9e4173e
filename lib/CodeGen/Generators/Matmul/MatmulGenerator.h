//===- MatmulGenerator.h - What tiled products share ------------*- C++ -*-===//
//
// A candidate has up to three launches:
//
//   1. Factors that are slow to read in place are copied (`copy_lhs`,
//      `copy_rhs`).
//   2. The main launch, which each generator writes, multiplies tiles.
//   3. If it split the depth (`split`), the parts are added in a fixed order,
//      so every run gives the same bits. With `join`, the main launch does
//      that.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MATMULGENERATOR_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MATMULGENERATOR_H

#include "lib/CodeGen/Generators/Contraction/MatmulProblem.h"

namespace autotune::matmul {

/// The host device runs tiles to check them, and never faster than `loops`.
bool isSmallEnough(const Contraction &product, TargetAttr target);

/// The kernel's contraction, if it is large enough for tiles and of a kind that
/// they speed up.
std::optional<Contraction> matchTiledProduct(const KernelStructure &structure,
                                             TargetAttr target);

/// Those of the `sizes` of a tile that no smaller one makes needless, because
/// it covers all of `extent`.
llvm::SmallVector<int64_t> getUsefulSizes(llvm::ArrayRef<int64_t> sizes,
                                          int64_t extent);

class MatmulGenerator : public Generator {
public:
  MatmulGenerator(Contraction contraction, TargetAttr target)
      : product(std::move(contraction)), original(product), target(target) {}
  MatmulGenerator(const MatmulGenerator &) = delete;

  llvm::SmallVector<Knob> getKnobs() const final;
  llvm::StringRef findViolation(const Knobs &knobs) const final;
  /// In cycles.
  double estimateCost(const Knobs &knobs) const final;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const final;

protected:
  /// A copy of `factor` that the main launch reads faster, if there is one.
  virtual std::optional<Factor> proposeCopy(const Factor &factor) const = 0;
  virtual llvm::SmallVector<Knob> getTileKnobs() const = 0;
  virtual llvm::StringRef findTileViolation(const MatmulProblem &problem,
                                            const Knobs &knobs) const = 0;
  /// What the busiest processor spends on the main launch.
  virtual double estimateCycles(const MatmulProblem &problem,
                                const Knobs &knobs) const = 0;
  virtual void addMainLaunch(const MatmulProblem &problem, const Knobs &knobs,
                             CandidateBuilder &candidate) const = 0;

  /// A processor's cycles for the fused ops and the stores of `sums`.
  double estimateEpilogueCycles(const MatmulProblem &problem,
                                int64_t sums) const;

  /// A processor's bytes from L2 in a cycle, and the cycles that a load takes.
  static constexpr double kCacheBytes = 48, kLatency = 1200;

  const Contraction product;
  /// Without copies or a split.
  const MatmulProblem original;
  TargetAttr target;

private:
  std::optional<Factor> findCopy(const Factor &factor) const;
  MatmulProblem getProblem(const Knobs &knobs) const;
};

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MATMULGENERATOR_H
