//===- Activations.cpp - Short forms of GELU and SiLU ---------------------===//
//
// Where an activation is rounded to 16 bits, libdevice's last digits are lost,
// and its instructions are most of a matmul's epilogue. These forms are right
// to about six digits. The reference gets none of them.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Backend/Lowering.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

/// Whether the value is only multiplied, until it is a float of 16 bits. No
/// cancellation can then bring its last digits to the front.
static bool endsNarrow(Value value) {
  Type type = getElementTypeOrSelf(value);
  if (type.isF16() || type.isBF16())
    return true;
  // Neighbours are put into a vector to be rounded together.
  return type.isF32() && llvm::all_of(value.getUsers(), [](Operation *user) {
           return isa<arith::MulFOp, arith::TruncFOp, LLVM::InsertElementOp>(
                      user) &&
                  endsNarrow(user->getResult(0));
         });
}

/// Returns `1 + op` if that is the op's only use, and else null.
static Value findOnePlus(Operation *op) {
  auto sum = op->hasOneUse() ? dyn_cast<arith::AddFOp>(*op->user_begin())
                             : arith::AddFOp();
  return sum && llvm::any_of(
                    sum->getOperands(),
                    [](Value each) { return matchPattern(each, m_OneFloat()); })
             ? sum.getResult()
             : Value();
}

namespace {
/// Builds f32 arithmetic before an op.
struct Approximation : ImplicitLocOpBuilder {
  explicit Approximation(Operation *op)
      : ImplicitLocOpBuilder(op->getLoc(), op) {}

  Value get(float number) {
    return arith::ConstantOp::create(*this, getF32FloatAttr(number));
  }
  Value convert(Value value, Type type) {
    return convertScalarToDtype(*this, getLoc(), value, type,
                                /*isUnsignedCast=*/false);
  }
  Value mul(Value a, Value b) { return arith::MulFOp::create(*this, a, b); }
  Value fma(Value a, Value b, Value c) {
    return LLVM::FMAOp::create(*this, a, b, c);
  }
  Value call(StringRef intrinsic, Value operand) {
    return LLVM::CallIntrinsicOp::create(*this, getF32Type(),
                                         getStringAttr(intrinsic), operand)
        .getResult(0);
  }
  Value exp2(Value power) { return call("llvm.nvvm.ex2.approx.ftz", power); }

  Value exp(Value x, float scale = 1) {
    return exp2(mul(x, get(scale * std::numbers::log2e_v<float>)));
  }

  /// Gives `4 / (1 + power)`, which is never subnormal.
  Value logistic(Value power) {
    return call("llvm.nvvm.rcp.approx.ftz.f", fma(power, get(0.25), get(0.25)));
  }

  /// This is a minimax fit of `log2(erfc(t)) / t`, which leaves erf within
  /// 2e-8. Past t = 4 it goes on falling.
  Value erf(Value x) {
    constexpr std::array kCoefficients{
        -4.53607281e-05F, 0.000445522601F, -0.0014894827F, -0.000774573418F,
        0.028253641F,     -0.148481607F,   -0.918416381F,  -1.62790859F};
    Value size = call("llvm.fabs", x), sum;
    for (float coefficient : kCoefficients)
      sum = sum ? fma(sum, size, get(coefficient)) : get(coefficient);
    Value rest = arith::SubFOp::create(*this, get(1), exp2(mul(sum, size)));
    // LLVM would move a `copysign` past the rounding, where it takes three
    // instructions.
    auto getBits = [&](Value value) {
      return LLVM::BitcastOp::create(*this, getI32Type(), value);
    };
    Value sign = arith::AndIOp::create(
        *this, getBits(x), arith::ConstantIntOp::create(*this, INT32_MIN, 32));
    return LLVM::BitcastOp::create(
        *this, getF32Type(), arith::XOrIOp::create(*this, sign, getBits(rest)));
  }
};
} // namespace

static void shorten(Operation *op) {
  Value sum = findOnePlus(op);
  if (!sum || !isa<FloatType>(sum.getType()))
    return;
  Type type = sum.getType();
  if (!isa<math::ExpOp>(op)) {
    if (!endsNarrow(sum))
      return;
    // Only the sum's digits count, so these need not be exact near zero.
    Approximation is(op);
    Value x = is.convert(op->getOperand(0), is.getF32Type());
    Value result = isa<math::ErfOp>(op) ? is.erf(x)
                                        : is.fma(is.logistic(is.exp(x, 2)),
                                                 is.get(-0.5), is.get(1));
    return IRRewriter(op).replaceOp(op, is.convert(result, type));
  }
  auto quotient = sum.hasOneUse() ? dyn_cast<arith::DivFOp>(*sum.user_begin())
                                  : arith::DivFOp();
  if (!quotient || quotient.getRhs() != sum || !type.isF32())
    return;
  // An exact division has a branch, which keeps an epilogue's loads apart.
  Approximation is(quotient);
  Value power =
      endsNarrow(quotient) ? is.exp(op->getOperand(0)) : op->getResult(0);
  Value share = is.mul(is.logistic(power), is.get(0.25));
  IRRewriter(quotient).replaceOp(quotient, is.mul(quotient.getLhs(), share));
  sum.getDefiningOp()->erase();
  if (op->use_empty())
    op->erase();
}

void autotune::shortenActivations(gpu::GPUModuleOp module) {
  SmallVector<Operation *> functions;
  module.walk([&](Operation *op) {
    if (isa<math::ErfOp, math::TanhOp, math::ExpOp>(op))
      functions.push_back(op);
  });
  llvm::for_each(functions, shorten);
}
