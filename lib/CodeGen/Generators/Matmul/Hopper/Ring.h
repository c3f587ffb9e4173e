//===- Ring.h - The stages between the warpgroups ---------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_RING_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_RING_H

#include "lib/CodeGen/Generators/Matmul/Hopper/Config.h"

namespace autotune::hopper {

/// A place in the ring. The parity flips with each lap.
struct Slot {
  Int stage, parity;
};

/// What the producer and the consumers of a block share.
class Ring {
public:
  Ring(const Config &config, KernelFunction &function);

  /// Calls `body` with every `stride`th of the block's tiles from `first` on,
  /// its number among them all, and its first slot.
  void
  forEachTile(Int first, int64_t stride,
              llvm::function_ref<void(const Coord &, Int number, Slot)> body);
  Int hasTile(Int number);
  Slot getNext(Slot slot);

  Int getLhs(Slot slot) const { return slot.stage * config.stageBytes; }
  Int getRhs(Slot slot) const {
    return getLhs(slot) + config.lhs.layout.getBytes();
  }
  Int getFull(Int stage) const {
    return stage * kBarrierBytes + config.barriersOffset;
  }
  Int getEmpty(Int stage) const { return getFull(stage + config.stages); }

  const Config &config;
  KernelFunction &function;
  Emitter &emit;
  SharedMemory shared;
  Instructions gpu;
  /// The block's place in its cluster, and the thread's in its warpgroup.
  Int rank, member;

private:
  Int getIndex(Int number);
};

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_RING_H
