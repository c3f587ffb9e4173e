//===- HostWarpOps.h - NVVM ops on the host device --------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_BACKEND_HOSTWARPOPS_H
#define AUTOTUNE_LIB_CODEGEN_BACKEND_HOSTWARPOPS_H

#include "lib/CodeGen/Backend/CallBuilder.h"

namespace autotune {

/// Emits the calls that stand for an op of the tiled generators. `words` points
/// to ten `i32` of the thread's own. Returns nothing for any other op.
std::optional<llvm::SmallVector<mlir::Value>>
lowerWarpOp(CallBuilder &builder, mlir::Operation *op, mlir::Value words);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_BACKEND_HOSTWARPOPS_H
