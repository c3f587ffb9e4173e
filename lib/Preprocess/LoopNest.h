//===- LoopNest.h - A nest of loops, as a list of statements ----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_PREPROCESS_LOOPNEST_H
#define AUTOTUNE_LIB_PREPROCESS_LOOPNEST_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/MapVector.h"

namespace autotune {

/// One dimension of an `scf.for` or an `scf.parallel`.
struct NestLoop {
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
  /// element that they store.
  static std::optional<Statement> match(mlir::memref::StoreOp store,
                                        mlir::Operation *root,
                                        mlir::ImplicitLocOpBuilder &builder);

  /// The loops that do not move the store.
  llvm::SmallVector<NestLoop> listSerialLoops() const;

  /// Builds a `linalg.generic` that does the statement's work in all its loops.
  void build(mlir::ImplicitLocOpBuilder &builder) const;

  mutable mlir::memref::StoreOp store;
  llvm::SmallVector<NestLoop> loops;
  Place output;
  /// By the value that is loaded.
  llvm::MapVector<mlir::Value, Place> reads;
  /// The ops on scalars, each before its users.
  llvm::SetVector<mlir::Operation *> ops;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_PREPROCESS_LOOPNEST_H
