//===- Launches.h - Taking in hand-written launches -------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_IMPORT_LAUNCHES_H
#define AUTOTUNE_LIB_IMPORT_LAUNCHES_H

#include "mlir/IR/BuiltinOps.h"

namespace autotune {

/// Turns each `gpu.launch_func` of a `gpu.func` into a `gpu.launch`, and the
/// program's own management of device memory into plain memref ops, since
/// `autotune-apply` places all data.
mlir::LogicalResult prepareLaunches(mlir::ModuleOp module);

} // namespace autotune

#endif // AUTOTUNE_LIB_IMPORT_LAUNCHES_H
