//===- GpuPeepholes.cpp - Better forms of scalar ops on a GPU -------------===//
//
// Upstream lowers these ops slowly. Each form gives the bits that its op
// defines, apart from NaN payloads and from what a generator has allowed. The
// reference gets none of them, so that a mistake here is caught.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Backend/Lowering.h"

#include "autotune/Target/Targets.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

static Value callIntrinsic(ImplicitLocOpBuilder &builder, StringRef name,
                           Type type, ValueRange operands) {
  return LLVM::CallIntrinsicOp::create(builder, type,
                                       builder.getStringAttr(name), operands)
      .getResult(0);
}

static Value getF32(ImplicitLocOpBuilder &builder, float value) {
  return arith::ConstantOp::create(builder, builder.getF32FloatAttr(value));
}

static Value square(ImplicitLocOpBuilder &builder, math::FPowIOp op) {
  APInt exponent;
  if (!matchPattern(op.getRhs(), m_ConstantInt(&exponent)) || exponent != 2 ||
      exponent.isNegative())
    return {};
  return arith::MulFOp::create(builder, op.getLhs(), op.getLhs());
}

/// Rounding a pair is four times as fast as rounding one value. With a zero
/// below it, the result is an f32 as it is.
static Value roundInPlace(ImplicitLocOpBuilder &builder, arith::ExtFOp op) {
  auto round = op.getIn().getDefiningOp<arith::TruncFOp>();
  if (!round || round.getRoundingmode() || !round.getType().isBF16() ||
      !round.getIn().getType().isF32())
    return {};
  Value zero = getF32(builder, 0);
  return LLVM::BitcastOp::create(
      builder, op.getType(),
      callIntrinsic(builder, "llvm.nvvm.ff2bf16x2.rn",
                    VectorType::get(2, round.getType()),
                    {round.getIn(), zero}));
}

static Value unlessNan(ImplicitLocOpBuilder &builder, Value value,
                       Value otherwise) {
  return arith::SelectOp::create(
      builder,
      arith::CmpFOp::create(builder, arith::CmpFPredicate::ORD, value, value),
      value, otherwise);
}

/// Whether the value is one plus an exponential, as in a sigmoid.
static bool isOnePlusPower(Value value) {
  auto power = m_Op<math::ExpOp>();
  return matchPattern(value, m_Op<arith::AddFOp>(power, m_OneFloat())) ||
         matchPattern(value, m_Op<arith::AddFOp>(m_OneFloat(), power));
}

/// The instruction takes and gives only normal numbers. A value that cannot be
/// small needs no test to be scaled into their range.
static Value guessReciprocal(ImplicitLocOpBuilder &builder, Value value) {
  Type type = value.getType();
  if (!isOnePlusPower(value))
    return callIntrinsic(builder, "llvm.nvvm.div.full", type,
                         {getF32(builder, 1), value});
  ArithBuilder is(builder, builder.getLoc());
  Value quarter = getF32(builder, 0.25);
  return is.mul(callIntrinsic(builder, "llvm.nvvm.rcp.approx.ftz.f", type,
                              is.mul(value, quarter)),
                quarter);
}

/// ptxas's reciprocal has a branch, which keeps neighbouring elements from
/// overlapping. This corrects an approximation instead, unless that gives NaN.
/// Subnormal results need the square of the error.
static Value invert(ImplicitLocOpBuilder &builder, Value value) {
  Value guess = guessReciprocal(builder, value);
  Value error =
      LLVM::FMAOp::create(builder, arith::NegFOp::create(builder, value), guess,
                          getF32(builder, 1));
  return unlessNan(
      builder,
      LLVM::FMAOp::create(builder, guess,
                          LLVM::FMAOp::create(builder, error, error, error),
                          guess),
      guess);
}

namespace {
/// A divisor, times a factor that makes it positive and its reciprocal normal.
struct SharedDivisor {
  SharedDivisor(Value divisor, Location location) {
    ImplicitLocOpBuilder builder(location, divisor.getContext());
    builder.setInsertionPointAfterValue(divisor);
    divisor =
        convertScalarToDtype(builder, location, divisor, builder.getF32Type(),
                             /*isUnsignedCast=*/false);
    Value isLarge = arith::CmpFOp::create(
        builder, arith::CmpFPredicate::OGT,
        math::AbsFOp::create(builder, divisor), getF32(builder, 0x1p64));
    Value isSmall = arith::CmpFOp::create(
        builder, arith::CmpFPredicate::OLT,
        math::AbsFOp::create(builder, divisor), getF32(builder, 0x1p-64));
    factor = getF32(builder, 1);
    factor = arith::SelectOp::create(builder, isLarge, getF32(builder, 0x1p-32),
                                     factor);
    factor = arith::SelectOp::create(builder, isSmall, getF32(builder, 0x1p32),
                                     factor);
    factor = math::CopySignOp::create(builder, factor, divisor);
    scaled = arith::MulFOp::create(builder, divisor, factor);
    reciprocal = invert(builder, scaled);
  }

  /// One correction by the remainder rounds the product as division does,
  /// unless that remainder underflows. The signs keep those of zeros.
  Value divide(ImplicitLocOpBuilder &builder, Value dividend) const {
    ArithBuilder is(builder, builder.getLoc());
    dividend = is.mul(dividend, factor);
    Value guess = is.mul(dividend, reciprocal);
    Value excess = LLVM::FMAOp::create(
        builder, scaled, guess, arith::NegFOp::create(builder, dividend));
    return unlessNan(builder,
                     LLVM::FMAOp::create(builder,
                                         arith::NegFOp::create(builder, excess),
                                         reciprocal, guess),
                     guess);
  }

  Value factor, scaled, reciprocal;
};
} // namespace

using SharedDivisors = DenseMap<Value, SharedDivisor>;

static Value divideByShared(ImplicitLocOpBuilder &builder, arith::DivFOp op,
                            SharedDivisors &divisors) {
  const SharedDivisor &divisor =
      divisors.try_emplace(op.getRhs(), op.getRhs(), op.getLoc()).first->second;
  auto convert = [&](Value value, Type type) {
    return convertScalarToDtype(builder, op.getLoc(), value, type,
                                /*isUnsignedCast=*/false);
  };
  return convert(
      divisor.divide(builder, convert(op.getLhs(), builder.getF32Type())),
      op.getType());
}

static APFloat convert(APFloat value, const llvm::fltSemantics &semantics) {
  bool isInexact = false;
  value.convert(semantics, APFloat::rmNearestTiesToEven, &isInexact);
  return value;
}

/// Upstream folds only wider roots. A GELU divides by one.
static Value foldNarrowRoot(ImplicitLocOpBuilder &builder, math::SqrtOp op) {
  FloatAttr square;
  if (!matchPattern(op.getOperand(), m_Constant(&square)))
    return {};
  return arith::ConstantOp::create(
      builder,
      builder.getFloatAttr(op.getType(), std::sqrt(square.getValueAsDouble())));
}

/// The f32 whose product with every 16-bit value rounds as its quotient by
/// `divisor` does, if the reciprocal is one.
static std::optional<APFloat> findExactFactor(const APFloat &divisor) {
  const llvm::fltSemantics &narrow = divisor.getSemantics();
  APFloat factor = APFloat(1.0F) / convert(divisor, APFloat::IEEEsingle());
  if (!factor.isNormal())
    return std::nullopt;
  for (APFloat value = APFloat::getSmallest(narrow); value.isFinite();
       value.next(/*nextDown=*/false))
    if (convert(convert(value, APFloat::IEEEsingle()) * factor, narrow) !=
        value / divisor)
      return std::nullopt;
  return factor;
}

using ExactFactors = DenseMap<FloatAttr, std::optional<APFloat>>;

static Value multiplyInstead(ImplicitLocOpBuilder &builder, arith::DivFOp op,
                             ExactFactors &factors) {
  FloatAttr divisor;
  if (!matchPattern(op.getRhs(), m_Constant(&divisor)))
    return {};
  auto [entry, isNew] = factors.try_emplace(divisor);
  if (isNew)
    entry->second = findExactFactor(divisor.getValue());
  if (!entry->second)
    return {};
  FloatType f32 = builder.getF32Type();
  Value product = arith::MulFOp::create(
      builder, arith::ExtFOp::create(builder, f32, op.getLhs()),
      arith::ConstantFloatOp::create(builder, f32, *entry->second));
  return arith::TruncFOp::create(builder, op.getType(), product);
}

static Value replaceF32(ImplicitLocOpBuilder &builder, Operation *op,
                        bool hasBFloat16) {
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](math::SqrtOp root) {
        return bitEnumContainsAll(root.getFastmath(), arith::FastMathFlags::afn)
                   ? callIntrinsic(builder, "llvm.nvvm.sqrt.approx.f",
                                   root.getType(), root.getOperand())
                   : Value();
      })
      .Case([&](arith::DivFOp quotient) {
        bool isExact = quotient.getFastmath() == arith::FastMathFlags::none;
        return isExact && matchPattern(quotient.getLhs(), m_OneFloat())
                   ? invert(builder, quotient.getRhs())
                   : Value();
      })
      .Case([&](arith::ExtFOp widening) {
        return hasBFloat16 ? roundInPlace(builder, widening) : Value();
      })
      .Default(Value());
}

static Value replaceNarrow(ImplicitLocOpBuilder &builder, Operation *op,
                           ExactFactors &factors) {
  if (auto root = dyn_cast<math::SqrtOp>(op))
    return foldNarrowRoot(builder, root);
  if (auto quotient = dyn_cast<arith::DivFOp>(op))
    return multiplyInstead(builder, quotient, factors);
  return {};
}

/// The instructions take pairs. One that rounds gives the largest number where
/// the op gives infinity or NaN, whose code is the next.
static Value convertFloat8(ImplicitLocOpBuilder &builder, Operation *op) {
  Value value = op->getOperand(0);
  Type type = op->getResult(0).getType(), i8 = builder.getI8Type(),
       i16 = builder.getI16Type(), f16 = builder.getF16Type(),
       f32 = builder.getF32Type();
  Type narrow = isa<arith::ExtFOp>(op) ? value.getType() : type;
  if (!isa<Float8E4M3FNType, Float8E5M2Type>(narrow))
    return {};
  std::string pair = isa<Float8E5M2Type>(narrow) ? "e5m2x2" : "e4m3x2";
  auto convert = [&](Value number, Type to) {
    return convertScalarToDtype(builder, op->getLoc(), number, to,
                                /*isUnsignedCast=*/false);
  };
  if (isa<arith::ExtFOp>(op)) {
    Value bits = arith::ExtUIOp::create(
        builder, i16, arith::BitcastOp::create(builder, i8, value));
    Value half = LLVM::ExtractElementOp::create(
        builder,
        callIntrinsic(builder, "llvm.nvvm." + pair + ".to.f16x2.rn",
                      VectorType::get(2, f16), bits),
        arith::ConstantIntOp::create(builder, 0, 32));
    return convert(type.isBF16() ? convert(half, f32) : half, type);
  }
  if (cast<arith::TruncFOp>(op).getRoundingmode() || value.getType().isF64())
    return {};
  value = convert(value, f32);
  Value code = arith::TruncIOp::create(
      builder, i8,
      callIntrinsic(builder, "llvm.nvvm.ff.to." + pair + ".rn", i16,
                    {getF32(builder, 0), value}));
  // The last number that still rounds to the largest.
  float limit = isa<Float8E5M2Type>(narrow) ? 0x1.dffffep15F : 464;
  Value overflows = arith::CmpFOp::create(
      builder, arith::CmpFPredicate::OGT,
      callIntrinsic(builder, "llvm.fabs", f32, value), getF32(builder, limit));
  return arith::BitcastOp::create(
      builder, type,
      arith::AddIOp::create(builder, code,
                            arith::ExtUIOp::create(builder, i8, overflows)));
}

/// This is how a small integer becomes a float. ptxas takes two instructions
/// for it, since one cannot hold both constants.
static void mergeMasks(LLVM::BitcastOp cast) {
  Value bits, mask, flips;
  using matchers::m_Any;
  if (!cast.getArg().getType().isInteger(32) ||
      !matchPattern(
          cast.getArg(),
          m_Op<arith::XOrIOp>(m_Op<arith::AndIOp>(m_Any(&bits), m_Any(&mask)),
                              m_Any(&flips))))
    return;
  ImplicitLocOpBuilder builder(cast.getLoc(), cast);
  cast.setOperand(LLVM::InlineAsmOp::create(
                      builder, bits.getType(), ValueRange{bits, mask, flips},
                      "lop3.b32 $0, $1, $2, $3, 0x6a;", "=r,r,r,r",
                      /*has_side_effects=*/false, /*is_align_stack=*/false,
                      LLVM::TailCallKind::None, LLVM::AsmDialectAttr(),
                      ArrayAttr())
                      .getRes());
}

void autotune::applyGpuPeepholes(gpu::GPUModuleOp module, TargetAttr target) {
  bool hasBFloat16 = hasFeature(target, GpuFeature::BFloat16),
       hasFloat8 = hasFeature(target, GpuFeature::Float8);
  ExactFactors factors;
  SharedDivisors divisors;
  module.walk(mergeMasks);
  module.walk([&](Operation *op) {
    if (op->getNumResults() != 1 || !isa<FloatType>(op->getResult(0).getType()))
      return;
    Type type = op->getResult(0).getType();
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    Value replacement;
    if (auto power = dyn_cast<math::FPowIOp>(op))
      replacement = square(builder, power);
    else if (isa<arith::ExtFOp, arith::TruncFOp>(op) &&
             isMinifloat(type) != isMinifloat(op->getOperand(0).getType()))
      replacement = hasFloat8 ? convertFloat8(builder, op) : Value();
    else if (op->hasAttr(kSharedDivisorAttrName) && !type.isF64() &&
             cast<arith::DivFOp>(op).getFastmath() ==
                 arith::FastMathFlags::none)
      replacement = divideByShared(builder, cast<arith::DivFOp>(op), divisors);
    else if (type.isF32())
      replacement = replaceF32(builder, op, hasBFloat16);
    else if (type.isF16() || type.isBF16())
      replacement = replaceNarrow(builder, op, factors);
    if (replacement) {
      op->replaceAllUsesWith(ValueRange(replacement));
      op->erase();
    }
  });
}
