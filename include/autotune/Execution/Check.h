//===- Check.h - Comparing a program with its original ----------*- C++ -*-===//

#ifndef AUTOTUNE_EXECUTION_CHECK_H
#define AUTOTUNE_EXECUTION_CHECK_H

#include "autotune/Execution/Arguments.h"
#include "autotune/Execution/Program.h"

namespace autotune {

/// The GPU architecture that a tuned module is for; empty for the host device.
std::string getGpuArch(mlir::ModuleOp tuned);

/// The numerical relaxations that a tuned module was allowed.
std::string getRelaxations(mlir::ModuleOp tuned);
/// This is its released name.
inline std::string getLiberties(mlir::ModuleOp tuned) {
  return getRelaxations(tuned);
}

/// Lowers an untuned module to memrefs by upstream passes, with wide
/// accumulators. With a `gpuArch`, ops too large for the CPU each become a
/// plain launch between copies.
mlir::LogicalResult lowerOriginal(mlir::ModuleOp original,
                                  llvm::StringRef gpuArch);

struct Agreement {
  /// Like `2 arrays agree with the original, at tolerance 0.0003`.
  std::string describe() const;

  size_t arrays = 0;
  /// How far a typical element could have been off, over the root mean square
  /// of its array. Of several arrays, the largest.
  double tolerance = 0;
  /// The elements for which no bound could be found.
  size_t unbounded = 0;
};

constexpr llvm::StringLiteral kNothingToCompare =
    "the entry has no result, memref argument or printed memref to compare";

/// Takes the schedule out of an untuned module, inlines any kernels that it
/// has, and lowers its front ends' ops.
mlir::LogicalResult prepareOriginal(mlir::ModuleOp original);

/// Runs a tuned program and an entry of such a module on the same arguments. If
/// they agree but give no numbers, it draws others. Returns the first
/// difference as an error. The original is not changed.
llvm::Expected<Agreement> checkAgainstOriginal(
    mlir::func::FuncOp original, ArgumentOptions options,
    llvm::StringRef gpuArch, llvm::StringRef allow,
    llvm::function_ref<Observations(llvm::ArrayRef<Array>)> runProgram);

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
