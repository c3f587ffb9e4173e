//===- Kernel.h - The parts of Hopper's kernel ------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_KERNEL_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_KERNEL_H

#include "lib/CodeGen/Generators/Matmul/Hopper/Config.h"

namespace autotune::hopper {

/// Holds what the producer and the consumers of a block share.
struct BlockState {
  BlockState(const Config &config, KernelFunction &function);

  /// Visits tiles as the scheduler does, each with the slot of its first step.
  using TileBody = llvm::function_ref<void(const Coord &, Int number, Slot)>;
  void forEachTile(Int first, int64_t stride, TileBody body) const;

  SharedTile getA(Slot slot) const {
    return {shared, config.lhs.layout, pipeline.getOffset(slot)};
  }
  SharedTile getB(Slot slot) const {
    return {shared, config.rhs.layout,
            pipeline.getOffset(slot) + config.lhs.layout.getBytes()};
  }
  /// Gives an index as the `i32` that TMA takes.
  Int materialize(mlir::AffineExpr index) const {
    return function.addressing.materialize(index).to(
        function.emit.getI32Type());
  }

  const Config &config;
  KernelFunction &function;
  SharedMemory shared;
  TileScheduler scheduler;
  MbarrierPipeline pipeline;
  /// This is the thread's place in its warpgroup.
  Int member;
};

void produce(const BlockState &block);
void consume(const BlockState &block, Int consumer);

void addKernel(const Config &config, CandidateBuilder &candidate);

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_KERNEL_H
