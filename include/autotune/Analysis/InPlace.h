//===- InPlace.h - Kernels that work in place on memrefs --------*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_INPLACE_H
#define AUTOTUNE_ANALYSIS_INPLACE_H

#include "autotune/Dialect/Autotune.h"

namespace autotune {

/// Folds an integer computed by ops without side effects. `getLeaf` can give
/// the value of anything on the way, such as a knob.
std::optional<int64_t>
foldInteger(mlir::Value value,
            llvm::function_ref<std::optional<int64_t>(mlir::Value)> getLeaf);

/// The `autotune.sample` of a kernel's argument.
std::optional<int64_t> getSample(mlir::Value argument);

/// The values from outside that `op` and its regions use.
llvm::SetVector<mlir::Value> getUsedValues(mlir::Operation *op);

/// Whether anything inside `scope` may write `memref` or a view of it.
bool isWrittenIn(mlir::Value memref, mlir::Operation *scope);

/// Returns why a loop, a launch or a linalg op on memrefs cannot be the program
/// of a kernel, or nothing if it can.
std::optional<std::string> findProgramObstacle(mlir::Operation *op);

/// The elements from a memref's first to its last, if its type tells.
std::optional<int64_t> getStaticSpan(mlir::MemRefType type);

/// Whether the kernel is a nest, or a launch with knobs, whose work the host
/// decides.
bool hasChoices(KernelOp kernel);

/// Whether all that a run of the kernel depends on is known, but for the
/// contents of its buffers, and whether there is anything to choose.
bool isMeasurable(KernelOp kernel);

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_INPLACE_H
