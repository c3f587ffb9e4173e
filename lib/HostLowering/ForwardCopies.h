//===- ForwardCopies.h - Passing on a buffer, not its copy ------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_HOSTLOWERING_FORWARDCOPIES_H
#define AUTOTUNE_LIB_HOSTLOWERING_FORWARDCOPIES_H

#include "mlir/IR/Operation.h"

namespace autotune {

mlir::Value stripCasts(mlir::Value memref);

/// Whether the op lets a memref be reached by a name that is not a view of it.
bool keepsMemRef(mlir::Operation *op);

/// Bufferization copies what a loop passes on in another position. Where the
/// source of such a copy is of no more use, `body` passes that on instead.
void forwardCopies(mlir::Operation *loop, mlir::Block &body);

} // namespace autotune

#endif // AUTOTUNE_LIB_HOSTLOWERING_FORWARDCOPIES_H
