//===- Aliases.h - Other names for a whole buffer ---------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_ANALYSIS_ALIASES_H
#define AUTOTUNE_LIB_ANALYSIS_ALIASES_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace autotune {

/// On the argument that receives a result, this gives the position of an
/// argument whose memory the caller may pass for it.
constexpr llvm::StringLiteral kSharedWithAttrName = "bufferize.shared_with";

/// Whether the memref has the identity layout, whatever its shape.
bool isContiguous(mlir::Value memref);

/// Looks through views that have all of a contiguous buffer's elements, in
/// order.
mlir::Value getWholeBuffer(mlir::Value memref);

/// Whether the value is a function's argument that is, or was, a tensor marked
/// `{bufferization.writable = true}`. No other argument overlaps it.
bool isWritableTensor(mlir::Value value);

/// The op that defines `memref`, if that is a *choice*: a select between two
/// buffers that is marked as borrowed. The analyses of Buffers.h see through a
/// choice, while any other select lets its operands escape.
mlir::arith::SelectOp getChoice(mlir::Value memref);

/// The buffers that `memref` can stand for. `strip` looks through views.
llvm::SmallVector<mlir::Value>
listAlternatives(mlir::Value memref,
                 llvm::function_ref<mlir::Value(mlir::Value)> strip);

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_ALIASES_H
