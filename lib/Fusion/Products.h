//===- Products.h - Products that may be joined -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_FUSION_PRODUCTS_H
#define AUTOTUNE_LIB_FUSION_PRODUCTS_H

#include "lib/Fusion/Groups.h"

namespace autotune {

/// A product with columns along one loop, and no window.
struct Product {
  static std::optional<Product> match(mlir::linalg::GenericOp op);

  mlir::linalg::GenericOp op;
  unsigned column;
  /// The first tensor that its left factor is read from.
  mlir::Value source;
};

/// A product and the pointwise ops after it, such as a bias and a rounding.
/// Each comes with its loop along the columns, which its operands use plainly
/// if at all. So any of the columns can be computed without the others.
struct ProductChain
    : llvm::SmallVector<std::pair<mlir::linalg::GenericOp, unsigned>> {
  static std::optional<ProductChain> match(const Product &product);
  mlir::Value getResult() const { return back().first->getResult(0); }
};

/// Follows an input back through the ops that only move its elements. Gives the
/// tensor and the offset in it, or a scalar and no offset.
std::pair<mlir::Value, mlir::AffineExpr>
findOrigin(const IndexDomain &domain, mlir::OpOperand &input,
           llvm::ArrayRef<mlir::AffineExpr> loops);
/// Whether two inputs give the same element at each point of `sizes`.
bool readSame(mlir::OpOperand &a, mlir::OpOperand &b, const Shape &sizes);
/// Returns the dimension of the operand that is the loop, or its rank if it
/// does not use the loop. Returns nothing for any other use.
std::optional<unsigned> findDimension(mlir::OpOperand &operand, unsigned loop);
/// The sizes of a tensor, in values that do not keep it alive.
llvm::SmallVector<mlir::OpFoldResult>
createSizes(mlir::ImplicitLocOpBuilder &builder, mlir::Value tensor);

/// Whether it is a product whose epilogue may spread. With more rows, TMA loads
/// the weights and stores the result, and could do neither for such a kernel.
bool hasFewRows(mlir::Operation *op);

/// Builds one op with the sums of both, before the first.
mlir::linalg::GenericOp createPair(mlir::linalg::GenericOp first,
                                   mlir::linalg::GenericOp second);
/// Replaces the two ops with one, if one epilogue then uses up both results.
bool pairProducts(mlir::linalg::GenericOp first,
                  mlir::linalg::GenericOp second);
/// The same for two equal slices of one product's columns.
bool pairSlices(const Product &product);

} // namespace autotune

#endif // AUTOTUNE_LIB_FUSION_PRODUCTS_H
