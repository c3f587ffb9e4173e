//===- Apply.h - The steps of autotune-apply --------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TRANSFORMS_APPLY_APPLY_H
#define AUTOTUNE_LIB_TRANSFORMS_APPLY_APPLY_H

#include "lib/Transforms/Apply/RuntimeCalls.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// Bufferizes, and frees the buffers that this creates where their end is
/// known.
mlir::LogicalResult bufferizeProgram(mlir::ModuleOp module);

/// Gives each call that needs them dense operands, through copies of those that
/// are strided.
void densifyOperands(mlir::Operation *root);

/// Makes the function write its results to new arguments, and return nothing.
mlir::LogicalResult moveResultsToArguments(mlir::func::FuncOp function);

/// Replaces the function's calls with launches, and adds the copies and waits
/// that keep the host and the device in step. `kernels` has them by name.
mlir::LogicalResult placeData(mlir::func::FuncOp function,
                              RuntimeCalls &runtime,
                              const mlir::SymbolTable &kernels,
                              bool isDeviceAbi);

} // namespace autotune

#endif // AUTOTUNE_LIB_TRANSFORMS_APPLY_APPLY_H
