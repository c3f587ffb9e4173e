//===- HostLowering.h - The steps of autotune-apply -------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_HOSTLOWERING_HOSTLOWERING_H
#define AUTOTUNE_LIB_HOSTLOWERING_HOSTLOWERING_H

#include "autotune/Input/Settings.h"
#include "lib/HostLowering/RuntimeCalls.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// Bufferizes, and frees the buffers that this creates where their end is
/// known.
mlir::LogicalResult bufferizeProgram(mlir::ModuleOp module);

/// Whether the global is a constant, or the result of such a call.
bool staysOnDevice(mlir::memref::GlobalOp global);

/// Whether a function of the device ABI does nothing but call several kernels.
/// Once its data is placed, it can then replay as a CUDA graph.
bool isWorthReplaying(mlir::func::FuncOp function);

} // namespace autotune

#endif // AUTOTUNE_LIB_HOSTLOWERING_HOSTLOWERING_H
