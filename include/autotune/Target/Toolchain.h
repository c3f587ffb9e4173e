//===- Toolchain.h - Finding the programs that compile ----------*- C++ -*-===//

#ifndef AUTOTUNE_TARGET_TOOLCHAIN_H
#define AUTOTUNE_TARGET_TOOLCHAIN_H

#include "llvm/Support/Error.h"

#include <array>
#include <string>

namespace autotune {

/// The path of a file of this installation, such as `lib/AutotunePlugin.so`.
std::string getInstalledPath(llvm::StringRef relative);

constexpr llvm::StringLiteral kCompileWorkerPath =
    "libexec/mlir-autotune/compile-worker";
constexpr llvm::StringLiteral kBenchChildPath =
    "libexec/mlir-autotune/bench-child";
constexpr llvm::StringLiteral kRuntimeLibraryPath =
    "lib/libmlir_autotune_runtime.so";
constexpr llvm::StringLiteral kRuntimeArchivePath =
    "lib/libmlir_autotune_runtime.a";

/// Each may name the folder of a toolkit.
constexpr std::array kToolkitVariables{"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT"};

struct CudaToolkit {
  static std::optional<CudaToolkit> findIn(const std::string &root);
  /// Looks in the places that docs/install.md lists. The error says what to
  /// install.
  static llvm::Expected<CudaToolkit> find();

  /// Asks ptxas; the result is like `13.0.88`.
  llvm::Expected<std::string> getVersion() const;
  /// Fails if ptxas is too old or too new for `arch`.
  llvm::Error checkArchitecture(llvm::StringRef arch) const;
  /// Fails if the driver cannot load this toolkit's binaries.
  static llvm::Error checkDriver(llvm::StringRef version,
                                 int64_t driverVersion);

  std::string ptxas;
  std::string libdevice;
};

/// A C++ compiler, which serves as the linker of host code.
llvm::Expected<std::string> findLinker();

/// Links an object with the runtime into a shared library that exports only
/// `symbols`, and returns its bytes.
llvm::Expected<std::string>
linkSharedLibrary(llvm::StringRef object, llvm::ArrayRef<std::string> symbols);

/// The path of one of MLIR's own runtime libraries, such as
/// `libmlir_runner_utils.so`. They are beside the `libMLIR` that is loaded.
std::string getUpstreamLibraryPath(llvm::StringRef name);

} // namespace autotune

#endif // AUTOTUNE_TARGET_TOOLCHAIN_H
