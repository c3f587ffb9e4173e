//===- Preprocess.h - Rewrites that help fusion -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_PREPROCESS_PREPROCESS_H
#define AUTOTUNE_LIB_PREPROCESS_PREPROCESS_H

#include "autotune/Analysis/KernelStructure.h"
#include "lib/Analysis/HostOps.h"

namespace autotune {

/// Canonicalizes the module's functions, and not its kernels.
mlir::LogicalResult cleanUp(mlir::ModuleOp module);

/// Does what `autotune-raise-loops` does, and returns how many nests it raised.
int64_t raiseLoops(mlir::ModuleOp module);

/// Rewrites a linalg op that can be in a kernel as a plain `linalg.generic`.
/// Returns the op that is left, or null if it had nothing to do and is gone.
mlir::Operation *normalize(mlir::Operation *op);

/// Does what `autotune-bind-sizes` does, in a function that has no symbols.
void bindSizes(mlir::Block &block);

} // namespace autotune

#endif // AUTOTUNE_LIB_PREPROCESS_PREPROCESS_H
