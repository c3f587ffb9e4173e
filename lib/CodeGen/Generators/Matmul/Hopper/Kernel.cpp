//===- Kernel.cpp - The launch, and the roles of warpgroups ---------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Kernel.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

BlockState::BlockState(const Config &config, KernelFunction &function)
    : config(config), function(function), shared(function),
      scheduler(config.grid, function),
      pipeline(shared, {config.stages, config.stageBytes},
               config.barriersOffset, config.grid.cluster),
      member(function.emit.getThreadIndex() % kWarpgroupThreads) {}

void BlockState::forEachTile(Int first, int64_t stride, TileBody body) const {
  scheduler.forEachTile(first, stride, [&](Int index, Int number) {
    Int position =
        pipeline.getPosition(number, config.grid.countSteps(function));
    Coord tile = scheduler.locate(index);
    body(tile, number, pipeline.getSlot(position));
  });
}

static void buildKernel(const Config &config, KernelFunction &function) {
  Emitter &emit = function.emit;
  BlockState block(config, function);
  Int warpgroup = getWarpgroupIndex(emit);
  emit.when(emit.getThreadIndex().equals(kWarpThreads), [&] {
    for (Value map : function.tensorMaps)
      prefetchTensorMap(emit, map);
  });
  // One thread announces TMA's bytes, and every thread its own gathers.
  int64_t arrivals =
      (config.tmaBytes > 0) +
      (config.copiesAsync + config.storesToShared) * kWarpgroupThreads;
  block.pipeline.init(arrivals, config.isPingPong ? 1 : config.consumers);

  // Warpgroups start with equal shares of the registers, too few for a large
  // tile. A producer that only drives TMA can give up most of its own.
  bool movesRegisters =
      config.consumers > 1 && config.countSums() > 64 && !config.gathers();
  int64_t kept = config.consumers == 3      ? 32
                 : config.countSums() > 128 ? 24
                                            : 40;
  int64_t claimed =
      (config.registers / kWarpgroupThreads - kept) / config.consumers / 8 * 8;
  emit.ifElse(
      warpgroup.equals(0),
      [&] {
        if (movesRegisters)
          releaseRegisters(emit, kept);
        produce(block);
      },
      [&] {
        if (movesRegisters)
          claimRegisters(emit, claimed);
        consume(block, warpgroup - 1);
      });
}

void hopper::addKernel(const Config &config, CandidateBuilder &candidate) {
  Launch launch;
  launch.block[0] = (1 + config.consumers) * kWarpgroupThreads;
  launch.sharedBytes = config.sharedBytes;
  for (const FactorLoad *side : {&config.lhs, &config.rhs})
    if (side->matrix)
      launch.tensorMaps.push_back(
          TmaCopy::getTensorMap(*side->matrix, side->layout, side->blocks));
  if (config.store == kStoreByTma)
    launch.tensorMaps.push_back(
        TmaCopy::getTensorMap(*config.result, config.getChunkLayout()));
  // ptxas moves registers between warpgroups only with a bound on the blocks.
  addGridLaunch(
      candidate, config.grid, launch, /*minResident=*/1,
      [&](KernelFunction &function) { buildKernel(config, function); });
}
