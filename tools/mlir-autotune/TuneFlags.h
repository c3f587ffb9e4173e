//===- TuneFlags.h - The flags of tune and dump -----------------*- C++ -*-===//
//
// `dump` takes every flag of `tune`, so that a command line can be reused.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_TOOLS_MLIR_AUTOTUNE_TUNEFLAGS_H
#define AUTOTUNE_TOOLS_MLIR_AUTOTUNE_TUNEFLAGS_H

#include "tools/mlir-autotune/Driver.h"

namespace autotune::flags {

extern llvm::cl::opt<std::string> inputPath, outputPath;
/// These two are of `tune` alone.
extern llvm::cl::opt<bool> verifies;
extern llvm::cl::opt<std::string> server;
/// These two are of `dump` alone.
extern llvm::cl::opt<std::string> kernel, candidate;

TuneOptions getTuneOptions();

/// Has `context` print the remarks that `--remarks` asks for.
void enableRemarks(mlir::MLIRContext &context);

} // namespace autotune::flags

#endif // AUTOTUNE_TOOLS_MLIR_AUTOTUNE_TUNEFLAGS_H
