//===- Perturbation.cpp - A run that errs on purpose ----------------------===//

#include "lib/CodeGen/Reference/ErrorBounds.h"

#include "lib/CodeGen/Reference/Slack.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace autotune;

/// Returns `value` times one plus or minus `slack`. `site` tells the places
/// apart that see the same value.
static Value nudge(ImplicitLocOpBuilder &builder, Value value, double slack,
                   Value seed, uint64_t site) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  auto getWord = [&](uint64_t word) -> Value {
    return arith::ConstantIntOp::create(builder, static_cast<int64_t>(word),
                                        64);
  };
  auto mix = [&](Value word) -> Value {
    word = arith::MulIOp::create(builder, word, getWord(kGoldenRatio));
    return arith::XOrIOp::create(
        builder, word, arith::ShRUIOp::create(builder, word, getWord(32)));
  };
  Type type = value.getType();
  Value bits = arith::BitcastOp::create(
      builder, builder.getIntegerType(type.getIntOrFloatBitWidth()), value);
  if (!type.isF64())
    bits = arith::ExtUIOp::create(builder, builder.getI64Type(), bits);
  Value key = mix(arith::AddIOp::create(builder, seed, getWord(site << 16)));
  Value hash = mix(mix(arith::XOrIOp::create(builder, bits, key)));

  auto getFactor = [&](double factor) -> Value {
    return arith::ConstantOp::create(builder,
                                     builder.getFloatAttr(type, factor));
  };
  Value isUp = arith::CmpIOp::create(builder, arith::CmpIPredicate::slt, hash,
                                     getWord(0));
  Value nudged = arith::MulFOp::create(
      builder, value,
      arith::SelectOp::create(builder, isUp, getFactor(1 + slack),
                              getFactor(1 - slack)));
  // Masks use the largest finite number, which must not become infinite.
  return arith::SelectOp::create(
      builder, math::IsInfOp::create(builder, nudged), value, nudged);
}

/// Whether the op may repeat until its values settle, which they would never do
/// under errors.
static bool mayConverge(Operation *op, const Uncertainty &uncertainty) {
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return uncertainty.contains(loop.getConditionOp().getCondition());
  return llvm::any_of(op->getRegions(), [](Region &region) {
    return llvm::hasNItemsOrMore(region, 2);
  });
}

void autotune::perturb(func::FuncOp function, const Uncertainty &uncertainty,
                       Value seed) {
  SmallVector<Operation *> ops;
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (mayConverge(op, uncertainty))
      return WalkResult::skip();
    if (op->getNumResults() == 1 &&
        isa<FloatType>(op->getResult(0).getType()) &&
        (Slack::get(op) ||
         (roundsCorrectly(op) && uncertainty.contains(op->getResult(0)))))
      ops.push_back(op);
    return WalkResult::advance();
  });
  uint64_t site = 0;
  for (Operation *op : ops) {
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    Value result = op->getResult(0);
    Slack slack = Slack::get(op).value_or(
        Slack{getRoundingSlack(cast<FloatType>(result.getType()))});
    for (OpOperand &operand : op->getOpOperands())
      if (slack.operands > 0 && isa<FloatType>(operand.get().getType()))
        operand.set(
            nudge(builder, operand.get(), slack.operands, seed, ++site));

    SmallVector<OpOperand *> uses(llvm::make_pointer_range(result.getUses()));
    builder.setInsertionPointAfter(op);
    Value nudged = nudge(builder, result, slack.result, seed, ++site);
    for (OpOperand *use : uses)
      use->set(nudged);
    // An atomic sum rounds what it leaves in memory.
    if (auto update = dyn_cast<memref::AtomicRMWOp>(op);
        update && update.getKind() == arith::AtomicRMWKind::addf)
      memref::AtomicRMWOp::create(
          builder, update.getKind(),
          arith::SubFOp::create(builder, nudged, result), update.getMemref(),
          update.getIndices());
  }
}
