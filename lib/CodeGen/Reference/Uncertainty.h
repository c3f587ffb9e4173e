//===- Uncertainty.h - Which values can be inexact --------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_UNCERTAINTY_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_UNCERTAINTY_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// The scalars and memrefs of a function on loops that depend on an op with a
/// `Slack`. A memref and all of its views are uncertain together, and so are
/// all the values that one loop or branch passes on.
class Uncertainty {
public:
  explicit Uncertainty(mlir::func::FuncOp function);

  bool contains(mlir::Value value) const { return values.contains(value); }
  /// Whether `carryErrorBounds` has a rule for every op that they reach.
  bool canBeBounded() const { return isUnderstood; }

private:
  void follow(mlir::Value value);
  void follow(mlir::OpOperand &use);
  void addCarried(mlir::Operation *op);

  llvm::SetVector<mlir::Value> values;
  bool isUnderstood = true;
};

/// Whether the op is a loop or a branch of the `scf` dialect that can pass
/// values on. If so, the next two give them.
bool carriesValues(mlir::Operation *op);
mlir::ValueRange getCarriedOperands(mlir::Operation *opOrTerminator);
mlir::ValueRange getCarriedArguments(mlir::Region &region);

/// Whether the op's result is all or part of a memref among its operands.
bool isAlias(mlir::Operation *op);

/// Whether the op calls one of MLIR's functions that print.
bool isPrint(mlir::Operation *op);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_UNCERTAINTY_H
