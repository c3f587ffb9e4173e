//===- ErrorRules.cpp - How an error passes through a scalar op -----------===//

#include "lib/CodeGen/Reference/ErrorRules.h"

#include "autotune/Dialect/Autotune.h"
#include "lib/CodeGen/Reference/Slack.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace autotune;
using Predicate = arith::CmpFPredicate;

Value ErrorRules::constant(double value) {
  return make<arith::ConstantOp>(builder.getF64FloatAttr(value));
}

Value ErrorRules::widen(Value number) {
  if (number.getType().isIndex())
    number = make<arith::IndexCastOp>(builder.getI64Type(), number);
  return convertScalarToDtype(builder, builder.getLoc(), number,
                              builder.getF64Type(),
                              /*isUnsignedCast=*/false);
}

/// The math dialect's ops would link libdevice.
Value ErrorRules::call(StringRef intrinsic, Value operand) {
  return LLVM::CallIntrinsicOp::create(builder, operand.getType(),
                                       builder.getStringAttr(intrinsic),
                                       operand)
      .getResult(0);
}

Value ErrorRules::add(Value a, Value b) {
  return a && b ? make<arith::AddFOp>(a, b, arith::FastMathFlags::contract)
         : a    ? a
                : b;
}

Value ErrorRules::square(Value number) {
  return make<arith::MulFOp>(number, number, arith::FastMathFlags::contract);
}

Value ErrorRules::root(Value error) {
  return error ? call("llvm.sqrt", error) : constant(0);
}

Value ErrorRules::isZero(Value error) {
  return make<arith::CmpFOp>(Predicate::OEQ, orZero(error), constant(0));
}

Value ErrorRules::isFinite(Value number) {
  return make<arith::CmpFOp>(Predicate::OLT, call("llvm.fabs", widen(number)),
                             getUnknown());
}

Value ErrorRules::toBound(Value error) {
  return make<arith::TruncFOp>(builder.getF32Type(), root(error));
}

Value ErrorRules::fromBound(Value bound) { return square(widen(bound)); }

Value ErrorRules::spoil(Value error, ArrayRef<Value> causes) {
  Value total;
  for (Value cause : causes)
    total = add(total, cause);
  return total
             ? make<arith::SelectOp>(isZero(total), orZero(error), getUnknown())
             : error;
}

/// An exact value stays exact, also beside an infinite factor.
Value ErrorRules::scale(Value error, Value factor) {
  if (!error)
    return {};
  return make<arith::SelectOp>(
      isZero(error), error, make<arith::MulFOp>(error, square(widen(factor))));
}

/// Zero between equal infinities and between two NaNs.
Value ErrorRules::getDistance(Value a, Value b) {
  a = widen(a);
  b = widen(b);
  Value areNan = make<arith::AndIOp>(make<arith::CmpFOp>(Predicate::UNO, a, a),
                                     make<arith::CmpFOp>(Predicate::UNO, b, b));
  return make<arith::SelectOp>(
      make<arith::OrIOp>(make<arith::CmpFOp>(Predicate::OEQ, a, b), areNan),
      constant(0), call("llvm.fabs", make<arith::SubFOp>(a, b)));
}

Value ErrorRules::ofProduct(Operation *op, Value lhs, Value rhs) {
  Value error =
      add(scale(lhs, op->getOperand(1)), scale(rhs, op->getOperand(0)));
  return lhs && rhs ? add(error, make<arith::MulFOp>(lhs, rhs)) : error;
}

Value ErrorRules::ofQuotient(Operation *op, Value lhs, Value rhs) {
  Value error = add(lhs, scale(rhs, op->getResult(0)));
  // The divisor is at least this far from its pole.
  Value least = make<arith::MaximumFOp>(
      make<arith::SubFOp>(call("llvm.fabs", widen(op->getOperand(1))),
                          root(rhs)),
      constant(0));
  return make<arith::SelectOp>(isZero(error), error,
                               make<arith::DivFOp>(error, square(least)));
}

/// An operand matters only as far as its bound reaches past the result.
Value ErrorRules::ofExtremum(Operation *op, ArrayRef<Value> errors) {
  Value bound = constant(0);
  for (auto [operand, error] : llvm::zip_equal(op->getOperands(), errors)) {
    if (!error)
      continue;
    Value gap = make<arith::MaxNumFOp>(getDistance(op->getResult(0), operand),
                                       constant(0));
    bound =
        make<arith::MaximumFOp>(bound, make<arith::SubFOp>(root(error), gap));
  }
  return square(bound);
}

/// One if the answer could be the other. `error` is that of all operands.
Value ErrorRules::ofComparison(Operation *op, Value error) {
  Value mayFlip = make<arith::CmpFOp>(Predicate::UGE, error, getUnknown());
  auto floats = dyn_cast<arith::CmpFOp>(op);
  bool asksForNan = op->getNumOperands() == 1 ||
                    op->getOperand(0) == op->getOperand(1) ||
                    (floats && (floats.getPredicate() == Predicate::UNO ||
                                floats.getPredicate() == Predicate::ORD));
  if (!asksForNan) {
    Value gap =
        make<arith::SubFOp>(widen(op->getOperand(0)), widen(op->getOperand(1)));
    mayFlip = make<arith::OrIOp>(
        mayFlip, make<arith::AndIOp>(
                     make<arith::CmpFOp>(Predicate::OLE, square(gap), error),
                     make<arith::CmpFOp>(Predicate::OGT, error, constant(0))));
  }
  return make<arith::UIToFPOp>(builder.getF64Type(), mayFlip);
}

Value ErrorRules::ofChoice(Operation *op, ArrayRef<Value> errors) {
  Value chosen = make<arith::SelectOp>(op->getOperand(0), orZero(errors[1]),
                                       orZero(errors[2]));
  if (!errors[0])
    return chosen;
  Value either = square(add(getDistance(op->getOperand(1), op->getOperand(2)),
                            root(add(errors[1], errors[2]))));
  return make<arith::SelectOp>(isZero(errors[0]), chosen, either);
}

/// Evaluates the op again at both ends of an operand's range. That needs no
/// derivative, and also sees a jump or the edge of the op's domain.
Value ErrorRules::ofFunction(Operation *op, unsigned operand, Value error) {
  Type type = op->getOperand(operand).getType().isF64() ? builder.getF64Type()
                                                        : builder.getF32Type();
  auto convert = [&](Value value) {
    return isa<FloatType>(value.getType())
               ? convertScalarToDtype(builder, builder.getLoc(), value, type,
                                      false)
               : value;
  };
  SmallVector<Value> operands = llvm::map_to_vector(op->getOperands(), convert);
  Value reach = convert(root(error));
  SmallVector<Value> points{make<arith::SubFOp>(operands[operand], reach),
                            make<arith::AddFOp>(operands[operand], reach)};
  // A power may have a pole between them.
  if (isa<math::PowFOp, math::FPowIOp>(op) && operand == 0)
    points.push_back(make<arith::MaximumFOp>(
        points[0], make<arith::MinimumFOp>(points[1], convert(constant(0)))));

  Value bound = constant(0), result = op->getResult(0);
  bool isToInteger = !isa<FloatType>(result.getType());
  if (isToInteger)
    result = make<math::TruncOp>(operands[0]);
  for (Value point : points) {
    operands[operand] = point;
    Value moved =
        isToInteger ? make<math::TruncOp>(point)
                    : builder
                          .create(builder.getLoc(),
                                  op->getName().getIdentifier(), operands, type)
                          ->getResult(0);
    bound = make<arith::MaximumFOp>(bound, getDistance(moved, result));
  }
  // Where the op levels off, even an infinite range would give a finite bound.
  return make<arith::SelectOp>(
      make<arith::CmpFOp>(Predicate::UGE, error, getUnknown()), error,
      make<arith::SelectOp>(isZero(error), error, square(bound)));
}

Value ErrorRules::ofOperands(Operation *op, ArrayRef<Value> errors) {
  auto total = [&] {
    Value sum;
    for (Value error : errors)
      sum = add(sum, error);
    return sum;
  };
  Type type = op->getResult(0).getType();
  // None of these moves its result by more than an operand moves.
  if (isa<arith::AddFOp, arith::SubFOp, arith::NegFOp, arith::ExtFOp,
          arith::TruncFOp, arith::AddIOp, arith::SubIOp, arith::ExtSIOp,
          arith::ExtUIOp, arith::TruncIOp, arith::SIToFPOp, arith::UIToFPOp,
          arith::IndexCastOp, arith::IndexCastUIOp, math::AbsFOp, math::AbsIOp,
          math::SinOp, math::CosOp>(op) ||
      (type.isInteger(1) &&
       isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(op)))
    return total();
  if (isa<arith::MulFOp, arith::MulIOp, math::FmaOp>(op))
    return add(ofProduct(op, errors[0], errors[1]),
               errors.size() > 2 ? errors[2] : Value());
  if (isa<arith::DivFOp>(op))
    return ofQuotient(op, errors[0], errors[1]);
  if (isa<arith::MaximumFOp, arith::MinimumFOp, arith::MaxNumFOp,
          arith::MinNumFOp, arith::MaxSIOp, arith::MinSIOp, math::ClampFOp>(op))
    return ofExtremum(op, errors);
  if (isa<arith::CmpFOp, arith::CmpIOp, math::IsNaNOp, math::IsInfOp,
          math::IsFiniteOp>(op))
    return ofComparison(op, total());
  if (isa<arith::SelectOp>(op))
    return ofChoice(op, errors);
  if (isa<math::TanOp>(op)) {
    // It is the quotient of a sine and a cosine, with a pole in each period.
    Value slope = add(constant(1), square(widen(op->getResult(0))));
    Value reach = make<arith::MulFOp>(errors[0], slope);
    return make<arith::SelectOp>(
        make<arith::CmpFOp>(Predicate::OLT, reach, constant(0.1)),
        make<arith::MulFOp>(reach, add(slope, slope)), getUnknown());
  }

  bool isFunction =
      isa<arith::RemFOp, arith::FPToSIOp, arith::FPToUIOp>(op) ||
      (isa<math::MathDialect>(op->getDialect()) && isa<FloatType>(type));
  Value sum;
  for (auto [index, error] : llvm::enumerate(errors))
    if (error)
      sum = isFunction && isa<FloatType>(op->getOperand(index).getType())
                ? add(sum, ofFunction(op, index, error))
                : spoil(sum, error);
  return sum;
}

/// What the op itself adds to the `inherited` error.
Value ErrorRules::ofRounding(Operation *op, const std::optional<Slack> &slack,
                             Value inherited) {
  Value result = op->getResult(0);
  auto type = dyn_cast<FloatType>(result.getType());
  if (!type || (!slack && !(inherited && roundsCorrectly(op))))
    return {};
  // Tiny results have few digits, and some instructions flush them to zero.
  double least = std::max(
      4 * APFloat::getSmallest(type.getFloatSemantics()).convertToDouble(),
      0x1p-126);
  double relative = slack ? slack->result : getRoundingSlack(type);
  Value own = add(make<arith::MulFOp>(square(widen(result)),
                                      constant(relative * relative),
                                      arith::FastMathFlags::contract),
                  constant(least * least));
  if (slack && slack->carried >= 0)
    return own;

  // An infinity, such as a mask's, stays one. But an f16 or a narrower type is
  // quick to overflow, and in another program may just not.
  Value matters = isFinite(result);
  if ((type.isF16() || isMinifloat(type)) && inherited) {
    Value overflows =
        make<arith::CmpFOp>(Predicate::UNE, inherited, constant(0));
    for (Value operand : op->getOperands())
      overflows = make<arith::AndIOp>(overflows, isFinite(operand));
    matters = make<arith::OrIOp>(matters, overflows);
  }
  own = make<arith::SelectOp>(matters, own, constant(0));
  return slack ? own : make<arith::SelectOp>(isZero(inherited), inherited, own);
}

Value ErrorRules::propagate(Operation *op, SmallVector<Value> errors) {
  std::optional<Slack> slack = Slack::get(op);
  for (auto [index, operand, error] :
       llvm::enumerate(op->getOperands(), errors)) {
    if (slack && slack->operands > 0 && isa<FloatType>(operand.getType())) {
      Value shift = add(square(make<arith::MulFOp>(widen(operand),
                                                   constant(slack->operands))),
                        constant(slack->offset * slack->offset));
      error = add(error,
                  make<arith::SelectOp>(isFinite(operand), shift, constant(0)));
    }
    // The square of a sum of n bounds is at most n times that of their squares.
    if (slack && slack->sharers > 1 && error &&
        std::cmp_not_equal(index, slack->carried))
      error = make<arith::MulFOp>(error, constant(slack->sharers));
  }
  Value inherited = llvm::all_of(errors, std::logical_not())
                        ? Value()
                        : ofOperands(op, errors);
  return add(inherited, ofRounding(op, slack, inherited));
}

Value ErrorRules::boundUpdate(Value old, Value term, Value error,
                              double slack) {
  Value sizes = add(call("llvm.fabs", widen(old)),
                    call("llvm.fabs", add(widen(term), widen(term))));
  return make<arith::TruncFOp>(
      builder.getF32Type(),
      add(root(error), make<arith::MulFOp>(sizes, constant(slack))));
}
