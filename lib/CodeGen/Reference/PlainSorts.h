//===- PlainSorts.h - Sorts and scatters as linalg ops ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_PLAINSORTS_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_PLAINSORTS_H

#include "mlir/IR/Operation.h"

namespace autotune {

/// Rewrites each sort and scatter outside of kernels as pointwise ops that
/// gather.
void expandSortsAndScatters(mlir::Operation *root);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_PLAINSORTS_H
