//===- Reduction.h - Reductions that may be reordered -----------*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_REDUCTION_H
#define AUTOTUNE_ANALYSIS_REDUCTION_H

#include "autotune/Analysis/Combiner.h"
#include "autotune/Analysis/Fusible.h"

namespace autotune {

/// An anchor's loops as rows, which are independent, and columns, which carry
/// its accumulators. Each stands for any number of loops, flattened.
struct RowLoops {
  RowLoops() = default;
  explicit RowLoops(mlir::linalg::GenericOp op);

  Indices getLoops(const IndexDomain &domain, mlir::AffineExpr row,
                   mlir::AffineExpr column) const;
  /// Where the row's element is in one of the op's results.
  mlir::AffineExpr getOffset(const IndexDomain &domain, mlir::AffineExpr row,
                             unsigned result = 0) const;

  mutable mlir::linalg::GenericOp op;
  llvm::SmallVector<unsigned> rowLoops, columnLoops;
  /// In a dynamic kernel these are samples, which are good only for estimates.
  llvm::SmallVector<int64_t> rowExtents, columnExtents;
  int64_t rows = 1, columns = 1;
  Shape rowSizes, columnSizes;

  Size getRows() const { return rowSizes.getProduct(); }
  Size getColumns() const { return columnSizes.getProduct(); }
  bool hasRowsOf(const RowLoops &other) const {
    return getRows() == other.getRows() && getColumns() == other.getColumns();
  }
};

/// An anchor of the form `out[row] = combine(out[row], term(row, column))`,
/// whose columns may be taken in any order. It may have several outputs.
struct Reduction : RowLoops {
  static std::optional<Reduction> match(mlir::Operation *op);
  mlir::Value getTerm() const { return combiner.terms.front(); }

  Combiner combiner;
};

/// An anchor whose outputs each have an element for every row, or else for
/// every step. The first are its accumulators, and it only writes the others,
/// such as the sums so far. Its columns must be taken in order.
struct Scan : RowLoops {
  static std::optional<Scan> match(mlir::Operation *op);

  llvm::SmallVector<unsigned> accumulators;
  /// Without one, only one thread can take a row.
  std::optional<Combiner> combiner;
};

/// Whether `sum` adds up each row of some x, and `squares` the squares of x
/// less its mean, with no cast that rounds. One pass can then find both.
bool isVariance(const Reduction &sum, const Reduction &squares);

/// Whether the anchor is a scan that has an output for every step.
bool writesEachStep(mlir::linalg::GenericOp anchor);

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
  /// `ops` are in program order, and compute `results`.
  static std::optional<RowChain> match(llvm::ArrayRef<mlir::Operation *> ops,
                                       mlir::ValueRange results);

  struct Result {
    /// If it has one element for each row, the column is ignored.
    Indices getPosition(const IndexDomain &domain, mlir::AffineExpr row,
                        mlir::AffineExpr column) const;

    Shape sizes;
    /// Nothing if it has one element for each row.
    std::optional<Size> columns;
    /// The dimensions that make up the row. Without any, rows are consecutive
    /// runs of its elements.
    llvm::SmallVector<unsigned> rowDims;
  };

  /// Whether some result has an element for each column.
  bool hasColumns() const {
    return llvm::any_of(
        results, [](const Result &each) { return each.columns.has_value(); });
  }

  /// In program order.
  llvm::SmallVector<Reduction, 4> reductions;
  llvm::SmallVector<Result, 1> results;
};

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_REDUCTION_H
