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
  WarpEngine(const Config &config, Emitter &emit, const SharedMemory &shared)
      : config(config), emit(emit),
        first(config.q, config.k, emit, shared,
              {emit.getThreadIndex() / kWarpThreads * config.countWarpRows(),
               emit.getI32(0), config.countWarpRows(), config.keys}),
        second(config.v, config.v, emit, shared,
               {Int(), emit.getI32(0), config.countWarpRows(),
                config.v.layout.sides}) {}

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
      for (int64_t strip = 0; strip < config.strips; ++strip)
        llvm::append_range(
            fragments, weights.slice(strip * config.keys / 4 + 4 * part, 4));
      second.loadFactor(config.v, v, part, fragments);
      sums = second.multiply(fragments, sums);
    }
    return sums;
  }

private:
  const Config &config;
  Emitter &emit;
  WarpMultiplier first, second;
};

/// Each warpgroup waits for its own products. The tensor cores stay busy with
/// those of the processor's other warpgroups.
class WarpgroupEngine final : public Engine {
public:
  WarpgroupEngine(const Config &config, Emitter &emit,
                  const SharedMemory &shared)
      : config(config), emit(emit), gpu(emit, shared),
        row(gpu.getWarpgroupIndex() * hopper::kWgmmaRows) {}

  void publish() override { gpu.publishToAsyncProxy(); }

  Values score(Int q, Int k) override {
    SmallVector<hopper::Term> terms;
    for (int64_t step = 0; step < config.q.layout.depth;
         step += hopper::kWgmmaK)
      terms.push_back({describe(config.q.layout, q, row, step),
                       describe(config.k.layout, k, emit.getI32(0), step)});
    return multiply(terms, config.q.layout.type,
                    gpu.makeAccumulator(config.keys), /*adds=*/false);
  }

  Values accumulate(ValueRange weights, Int v, ValueRange before) override {
    const SharedLayout &layout = config.v.layout;
    Value sums = gpu.makeAccumulator(layout.sides);
    for (auto [index, sum] : llvm::enumerate(before))
      sums = LLVM::InsertValueOp::create(emit, sums, sum,
                                         static_cast<int64_t>(index));
    SmallVector<hopper::Term> terms;
    for (int64_t step = 0; step < config.keys; step += hopper::kWgmmaK)
      terms.push_back({weights.slice(step / 4, 4),
                       describe(layout, v, emit.getI32(0), step)});
    return multiply(terms, layout.type, gpu.pin(sums), /*adds=*/true);
  }

private:
  hopper::MatrixDescriptor describe(const SharedLayout &layout, Int tile,
                                    Int side, int64_t step) {
    Int zero = emit.getI32(0);
    hopper::MatrixDescriptor start = gpu.describe(
        tile + layout.getOffset(side, zero), layout.isKMajor, layout.depth);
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

  const Config &config;
  Emitter &emit;
  hopper::Instructions gpu;
  Int row;
};
} // namespace

std::unique_ptr<Engine> Engine::create(const Config &config, Emitter &emit,
                                       const SharedMemory &shared) {
  if (config.usesWgmma)
    return std::make_unique<WarpgroupEngine>(config, emit, shared);
  return std::make_unique<WarpEngine>(config, emit, shared);
}
