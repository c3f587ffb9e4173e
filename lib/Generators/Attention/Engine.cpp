//===- Engine.cpp - The two products, on tensor cores ---------------------===//

#include "lib/Generators/Attention/Engine.h"

#include "lib/Generators/HopperMatmul/Instructions.h"
#include "lib/Generators/MmaSync/WarpMultiplier.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;
using namespace autotune::matmul;

namespace {
class WarpEngine final : public Engine {
public:
  WarpEngine(const Schedule &schedule, Emitter &emit,
             const SharedMemory &shared)
      : schedule(schedule), emit(emit),
        first(schedule.q, schedule.k, emit, shared,
              {emit.getThreadIndex() / kWarpThreads * schedule.countWarpRows(),
               emit.getI32(0), schedule.countWarpRows(), schedule.keys}),
        second(schedule.v, schedule.v, emit, shared,
               {Int(), emit.getI32(0), schedule.countWarpRows(),
                schedule.v.layout.sides}) {}

  Values score(Int q, Int k) override {
    Values sums(first.countSums(), emit.getZero(emit.getF32Type()));
    for (int64_t part = 0; part < first.countParts(); ++part)
      sums = first.multiply(first.loadFragments(q, k, part), sums);
    return sums;
  }

  Values accumulate(ValueRange weights, Int v, ValueRange before) override {
    Values sums = before;
    for (int64_t part = 0; part < second.countParts(); ++part) {
      Values fragments;
      for (int64_t strip = 0; strip < schedule.strips; ++strip)
        llvm::append_range(
            fragments, weights.slice(strip * schedule.keys / 4 + 4 * part, 4));
      second.loadFactor(schedule.v, v, part, fragments);
      sums = second.multiply(fragments, sums);
    }
    return sums;
  }

private:
  const Schedule &schedule;
  Emitter &emit;
  WarpMultiplier first, second;
};

/// Each warpgroup waits for its own products. The tensor cores stay busy with
/// those of the processor's other warpgroups.
class WarpgroupEngine final : public Engine {
public:
  WarpgroupEngine(const Schedule &schedule, Emitter &emit,
                  const SharedMemory &shared)
      : schedule(schedule), emit(emit), gpu(emit, shared),
        row(gpu.getWarpgroupIndex() * hopper::kMmaRows) {}

  void publish() override { gpu.publishToAsyncProxy(); }

  Values score(Int q, Int k) override {
    Value sums = gpu.makeAccumulator(schedule.keys);
    gpu.beginMultiplies();
    for (int64_t step = 0; step < schedule.q.layout.depth;
         step += hopper::kMmaDepth)
      sums = gpu.multiply(describe(schedule.q.layout, q, row, step),
                          describe(schedule.k.layout, k, emit.getI32(0), step),
                          schedule.q.layout.type, sums, /*adds=*/step > 0);
    return finish(sums, schedule.keys);
  }

  Values accumulate(ValueRange weights, Int v, ValueRange before) override {
    const TileLayout &layout = schedule.v.layout;
    Value sums = gpu.makeAccumulator(layout.sides);
    for (auto [index, sum] : llvm::enumerate(before))
      sums = LLVM::InsertValueOp::create(emit, sums, sum,
                                         static_cast<int64_t>(index));
    sums = gpu.pin(sums);
    gpu.beginMultiplies();
    for (int64_t step = 0; step < schedule.keys; step += hopper::kMmaDepth)
      sums = gpu.multiply(weights.slice(step / 4, 4),
                          describe(layout, v, emit.getI32(0), step),
                          layout.type, sums);
    return finish(sums, layout.sides);
  }

private:
  hopper::MatrixDescriptor describe(const TileLayout &layout, Int tile,
                                    Int side, int64_t step) {
    Int zero = emit.getI32(0);
    hopper::MatrixDescriptor start = gpu.describe(
        tile + layout.getOffset(side, zero), layout.isDepthMajor, layout.depth);
    return start.moveBy(layout.getOffset(zero, zero, 0, step));
  }

  Values finish(Value accumulator, int64_t columns) {
    gpu.commitMultiplies();
    gpu.waitForMultiplies(0);
    accumulator = gpu.pin(accumulator);
    Values sums;
    for (int64_t index = 0; index < columns / 2; ++index)
      sums.push_back(LLVM::ExtractValueOp::create(emit, accumulator, index));
    return sums;
  }

  const Schedule &schedule;
  Emitter &emit;
  hopper::Instructions gpu;
  Int row;
};
} // namespace

std::unique_ptr<Engine> Engine::create(const Schedule &schedule, Emitter &emit,
                                       const SharedMemory &shared) {
  if (schedule.usesWgmma)
    return std::make_unique<WarpgroupEngine>(schedule, emit, shared);
  return std::make_unique<WarpEngine>(schedule, emit, shared);
}
