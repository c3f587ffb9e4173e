//===- Toolchain.cpp - Finding the programs that compile ------------------===//

#include "autotune/Target/Toolchain.h"

#include "runtime/Tuner/Process/MemoryFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <link.h>
#include <set>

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
  // The name without a version is only in development packages.
  std::string path = (sys::path::parent_path(core) + "/" + name).str();
  return sys::fs::exists(path) ? path : path + "." AUTOTUNE_LLVM_SOVERSION;
}

/// Where pip puts NVIDIA's wheels for the Python in `prefix`, newest CUDA
/// first.
static void addWheelFolders(const Twine &prefix,
                            SmallVector<std::string> &roots) {
  std::set<std::string, std::greater<>> versions;
  std::error_code error;
  for (sys::fs::directory_iterator entry(prefix + "/lib", error), end;
       entry != end && !error; entry.increment(error))
    if (sys::path::filename(entry->path()).starts_with("python3"))
      versions.insert(entry->path());
  for (const char *wheel : {"cu13", "cuda_nvcc"})
    for (const std::string &version : versions)
      for (const char *packages : {"site-packages", "dist-packages"})
        roots.push_back(
            formatv("{0}/{1}/nvidia/{2}", version, packages, wheel));
}

static SmallVector<std::string> listToolkitFolders() {
  SmallVector<std::string> roots;
  for (const char *variable : kToolkitVariables)
    if (std::optional<std::string> root = sys::Process::GetEnv(variable))
      roots.push_back(*root);
  if (ErrorOr<std::string> ptxas = sys::findProgramByName("ptxas"))
    roots.push_back(sys::path::parent_path(getRealPath(*ptxas)).str() + "/..");
  // This is where utils/build puts NVIDIA's wheels.
  roots.push_back(getInstalledPath("cuda"));
  // This is where pip puts them, if it has installed this program too.
  roots.push_back(getInstalledPath("../nvidia/cu13"));
  for (const char *variable : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    if (std::optional<std::string> prefix = sys::Process::GetEnv(variable)) {
      roots.push_back(*prefix);
      addWheelFolders(*prefix, roots);
    }
  roots.append({"/usr/local/cuda", "/opt/cuda", "/usr"});
  if (ErrorOr<std::string> python = sys::findProgramByName("python3"))
    addWheelFolders(sys::path::parent_path(*python) + "/..", roots);
  if (std::optional<std::string> home = sys::Process::GetEnv("HOME"))
    addWheelFolders(*home + "/.local", roots);
  addWheelFolders("/usr/local", roots);
  return roots;
}

std::optional<CudaToolkit> CudaToolkit::findIn(const std::string &root) {
  std::string ptxas = root + "/bin/ptxas";
  if (!sys::fs::can_execute(ptxas))
    return std::nullopt;
  // Debian's and Ubuntu's package has the second, under `/usr`.
  for (const char *folder : {"/nvvm", "/lib/nvidia-cuda-toolkit"})
    if (std::string libdevice = root + folder + "/libdevice/libdevice.10.bc";
        sys::fs::exists(libdevice))
      return CudaToolkit{getRealPath(ptxas), getRealPath(libdevice)};
  return std::nullopt;
}

Expected<CudaToolkit> CudaToolkit::find() {
  static const SmallVector<std::string> roots = listToolkitFolders();
  for (const std::string &root : roots)
    if (std::optional<CudaToolkit> toolkit = findIn(root))
      return *toolkit;
  return createStringError(
      "found no CUDA toolkit with bin/ptxas and nvvm/libdevice; set CUDA_HOME "
      "to CUDA 12 or later, or in a virtual environment run `pip install "
      "nvidia-cuda-nvcc nvidia-nvvm` (for a CUDA 12 driver, "
      "nvidia-cuda-nvcc-cu12), or `conda install cuda-nvcc`");
}

Expected<std::string> CudaToolkit::getVersion() const {
  Expected<std::string> output = runTool({ptxas, "--version"});
  if (!output)
    return output.takeError();
  StringRef version = StringRef(*output).split(", V").second.split('\n').first;
  unsigned major = 0;
  if (!to_integer(version.split('.').first, major) || major < 12)
    return createStringError(ptxas + " is version '" + version +
                             "'; set CUDA_HOME to CUDA 12 or later");
  return version.str();
}

Error CudaToolkit::checkArchitecture(StringRef arch) const {
  // ptxas looks at its options before it prints its version.
  Expected<std::string> output =
      runTool({ptxas, "-arch=" + arch.str(), "--version"});
  if (output)
    return Error::success();
  consumeError(output.takeError());
  return createStringError(ptxas + " cannot compile for " + arch +
                           "; set CUDA_HOME to a toolkit that can");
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
