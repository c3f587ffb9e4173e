//===- ParallelLoops.h - Bringing out parallel loops ------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_FUSION_PARALLELLOOPS_H
#define AUTOTUNE_LIB_FUSION_PARALLELLOOPS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {

/// In each perfect nest of `affine.for` loops with constant or outer bounds,
/// moves the parallel loops outside the others.
void hoistParallelLoops(mlir::Operation *function);

/// Moves each small buffer that lives for one iteration of a parallel loop to
/// the stack, which a kernel has.
void moveBuffersToStack(mlir::Operation *function);

/// Moves what comes before a parallel loop in the body of another into the
/// inner one, if it only reads, so that the two can become one.
void perfectParallelNests(mlir::Operation *root);

} // namespace autotune

#endif // AUTOTUNE_LIB_FUSION_PARALLELLOOPS_H
