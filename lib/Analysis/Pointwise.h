//===- Pointwise.h - Building a pointwise op --------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_ANALYSIS_POINTWISE_H
#define AUTOTUNE_LIB_ANALYSIS_POINTWISE_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace autotune {

/// A tensor, and the element of it that each element of a result reads.
struct MappedInput {
  mlir::Value tensor;
  llvm::SmallVector<mlir::AffineExpr> indices;
};

/// The dimensions `first` to `first + count`, as indices.
llvm::SmallVector<mlir::AffineExpr> getDims(mlir::MLIRContext *context,
                                            size_t count, size_t first = 0);

/// Takes an element of each input, and the indices of the result's.
using ElementBuilder = llvm::function_ref<mlir::Value(
    mlir::ImplicitLocOpBuilder &, mlir::ValueRange, mlir::ValueRange)>;

/// Makes a `linalg.generic` that computes each element of a tensor by itself.
/// Without a `body`, it is that of the one input.
mlir::Value createPointwise(mlir::ImplicitLocOpBuilder &builder,
                            llvm::ArrayRef<mlir::OpFoldResult> sizes,
                            mlir::Type elementType,
                            llvm::ArrayRef<MappedInput> inputs,
                            ElementBuilder body = nullptr);

/// Copies the ops of a block of scalar ops, and returns what it yields.
llvm::SmallVector<mlir::Value> inlineBody(mlir::OpBuilder &builder,
                                          mlir::Block &body,
                                          mlir::ValueRange arguments);

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_POINTWISE_H
