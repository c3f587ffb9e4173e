//===- Machine.cpp - The GPUs and cores that may be used ------------------===//

#include "runtime/Tuner/Search/Machine.h"

#include "runtime/Tuner/Plan/Protocol.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

#include <set>

using namespace autotune;
using namespace llvm;

Command autotune::makeBenchCommand(const std::string &program,
                                   const std::string &mode) {
  return {{program, mode},
          {{"CUDA_MODULE_LOADING", "EAGER"},
           // One stream needs one queue, and each takes time to make.
           {"CUDA_DEVICE_MAX_CONNECTIONS", "1"},
           {"CUDA_LAUNCH_BLOCKING", std::nullopt}}};
}

GpuProbe::GpuProbe(EventLoop &loop, const std::string &benchProgram,
                   bool opensFirst)
    : loop(loop), opensFirst(opensFirst),
      child(std::make_unique<Worker>(
          loop, makeBenchCommand(benchProgram, opensFirst ? "first" : "probe"),
          [this](StringRef hello) {
            answer = hello;
            return Error::success();
          })) {}

Expected<std::vector<DeviceInfo>> GpuProbe::wait() {
  while (!child->isIdle() && !child->isBroken())
    loop.runOnce();
  if (child->isBroken())
    return createStringError(child->getProblem());
  return parseJson<std::vector<DeviceInfo>>(answer);
}

std::unique_ptr<Worker> GpuProbe::takeBench(const DeviceInfo &device) {
  if (!opensFirst || device.isHost() || device.ordinal != 0)
    return nullptr;
  std::optional<std::vector<DeviceInfo>> gpus = expectedToOptional(wait());
  return gpus && gpus->front().uuid == device.uuid ? std::move(child) : nullptr;
}

/// Returns the contents of a file in `/proc` or `/sys`, or an empty string.
static std::string readSystemFile(const Twine &path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file =
      MemoryBuffer::getFileAsStream(path);
  return file ? (*file)->getBuffer().trim().str() : "";
}

std::optional<std::string> autotune::getProbeCacheKey(StringRef root) {
  std::set<std::string> nodes;
  std::error_code error;
  for (sys::fs::directory_iterator entry(root + "/dev", error), end;
       entry != end && !error; entry.increment(error))
    if (sys::path::filename(entry->path()).starts_with("nvidia"))
      nodes.insert(entry->path());
  std::string boot = readSystemFile(root + "/proc/sys/kernel/random/boot_id");
  std::string visible =
      sys::Process::GetEnv("CUDA_VISIBLE_DEVICES").value_or("all");
  if (nodes.empty() || boot.empty() || StringRef(visible).contains("MIG-"))
    return std::nullopt;
  // The driver has a folder `gpuN/mig/giN` for each MIG slice. Slices of other
  // sizes can come back under the same names.
  for (sys::fs::recursive_directory_iterator
           entry(root + "/proc/driver/nvidia/capabilities", error),
       end;
       entry != end && !error; entry.increment(error))
    if (sys::path::filename(entry->path()).starts_with("gi"))
      return std::nullopt;

  std::vector<std::string> parts{
      boot, readSystemFile(root + "/proc/driver/nvidia/version"), visible};
  append_range(parts, nodes);
  // A batch job sees every node, and its cgroup decides which it may open.
  parts.push_back(readSystemFile("/proc/self/cgroup"));
  for (const char *name : {"CUDA_DEVICE_ORDER", "NVIDIA_VISIBLE_DEVICES",
                           "LD_LIBRARY_PATH", "LD_PRELOAD"})
    parts.push_back(sys::Process::GetEnv(name).value_or(""));
  return join(parts, "\n");
}

unsigned autotune::countUsableCores() {
  unsigned cores = hardware_concurrency().compute_thread_count();
  std::string limit = readSystemFile("/sys/fs/cgroup/cpu.max");
  auto [quotaText, periodText] = StringRef(limit).split(' ');
  uint64_t quota = 0, period = 0;
  if (to_integer(quotaText, quota) && to_integer(periodText, period) && period)
    cores = std::min<uint64_t>(cores, divideCeil(quota, period));
  return std::max(cores, 1U);
}
