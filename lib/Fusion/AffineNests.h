//===- AffineNests.h - Bringing out parallel affine loops -------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_FUSION_AFFINENESTS_H
#define AUTOTUNE_LIB_FUSION_AFFINENESTS_H

#include "mlir/IR/Operation.h"

namespace autotune {

/// Rewrites each nest of `affine.for` loops so that as many parallel loops as
/// it can have come first, and make a box.
void exposeParallelLoops(mlir::Operation *function);

} // namespace autotune

#endif // AUTOTUNE_LIB_FUSION_AFFINENESTS_H
