//===- Machine.h - The GPUs and cores that may be used ----------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_MACHINE_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_MACHINE_H

#include "runtime/Shipped/Device/Device.h"
#include "runtime/Tuner/Process/Worker.h"

#include "llvm/Support/Error.h"

#include <optional>

namespace autotune {

/// Lists the GPUs that the inherited environment allows, in a child process,
/// so that this one never loads libcuda.
class GpuProbe {
public:
  GpuProbe(EventLoop &loop, const std::string &benchProgram);

  /// Fails if there are none.
  llvm::Expected<std::vector<DeviceInfo>> wait();

private:
  EventLoop &loop;
  std::string answer;
  Worker child;
};

/// A text that changes whenever the probe's answer can. Nothing on a machine
/// without NVIDIA's device nodes, or with MIG slices. `root` stands for `/`.
std::optional<std::string> getProbeCacheKey(llvm::StringRef root = "");

/// The cores allowed by this process's affinity and its cgroup's quota.
unsigned countUsableCores();

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_MACHINE_H
