//===- StreamK.cpp - Blocks that share out steps, not tiles ---------------===//

#include "lib/CodeGen/NVGPU/StreamK.h"

#include "lib/CodeGen/Core/TiledLaunch.h"
#include "lib/CodeGen/NVGPU/Barriers.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"

using namespace mlir;
using namespace autotune;

static int64_t countWholeWaves(const TileGrid &grid) {
  return std::max<int64_t>(grid.tiles.getMax() / grid.clusters.getMax() - 1, 0);
}

int64_t StreamK::countSharedSteps(const TileGrid &grid) {
  return ((grid.tiles - countWholeWaves(grid) * grid.clusters) * grid.steps)
      .getMax();
}

StreamK::StreamK(const TileGrid &grid, int64_t threads, Type type,
                 int64_t sumsPerThread, CandidateBuilder &candidate)
    : grid(grid), threads(threads), clusters(grid.clusters.getMax()),
      steps(grid.steps.getMax()), sharedSteps(countSharedSteps(grid)),
      wholeWaves(countWholeWaves(grid)),
      sumsBuffer(candidate.addScratch(type, countFlags() * kWarpThreads *
                                                sumsPerThread)),
      flagsBuffer(candidate.addScratch(IntegerType::get(type.getContext(), 32),
                                       countFlags())) {}

void StreamK::addResetLaunch(CandidateBuilder &candidate) const {
  addFillLaunch(candidate, "_reset", flagsBuffer, countFlags(),
                [](KernelFunction &function, AffineExpr) -> Value {
                  return function.emit.getI32(0);
                });
}

void StreamK::forEachSegment(
    KernelFunction &function,
    function_ref<void(const Segment &, Int)> body) const {
  Emitter &emit = function.emit;
  Int cluster = emit.getBlockIndex() / grid.cluster;
  Int begin = getStart(cluster), end = getStart(cluster + 1),
      lastTile = (end - 1) / steps;
  Int count = lastTile - begin / steps + (wholeWaves + 1);
  forEachStep(emit, count, {}, [&](Int number) {
    Int tile = lastTile - (number - wholeWaves), start = tile * steps;
    Int from = begin.max(start), to = end.min(start + steps);
    Values chosen =
        emit.selectEach(number < wholeWaves,
                        Values{number * clusters + cluster, emit.getI32(0),
                               emit.getI32(steps), number * steps},
                        Values{tile + wholeWaves * clusters, from - start,
                               to - from, end - to + wholeWaves * steps});
    body({emit.wrap(chosen[0]), emit.wrap(chosen[1]),
          emit.wrap(chosen[2]).max(1), emit.wrap(chosen[3])},
         number.equals(count - 1));
  });
}

void StreamK::join(KernelFunction &function, const Segment &segment, Int thread,
                   RegisterTile sums,
                   function_ref<void(const RegisterTile &)> finish) const {
  constexpr int64_t kVector = 4;
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  int64_t count = std::ssize(sums.registers);
  Int block = emit.getBlockIndex();
  AffineExpr lane = addressing.addVariable(thread % kWarpThreads, kWarpThreads);
  auto getBox = [&](Int owner) {
    return addressing.addVariable(
        owner * (threads / kWarpThreads) + thread / kWarpThreads, countFlags());
  };
  auto getFlag = [&](AffineExpr box) {
    return addressing.getAddress(function.buffers[flagsBuffer], box);
  };
  auto getOffset = [&](AffineExpr box, int64_t index) {
    return (box * count + index / kVector * kVector) * kWarpThreads +
           lane * kVector + index % kVector;
  };

  auto post = [&] {
    AffineExpr box = getBox(block);
    SmallVector<Store> stores;
    for (int64_t index : llvm::seq(count))
      stores.push_back({getOffset(box, index), sums.registers[index]});
    addressing.store(function.buffers[sumsBuffer], stores);
    syncWarp(emit);
    emit.when(addressing.isInRange(lane, 1),
              [&] { raiseFlag(emit, getFlag(box)); });
  };
  auto collect = [&] {
    Int other = block, start = (segment.index - wholeWaves * clusters) * steps;
    repeatWhile(
        emit, {other, sums},
        [&] {
          return (segment.first >= 1) &
                 (start < getStart(other / grid.cluster));
        },
        [&] {
          other = other - grid.cluster;
          AffineExpr box = getBox(other);
          waitForFlag(emit, getFlag(box));
          for (int64_t index : llvm::seq(count))
            sums.registers[index] =
                addSums(emit, sums.registers[index],
                        addressing.load(function.buffers[sumsBuffer],
                                        getOffset(box, index)));
        });
    finish(sums);
  };
  emit.ifElse(segment.first + segment.steps < steps, post, collect);
}
