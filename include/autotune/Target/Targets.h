//===- Targets.h - Describing the device to compile for ---------*- C++ -*-===//

#ifndef AUTOTUNE_TARGET_TARGETS_H
#define AUTOTUNE_TARGET_TARGETS_H

#include "autotune/Dialect/Autotune.h"
#include "autotune/Target/Toolchain.h"

namespace autotune {

/// This machine's CPU, as the host device number `ordinal`.
DeviceInfo describeHost(int64_t ordinal);

/// Parses `ARCH[:MODEL]` into a typical device of that architecture.
llvm::Expected<DeviceInfo> parseTarget(llvm::StringRef text);

TargetAttr getTarget(mlir::MLIRContext *context, const DeviceInfo &device,
                     llvm::StringRef allow);

/// Whether it has cp.async, and the forms of mma.sync that came with it.
bool hasAsyncCopies(TargetAttr target);

/// The SMs of the architecture's best-known model.
int64_t getUsualProcessors(llvm::StringRef arch);

/// The oldest PTX version that has all that is used on `arch`, as an LLVM
/// feature.
llvm::StringRef getPtxFeature(llvm::StringRef arch);

/// Fails unless both LLVM and the toolkit's ptxas can compile for `arch`.
llvm::Error checkArchitecture(const CudaToolkit &toolkit, llvm::StringRef arch);

/// The versions of all that turns a candidate into a binary. Fails if a part is
/// missing, does not know the target, or is too new for a driver of
/// `driverVersion` (if that is not zero).
llvm::Expected<std::string> describeToolchain(TargetAttr target,
                                              int64_t driverVersion);

/// How `describeToolchain` begins on every machine.
std::string describeRelease();

} // namespace autotune

#endif // AUTOTUNE_TARGET_TARGETS_H
