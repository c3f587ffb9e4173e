//===- Config.cpp - What a setting of the knobs implies -------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Config.h"

#include "autotune/Target/Targets.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

static SharedLayout layOut(const Factor &factor, int64_t sizeMN) {
  bool isKMajor =
      getByteSize(factor.type) == 1 ||
      (factor.matrix ? factor.isKMajor
                     : suitsKMajorTile(factor) || sizeMN % kLineElements != 0);
  // A short factor takes less room. What wgmma then reads for the missing rows
  // reaches only sums that are never stored.
  if (factor.isLhs && isKMajor && factor.sizeMN.getMax() < kSlabRows)
    sizeMN = roundUp(factor.sizeMN.getMax(), 16);
  return {factor.type, sizeMN, getTileK(factor), isKMajor};
}

FactorLoad::FactorLoad(const Factor &factor, int64_t sizeMN, int64_t blocks,
                       TargetAttr target)
    : matrix(suitsTma(factor) ? &*factor.matrix : nullptr),
      layout(layOut(factor, sizeMN)),
      plan(factor, layout, kWarpgroupThreads, target), blocks(blocks) {}

static int64_t countConsumers(int64_t tileM, bool isPingPong) {
  return isPingPong || tileM > 3 * kSlabRows ? 2 : tileM / kSlabRows;
}

static int64_t getBufferBytes(const MatmulProblem &problem, StoreKind store,
                              int64_t columns) {
  if (store == kStoreByRows)
    return kWarpgroupThreads / kWarpThreads * getStripBytes(problem, columns);
  return store == kStoreByTma ? 2 * kChunkBytes : 0;
}

Config::Config(const MatmulProblem &problem, const Knobs &knobs,
               TargetAttr target, const GlobalMatrix *result)
    : problem(problem), result(result),
      grid(problem.getShape(), knobs.at("tile_m"), knobs.at("tile_n"),
           getTileK(problem.lhs), knobs.at("group"), knobs.at("cluster")),
      lhs(problem.lhs, grid.tileM, 1, target),
      rhs(problem.rhs, grid.tileN, grid.cluster, target),
      store(static_cast<StoreKind>(knobs.at("store"))),
      isPingPong(knobs.at("turns") != 0),
      consumers(countConsumers(grid.tileM, isPingPong)),
      slabs(grid.tileM / kSlabRows / (isPingPong ? 1 : consumers)),
      registers(getRegistersPerProcessor(target)),
      stageBytes(lhs.layout.getBytes() + rhs.layout.getBytes()),
      bufferBytes(getBufferBytes(problem, store, grid.tileN)) {
  // How many large clusters fit at once differs from one chip to the next.
  if (!problem.joins && grid.cluster <= 2)
    grid.makePersistent(target.getProcessors());
  for (const FactorLoad *side : {&lhs, &rhs})
    if (side->matrix)
      tmaBytes += side->layout.getBytes();
    else
      (side->plan.isAsync ? copiesAsync : storesToShared) = true;

  // The last stage's short tile must have a whole slab of memory after its
  // start.
  int64_t rest =
      std::max(consumers * bufferBytes, kSlabRows * kLineBytes - stageBytes);
  stages = std::min(knobs.at("stages"),
                    (target.getSharedBytes() - rest) /
                        (stageBytes + MbarrierPipeline::kBarrierBytes));
  buffersOffset = stages * stageBytes;
  barriersOffset = buffersOffset + rest;
  sharedBytes = barriersOffset + stages * MbarrierPipeline::kBarrierBytes;
}
