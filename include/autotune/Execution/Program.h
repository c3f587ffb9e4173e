//===- Program.h - Running a bufferized module in this process --*- C++ -*-===//

#ifndef AUTOTUNE_EXECUTION_PROGRAM_H
#define AUTOTUNE_EXECUTION_PROGRAM_H

#include "autotune/Execution/Arguments.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace autotune {

/// All that one call of an entry shows.
struct Observations {
  std::vector<Array> results;
  /// The inputs as they are after the call.
  std::vector<Array> arguments;
  /// What was passed to MLIR's `printMemref` functions, in order.
  std::vector<Array> printed;
  /// Only from an original that carries error bounds: those of each printed
  /// memref, each result and each memref argument. An empty one is all zeros.
  std::vector<Array> bounds;
};

class Program {
public:
  /// Compiles `entry` for arguments with the shapes of `arguments`. The module
  /// is consumed. A quiet program prints nothing.
  static mlir::FailureOr<std::unique_ptr<Program>>
  compile(mlir::func::FuncOp entry, llvm::ArrayRef<Array> arguments,
          bool isQuiet);
  ~Program();

  Observations run(llvm::ArrayRef<Array> arguments);

  /// Calls the entry over and over, and returns each call's microseconds until
  /// its work was done.
  std::vector<double> time(llvm::ArrayRef<Array> arguments);

  struct Impl;

private:
  Program();

  std::unique_ptr<Impl> impl;
};

} // namespace autotune

#endif // AUTOTUNE_EXECUTION_PROGRAM_H
