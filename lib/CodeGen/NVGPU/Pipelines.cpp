//===- Pipelines.cpp - Rings of stages in shared memory -------------------===//

#include "lib/CodeGen/NVGPU/Pipelines.h"

#include "lib/CodeGen/NVGPU/StepLoop.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

void autotune::prefetchIntoL2(Emitter &emit, Value address) {
  NVVM::PrefetchOp::create(emit,
                           NVVM::PrefetchCacheLevelAttr::get(
                               emit.getContext(), NVVM::PrefetchCacheLevel::L2),
                           NVVM::CacheEvictionPriorityAttr(), address, Value());
}

void autotune::waitForCopies(Emitter &emit) {
  NVVM::CpAsyncCommitGroupOp::create(emit);
  NVVM::CpAsyncWaitGroupOp::create(emit, 0);
}

Int CpAsyncPipeline::getNext(Int stage) const {
  Int isLast = stage.equals(stages.start + getLookahead() * stages.bytes);
  return emit.wrap(
      emit.select(isLast, emit.getI32(stages.start), stage + stages.bytes));
}

void CpAsyncPipeline::commit() const {
  if (options.hasCopies)
    NVVM::CpAsyncCommitGroupOp::create(emit);
}

void CpAsyncPipeline::waitForAllBut(int64_t steps) const {
  if (options.hasCopies)
    NVVM::CpAsyncWaitGroupOp::create(emit, steps);
  if (options.feedsWgmma)
    fenceAsyncProxy(emit);
  gpu::BarrierOp::create(emit);
}

MbarrierPipeline::MbarrierPipeline(const SharedMemory &shared,
                                   const Stages &stages, int64_t barriers,
                                   int64_t cluster)
    : emit(shared.getEmitter()), shared(shared), stages(stages),
      barriers(barriers), cluster(cluster) {}

void MbarrierPipeline::init(int64_t arrivals, int64_t readers) const {
  // Threads that each took a barrier would go one by one, with a fence for
  // each.
  emit.when(emit.getThreadIndex().equals(0), [&] {
    for (int64_t stage = 0; stage < stages.count; ++stage) {
      getBarrier(emit.getI32(stage)).init(arrivals);
      getEmpty(emit.getI32(stage)).init(readers * cluster);
    }
    NVVM::FenceMbarrierInitOp::create(emit);
  });
  if (cluster > 1)
    syncCluster(emit, /*ordersMemory=*/false);
  else
    NVVM::Barrier0Op::create(emit);
}

Int MbarrierPipeline::getPosition(Int tiles, Int steps) const {
  // Taking remainders first keeps the product from overflowing.
  int64_t period = 2 * stages.count;
  return tiles % period * (steps % period) % period;
}

Slot MbarrierPipeline::getNext(Slot slot) const {
  Int wraps = slot.stage.equals(stages.count - 1);
  return {emit.wrap(emit.select(wraps, emit.getI32(0), slot.stage + 1)),
          slot.parity ^ wraps.to(emit.getI32Type())};
}

/// On the first lap, the other parity lets this pass at once.
void MbarrierPipeline::waitUntilEmpty(Slot slot) const {
  getEmpty(slot.stage).wait(slot.parity ^ 1);
}

/// A block must stay until the last releases of the others have reached it. A
/// cluster's barrier would not do, since they can arrive after it.
void MbarrierPipeline::drain(Slot next) const {
  forEachStep(emit, stages.count, {}, [&](Int stage) {
    Int isOnNextLap = (stage < next.stage).to(emit.getI32Type());
    getEmpty(stage).wait(next.parity ^ isOnNextLap ^ 1);
  });
}

/// One thread of the warpgroup tells each block's producer.
void MbarrierPipeline::release(Int stage, Int condition) const {
  Int rank = emit.getThreadIndex() % kWarpgroupThreads;
  emit.when(both(condition, rank < cluster), [&] {
    if (cluster > 1)
      getEmpty(stage).arriveInBlock(rank);
    else
      getEmpty(stage).arrive();
  });
}
