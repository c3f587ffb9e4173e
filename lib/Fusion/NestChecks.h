//===- NestChecks.h - The sizes that a loop nest relies on ------*- C++ -*-===//
//
// A kernel with symbols checks its operands at each call. A nest has only loads
// and stores, so its checks are made from the ops that it stands for.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_FUSION_NESTCHECKS_H
#define AUTOTUNE_LIB_FUSION_NESTCHECKS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {

/// Asserts that the dynamic dimensions of the op's memrefs fit its loops, as
/// far as the host knows them.
void assertOperandSizes(mlir::linalg::LinalgOp op, bool isDeviceAbi);

/// Checks the bounds of a view that `loop` uses, and that depends on the
/// device. The host asserts those that it knows. No error can reach it for the
/// others, so the loop does nothing if they fail.
void guardView(mlir::memref::SubViewOp view, mlir::scf::ParallelOp loop);

} // namespace autotune

#endif // AUTOTUNE_LIB_FUSION_NESTCHECKS_H
