//===- Launches.cpp - Making kernels of hand-written launches -------------===//

#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/CodeGen/Core/Generator.h"
#include "lib/Fusion/Passes.h"

#include "mlir/IR/Dominance.h"

namespace autotune {
#define GEN_PASS_DEF_OUTLINELAUNCHES
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Adds the ops without side effects that lead from knobs to `value`. Returns
/// whether there are any.
static bool collectKnobSlice(Value value, SetVector<Operation *> &slice,
                             DenseSet<Operation *> &visited) {
  Operation *op = value.getDefiningOp();
  if (!op || !visited.insert(op).second)
    return slice.contains(op);
  bool dependsOnKnob = isa<KnobOp>(op);
  if (op->getNumRegions() == 0 && isMemoryEffectFree(op))
    for (Value operand : op->getOperands())
      dependsOnKnob |= collectKnobSlice(operand, slice, visited);
  if (dependsOnKnob)
    slice.insert(op);
  return dependsOnKnob;
}

/// The knobs that `launch` depends on, what is computed from them, and the
/// requirements that speak only of them.
static SetVector<Operation *> findPrologue(gpu::LaunchOp launch) {
  SetVector<Operation *> prologue;
  DenseSet<Operation *> visited;
  for (Value used : getUsedValues(launch))
    collectKnobSlice(used, prologue, visited);
  DominanceInfo dominance;
  launch->getParentOfType<func::FuncOp>().walk([&](RequireOp rule) {
    SetVector<Operation *> slice;
    DenseSet<Operation *> seen;
    if (collectKnobSlice(rule.getCondition(), slice, seen) &&
        dominance.properlyDominates(rule.getCondition(), launch) &&
        llvm::all_of(slice, [&](Operation *op) {
          return !isa<KnobOp>(op) || prologue.contains(op);
        })) {
      prologue.insert_range(slice);
      prologue.insert(rule);
    }
  });
  return prologue;
}

static LogicalResult verifyKnobs(gpu::LaunchOp launch,
                                 ArrayRef<Operation *> prologue) {
  llvm::StringMap<ArrayRef<int64_t>> values;
  size_t choices = 0;
  auto getFirst = [](Value leaf) -> std::optional<int64_t> {
    auto knob = leaf.getDefiningOp<KnobOp>();
    return knob ? std::optional(knob.getValues().front()) : std::nullopt;
  };
  for (Operation *op : prologue) {
    if (auto rule = dyn_cast<RequireOp>(op);
        rule && foldInteger(rule.getCondition(), getFirst) == 0)
      return emitError(op->getLoc(),
                       "the first values of the knobs break this requirement: ")
             << rule.getMessage();
    auto knob = dyn_cast<KnobOp>(op);
    if (!knob)
      continue;
    auto [known, isNew] = values.try_emplace(knob.getName(), knob.getValues());
    if (known->second != knob.getValues())
      return emitError(op->getLoc(), "another knob of this launch is named '")
             << knob.getName() << "', with other values";
    choices += isNew && knob.getValues().size() > 1;
    if (choices > kMaxKnobs)
      return emitError(launch.getLoc(), "this launch has more than ")
             << kMaxKnobs << " knobs with a choice";
  }
  return success();
}

/// Moves knobs and requirements out of the body, with what they are made of.
static void hoistKnobs(gpu::LaunchOp launch) {
  launch.walk([&](Operation *op) {
    bool isInvariant = llvm::none_of(op->getOperands(), [&](Value operand) {
      return launch.getBody().isAncestor(operand.getParentRegion());
    });
    bool isArithmetic = isa<arith::ArithDialect>(op->getDialect()) &&
                        isPure(op) && op->getResult(0).getType().isIntOrIndex();
    if (isInvariant && (isArithmetic || isa<KnobOp, RequireOp>(op)))
      op->moveBefore(launch);
  });
}

LogicalResult autotune::outlineLaunches(ModuleOp module, KernelTable &kernels) {
  for (auto function : llvm::to_vector(module.getOps<func::FuncOp>())) {
    SmallVector<gpu::LaunchOp> launches;
    function.walk([&](gpu::LaunchOp launch) { launches.push_back(launch); });
    for (gpu::LaunchOp launch : launches) {
      if (launch.walk([](KnobOp) { return WalkResult::interrupt(); })
              .wasInterrupted() ||
          launch.walk([](RequireOp) { return WalkResult::interrupt(); })
              .wasInterrupted())
        hoistKnobs(launch);
      if (std::optional<std::string> obstacle = findProgramObstacle(launch))
        return emitError(launch.getLoc(), "cannot take this launch: ")
               << *obstacle;
      SetVector<Operation *> prologue = findPrologue(launch);
      if (failed(verifyKnobs(launch, prologue.getArrayRef())) ||
          failed(kernels.outlineInPlace(launch, prologue.getArrayRef())))
        return failure();
    }
    IRRewriter rewriter(module.getContext());
    function.walk([&](RequireOp rule) { rule.erase(); });
    function.walk([&](KnobOp knob) {
      rewriter.setInsertionPoint(knob);
      rewriter.replaceOpWithNewOp<arith::ConstantOp>(
          knob,
          rewriter.getIntegerAttr(knob.getType(), knob.getValues().front()));
    });
  }
  return success();
}

namespace {
struct OutlineLaunchesPass
    : Step<autotune::impl::OutlineLaunchesBase<OutlineLaunchesPass>> {
  LogicalResult run(ModuleOp module) override {
    KernelTable kernels(module);
    if (failed(outlineLaunches(module, kernels)))
      return failure();
    AUTOTUNE_COUNT(calls, kernels.getCallCount());
    return success();
  }
};
} // namespace
