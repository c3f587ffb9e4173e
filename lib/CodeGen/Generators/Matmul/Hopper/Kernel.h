//===- Kernel.h - The parts of Hopper's kernel ------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_KERNEL_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_KERNEL_H

#include "lib/CodeGen/Generators/Matmul/Hopper/Config.h"
#include "lib/CodeGen/NVGPU/StreamK.h"

namespace autotune::hopper {

/// A tile, or with stream-K some of its steps.
struct Job {
  Coord tile;
  Segment segment;
  /// The block has had `number` jobs before. `isLast` is an `i1`.
  Int number, isLast;
  /// This is for its first step.
  Slot slot;
};

/// Holds what the producer and the consumers of a block share.
struct BlockState {
  BlockState(const Config &config, const StreamK *streamK,
             KernelFunction &function);

  /// Visits jobs as the scheduler does tiles.
  void forEachJob(Int first, int64_t stride,
                  llvm::function_ref<void(const Job &)> body) const;
  /// Gives where along K a step of a job starts.
  mlir::AffineExpr getK(const Job &job, Int step) const;

  SharedTile getA(Slot slot) const {
    return {shared, config.lhs.layout, pipeline.getOffset(slot)};
  }
  /// Gives the tiles of all the right factors, which lie side by side.
  SharedTile getB(Slot slot) const {
    SharedTile whole = getTile(config.problem.rhs, slot);
    whole.layout.sizeMN *= config.problem.product.countResults();
    return whole;
  }
  SharedTile getTile(const Factor &factor, Slot slot) const {
    if (factor.isLhs)
      return getA(slot);
    return {shared, config.rhs.layout,
            pipeline.getOffset(slot) +
                (config.lhs.layout.getBytes() +
                 factor.result * config.rhs.layout.getBytes())};
  }
  /// Gives an index as the `i32` that TMA takes.
  Int materialize(mlir::AffineExpr index) const {
    return function.addressing.materialize(index).to(
        function.emit.getI32Type());
  }

  const Config &config;
  /// This may be null.
  const StreamK *streamK;
  KernelFunction &function;
  SharedMemory shared;
  TileScheduler scheduler;
  MbarrierPipeline pipeline;
  /// This is the thread's place in its warpgroup.
  Int member;
};

void produce(const BlockState &block);
void consume(const BlockState &block, Int consumer);

/// `streamK` may be null.
void addKernel(const Config &config, const StreamK *streamK,
               CandidateBuilder &candidate);

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_KERNEL_H
