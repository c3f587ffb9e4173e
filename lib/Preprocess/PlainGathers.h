//===- PlainGathers.h - Gathers that are ordinary reads ---------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_PREPROCESS_PLAINGATHERS_H
#define AUTOTUNE_LIB_PREPROCESS_PLAINGATHERS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace autotune {

/// Makes an input of each tensor that the body reads at its own loops' indices.
/// The op's sizes must be known in symbols.
void raisePlainGathers(mlir::linalg::GenericOp op);

/// Replaces a gather in the op's body with an input that has this map.
void replaceWithInput(mlir::linalg::GenericOp op,
                      mlir::tensor::ExtractOp gather, mlir::AffineMap map);

} // namespace autotune

#endif // AUTOTUNE_LIB_PREPROCESS_PLAINGATHERS_H
