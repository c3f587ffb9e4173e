//===- Sizes.h - The sizes of a kernel's values -----------------*- C++ -*-===//
//
// A kernel declares its arguments' sizes in terms of its symbols. Those of
// every other value follow from the op that makes it.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_ANALYSIS_SIZES_H
#define AUTOTUNE_ANALYSIS_SIZES_H

#include "autotune/Analysis/IndexDomain.h"
#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/OwningOpRef.h"

namespace autotune {

/// Each of the kernel's symbols, in order.
Shape getSymbolSizes(KernelOp kernel);

/// The size that an `index` outside a generic's body holds, if it is computed
/// from the symbols in a way that sizes can express.
std::optional<Size> findSize(mlir::Value index);

/// The sizes of a tensor, if each is static or is such a size.
std::optional<Shape> findSizes(mlir::Value tensor);

/// As `findSizes`, for a static tensor or one of a kernel that has been
/// analyzed.
Shape getSizes(mlir::Value tensor);

/// The extents of the op's loops. Its operands must be such tensors.
Shape getLoopSizes(mlir::linalg::LinalgOp op);

/// Emits an error unless the sizes of `op`, which is in a kernel, are known and
/// agree for every value of the symbols.
mlir::LogicalResult verifySizes(mlir::Operation *op);

/// Returns a copy of an analyzed kernel in which each symbol has the value of
/// its sample, so that all sizes are static.
mlir::OwningOpRef<KernelOp> specializeAtSamples(KernelOp kernel);

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_SIZES_H
