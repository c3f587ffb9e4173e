//===- LongSums.h - Enough threads for a few long sums ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_LONGSUMS_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_LONGSUMS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// Gives each long reduction with few results two stages, since one thread
/// would take minutes for the loss over a large tensor. The ops must have their
/// slack, and the bounds stay about what they were.
void splitLongReductions(mlir::func::FuncOp function);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_LONGSUMS_H
