//===- ScatterLoops.h - Scatters that are written as loops ------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_PREPROCESS_SCATTERLOOPS_H
#define AUTOTUNE_LIB_PREPROCESS_SCATTERLOOPS_H

#include "mlir/IR/Operation.h"

namespace autotune {

/// Replaces a nest of `scf.for` loops with an `autotune.scatter` for each of
/// its stores, if some store's index is loaded from memory. The nest holds only
/// loads, stores and work on scalars. A failure may leave dead ops before it.
bool raiseScatters(mlir::Operation *root);

} // namespace autotune

#endif // AUTOTUNE_LIB_PREPROCESS_SCATTERLOOPS_H
