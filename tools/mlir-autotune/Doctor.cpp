//===- Doctor.cpp - The doctor command ------------------------------------===//

#include "tools/mlir-autotune/Driver.h"

#include "autotune/Target/Targets.h"
#include "autotune/Target/Toolchain.h"
#include "runtime/Tuner/Search/Machine.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace autotune;
using namespace llvm;

cl::SubCommand autotune::doctorCommand(
    "doctor", "Say what was found, what is missing and what to do");

namespace {
/// Prints one line for each thing that tuning uses.
class Checkup {
public:
  void found(StringRef what, const Twine &detail) {
    outs() << formatv("ok       {0,-15} {1}\n", what, detail.str());
  }

  /// What is not `isNeeded` only limits what can be done.
  void missing(StringRef what, const Twine &advice, bool isNeeded) {
    outs() << formatv("{0,-8} {1,-15} {2}\n", isNeeded ? "MISSING" : "absent",
                      what, advice.str());
    isHealthy &= !isNeeded;
  }

  bool isHealthy = true;
};
} // namespace

static void checkInstallation(Checkup &checkup, EventLoop &loop) {
  for (auto [what, arguments] :
       {std::pair<StringRef, std::vector<std::string>>{
            "compile worker", {getInstalledPath(kCompileWorkerPath)}},
        {"bench child", {getInstalledPath(kBenchChildPath), "host"}}}) {
    Worker worker(loop, {arguments, {}});
    while (!worker.isIdle() && !worker.isBroken())
      loop.runOnce();
    if (worker.isIdle())
      checkup.found(what, arguments.front());
    else
      checkup.missing(what, worker.getProblem() + "; install again", true);
  }
  if (std::string path = getInstalledPath(kRuntimeArchivePath);
      sys::fs::exists(path))
    checkup.found("runtime", getInstalledPath(kRuntimeLibraryPath));
  else
    checkup.missing("runtime", path + " is not there; install again", true);
  if (std::string path = getUpstreamLibraryPath("libmlir_runner_utils.so");
      sys::fs::exists(path))
    checkup.found("runner utils", path);
  else
    checkup.missing("runner utils", "programs that print need " + path, false);
}

static std::vector<DeviceInfo> checkGpus(Checkup &checkup, EventLoop &loop) {
  std::vector<DeviceInfo> gpus;
  if (Error error = GpuProbe(loop, getInstalledPath(kBenchChildPath))
                        .wait()
                        .moveInto(gpus))
    checkup.missing(
        "GPU", toString(std::move(error)) + "; the host device will be used",
        false);
  for (const DeviceInfo &gpu : gpus)
    checkup.found(
        getDeviceId(gpu),
        formatv("{0}:{1}, {2} SMs, {3} GiB, driver for CUDA {4}.{5}, {6}",
                gpu.arch, gpu.model, gpu.processors, gpu.memoryBytes >> 30,
                gpu.driverVersion / 1000, gpu.driverVersion % 1000 / 10,
                gpu.uuid));
  return gpus;
}

static Error checkToolkit(Checkup &checkup, ArrayRef<DeviceInfo> gpus) {
  for (const char *variable : kToolkitVariables)
    if (std::optional<std::string> root = sys::Process::GetEnv(variable);
        root && !CudaToolkit::findIn(*root))
      checkup.missing(variable,
                      *root + " lacks bin/ptxas or nvvm/libdevice, so it is "
                              "not used",
                      false);
  Expected<CudaToolkit> toolkit = CudaToolkit::find();
  if (!toolkit)
    return toolkit.takeError();
  Expected<std::string> version = toolkit->getVersion();
  if (!version)
    return version.takeError();
  checkup.found("ptxas", toolkit->ptxas + ", version " + *version);
  if (file_magic kind{};
      identify_magic(toolkit->libdevice, kind) || kind != file_magic::bitcode)
    return createStringError(toolkit->libdevice +
                             " is not LLVM bitcode; install the toolkit again");
  checkup.found("libdevice", toolkit->libdevice);
  for (const DeviceInfo &gpu : gpus) {
    if (Error error = CudaToolkit::checkDriver(*version, gpu.driverVersion))
      return error;
    if (Error error = checkArchitecture(*toolkit, gpu.arch))
      return error;
  }
  return Error::success();
}

static bool canCreate(StringRef path) {
  while (!path.empty() && !sys::fs::exists(path))
    path = sys::path::parent_path(path);
  path = path.empty() ? "." : path;
  return sys::fs::is_directory(path) && sys::fs::can_write(path);
}

static void checkDatabase(Checkup &checkup) {
  std::string path = Database::getDefaultPath();
  if (path.empty())
    checkup.missing("database", "there is no home folder; pass --db", false);
  else if (!sys::fs::exists(path) && canCreate(path))
    checkup.found("database", path + " (not yet created)");
  else if (!sys::fs::exists(path))
    checkup.missing("database", path + " cannot be created; pass --db", false);
  else if (Error error = Database::open(path).takeError())
    checkup.missing("database",
                    path + ": " + toString(std::move(error)) +
                        "; move it, or pass --db",
                    false);
  else
    checkup.found("database", path);
}

ExitCode autotune::doctor() {
  Checkup checkup;
  EventLoop loop;
  checkup.found("version", AUTOTUNE_VERSION ", with LLVM " LLVM_VERSION_STRING);
  checkInstallation(checkup, loop);
  checkup.found("host", formatv("{0}, {1} cores", describeHost(0).model,
                                countUsableCores()));
  std::vector<DeviceInfo> gpus = checkGpus(checkup, loop);
  if (Error error = checkToolkit(checkup, gpus))
    checkup.missing("CUDA toolkit", toString(std::move(error)), !gpus.empty());
  if (Expected<std::string> linker = findLinker())
    checkup.found("linker", *linker);
  else
    checkup.missing("linker", toString(linker.takeError()), gpus.empty());
  checkDatabase(checkup);
  return checkup.isHealthy ? ExitCode::Success : ExitCode::MachineLacks;
}
