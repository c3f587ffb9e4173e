//===- ParallelLoops.h - Bringing out parallel loops ------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_FUSION_PARALLELLOOPS_H
#define AUTOTUNE_LIB_FUSION_PARALLELLOOPS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {

/// Moves each small buffer that lives for one iteration of a parallel loop to
/// the stack, which a kernel has.
void moveBuffersToStack(mlir::Operation *function);

/// Whether `op` would give the same in each iteration of `loop` as before it.
bool canRepeatIn(mlir::Operation *op, mlir::Operation *loop);

/// Moves the ops before a loop, which must end its block, into its body, if all
/// of them can be repeated there.
void sinkPrologue(mlir::Operation *inner);

/// Moves what comes before a parallel loop in the body of another into the
/// inner one, if it only reads, so that the two can become one.
void perfectParallelNests(mlir::Operation *root);

} // namespace autotune

#endif // AUTOTUNE_LIB_FUSION_PARALLELLOOPS_H
