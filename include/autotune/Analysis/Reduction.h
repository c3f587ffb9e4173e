//===- Reduction.h - Reductions that may be reordered -----------*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_REDUCTION_H
#define AUTOTUNE_ANALYSIS_REDUCTION_H

#include "autotune/Analysis/Fusible.h"

namespace autotune {

/// An anchor of the form `out[row] = combine(out[row], term(row, column))`,
/// with a combiner that is associative and commutative. Rows and columns each
/// stand for any number of loops, flattened.
struct Reduction {
  static std::optional<Reduction> match(mlir::Operation *op);

  Indices getLoops(const IndexDomain &domain, mlir::AffineExpr row,
                   mlir::AffineExpr column) const;
  /// Where the row's result is in the op's.
  mlir::AffineExpr getOffset(const IndexDomain &domain,
                             mlir::AffineExpr row) const;

  mutable mlir::linalg::GenericOp op;
  mlir::Operation *combiner = nullptr;
  mlir::Value term;
  llvm::SmallVector<unsigned> rowLoops, columnLoops;
  /// In a dynamic kernel these are samples, which are good only for estimates.
  llvm::SmallVector<int64_t> rowExtents, columnExtents;
  int64_t rows = 1, columns = 1;
  Shape rowSizes, columnSizes;

  Size getRows() const { return rowSizes.getProduct(); }
  Size getColumns() const { return columnSizes.getProduct(); }
  bool hasRowsOf(const Reduction &other) const {
    return getRows() == other.getRows() && getColumns() == other.getColumns();
  }
};

/// Visits each element of an anchor's result that computing `tensor[indices]`
/// reads, through the pointwise ops of `ops`. Stops and fails if `visit` does.
mlir::LogicalResult forEachAnchorRead(
    const IndexDomain &domain, mlir::Value tensor,
    llvm::ArrayRef<mlir::AffineExpr> indices,
    const llvm::SetVector<mlir::Operation *> &ops,
    llvm::function_ref<bool(mlir::OpResult, llvm::ArrayRef<mlir::AffineExpr>)>
        visit);

/// Those of `ops`, which are in program order, that are anchors or depend on
/// one. Empty if one of them is gathered from.
llvm::SetVector<mlir::Operation *>
findAnchorsAndUsers(llvm::ArrayRef<mlir::Operation *> ops);

/// Reductions over the same rows, and ops that use their results only within a
/// row: a softmax, a layer norm, a variance.
struct RowChain {
  /// `ops` are in program order, and compute `result`.
  static std::optional<RowChain> match(llvm::ArrayRef<mlir::Operation *> ops,
                                       mlir::Value result);

  /// An element of the result. If it has one for each row, the column is
  /// ignored.
  Indices getPosition(const IndexDomain &domain, mlir::AffineExpr row,
                      mlir::AffineExpr column) const;

  /// In program order.
  llvm::SmallVector<Reduction, 4> reductions;
  llvm::SmallVector<int64_t> shape;
  bool hasColumns = false;
  /// The result's dimensions that make up the row. Without any, rows are
  /// consecutive runs of its elements.
  llvm::SmallVector<unsigned> rowDims;
  /// The result's exact sizes, of which `shape` has the samples.
  Shape sizes;
};

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_REDUCTION_H
