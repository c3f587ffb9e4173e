//===- Check.h - Comparing a program with its original ----------*- C++ -*-===//

#ifndef AUTOTUNE_EXECUTION_CHECK_H
#define AUTOTUNE_EXECUTION_CHECK_H

#include "autotune/Execution/Program.h"

namespace autotune {

/// The GPU architecture that a tuned module is for; empty for the host device.
std::string getGpuArch(mlir::ModuleOp tuned);

/// The numerical liberties that a tuned module was allowed.
std::string getLiberties(mlir::ModuleOp tuned);

/// Lowers an untuned module to memrefs by upstream passes, with wide
/// accumulators. With a `gpuArch`, ops too large for the CPU each become a
/// plain launch between copies.
mlir::LogicalResult lowerOriginal(mlir::ModuleOp original,
                                  llvm::StringRef gpuArch);

/// Whether there are floats among the results, and none is finite.
bool hasNoFiniteResult(const Observations &observations);

/// Compares the results, the printed memrefs and the arguments at the positions
/// `writable`. Returns how many arrays were compared, or the first difference.
llvm::Expected<size_t> compare(const Observations &actual,
                               Observations expected,
                               llvm::ArrayRef<unsigned> writable,
                               double tolerance);

} // namespace autotune

#endif // AUTOTUNE_EXECUTION_CHECK_H
