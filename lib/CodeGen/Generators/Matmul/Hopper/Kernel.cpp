//===- Kernel.cpp - The launch, and the roles of warpgroups ---------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Kernel.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

BlockState::BlockState(const Config &config, const StreamK *streamK,
                       KernelFunction &function)
    : config(config), streamK(streamK), function(function), shared(function),
      scheduler(config.grid, function),
      pipeline(shared, {config.stages, config.stageBytes},
               config.barriersOffset, config.grid.cluster),
      member(function.emit.getThreadIndex() % kWarpgroupThreads) {}

void BlockState::forEachJob(Int first, int64_t stride,
                            function_ref<void(const Job &)> body) const {
  Emitter &emit = function.emit;
  if (streamK)
    return streamK->forEachSegment(
        function, [&](const Segment &segment, Int isLast) {
          body({scheduler.locate(segment.index), segment, Int(), isLast,
                pipeline.getSlot(
                    pipeline.getPosition(segment.position, emit.getI32(1)))});
        });
  scheduler.forEachTile(first, stride, [&](Int index, Int number) {
    Int steps = config.grid.countSteps(function),
        position = pipeline.getPosition(number, steps);
    body({scheduler.locate(index),
          {index, emit.getI32(0), steps, position},
          number,
          scheduler.hasTile(number + 1).equals(0),
          pipeline.getSlot(position)});
  });
}

AffineExpr BlockState::getK(const Job &job, Int step) const {
  Addressing &addressing = function.addressing;
  return config.grid.getK(
      addressing.getDomain(), job.tile,
      addressing.addVariable(step + job.segment.first, config.grid.steps));
}

static void buildKernel(const Config &config, const StreamK *streamK,
                        KernelFunction &function) {
  Emitter &emit = function.emit;
  BlockState block(config, streamK, function);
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
  function.waitForEarlierKernels();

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

void hopper::addKernel(const Config &config, const StreamK *streamK,
                       CandidateBuilder &candidate) {
  Launch launch;
  launch.block[0] = (1 + config.consumers) * kWarpgroupThreads;
  launch.sharedBytes = config.sharedBytes;
  auto addMaps = [&](const Factor &factor, const FactorLoad &side) {
    int64_t blocks = side.multicast.blocks;
    for (const Factor &part : factor.getParts()) {
      TensorMap &map = launch.tensorMaps.emplace_back(
          side.windows
              ? side.windows->getTensorMap(side.layout, blocks)
              : TmaCopy::getTensorMap(*part.matrix, side.layout, blocks));
      if (factor.type.isF32())
        map.shape.roundsToTf32 = true;
    }
  };
  if (config.lhs.isByTma())
    addMaps(config.problem.lhs, config.lhs);
  if (config.rhs.isByTma())
    for (const Factor *factor : config.problem.getRightFactors())
      addMaps(*factor, config.rhs);
  for (int64_t columns : {config.countLastColumns(), kLineElements})
    if (config.store == kStoreByTma && columns > 0)
      launch.tensorMaps.push_back(TmaCopy::getTensorMap(
          *config.result, config.getChunkLayout(columns)));
  // ptxas moves registers between warpgroups only with a bound on the blocks.
  addGridLaunch(candidate, config.grid, launch, /*minResident=*/1,
                [&](KernelFunction &function) {
                  buildKernel(config, streamK, function);
                });
}
