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
  /// If it `opensFirst`, the child goes on to become the benchmark child of the
  /// first GPU.
  GpuProbe(EventLoop &loop, const std::string &benchProgram,
           bool opensFirst = false);

  /// Fails if there are none.
  llvm::Expected<std::vector<DeviceInfo>> wait();
  /// Gives the child away if it can measure on `device`, and else null. No call
  /// may follow one that has taken it.
  std::unique_ptr<Worker> takeBench(const DeviceInfo &device);

private:
  EventLoop &loop;
  std::string answer;
  bool opensFirst;
  std::unique_ptr<Worker> child;
};

/// The driver reads its settings once, as it loads, so they are set at the
/// spawn.
Command makeBenchCommand(const std::string &program, const std::string &mode);

/// A text that changes whenever the probe's answer can. Nothing on a machine
/// without NVIDIA's device nodes, or with MIG slices. `root` stands for `/`.
std::optional<std::string> getProbeCacheKey(llvm::StringRef root = "");

/// The cores allowed by this process's affinity and its cgroup's quota.
unsigned countUsableCores();

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_MACHINE_H
