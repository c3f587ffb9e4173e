//===- GpuPeepholes.cpp - Faster forms of scalar ops on a GPU -------------===//
//
// Each gives the same bits as the op that it replaces, NaN payloads aside.
//
//===----------------------------------------------------------------------===//

#include "lib/Target/CodeGen.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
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

/// ptxas's reciprocal has a branch, which keeps neighbouring elements from
/// overlapping. This is one step of Newton's method, unless that gives NaN.
static Value invert(ImplicitLocOpBuilder &builder, arith::DivFOp op) {
  if (!matchPattern(op.getLhs(), m_OneFloat()) ||
      op.getFastmath() != arith::FastMathFlags::none)
    return {};
  Value guess = callIntrinsic(builder, "llvm.nvvm.div.full", op.getType(),
                              op.getOperands());
  Value error = LLVM::FMAOp::create(
      builder, arith::NegFOp::create(builder, op.getRhs()), guess, op.getLhs());
  Value refined = LLVM::FMAOp::create(builder, guess, error, guess);
  return arith::SelectOp::create(
      builder,
      arith::CmpFOp::create(builder, arith::CmpFPredicate::ORD, refined,
                            refined),
      refined, guess);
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

void autotune::applyGpuPeepholes(gpu::GPUModuleOp module, bool hasBFloat16) {
  module.walk([&](Operation *op) {
    if (op->getNumResults() != 1 || !op->getResult(0).getType().isF32())
      return;
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    // Upstream would expand each extremum into four instructions.
    Value replacement =
        TypeSwitch<Operation *, Value>(op)
            .Case([&](arith::MaximumFOp max) {
              return LLVM::MaximumOp::create(builder, max.getLhs(),
                                             max.getRhs());
            })
            .Case([&](arith::MinimumFOp min) {
              return LLVM::MinimumOp::create(builder, min.getLhs(),
                                             min.getRhs());
            })
            .Case([&](arith::MaxNumFOp max) {
              return LLVM::MaxNumOp::create(builder, max.getLhs(),
                                            max.getRhs());
            })
            .Case([&](arith::MinNumFOp min) {
              return LLVM::MinNumOp::create(builder, min.getLhs(),
                                            min.getRhs());
            })
            .Case([&](arith::DivFOp quotient) {
              return invert(builder, quotient);
            })
            .Case([&](arith::ExtFOp widening) {
              return hasBFloat16 ? roundInPlace(builder, widening) : Value();
            })
            .Default([](Operation *) { return Value(); });
    if (replacement) {
      op->replaceAllUsesWith(ValueRange(replacement));
      op->erase();
    }
  });
}
