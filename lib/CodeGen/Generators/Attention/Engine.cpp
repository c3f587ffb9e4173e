//===- Engine.cpp - The two products, on tensor cores ---------------------===//

#include "lib/CodeGen/Generators/Attention/Engine.h"

#include "lib/CodeGen/Generators/Matmul/Hopper/Instructions.h"
#include "lib/CodeGen/Generators/Matmul/MmaSync/WarpMultiplier.h"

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
    SmallVector<hopper::Term> terms;
    for (int64_t step = 0; step < schedule.q.layout.depth;
         step += hopper::kMmaDepth)
      terms.push_back({describe(schedule.q.layout, q, row, step),
                       describe(schedule.k.layout, k, emit.getI32(0), step)});
    return multiply(terms, schedule.q.layout.type,
                    gpu.makeAccumulator(schedule.keys), /*adds=*/false);
  }

  Values accumulate(ValueRange weights, Int v, ValueRange before) override {
    const TileLayout &layout = schedule.v.layout;
    Value sums = gpu.makeAccumulator(layout.sides);
    for (auto [index, sum] : llvm::enumerate(before))
      sums = LLVM::InsertValueOp::create(emit, sums, sum,
                                         static_cast<int64_t>(index));
    SmallVector<hopper::Term> terms;
    for (int64_t step = 0; step < schedule.keys; step += hopper::kMmaDepth)
      terms.push_back({weights.slice(step / 4, 4),
                       describe(layout, v, emit.getI32(0), step)});
    return multiply(terms, layout.type, gpu.pin(sums), /*adds=*/true);
  }

private:
  hopper::MatrixDescriptor describe(const TileLayout &layout, Int tile,
                                    Int side, int64_t step) {
    Int zero = emit.getI32(0);
    hopper::MatrixDescriptor start = gpu.describe(
        tile + layout.getOffset(side, zero), layout.isDepthMajor, layout.depth);
    return start.moveBy(layout.getOffset(zero, zero, 0, step));
  }

  Values multiply(ArrayRef<hopper::Term> terms, Type type, Value accumulator,
                  bool adds) {
    gpu.beginMultiplies();
    accumulator = gpu.multiply(terms, type, accumulator,
                               emit.getInt(adds, emit.getI1Type()));
    gpu.commitMultiplies();
    gpu.waitForMultiplies(0);
    return gpu.getSums(gpu.pin(accumulator));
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
