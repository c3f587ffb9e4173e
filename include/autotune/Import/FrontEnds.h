//===- FrontEnds.h - From front ends' ops to linalg -------------*- C++ -*-===//

#ifndef AUTOTUNE_IMPORT_FRONTENDS_H
#define AUTOTUNE_IMPORT_FRONTENDS_H

#include "mlir/IR/BuiltinOps.h"

namespace autotune {

/// Rewrites TOSA, quant, arithmetic on tensors, softmax, pack, unpack, gathers
/// and reshapes as structured linalg ops and plain tensor ops. Upstream does
/// all of it that it can. In linalg bodies, indices are clamped, a zero divisor
/// becomes one, and assertions are dropped.
mlir::LogicalResult lowerFrontEndOps(mlir::ModuleOp module);

/// The dialects that this creates ops of.
void getFrontEndDependencies(mlir::DialectRegistry &registry);

} // namespace autotune

#endif // AUTOTUNE_IMPORT_FRONTENDS_H
