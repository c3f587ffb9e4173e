//===- ErrorBounds.h - A bound for each element of a result -----*- C++ -*-===//
//
// A bound from the size of a result fails where its terms cancel, or where a
// later op amplifies a rounding. So the reference computes a bound beside each
// value:
//
//   %x = load %a[%i]           %x_error = (load %a_shadow[%i])^2
//   %y = mulf %x, %w           %y_error = %w^2 %x_error + (slack %y)^2
//   store %y, %b[%i]           store sqrt(%y_error), %b_shadow[%i]
//
// Errors start at the ops that have a `Slack`. What depends on none of them has
// no shadow, and must come out exactly. The added ops never change a value.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_ERRORBOUNDS_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_ERRORBOUNDS_H

#include "lib/CodeGen/Reference/Uncertainty.h"

namespace autotune {

/// Adds to a function on loops the ops that compute its errors. `shadows` must
/// have an entry for each uncertain argument. Afterwards it maps each uncertain
/// memref to its shadow, and each uncertain scalar to its error.
void carryErrorBounds(mlir::func::FuncOp function,
                      const Uncertainty &uncertainty,
                      llvm::DenseMap<mlir::Value, mlir::Value> &shadows);

/// The type of a value's shadow.
mlir::Type getShadowType(mlir::Type type);

/// A new shadow, with the sizes and strides of `memref`. It holds whatever a
/// new allocation does.
mlir::Value allocateShadow(mlir::ImplicitLocOpBuilder &builder,
                           mlir::Value memref);

/// Makes each inexact op of a function on loops err by all of its slack, in a
/// direction that `seed`, an i64, chooses. Equal values err alike, as they do
/// in a real program. Runs with a few seeds thus show how errors add up that
/// are not independent, which `carryErrorBounds` cannot see.
void perturb(mlir::func::FuncOp function, const Uncertainty &uncertainty,
             mlir::Value seed);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_ERRORBOUNDS_H
