//===- Schedule.h - A user's transform script as a generator ----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SCHEDULE_SCHEDULE_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SCHEDULE_SCHEDULE_H

#include "autotune/CodeGen/Core/Generator.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// Removes the transform script from `module`, and returns its text, or that of
/// the file `path` if one is named. Null if there is no script.
mlir::FailureOr<mlir::StringAttr> takeSchedule(mlir::ModuleOp module,
                                               llvm::StringRef path);

/// Takes a kernel whose `autotune.schedule`, with its first choices, succeeds
/// on it and makes a parallel loop or a launch.
Match matchSchedule(const KernelStructure &structure, TargetAttr target);

/// Turns each op of a function on memrefs that does any work into a
/// `gpu.launch`.
mlir::LogicalResult mapToLaunches(mlir::func::FuncOp function);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SCHEDULE_SCHEDULE_H
