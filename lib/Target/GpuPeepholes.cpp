//===- GpuPeepholes.cpp - Better forms of scalar ops on a GPU -------------===//
//
// Upstream lowers these ops slowly, or in one case wrongly.
//
//===----------------------------------------------------------------------===//

#include "lib/Target/CodeGen.h"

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

/// libdevice takes a 32-bit exponent, and upstream passes it whatever there is.
static Value raise(ImplicitLocOpBuilder &builder, math::FPowIOp op) {
  Value exponent = op.getRhs();
  Type type = exponent.getType(), i32 = builder.getI32Type();
  if (APInt value; matchPattern(exponent, m_ConstantInt(&value)) &&
                   value == 2 && value.isStrictlyPositive())
    return arith::MulFOp::create(builder, op.getLhs(), op.getLhs());
  if (type == i32)
    return {};
  if (type.getIntOrFloatBitWidth() < 32)
    return math::FPowIOp::create(
        builder, op.getLhs(), arith::ExtSIOp::create(builder, i32, exponent));
  // Of a larger exponent, the sign and the parity are kept.
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIntOp::create(builder, type, value);
  };
  Value bounded = arith::MaxSIOp::create(
      builder, arith::MinSIOp::create(builder, exponent, constant(INT32_MAX)),
      constant(INT32_MIN));
  bounded = arith::OrIOp::create(
      builder, arith::AndIOp::create(builder, bounded, constant(-2)),
      arith::AndIOp::create(builder, exponent, constant(1)));
  return math::FPowIOp::create(builder, op.getLhs(),
                               arith::TruncIOp::create(builder, i32, bounded));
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
    if (op->getNumResults() != 1 ||
        !(isa<math::FPowIOp>(op) ? isa<FloatType>(op->getResult(0).getType())
                                 : op->getResult(0).getType().isF32()))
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
            .Case([&](math::FPowIOp power) { return raise(builder, power); })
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
