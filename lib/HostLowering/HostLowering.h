//===- HostLowering.h - The steps of autotune-apply -------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_HOSTLOWERING_HOSTLOWERING_H
#define AUTOTUNE_LIB_HOSTLOWERING_HOSTLOWERING_H

#include "autotune/Input/Settings.h"
#include "lib/HostLowering/RuntimeCalls.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// Gives each function a version for each sample of its arguments, and makes it
/// choose among them. Samples come from `settings`, or else from the calls.
mlir::LogicalResult specializeForSamples(mlir::ModuleOp module,
                                         const ArgumentOptions &settings);

/// Gives each function whose loops need it a version for arguments that do not
/// overlap, and makes it test for that.
void specializeForDistinctArguments(mlir::ModuleOp module);

/// Bufferizes, and frees the buffers that this creates where their end is
/// known.
mlir::LogicalResult bufferizeProgram(mlir::ModuleOp module);

/// Gives each call that needs them dense operands, through copies of those that
/// are strided.
void densifyOperands(mlir::Operation *root);

/// Makes the function write its results to new arguments, and return nothing.
mlir::LogicalResult moveResultsToArguments(mlir::func::FuncOp function);

/// Moves the calls that may run once to a new function, if there are any. Their
/// results become globals that exist only on the device.
mlir::func::FuncOp extractPrecomputation(mlir::func::FuncOp function,
                                         mlir::SymbolTable &symbols);
/// Calls that function, unless that has been done in the current context.
void callOnce(mlir::func::FuncOp once, RuntimeCalls &runtime);
/// Whether the global is a constant, or the result of such a call.
bool staysOnDevice(mlir::memref::GlobalOp global);

/// Whether a function of the device ABI does nothing but call several kernels.
/// Once its data is placed, it can then be wrapped to replay as a CUDA graph.
bool isWorthReplaying(mlir::func::FuncOp function);
void wrapInReplay(mlir::func::FuncOp function, RuntimeCalls &runtime);

/// Replaces the function's calls with launches, and adds the copies and waits
/// that keep the host and the device in step. `kernels` has them by name.
mlir::LogicalResult placeData(mlir::func::FuncOp function,
                              RuntimeCalls &runtime,
                              const mlir::SymbolTable &kernels,
                              bool isDeviceAbi);

} // namespace autotune

#endif // AUTOTUNE_LIB_HOSTLOWERING_HOSTLOWERING_H
