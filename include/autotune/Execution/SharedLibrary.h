//===- SharedLibrary.h - A tuned module as a C library ----------*- C++ -*-===//

#ifndef AUTOTUNE_EXECUTION_SHAREDLIBRARY_H
#define AUTOTUNE_EXECUTION_SHAREDLIBRARY_H

#include "mlir/IR/BuiltinOps.h"

namespace autotune {

struct SharedLibrary {
  std::string binary;
  std::string header;
};

/// Compiles the output of `autotune-apply{emit=shared}`, and links the runtime
/// into it. `stem` is the library's name, which stands in front of a function's
/// name where C cannot take that alone. The module is consumed.
mlir::FailureOr<SharedLibrary> buildSharedLibrary(mlir::ModuleOp module,
                                                  llvm::StringRef stem);

} // namespace autotune

#endif // AUTOTUNE_EXECUTION_SHAREDLIBRARY_H
