//===- Pipelines.h - Rings of stages in shared memory -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_PIPELINES_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_PIPELINES_H

#include "lib/CodeGen/NVGPU/Barriers.h"

namespace autotune {

/// The stages lie one after another in shared memory, from `start` on.
struct Stages {
  int64_t count, bytes, start = 0;
};

/// Starts bringing the line at an address in global memory into L2.
void prefetchIntoL2(Emitter &emit, mlir::Value address);

/// Waits for all of the thread's cp.async.
void waitForCopies(Emitter &emit);

/// All of a block's threads both fill and read these stages, which are named by
/// their offsets. While they read one, the loads of the others are in flight:
///
///   for the first `getLookahead()` steps: load the stage; commit
///   for each step: wait; load the stage that was just read; commit; compute
class CpAsyncPipeline {
public:
  struct Options {
    /// If no load is a cp.async, the pipeline is only a barrier.
    bool hasCopies = true;
    bool feedsWgmma = false;
  };

  CpAsyncPipeline(Emitter &emit, const Stages &stages, const Options &options)
      : emit(emit), stages(stages), options(options) {}

  int64_t getLookahead() const { return stages.count - 1; }
  Int getStage(Int step) const {
    return step % stages.count * stages.bytes + stages.start;
  }
  /// Gives the stage after `stage`, without a division.
  Int getNext(Int stage) const;

  /// Ends the loads of one step. Every step needs this, even if it has none.
  void commit() const;
  /// Waits until the oldest stage is full, and the one before it has been read.
  void wait() const { waitForAllBut(getLookahead() - 1); }
  /// Waits until shared memory is free for other uses.
  void drain() const { waitForAllBut(0); }

private:
  void waitForAllBut(int64_t steps) const;

  Emitter &emit;
  Stages stages;
  Options options;
};

/// A place in an `MbarrierPipeline`. The parity flips with each lap.
struct Slot {
  Int stage, parity;
};

/// One warpgroup fills these stages, and others read them. Each stage has a
/// `full` and an `empty` barrier, so neither side waits while it has work:
///
///   producer: waitUntilEmpty(slot); start loads that arrive at getFull(slot)
///   consumer: waitUntilFull(slot); compute; release(slot.stage)
///
/// In a cluster, every block's producer may write to every block's stages.
class MbarrierPipeline {
public:
  /// Each stage needs this much shared memory for its barriers.
  static constexpr int64_t kBarrierBytes = 2 * Mbarrier::kBytes;

  /// `barriers` is their offset, and `cluster` counts its blocks.
  MbarrierPipeline(const SharedMemory &shared, const Stages &stages,
                   int64_t barriers, int64_t cluster);

  /// All threads must call this first. It takes the arrivals that fill a stage,
  /// and the warpgroups of a block that read each one.
  void init(int64_t arrivals, int64_t readers) const;

  /// Counts the steps in `tiles` tiles of `steps` each, modulo two laps.
  Int getPosition(Int tiles, Int steps) const;
  Slot getSlot(Int position) const {
    return {position % stages.count, position / stages.count};
  }
  Slot getNext(Slot slot) const;
  Int getOffset(Slot slot) const {
    return slot.stage * stages.bytes + stages.start;
  }

  void waitUntilEmpty(Slot slot) const;
  Mbarrier getFull(Slot slot) const { return getBarrier(slot.stage); }
  /// A cluster's producers end with this, given the slot after their last.
  void drain(Slot next) const;

  void waitUntilFull(Slot slot) const { getFull(slot).wait(slot.parity); }
  /// A whole warpgroup calls this. A null `condition` stands for true.
  void release(Int stage, Int condition = {}) const;
  /// Frees a stage that threads, and not only wgmmas, have read. Each of them
  /// then counts as a reader. There must be no cluster.
  void releaseFromEachThread(Int stage) const { getEmpty(stage).arrive(); }

private:
  Mbarrier getBarrier(Int index) const {
    return {shared, index * Mbarrier::kBytes + barriers};
  }
  Mbarrier getEmpty(Int stage) const {
    return getBarrier(stage + stages.count);
  }

  Emitter &emit;
  const SharedMemory &shared;
  Stages stages;
  int64_t barriers, cluster;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_PIPELINES_H
