//===- Barriers.h - Warpgroups, and how threads meet ------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_BARRIERS_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_BARRIERS_H

#include "lib/CodeGen/NVGPU/SharedMemory.h"

namespace autotune {

constexpr int64_t kWarpgroupThreads = 128;

/// Gives every lane of the warp the `i32` of its first.
Int readFirstLane(Emitter &emit, Int value);
/// Gives a value that is the same in a whole warp, in a way that ptxas can see.
Int getWarpgroupIndex(Emitter &emit);
/// With these, one warpgroup hands registers to the others. `count` is what
/// each of its threads has afterwards.
void releaseRegisters(Emitter &emit, int64_t count);
void claimRegisters(Emitter &emit, int64_t count);

void syncWarp(Emitter &emit);
/// The warpgroup needs a named `barrier` of its own. Zero is the block's.
void syncWarpgroup(Emitter &emit, Int barrier);
/// If it `ordersMemory`, each block then sees what the others wrote before.
void syncCluster(Emitter &emit, bool ordersMemory);
/// Makes ordinary writes to shared memory visible to TMA and wgmma.
void fenceAsyncProxy(Emitter &emit);

/// A flag is an `i32` in global memory that starts as zero. A thread that has
/// waited for it sees what its raiser had written, or seen.
void raiseFlag(Emitter &emit, mlir::Value address);
void waitForFlag(Emitter &emit, mlir::Value address);

/// Lets warpgroups take turns on the tensor cores, so that one multiplies while
/// the others do the rest of their work. Each wait needs one pass.
class PingPong {
public:
  /// `self` is below `count`. Each has a named barrier, from `firstBarrier` on.
  PingPong(Emitter &emit, Int self, int64_t firstBarrier, int64_t count = 2)
      : emit(emit), self(self), firstBarrier(firstBarrier), count(count) {}

  void waitForTurn() const;
  void passTurn() const;

private:
  Emitter &emit;
  Int self;
  int64_t firstBarrier, count;
};

/// A barrier in shared memory. A phase ends once all arrivals have come, and
/// all the bytes that they announced. Its parity flips with each phase.
class Mbarrier {
public:
  static constexpr int64_t kBytes = 8;

  Mbarrier(const SharedMemory &shared, Int offset)
      : emit(shared.getEmitter()), shared(shared), offset(offset) {}

  mlir::Value getAddress() const { return shared.getAddress(offset); }
  void init(int64_t arrivals) const;
  /// Waits until the phase of this parity has ended.
  void wait(Int parity) const;
  void arrive() const;
  /// Arrives at the same barrier of the cluster's block `rank`.
  void arriveInBlock(Int rank) const;
  void arriveExpecting(int64_t bytes) const;
  /// Arrives once the thread's cp.async so far are done.
  void arriveAfterCopies() const;

private:
  Emitter &emit;
  const SharedMemory &shared;
  Int offset;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_BARRIERS_H
