//===- MatmulProblem.h - A product and its tiles ----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_MATMULPROBLEM_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_MATMULPROBLEM_H

#include "lib/CodeGen/Generators/Contraction/Factor.h"

namespace autotune {

/// Stands for the number of processors where what is legal depends on it.
constexpr int64_t kManyTiles = 128;

/// What the main launch of a candidate computes.
struct MatmulProblem {
  /// Keeps the reference.
  explicit MatmulProblem(const Contraction &product);

  /// What the main launch writes for each sum: the anchor's result, or a part.
  mlir::Type getFinishedType() const;

  /// Of an element that it stores: the kernel's first result, or a part.
  mlir::Type getStoredType() const;
  /// Whether the pairs of sums that tensor cores leave fill whole sectors.
  bool hasWidePairs() const {
    return getByteSize(getStoredType()) > 2 && product.columns % 2 == 0;
  }
  /// The work that the main launch does on each sum, in units of an addition.
  unsigned estimateFusedCost() const;

  const Contraction &product;
  Factor lhs, rhs;
  mlir::Type sumType;
  /// Each part of the depth is summed apart, into the buffer `partials`.
  int64_t splits = 1;
  unsigned partials = 0;
  /// Whether the blocks of a tile's parts are a cluster, and add them up.
  bool joins = false;
};

/// The kernel's result, if it is one matrix of whole pieces.
std::optional<GlobalMatrix> findResultMatrix(const Contraction &product);

/// A sum, or the first one of a tile. Its row and column may be past the edges.
struct Coord {
  Coord moveBy(auto rows, auto columns) const {
    return {split, batch, row + rows, column + columns};
  }

  mlir::AffineExpr split, batch, row, column;
};

/// How a problem is cut into tiles, and their order.
struct TileGrid {
  /// The blocks of a `cluster` take tiles one below another. Tiles are taken in
  /// bands of `group` clusters' rows, column by column, so that those in flight
  /// share what is in L2.
  TileGrid(const MatmulProblem &problem, int64_t tileM, int64_t tileN,
           int64_t tileK, int64_t group, int64_t cluster = 1);

  /// The tile of the block `rank` in the cluster's tile `index`.
  Coord locate(KernelFunction &function, Int index, Int rank) const;
  /// Where a tile's `step` starts.
  mlir::AffineExpr getDepth(KernelFunction &function, const Coord &tile,
                            Int step) const;
  /// Returns why the problem's split does not suit these tiles, or nothing.
  llvm::StringRef findSplitViolation() const;

  int64_t tileM, tileN, tileK, group, cluster, splits;
  /// These count the work of whole clusters.
  int64_t tilesM, tilesN, tiles;
  /// Of one tile.
  int64_t steps;

private:
  int64_t batches, depth;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_MATMULPROBLEM_H
