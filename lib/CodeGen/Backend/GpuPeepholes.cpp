//===- GpuPeepholes.cpp - Better forms of scalar ops on a GPU -------------===//
//
// Upstream lowers these ops slowly. Each form gives the bits that its op
// defines, NaN payloads aside. The reference gets none of them, so that a
// mistake here is caught.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Backend/Lowering.h"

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
  Value zero = arith::ConstantOp::create(builder, builder.getF32FloatAttr(0));
  return LLVM::BitcastOp::create(
      builder, op.getType(),
      callIntrinsic(builder, "llvm.nvvm.ff2bf16x2.rn",
                    VectorType::get(2, round.getType()),
                    {round.getIn(), zero}));
}

/// ptxas's reciprocal has a branch, which keeps neighbouring elements from
/// overlapping. This corrects an approximation instead, unless that gives NaN.
/// Subnormal results need the square of the error.
static Value invert(ImplicitLocOpBuilder &builder, arith::DivFOp op) {
  if (!matchPattern(op.getLhs(), m_OneFloat()))
    return {};
  Value guess = callIntrinsic(builder, "llvm.nvvm.div.full", op.getType(),
                              op.getOperands());
  Value error = LLVM::FMAOp::create(
      builder, arith::NegFOp::create(builder, op.getRhs()), guess, op.getLhs());
  Value refined = LLVM::FMAOp::create(
      builder, guess, LLVM::FMAOp::create(builder, error, error, error), guess);
  Value isNumber = arith::CmpFOp::create(builder, arith::CmpFPredicate::ORD,
                                         refined, refined);
  return arith::SelectOp::create(builder, isNumber, refined, guess);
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
        return isExact ? invert(builder, quotient) : Value();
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

void autotune::applyGpuPeepholes(gpu::GPUModuleOp module, bool hasBFloat16) {
  ExactFactors factors;
  module.walk([&](Operation *op) {
    if (op->getNumResults() != 1 || !isa<FloatType>(op->getResult(0).getType()))
      return;
    Type type = op->getResult(0).getType();
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    Value replacement;
    if (auto power = dyn_cast<math::FPowIOp>(op))
      replacement = square(builder, power);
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
