//===- Toolchain.cpp - Finding the programs that compile ------------------===//

#include "autotune/Target/Toolchain.h"

#include "runtime/Process/MemoryFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <link.h>

using namespace autotune;
using namespace llvm;

static std::string getRealPath(StringRef path) {
  SmallString<128> real;
  return (sys::fs::real_path(path, real) ? path : real.str()).str();
}

/// Returns the folder of the loaded library whose name starts with `prefix`.
static std::string findLoadedLibrary(StringRef prefix) {
  std::pair<StringRef, StringRef> query{prefix, ""};
  auto visit = [](dl_phdr_info *info, size_t, void *data) -> int {
    auto &[wanted, found] = *static_cast<decltype(query) *>(data);
    if (sys::path::filename(info->dlpi_name).starts_with(wanted))
      found = info->dlpi_name;
    return !found.empty();
  };
  dl_iterate_phdr(visit, &query);
  return getRealPath(sys::path::parent_path(query.second));
}

std::string autotune::getInstalledPath(StringRef relative) {
  static const std::string root =
      sys::path::parent_path(findLoadedLibrary("libMLIRAutotune.so")).str();
  return root + "/" + relative.str();
}

std::string autotune::getUpstreamLibraryPath(StringRef name) {
  // The loader may have found libMLIR through a link in a system folder.
  std::string core = getRealPath(findLoadedLibrary("libMLIR.so") +
                                 "/libMLIR.so." AUTOTUNE_LLVM_SOVERSION);
  return (sys::path::parent_path(core) + "/" + name).str();
}

Expected<CudaToolkit> CudaToolkit::find() {
  SmallVector<std::string> roots;
  for (const char *variable : {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT"})
    if (std::optional<std::string> root = sys::Process::GetEnv(variable))
      roots.push_back(*root);
  if (ErrorOr<std::string> ptxas = sys::findProgramByName("ptxas"))
    roots.push_back(sys::path::parent_path(getRealPath(*ptxas)).str() + "/..");
  // The first is where utils/build puts NVIDIA's wheels.
  roots.append({getInstalledPath("cuda"), "/usr/local/cuda", "/opt/cuda"});

  for (const std::string &root : roots) {
    CudaToolkit toolkit{root + "/bin/ptxas",
                        root + "/nvvm/libdevice/libdevice.10.bc"};
    if (sys::fs::can_execute(toolkit.ptxas) &&
        sys::fs::exists(toolkit.libdevice))
      return CudaToolkit{getRealPath(toolkit.ptxas),
                         getRealPath(toolkit.libdevice)};
  }
  return createStringError(
      "found no CUDA toolkit with bin/ptxas and nvvm/libdevice; install CUDA "
      "12 or later, and set CUDA_HOME to its folder");
}

Expected<std::string> CudaToolkit::getVersion() const {
  Expected<std::string> output = runTool({ptxas, "--version"});
  if (!output)
    return output.takeError();
  StringRef version = StringRef(*output).split(", V").second.split('\n').first;
  unsigned major = 0;
  if (!to_integer(version.split('.').first, major) || major < 12)
    return createStringError(ptxas + " is version '" + version +
                             "'; CUDA 12 or later is needed");
  return version.str();
}

Error CudaToolkit::checkDriver(StringRef version, int64_t driverVersion) {
  int64_t major = 0;
  if (to_integer(version.split('.').first, major) &&
      major > driverVersion / 1000)
    return createStringError(formatv(
        "ptxas is from CUDA {0}, but the driver runs only CUDA {1}; update the "
        "driver, or set CUDA_HOME to a CUDA {1} toolkit",
        major, driverVersion / 1000));
  return Error::success();
}

Expected<std::string> autotune::findLinker() {
  for (StringRef name : {"c++", "g++", "clang++", "clang++-22"})
    if (ErrorOr<std::string> path = sys::findProgramByName(name))
      return *path;
  return createStringError(
      "found no C++ compiler to link host code with; install g++ or clang");
}

Expected<std::string>
autotune::linkSharedLibrary(StringRef object, ArrayRef<std::string> symbols) {
  Expected<std::string> linker = findLinker();
  if (!linker)
    return linker.takeError();
  MemoryFile input(object), output;
  MemoryFile exports("{ global: " + join(symbols, "; ") + "; local: *; };");
  if (Error error =
          runTool({*linker, "-shared", "-s", "-Wl,--as-needed,--gc-sections",
                   "-Wl,--version-script=" + exports.getPath(), "-o",
                   output.getPath(), input.getPath(),
                   getInstalledPath(kRuntimeArchivePath), "-lm"})
              .takeError())
    return error;
  return output.read();
}
