//===- MatmulProblem.h - A product to be tiled ------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_MATMULPROBLEM_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_MATMULPROBLEM_H

#include "lib/CodeGen/Generators/Contraction/Factor.h"
#include "lib/CodeGen/NVGPU/TileScheduler.h"

namespace autotune {

/// Describes what the main launch of a candidate computes.
struct MatmulProblem {
  /// It keeps the reference.
  explicit MatmulProblem(const Contraction &product,
                         const std::optional<Routing> &routing = std::nullopt);

  MatmulShape getShape() const;
  /// Gives the right factor of each result.
  llvm::SmallVector<const Factor *, 2> getRightFactors() const;
  /// Gives the left factor, and then those.
  llvm::SmallVector<Factor *, 3> getFactors();
  /// A sum is finished as the anchor's result, or stays a partial sum.
  mlir::Type getFinishedType() const;
  /// The launch stores the kernel's first result, or partial sums.
  mlir::Type getStoredType() const;
  /// Whether the pairs of sums that tensor cores leave fill whole sectors.
  bool hasWidePairs() const;
  /// Where only a few columns are neighbours in the result, and the next row
  /// follows them, gives how many. The phases of a transposed convolution lie
  /// so.
  std::optional<int64_t> findInterleaving() const;
  /// Gives the work of the fused ops on each sum, in units of an addition.
  unsigned estimateFusedCost() const;

  const Contraction &product;
  Factor lhs, rhs;
  /// These are the right factors of the other results, and lie in memory as
  /// `rhs` does. A tile has as many columns of each.
  std::vector<Factor> siblings;
  mlir::Type sumType;
  /// Each part of K is summed apart, into the buffer `partials`.
  int64_t splits = 1;
  unsigned partials = 0;
  /// Whether the blocks of a tile's parts are a cluster, and add them up.
  bool joins = false;
  /// Whether the blocks share out steps along K, and not whole tiles.
  bool isStreamK = false;
};

/// Finds the kernel's result, if it is one matrix of whole pieces.
std::optional<GlobalMatrix> findResultMatrix(const Contraction &product);

/// Whether tiles can take the product at its largest. The host device runs them
/// to check them, and never faster than `loops`, so it takes only those with
/// small samples.
bool isSmallEnough(const Contraction &product, TargetAttr target);

/// Drops each of a tile's `sizes` that is needless, because a smaller one
/// covers all of `extent`.
llvm::SmallVector<int64_t> getUsefulSizes(llvm::ArrayRef<int64_t> sizes,
                                          int64_t extent);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_MATMULPROBLEM_H
