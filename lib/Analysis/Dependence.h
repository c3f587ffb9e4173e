//===- Dependence.h - Whether an affine.for is parallel ---------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_ANALYSIS_DEPENDENCE_H
#define AUTOTUNE_LIB_ANALYSIS_DEPENDENCE_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace autotune {

/// Whether what the loop writes can be reached only by the same name, as
/// dependence analysis assumes.
bool hasDistinctBuffers(mlir::Operation *loop);

/// Finds an op in the loop that may touch what other iterations write, at a
/// place that is not affine. A gather from what the loop only reads is no such
/// op.
mlir::Operation *findOpaqueAccess(mlir::affine::AffineForOp loop);

/// Whether the iterations may run at once, if the buffers are distinct. Unlike
/// upstream's test, this allows gathers and `scf` ops in the body.
bool hasIndependentIterations(mlir::affine::AffineForOp loop);

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_DEPENDENCE_H
