//===- Ties.h - Results that take an argument's memory ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_ANALYSIS_TIES_H
#define AUTOTUNE_LIB_ANALYSIS_TIES_H

#include "autotune/Analysis/KernelStructure.h"

namespace autotune {

/// Whether `op`, which may be null, is a small update of an argument of a
/// kernel, and is only returned as the result that is tied to it. A scatter
/// counts only in the epilogue of an anchor.
bool isTiedUpdate(mlir::Operation *op);

/// Whether the elements of a tensor that an op updates have no other use.
bool isOnlyUpdated(mlir::Value tensor);

/// Whether each tied result is such an update, of an argument that nothing
/// reads.
bool onlyOverwritesTies(KernelOp kernel);

/// Emits an error if one thread could read an element of a tied argument that
/// another thread overwrites.
mlir::LogicalResult verifyTiedReads(const KernelStructure &structure);

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_TIES_H
