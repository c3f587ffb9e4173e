//===- LongSums.cpp - Enough threads for a few long sums ------------------===//

#include "lib/CodeGen/Reference/LongSums.h"

#include "autotune/Analysis/Combiner.h"
#include "autotune/Analysis/KernelStructure.h"
#include "autotune/Analysis/Numerics.h"
#include "lib/CodeGen/Reference/Slack.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;
using linalg::GenericOp;

constexpr int64_t kLongReduction = 1 << 18, kEnoughThreads = 1 << 16;

/// Each part takes every `parts`th step of `loop`. The parts are the result's
/// last dimension, and the op's last loop.
static Value reduceParts(ImplicitLocOpBuilder &builder, GenericOp op,
                         unsigned loop, int64_t parts, TypedAttr neutral) {
  unsigned count = op.getNumLoops();
  AffineExpr step = builder.getAffineDimExpr(loop),
             part = builder.getAffineDimExpr(count);
  SmallVector<AffineMap> maps =
      llvm::map_to_vector(op.getIndexingMapsArray(), [&](AffineMap map) {
        return map.replace(step, step * parts + part, count + 1, 0);
      });
  maps.back() = maps.back().insertResult(part, maps.back().getNumResults());
  // This input is never read, and only gives the loop its extent.
  Type type = neutral.getType();
  SmallVector<Value> inputs{tensor::EmptyOp::create(
      builder, ArrayRef(op.getStaticLoopRanges()[loop] / parts), type)};
  maps.insert(maps.begin(), AffineMap::get(count + 1, 0, step));
  llvm::append_range(inputs, op.getInputs());

  SmallVector<int64_t> shape(getShape(op.getResult(0)));
  shape.push_back(parts);
  Value start = linalg::FillOp::create(
                    builder, Value(arith::ConstantOp::create(builder, neutral)),
                    Value(tensor::EmptyOp::create(builder, shape, type)))
                    .getResult(0);
  SmallVector<utils::IteratorType> kinds = op.getIteratorTypesArray();
  kinds.push_back(utils::IteratorType::parallel);
  auto first =
      GenericOp::create(builder, start.getType(), inputs, start, maps, kinds);
  IRMapping mapping;
  op.getRegion().cloneInto(&first.getRegion(), mapping);
  first.getBody()->insertArgument(0U, type, op.getLoc());
  return first.getResult(0);
}

static void split(GenericOp op) {
  if (op.getNumResults() != 1 || op.hasIndexSemantics() || !coversOutputs(op))
    return;
  KernelStructure loops = KernelStructure::ofAnchor(op);
  int64_t length = loops.countPoints(loops.serialLoops),
          room = kEnoughThreads /
                 std::max<int64_t>(loops.countPoints(loops.parallelLoops), 1);
  if (length < kLongReduction)
    return;
  std::optional<Combiner> combiner = Combiner::match(op, {0});
  // The parts of a narrower sum would be rounded.
  if (!combiner || combiner->kind != Combiner::Kind::Separate ||
      (!getAccumulatingOps(op).empty() &&
       getElementTypeOrSelf(op.getResult(0)).getIntOrFloatBitWidth() < 32))
    return;
  unsigned loop =
      *llvm::max_element(loops.serialLoops, [&](unsigned a, unsigned b) {
        return loops.extents[a] < loops.extents[b];
      });
  int64_t parts = std::min(room, loops.extents[loop]);
  while (parts > 1 && loops.extents[loop] % parts != 0)
    --parts;
  Operation *join = combiner->ops.front();
  Value accumulator = op.getRegionOutputArgs().front();
  if (parts <= 1 || !llvm::is_contained(join->getOperands(), accumulator) ||
      op.getBody()->back().getOperand(0) != join->getResult(0))
    return;

  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value partial =
      reduceParts(builder, op, loop, parts, findNeutralElement(join));
  auto second = linalg::ReduceOp::create(
      builder, partial, op.getOutputs(),
      {std::ssize(getShape(op.getResult(0)))},
      [&](OpBuilder &body, Location location, ValueRange values) {
        IRMapping mapping;
        mapping.map(join->getOperand(join->getOperand(0) == accumulator),
                    values[0]);
        mapping.map(accumulator, values[1]);
        Operation *step = body.clone(*join, mapping);
        // Each step stands for many, any of which may meet the whole sum so
        // far.
        if (std::optional<Slack> slack = Slack::get(join))
          Slack{.result =
                    slack->result * std::sqrt(double(length) / double(parts)),
                .carried = slack->carried}
              .attachTo(step);
        linalg::YieldOp::create(body, location, step->getResult(0));
      });
  IRRewriter(op).replaceOp(op, second);
}

void autotune::splitLongReductions(func::FuncOp function) {
  llvm::for_each(llvm::to_vector(function.getOps<GenericOp>()), split);
}
