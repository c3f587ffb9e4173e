//===- Unfused.h - A compound kernel as several -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_UNFUSED_H
#define AUTOTUNE_LIB_TUNING_UNFUSED_H

#include "autotune/CodeGen/Core/Generator.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// Gives a function that computes what `kernel` does by calling its parts, or
/// null after an error. Those that `module` lacks are added at its end.
mlir::OwningOpRef<mlir::func::FuncOp> outlineParts(KernelOp kernel,
                                                   mlir::ModuleOp module);

/// Takes every compound kernel, so that fusing it is a choice that is measured.
Match matchUnfused(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_UNFUSED_H
