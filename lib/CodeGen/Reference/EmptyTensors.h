//===- EmptyTensors.h - Pads and concats of nothing -------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_EMPTYTENSORS_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_EMPTYTENSORS_H

#include "mlir/IR/Operation.h"

namespace autotune {

/// Rewrites the pads and concats that have a piece without elements, except in
/// kernels.
void dropEmptyPieces(mlir::Operation *root);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_EMPTYTENSORS_H
