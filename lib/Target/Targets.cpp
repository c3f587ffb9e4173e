//===- Targets.cpp - Describing the device to compile for -----------------===//

#include "autotune/Target/Targets.h"

#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/Target/Toolchain.h"
#include "lib/Target/Machines.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace autotune;

namespace {
struct Architecture {
  llvm::StringLiteral name;
  llvm::StringLiteral ptxFeature;
  /// The SMs of its best-known model.
  int64_t processors;
  /// The most shared memory that a block can have, and an SM's register file.
  int64_t sharedKiB, registerKiB;
  /// This has a bit for each `GpuFeature`.
  unsigned features;
};
} // namespace

static constexpr unsigned getBit(GpuFeature feature) {
  return 1U << llvm::to_underlying(feature);
}

constexpr unsigned kCpAsync = getBit(GpuFeature::CpAsync),
                   kMmaSync = getBit(GpuFeature::MmaSync),
                   kBFloat16 = getBit(GpuFeature::BFloat16),
                   kFloat8 = getBit(GpuFeature::Float8),
                   kClusters = getBit(GpuFeature::Clusters),
                   kTma = getBit(GpuFeature::Tma),
                   kWgmma = getBit(GpuFeature::Wgmma);
constexpr unsigned kHostFeatures = kCpAsync | kMmaSync;
constexpr unsigned kAmpere = kCpAsync | kMmaSync | kBFloat16;
constexpr unsigned kHopper = kAmpere | kFloat8 | kClusters | kTma |
                             getBit(GpuFeature::DependentLaunch) |
                             getBit(GpuFeature::MmaF64);

/// The GPUs after Hopper have clusters and TMA too. Their rows leave these out
/// until the generators' use of them has run on such a GPU.
// clang-format off
constexpr Architecture kArchitectures[] = {
    // name    PTX       SMs  shared registers features
    {"sm_70",  "+ptx80", 80,  96,    256,      0},
    {"sm_72",  "+ptx80", 8,   96,    256,      0},
    {"sm_75",  "+ptx80", 40,  64,    256,      0},
    {"sm_80",  "+ptx80", 108, 163,   256,      kAmpere},
    {"sm_86",  "+ptx80", 82,  99,    256,      kAmpere},
    {"sm_87",  "+ptx80", 16,  163,   256,      kAmpere},
    {"sm_88",  "+ptx90", 12,  99,    256,      kAmpere},
    {"sm_89",  "+ptx80", 128, 99,    256,      kAmpere},
    {"sm_90",  "+ptx80", 132, 227,   256,      kHopper},
    {"sm_90a", "+ptx80", 132, 227,   256,      kHopper | kWgmma},
    {"sm_100", "+ptx87", 148, 227,   256,      kAmpere | kFloat8},
    {"sm_101", "+ptx87", 20,  227,   256,      kAmpere | kFloat8},
    {"sm_103", "+ptx88", 148, 227,   256,      kAmpere | kFloat8},
    {"sm_110", "+ptx90", 20,  227,   256,      kAmpere | kFloat8},
    {"sm_120", "+ptx87", 170, 99,    256,      kAmpere | kFloat8},
    {"sm_121", "+ptx88", 48,  99,    256,      kAmpere | kFloat8}};
// clang-format on

DeviceInfo autotune::describeHost(int64_t ordinal) {
  DeviceInfo device = createHostDevice()->describe();
  device.model = llvm::sys::getHostCPUName();
  device.ordinal = ordinal;
  return device;
}

llvm::Expected<DeviceInfo> autotune::parseTarget(StringRef text) {
  auto [arch, model] = text.split(':');
  if (arch == "host") {
    DeviceInfo host = describeHost(0);
    if (model.empty() || model == host.model)
      return host;
    return llvm::createStringError(
        "host code is compiled only for this CPU, which is host:" + host.model);
  }
  std::string known = "host";
  for (const Architecture &each : kArchitectures) {
    known += (", " + each.name).str();
    if (each.name != arch)
      continue;
    DeviceInfo device{arch.str(), model.str()};
    device.processors = each.processors;
    device.sharedBytes = each.sharedKiB * 1024;
    return device;
  }
  return llvm::createStringError("unknown target '" + arch +
                                 "'; expected one of " + known);
}

TargetAttr autotune::getTarget(MLIRContext *context, const DeviceInfo &device,
                               StringRef allow) {
  return TargetAttr::get(context, device.arch, device.model, device.processors,
                         device.sharedBytes, allow);
}

/// An unknown one is taken for the newest.
static const Architecture &getArchitecture(StringRef name) {
  for (const Architecture &each : kArchitectures)
    if (each.name == name)
      return each;
  return std::end(kArchitectures)[-1];
}

bool autotune::hasFeature(TargetAttr target, GpuFeature feature) {
  unsigned features = target.isHost()
                          ? kHostFeatures
                          : getArchitecture(target.getArch()).features;
  return (features & getBit(feature)) != 0;
}

int64_t autotune::getRegistersPerProcessor(TargetAttr target) {
  return getArchitecture(target.getArch()).registerKiB * 1024 / 4;
}

bool autotune::hasAsyncCopies(TargetAttr target) {
  return hasFeature(target, GpuFeature::CpAsync);
}

int64_t autotune::getUsualProcessors(StringRef arch) {
  return getArchitecture(arch).processors;
}

StringRef autotune::getPtxFeature(StringRef arch) {
  return getArchitecture(arch).ptxFeature;
}

llvm::Error autotune::checkArchitecture(const CudaToolkit &toolkit,
                                        StringRef arch) {
  if (getArchitecture(arch).name == arch)
    return toolkit.checkArchitecture(arch);
  return llvm::createStringError(
      "this release, with LLVM " LLVM_VERSION_STRING ", cannot compile for " +
      arch + "; it knows " + std::begin(kArchitectures)->name + " to " +
      std::end(kArchitectures)[-1].name);
}

std::string autotune::describeRelease() {
  return "mlir-autotune " AUTOTUNE_VERSION ", llvm " LLVM_VERSION_STRING;
}

llvm::Expected<std::string> autotune::describeToolchain(TargetAttr target,
                                                        int64_t driverVersion) {
  std::string text = describeRelease();
  if (target.isHost()) {
    if (llvm::Error error = findLinker().takeError())
      return error;
    return text + ", features " + hashText(getHostFeatures());
  }
  llvm::Expected<CudaToolkit> toolkit = CudaToolkit::find();
  if (!toolkit)
    return toolkit.takeError();
  llvm::Expected<std::string> version = toolkit->getVersion();
  if (!version)
    return version.takeError();
  if (driverVersion != 0)
    if (llvm::Error error = CudaToolkit::checkDriver(*version, driverVersion))
      return error;
  if (llvm::Error error = checkArchitecture(*toolkit, target.getArch()))
    return error;
  return text + ", cuda " + *version;
}
