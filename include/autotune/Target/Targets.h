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

/// What only some GPUs have. Generators ask for these, and never compare the
/// names of architectures.
enum class GpuFeature : uint8_t {
  /// cp.async copies from global to shared memory without registers.
  CpAsync,
  /// ldmatrix and mma.sync take tiles of 16 rows and 32 bytes along K.
  MmaSync,
  /// Instructions round to bf16.
  BFloat16,
  /// Instructions convert to and from e4m3 and e5m2.
  Float8,
  /// The blocks of a cluster run together, and can wait for each other.
  Clusters,
  /// The tensor memory accelerator copies whole tiles.
  Tma,
  /// Warpgroups multiply asynchronously, and can hand registers to each other.
  Wgmma,
  /// A kernel can start while the one ahead of it is still running.
  DependentLaunch,
  /// mma.sync takes such tiles in f64 too.
  MmaF64,
};

/// The host device has the features that it imitates.
bool hasFeature(TargetAttr target, GpuFeature feature);

/// The 32-bit registers that the threads on one SM share.
int64_t getRegistersPerProcessor(TargetAttr target);

/// Asks for `GpuFeature::CpAsync`.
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
