//===- Minifloats.cpp - Floats of at most eight bits ----------------------===//
//
// LLVM has no such types. Each op on them becomes one on f32, and each
// conversion becomes work on bits that gives what `APFloat` does. So a value
// that is too large becomes infinity, or NaN in a type without that, or the
// largest value in a type with neither.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Backend/Lowering.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace autotune;

namespace {
/// Converts between one such type and f32 or f64, on scalars or vectors.
class Converter : public ImplicitLocOpBuilder {
public:
  Converter(Operation *op, Type narrowType, Type wideType)
      : ImplicitLocOpBuilder(op->getLoc(), op), shape(narrowType),
        narrow(cast<FloatType>(getElementTypeOrSelf(narrowType))),
        wide(getElementTypeOrSelf(wideType).isF64() ? getF64Type()
                                                    : getF32Type()),
        word(getIntegerType(wide.getWidth())),
        shift(static_cast<int>(wide.getFPMantissaWidth() -
                               narrow.getFPMantissaWidth())),
        rebias(APFloat::semanticsMinExponent(getSemantics()) -
               APFloat::semanticsMinExponent(wide.getFloatSemantics())) {}

  Value widen(Value value, Type type);
  Value round(Value value);

private:
  const llvm::fltSemantics &getSemantics() {
    return narrow.getFloatSemantics();
  }
  static int64_t getCode(const APFloat &number) {
    return static_cast<int64_t>(number.bitcastToAPInt().getZExtValue());
  }
  Type shaped(Type element) { return withElement(shape, element); }
  Value getWord(int64_t value) {
    return createScalarOrSplatConstant(*this, getLoc(), shaped(word), value);
  }
  Value getReal(double value) {
    return createScalarOrSplatConstant(*this, getLoc(), shaped(wide),
                                       getFloatAttr(wide, value).getValue());
  }
  template <typename Op>
  Value combine(Value bits, int64_t other) {
    return Op::create(*this, bits, getWord(other));
  }
  Value bitcast(Value value, Type element) {
    return arith::BitcastOp::create(*this, shaped(element), value);
  }
  Value convert(Value value, Type type) {
    int64_t from = getElementTypeOrSelf(value).getIntOrFloatBitWidth(),
            to = getElementTypeOrSelf(type).getIntOrFloatBitWidth();
    if (from < to)
      return arith::ExtFOp::create(*this, type, value);
    return from == to ? value : arith::TruncFOp::create(*this, type, value);
  }
  Value select(arith::CmpIPredicate predicate, Value bits, int64_t other,
               Value ifTrue, Value ifFalse) {
    return arith::SelectOp::create(
        *this, arith::CmpIOp::create(*this, predicate, bits, getWord(other)),
        ifTrue, ifFalse);
  }
  /// Its code stands for NaN instead.
  bool lacksNegativeZero() {
    return !APFloat::getZero(getSemantics(), /*Negative=*/true).isNegative();
  }

  using enum arith::CmpIPredicate;

  Type shape;
  FloatType narrow, wide;
  IntegerType word;
  /// The wide type has so many more digits, and a bias that is so much larger.
  int shift, rebias;
};
} // namespace

/// With its fields moved into place, a number is off by a power of two, whether
/// it is normal or not.
Value Converter::widen(Value value, Type type) {
  unsigned width = narrow.getWidth();
  Value bits = arith::ExtUIOp::create(*this, shaped(word),
                                      bitcast(value, getIntegerType(width)));
  Value code = combine<arith::AndIOp>(bits, (1 << (width - 1)) - 1);
  Value size = arith::MulFOp::create(
      *this, bitcast(combine<arith::ShLIOp>(code, shift), wide),
      getReal(std::ldexp(1, rebias)));
  int64_t largest = getCode(APFloat::getLargest(getSemantics()));
  if (APFloat::semanticsHasInf(getSemantics()))
    size = select(ugt, code, largest++, getReal(HUGE_VAL), size);
  if (lacksNegativeZero())
    size = select(eq, bits, largest + 1, getReal(NAN), size);
  else if (APFloat::semanticsHasNaN(getSemantics()))
    size = select(ugt, code, largest, getReal(NAN), size);
  Value sign = combine<arith::ShLIOp>(arith::XOrIOp::create(*this, bits, code),
                                      wide.getWidth() - width);
  return convert(
      bitcast(arith::OrIOp::create(*this, bitcast(size, word), sign), wide),
      type);
}

Value Converter::round(Value value) {
  unsigned width = narrow.getWidth(), digits = narrow.getFPMantissaWidth() - 1;
  auto getWideCode = [&](double number) {
    return getCode(getFloatAttr(wide, number).getValue());
  };
  Value bits = bitcast(convert(value, shaped(wide)), word);
  Value size = combine<arith::AndIOp>(bits, llvm::maxIntN(wide.getWidth()));
  // A tie goes up only from an odd number.
  Value isOdd = combine<arith::AndIOp>(combine<arith::ShRUIOp>(size, shift), 1);
  Value normal = combine<arith::SubIOp>(
      combine<arith::ShRUIOp>(
          combine<arith::AddIOp>(arith::AddIOp::create(*this, size, isOdd),
                                 llvm::maxIntN(shift)),
          shift),
      rebias << digits);
  // The last place of this sum is that of a subnormal result.
  double least =
             APFloat::getSmallestNormalized(getSemantics()).convertToDouble(),
         offset = std::ldexp(least, shift);
  Value subnormal = combine<arith::SubIOp>(
      bitcast(
          arith::AddFOp::create(*this, bitcast(size, wide), getReal(offset)),
          word),
      getWideCode(offset));

  bool hasNan = APFloat::semanticsHasNaN(getSemantics());
  Value code = combine<arith::MinUIOp>(
      select(ugt, size, getWideCode(least), normal, subnormal),
      getCode(APFloat::getLargest(getSemantics())) + hasNan);
  if (hasNan)
    code = select(ugt, size, getWideCode(HUGE_VAL),
                  getWord(getCode(APFloat::getNaN(getSemantics()))), code);
  Value result = arith::OrIOp::create(
      *this, code,
      combine<arith::ShRUIOp>(arith::XOrIOp::create(*this, bits, size),
                              wide.getWidth() - width));
  if (lacksNegativeZero())
    result = select(eq, code, 0, code, result);
  return bitcast(
      arith::TruncIOp::create(*this, shaped(getIntegerType(width)), result),
      narrow);
}

void autotune::widenMinifloatOps(Operation *root) {
  root->walk([](Operation *op) {
    if (!isa_and_present<arith::ArithDialect, math::MathDialect>(
            op->getDialect()) ||
        isa<arith::ConstantOp, arith::SelectOp, arith::BitcastOp, arith::ExtFOp,
            arith::TruncFOp, arith::ScalingExtFOp, arith::ScalingTruncFOp>(op))
      return;
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    auto getWide = [&](Value value) {
      return withElement(value.getType(), builder.getF32Type());
    };
    for (OpOperand &operand : op->getOpOperands())
      if (isMinifloat(operand.get().getType()))
        operand.set(arith::ExtFOp::create(builder, getWide(operand.get()),
                                          operand.get()));
    builder.setInsertionPointAfter(op);
    for (Value result : op->getResults())
      if (Type type = result.getType(); isMinifloat(type)) {
        result.setType(getWide(result));
        auto rounding = arith::TruncFOp::create(builder, type, result);
        result.replaceAllUsesExcept(rounding, rounding);
      }
  });
}

void autotune::expandMinifloatConversions(Operation *root) {
  root->walk([](Operation *op) {
    if (!isa<arith::ExtFOp, arith::TruncFOp>(op))
      return;
    // Upstream has patterns for this one, which is only an exponent.
    auto isOwn = [](Type type) {
      return isMinifloat(type) &&
             !isa<Float8E8M0FNUType>(getElementTypeOrSelf(type));
    };
    Value value = op->getOperand(0);
    Type from = value.getType(), to = op->getResult(0).getType();
    if (isOwn(from))
      value =
          Converter(op, from, to)
              .widen(value,
                     isOwn(to)
                         ? withElement(to, Float32Type::get(op->getContext()))
                         : to);
    if (isOwn(to))
      value = Converter(op, to, from).round(value);
    if (isOwn(from) || isOwn(to))
      IRRewriter(op).replaceOp(op, value);
  });
}
