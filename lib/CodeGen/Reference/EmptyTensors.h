//===- EmptyTensors.h - Pads and concats of nothing -------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_EMPTYTENSORS_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_EMPTYTENSORS_H

#include "mlir/IR/Builders.h"

namespace autotune {

/// What generators read where there is no element. It may be complex.
mlir::Value createZero(mlir::ImplicitLocOpBuilder &builder, mlir::Type type);

/// Rewrites the pads, concats and gathers that have a piece without elements,
/// except in kernels.
void dropEmptyPieces(mlir::Operation *root);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_EMPTYTENSORS_H
