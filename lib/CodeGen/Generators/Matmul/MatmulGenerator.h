//===- MatmulGenerator.h - What tiled products share ------------*- C++ -*-===//
//
// A candidate has up to three stages, after the launches of any `Routing`:
//
//   1. Factors that are slow to read in place are copied (`copy_lhs`,
//      `copy_rhs`).
//   2. The main launch, which each generator writes, multiplies tiles.
//   3. If it split K (`split`), the parts are added in a fixed order, so every
//      run gives the same bits. With `join`, the main launch does that.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MATMULGENERATOR_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MATMULGENERATOR_H

#include "lib/CodeGen/Generators/Contraction/MatmulProblem.h"

namespace autotune::matmul {

/// This stands for the number of processors where what is legal depends on it.
constexpr int64_t kManyTiles = 128;

/// Calls `match` with the kernel's contraction, if that is large enough for
/// tiles and of a kind that they speed up.
Match matchTiledProduct(const KernelStructure &structure, TargetAttr target,
                        llvm::function_ref<Match(Contraction)> match);

/// These return why the split of K cannot run with these tiles, or is not worth
/// trying, or else nothing.
llvm::StringRef findSplitViolation(const TileGrid &grid);
llvm::StringRef findSplitDrawback(const TileGrid &grid);

/// Whether the knobs, of any generator, have a factor copied first.
bool copiesFactor(const Knobs &knobs);

/// Whether the right factor is large, and no two tiles read the same of it.
bool readsWeightsOnce(const MatmulProblem &problem, const TileGrid &grid);

class MatmulGenerator : public Generator {
public:
  MatmulGenerator(Contraction contraction, TargetAttr target);
  MatmulGenerator(const MatmulGenerator &) = delete;

  llvm::SmallVector<Knob> getKnobs() const final;
  llvm::StringRef findViolation(const Knobs &knobs) const final;
  llvm::StringRef findDrawback(const Knobs &knobs) const final {
    return findTileDrawback(getProblem(knobs), knobs);
  }
  /// Costs are in cycles.
  double estimateCost(const Knobs &knobs) const final;
  Traits describe(const Knobs &knobs) const final;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const final;

protected:
  /// Gives a copy of `factor` that the main launch reads faster, if any does.
  virtual std::optional<Factor> proposeCopy(const Factor &factor) const = 0;
  virtual llvm::SmallVector<Knob> getTileKnobs() const = 0;
  virtual llvm::StringRef findTileViolation(const MatmulProblem &problem,
                                            const Knobs &knobs) const = 0;
  virtual llvm::StringRef findTileDrawback(const MatmulProblem &problem,
                                           const Knobs &knobs) const = 0;
  /// Estimates what the busiest processor spends on the main launch.
  virtual double estimateCycles(const MatmulProblem &problem,
                                const Knobs &knobs) const = 0;
  /// Gives the traits of the main launch, or none at all.
  virtual Traits describeTiles(const MatmulProblem &, const Knobs &) const {
    return {};
  }
  /// Estimates the cycles at every size of a dynamic kernel, to choose among
  /// winners.
  virtual Size predictCycles(const MatmulProblem &problem,
                             const Knobs &knobs) const = 0;
  /// Adds any scratch buffers of its own, then calls `addEarlierLaunches`.
  virtual void addMainLaunch(const MatmulProblem &problem, const Knobs &knobs,
                             CandidateBuilder &candidate) const = 0;
  /// Whether `split` may be zero, which stands for stream-K.
  virtual bool offersStreamK() const { return false; }

  /// Gives those traits that follow from the tiles alone.
  Traits describeGrid(const TileGrid &grid) const;
  void addEarlierLaunches(const MatmulProblem &problem,
                          CandidateBuilder &candidate) const;

  /// Estimates a processor's cycles for the fused ops and the stores of `sums`.
  double estimateEpilogueCycles(const MatmulProblem &problem,
                                int64_t sums) const;

  /// The cycles of a load that misses the caches.
  static constexpr double kLatency = 1200;

  const Contraction product;
  /// This one has no copies and no split.
  MatmulProblem original;
  TargetAttr target;

private:
  std::optional<Factor> findCopy(const Factor &factor) const;
  MatmulProblem getProblem(const Knobs &knobs,
                           CandidateBuilder *candidate = nullptr) const;
  /// What the launches before and after the main one move, and take to start.
  Size countSideBytes(const MatmulProblem &problem) const;
  static double estimateSideLatency(const MatmulProblem &problem);
};

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MATMULGENERATOR_H
