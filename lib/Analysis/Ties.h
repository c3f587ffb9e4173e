//===- Ties.h - Results that take an argument's memory ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_ANALYSIS_TIES_H
#define AUTOTUNE_LIB_ANALYSIS_TIES_H

#include "autotune/Analysis/KernelStructure.h"

namespace autotune {

/// Whether `op`, which may be null, is a `tensor.insert_slice` into an argument
/// of a kernel, and is only returned as the result that is tied to it.
bool isTiedSlice(mlir::Operation *op);

/// Emits an error if one thread could read an element of a tied argument that
/// another thread overwrites.
mlir::LogicalResult verifyTiedReads(const KernelStructure &structure);

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_TIES_H
