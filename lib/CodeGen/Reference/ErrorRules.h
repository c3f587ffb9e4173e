//===- ErrorRules.h - How an error passes through a scalar op ---*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_ERRORRULES_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_ERRORRULES_H

#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace autotune {

struct Slack;

/// Emits the arithmetic of errors. An *error* is the square of a bound on how
/// far a right program's value can be from the reference's, as an f64, so that
/// independent errors add. A null error is zero. An error that is infinite or
/// NaN is *unknown*: the value could be anything.
class ErrorRules {
public:
  explicit ErrorRules(mlir::ImplicitLocOpBuilder &builder) : builder(builder) {}

  /// The error of the op's one result, given one for each operand.
  mlir::Value propagate(mlir::Operation *op,
                        llvm::SmallVector<mlir::Value> errors);

  /// What an atomic update adds to the bound of its element. The order of the
  /// updates is not known, so this is their worst case.
  mlir::Value boundUpdate(mlir::Value old, mlir::Value term, mlir::Value error,
                          double slack);

  /// Between an error and the f32 bound that memory holds.
  mlir::Value toBound(mlir::Value error);
  mlir::Value fromBound(mlir::Value bound);

  /// `error`, unless one of `causes` is not zero. Then it is unknown.
  mlir::Value spoil(mlir::Value error, llvm::ArrayRef<mlir::Value> causes);
  mlir::Value orZero(mlir::Value error) { return error ? error : constant(0); }
  mlir::Value getUnknown() { return constant(HUGE_VAL); }

private:
  template <typename Op, typename... Arguments>
  mlir::Value make(Arguments... arguments) {
    return Op::create(builder, arguments...);
  }
  mlir::Value constant(double value);
  mlir::Value widen(mlir::Value number);
  mlir::Value call(llvm::StringRef intrinsic, mlir::Value operand);
  mlir::Value add(mlir::Value a, mlir::Value b);
  mlir::Value square(mlir::Value number);
  mlir::Value root(mlir::Value error);
  mlir::Value isZero(mlir::Value error);
  mlir::Value isFinite(mlir::Value number);
  mlir::Value scale(mlir::Value error, mlir::Value factor);
  mlir::Value getDistance(mlir::Value a, mlir::Value b);

  mlir::Value ofProduct(mlir::Operation *op, mlir::Value lhs, mlir::Value rhs);
  mlir::Value ofQuotient(mlir::Operation *op, mlir::Value lhs, mlir::Value rhs);
  mlir::Value ofExtremum(mlir::Operation *op,
                         llvm::ArrayRef<mlir::Value> errors);
  mlir::Value ofComparison(mlir::Operation *op, mlir::Value error);
  mlir::Value ofChoice(mlir::Operation *op, llvm::ArrayRef<mlir::Value> errors);
  mlir::Value ofFunction(mlir::Operation *op, unsigned operand,
                         mlir::Value error);
  mlir::Value ofOperands(mlir::Operation *op,
                         llvm::ArrayRef<mlir::Value> errors);
  mlir::Value ofRounding(mlir::Operation *op, const std::optional<Slack> &slack,
                         mlir::Value inherited);

  mlir::ImplicitLocOpBuilder &builder;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_ERRORRULES_H
