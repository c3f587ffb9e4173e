//===- KernelCalls.h - Launching a kernel's winner --------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_HOSTLOWERING_KERNELCALLS_H
#define AUTOTUNE_LIB_HOSTLOWERING_KERNELCALLS_H

#include "lib/HostLowering/DeviceMemory.h"

namespace autotune {

/// Emits the launches of `kernel`'s winner. `params` stand for the operands of
/// `call`, which are on the device.
void launchWinner(CallOp call, KernelOp kernel,
                  const llvm::SmallVector<mlir::Value> &params,
                  RuntimeCalls &runtime, DeviceMemory &memory);

/// Whether a kernel that works in place could see its own writes through
/// another operand, which separate copies on the device would hide.
bool hasOverlappingOperands(CallOp call);

/// Launches on operands that are on the host. The runtime, which sees their
/// addresses, copies those that overlap as one, there and back.
void launchMirrored(CallOp call, KernelOp kernel, RuntimeCalls &runtime,
                    DeviceMemory &memory);

} // namespace autotune

#endif // AUTOTUNE_LIB_HOSTLOWERING_KERNELCALLS_H
