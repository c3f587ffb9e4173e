//===- LoopNest.h - A nest of loops, as a list of statements ----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_PREPROCESS_LOOPNEST_H
#define AUTOTUNE_LIB_PREPROCESS_LOOPNEST_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/MapVector.h"

namespace autotune {

/// One dimension of an `scf.for` or an `scf.parallel`.
struct NestLoop {
  /// The counter's value in the iteration of that `number`.
  mlir::Value getCounter(mlir::ImplicitLocOpBuilder &builder,
                         mlir::Value number) const;

  mlir::Value counter, start, extent;
  int64_t step;
};

/// Returns the loops around `op`, outermost first, as far out as `root`.
/// Computes their extents with `builder`, which is before `root`. Fails unless
/// they make a box.
std::optional<llvm::SmallVector<NestLoop>>
listLoopsAround(mlir::Operation *op, mlir::Operation *root,
                mlir::ImplicitLocOpBuilder &builder);

/// Where a load or a store is at each point of a statement's loops, which count
/// from zero: at `map(point) + offsets`. No index falls as a loop goes on.
struct Place {
  bool operator==(const Place &) const = default;

  mlir::Value memref;
  mlir::AffineMap map;
  llvm::SmallVector<mlir::OpFoldResult> offsets;
};

/// A store, the loops around it, and the ops that compute what it stores.
struct Statement {
  /// Fails unless each access is affine, and the iterations meet only in the
  /// element that they store, or in the one before it.
  static std::optional<Statement> match(mlir::memref::StoreOp store,
                                        mlir::Operation *root,
                                        mlir::ImplicitLocOpBuilder &builder);

  /// The loops that do not move the store, or else the one that is scanned.
  llvm::SmallVector<NestLoop> listSerialLoops() const;

  /// Makes a scan from the second element start at the first, where it changes
  /// nothing. Its arrays are then whole, and need no copies.
  void includeFirstStep(mlir::ImplicitLocOpBuilder &builder);
  /// Builds a `linalg.generic` that does the statement's work in all its loops.
  /// It also does that of `followers`, which have the same loops, and store
  /// something of this one's running value at each step.
  void build(mlir::ImplicitLocOpBuilder &builder,
             llvm::ArrayRef<const Statement *> followers = {}) const;

  mutable mlir::memref::StoreOp store;
  llvm::SmallVector<NestLoop> loops;
  Place output;
  /// In a scan such as `y[j] = y[j - 1] + x[j]`, the loop `j` and the place
  /// `y[j - 1]`.
  std::optional<unsigned> scannedLoop;
  Place previous;
  llvm::DenseSet<mlir::Value> previousLoads;
  bool skipsFirstStep = false;
  /// By the value that is loaded.
  llvm::MapVector<mlir::Value, Place> reads;
  /// The ops on scalars, each before its users.
  llvm::SetVector<mlir::Operation *> ops;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_PREPROCESS_LOOPNEST_H
