//===- Preprocess.h - Rewrites that help fusion -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_PREPROCESS_PREPROCESS_H
#define AUTOTUNE_LIB_PREPROCESS_PREPROCESS_H

#include "autotune/Analysis/KernelStructure.h"

namespace autotune {

/// Inlines the calls of functions that hold work for the device, so that data
/// can stay there across them. Private functions that lose all uses are erased.
void inlineDeviceWork(mlir::ModuleOp module, bool includePublic);

/// Rewrites a linalg op that can be in a kernel as a plain `linalg.generic`.
/// Returns the op that is left, or null if it had nothing to do and is gone.
mlir::Operation *normalize(mlir::Operation *op);

/// These rewrite a block of normalized ops on tensors so that it fuses better.
void narrowOperands(mlir::Block &block);
void moveChannelsLast(mlir::Block &block);

} // namespace autotune

#endif // AUTOTUNE_LIB_PREPROCESS_PREPROCESS_H
