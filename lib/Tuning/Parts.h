//===- Parts.h - Kernels that are faster in parts ---------------*- C++ -*-===//
//
// An `unfused` candidate races with the best guess for each of its parts. Where
// it wins, the parts take the kernel's place in the program. They are then
// kernels like any other: tuned, stored, and shared with their equals.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_TUNING_PARTS_H
#define AUTOTUNE_LIB_TUNING_PARTS_H

#include "autotune/Dialect/Autotune.h"
#include "runtime/Tuner/Search/Report.h"

namespace autotune {

/// Replaces the calls of `whole` with calls of its parts, and erases it. New
/// parts get their candidates, and must be accepted by `canTune`. Gives the
/// part of each new call, or nothing if it leaves the module as it was.
llvm::SmallVector<KernelOp>
replaceByParts(KernelOp whole, TargetAttr target,
               llvm::function_ref<bool(KernelOp)> canTune);

/// Moves the uses of a kernel to those of its parts that the report has
/// already.
void noteParts(Report &report, llvm::StringRef whole,
               llvm::ArrayRef<KernelOp> parts);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_PARTS_H
