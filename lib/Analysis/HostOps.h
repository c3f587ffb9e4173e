//===- HostOps.h - The ops outside of kernels -------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_ANALYSIS_HOSTOPS_H
#define AUTOTUNE_LIB_ANALYSIS_HOSTOPS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Operation.h"

namespace autotune {

bool isLinalg(mlir::Operation *op);
bool isParallelLoop(mlir::Operation *op);

/// Lists the ops that run on the host, outermost first. The inside of a linalg
/// op is part of that op, and so is that of an op for which `isClosed` holds.
llvm::SmallVector<mlir::Operation *>
listHostOps(mlir::Operation *root,
            llvm::function_ref<bool(mlir::Operation *)> isClosed = nullptr);

/// Lists the blocks of host code in the module's functions. Inner blocks come
/// before those around them.
llvm::SmallVector<mlir::Block *>
listHostBlocks(mlir::ModuleOp module,
               llvm::function_ref<bool(mlir::Operation *)> isClosed = nullptr);

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_HOSTOPS_H
