//===- HandWritten.cpp - A user's launch, with its knobs set --------------===//
//
// The kernel is the user's own:
//
//   knobs = constants
//   the ops that compute the launch's shape and captures from them
//   the body of the gpu.launch
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/InPlace/InPlace.h"

#include "autotune/Analysis/InPlace.h"

#include "lib/Analysis/ProgramSamples.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using namespace autotune;

static Value createValue(OpBuilder &builder, KnobOp knob, const Knobs &knobs) {
  return arith::ConstantOp::create(
      builder, knob.getLoc(),
      builder.getIntegerAttr(knob.getType(), knobs.at(knob.getName())));
}

IRMapping autotune::copyPrologue(OpBuilder &builder, KernelOp kernel,
                                 ValueRange arguments, const Knobs &knobs) {
  IRMapping mapping;
  mapping.map(kernel.getArguments(), arguments);
  for (Operation &op : llvm::drop_end(kernel.getBody().front(), 2))
    if (auto knob = dyn_cast<KnobOp>(op))
      mapping.map(knob.getResult(), createValue(builder, knob, knobs));
    else if (!isa<RequireOp>(op))
      builder.clone(op, mapping);
  return mapping;
}

namespace {
class HandWritten final : public Generator {
public:
  HandWritten(KernelOp kernel, gpu::LaunchOp launch)
      : kernel(kernel), launch(launch) {}

  SmallVector<Knob> getKnobs() const override {
    SmallVector<Knob> knobs;
    for (auto knob : kernel.getOps<KnobOp>())
      if (llvm::none_of(knobs, [&](const Knob &known) {
            return known.name == knob.getName();
          }))
        knobs.push_back(
            {knob.getName(), llvm::to_vector(llvm::SetVector<int64_t>(
                                 llvm::from_range, knob.getValues()))});
    return knobs;
  }

  StringRef findViolation(const Knobs &knobs) const override {
    // The author vouches for the baseline where a condition cannot be decided.
    bool isBaseline = estimateCost(knobs) == 0;
    for (auto rule : kernel.getOps<RequireOp>())
      if (foldInProgram(rule.getCondition(), knobs).value_or(isBaseline) == 0)
        return rule.getMessage().empty() ? "a requirement fails"
                                         : rule.getMessage();
    return "";
  }

  void build(const Knobs &knobs, CandidateBuilder &candidate) const override {
    candidate.addLaunch(
        getLaunchShape(launch, knobs), [&](KernelFunction &function) {
          // The plan has the shape at the samples, and a call computes its own.
          if (isSampledProgram(kernel))
            function.op.removeKnownBlockSizeAttr();
          IRMapping mapping = copyPrologue(function.emit, kernel,
                                           getArguments(function), knobs);
          copyLaunchBody(launch, function, mapping);
        });
  }

private:
  mutable KernelOp kernel;
  mutable gpu::LaunchOp launch;
};
} // namespace

Launch autotune::getLaunchShape(gpu::LaunchOp launch, const Knobs &knobs) {
  Launch shape;
  std::array fields{&shape.grid[0],    &shape.grid[1],  &shape.grid[2],
                    &shape.block[0],   &shape.block[1], &shape.block[2],
                    &shape.sharedBytes};
  for (auto [operand, field] : llvm::zip(launch->getOperands(), fields)) {
    std::optional<int64_t> size = foldInProgram(operand, knobs);
    if (!size)
      return {.block = {0, 0, 0}};
    *field = *size;
  }
  return shape;
}

void autotune::copyLaunchBody(gpu::LaunchOp launch, KernelFunction &function,
                              IRMapping &mapping) {
  Emitter &emit = function.emit;
  auto provide = [&]<typename Query>(gpu::KernelDim3 triple) {
    mapping.map(triple.x, Value(Query::create(emit, gpu::Dimension::x)));
    mapping.map(triple.y, Value(Query::create(emit, gpu::Dimension::y)));
    mapping.map(triple.z, Value(Query::create(emit, gpu::Dimension::z)));
  };
  provide.operator()<gpu::BlockIdOp>(launch.getBlockIds());
  provide.operator()<gpu::ThreadIdOp>(launch.getThreadIds());
  provide.operator()<gpu::GridDimOp>(launch.getGridSize());
  provide.operator()<gpu::BlockDimOp>(launch.getBlockSize());
  for (BlockArgument memory : launch.getWorkgroupAttributions())
    mapping.map(memory, function.op.addWorkgroupAttribution(memory.getType(),
                                                            memory.getLoc()));
  for (BlockArgument memory : launch.getPrivateAttributions())
    mapping.map(memory, function.op.addPrivateAttribution(memory.getType(),
                                                          memory.getLoc()));

  Region &body = function.op.getBody();
  launch.getBody().cloneInto(&body, mapping);
  cf::BranchOp::create(emit, mapping.lookup(&launch.getBody().front()));
  Block *exit = emit.createBlock(&body, body.end());
  for (auto terminator : llvm::to_vector(body.getOps<gpu::TerminatorOp>())) {
    emit.setInsertionPoint(terminator);
    cf::BranchOp::create(emit, exit);
    terminator.erase();
  }
  emit.setInsertionPointToEnd(exit);
}

Match autotune::matchHandWritten(const KernelStructure &structure, TargetAttr) {
  auto launch =
      dyn_cast_if_present<gpu::LaunchOp>(structure.kernel.getProgram());
  if (!launch)
    return Match::decline("the kernel holds no gpu.launch");
  return std::make_unique<HandWritten>(structure.kernel, launch);
}
