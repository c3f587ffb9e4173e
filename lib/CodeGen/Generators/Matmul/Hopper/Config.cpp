//===- Config.cpp - What a setting of the knobs implies -------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Config.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

TmaViews::TmaViews(const MatmulProblem &problem)
    : lhs(Im2col::match(problem.lhs)), rhs(Im2col::match(problem.rhs)) {
  if (lhs && rhs && lhs->stepBytes != rhs->stepBytes)
    rhs.reset();
  if (!problem.lhs.routing && getByteSize(problem.getStoredType()) == 2)
    result = findResultMatrix(problem.product);
}

static SharedLayout layOut(const Factor &factor, int64_t sizeMN,
                           int64_t blocks) {
  bool isKMajor = suitsTma(factor) ? factor.isKMajor
                                   : getByteSize(factor.type) != 2 ||
                                         suitsKMajorTile(factor) ||
                                         sizeMN % kLineElements != 0;
  // A short factor takes less room. What wgmma then reads for the missing rows
  // reaches only sums that are never stored.
  if (factor.isLhs && isKMajor && factor.sizeMN.getMax() < kSlabRows)
    sizeMN = roundUp(factor.sizeMN.getMax(), 16);
  // Lines and each block's share of them are whole, and wgmma reads what it
  // needs.
  sizeMN = roundUp(sizeMN, isKMajor ? kSwizzleLines * blocks : kLineElements);
  return {factor.type, sizeMN, getTileK(factor), isKMajor};
}

FactorLoad::FactorLoad(const Factor &factor, const std::optional<Im2col> &image,
                       int64_t sizeMN, Multicast multicast, TargetAttr target)
    : matrix(suitsTma(factor) ? &*factor.matrix : nullptr),
      windows(image && !factor.isCopy ? &*image : nullptr),
      layout(layOut(factor, sizeMN, multicast.blocks)),
      plan(factor, layout, kWarpgroupThreads, target), multicast(multicast) {
  if (windows)
    layout.panelBytes = windows->runBytes;
}

static int64_t countConsumers(int64_t tileM, bool isPingPong) {
  return isPingPong || tileM > 3 * kSlabRows ? 2 : tileM / kSlabRows;
}

static int64_t getBufferBytes(const MatmulProblem &problem, StoreKind store,
                              int64_t columns) {
  if (store == kStoreByRows)
    return kWarpgroupThreads / kWarpThreads * getStripBytes(problem, columns);
  return store == kStoreByTma ? 2 * kChunkBytes : 0;
}

/// Gives how far along K a stage goes.
static int64_t findStep(const MatmulProblem &problem, const TmaViews &views) {
  int64_t bytes = kLineBytes;
  for (auto [image, factor] : {std::pair(&views.lhs, &problem.lhs),
                               std::pair(&views.rhs, &problem.rhs)})
    if (*image && !factor->isCopy)
      bytes = (*image)->stepBytes;
  return bytes / getByteSize(problem.lhs.type);
}

Config::Config(const MatmulProblem &problem, const Knobs &knobs,
               TargetAttr target, const TmaViews &views)
    : problem(problem), result(views.result ? &*views.result : nullptr),
      grid(problem.getShape(), knobs.at("tile_m"), knobs.at("tile_n"),
           findStep(problem, views), knobs.at("group"),
           getClusterShape(knobs.at("cluster"))),
      lhs(problem.lhs, views.lhs, grid.tileM,
          {grid.clusterShape.columns, grid.clusterShape.rows}, target),
      rhs(problem.rhs, views.rhs, grid.tileN, {grid.clusterShape.rows}, target),
      store(static_cast<StoreKind>(knobs.at("store"))),
      isPingPong(knobs.at("turns") != 0),
      consumers(countConsumers(grid.tileM, isPingPong)),
      slabs(grid.tileM / kSlabRows / (isPingPong ? 1 : consumers)),
      registers(getRegistersPerProcessor(target)),
      stageBytes(countBytes(lhs) + countBytes(rhs)),
      bufferBytes(getBufferBytes(problem, store, getWholeColumns(grid))) {
  // How many large clusters fit at once differs from one chip to the next.
  if (problem.isStreamK)
    grid.clusters = target.getProcessors() / grid.cluster;
  else if (!problem.joins && grid.cluster <= 2)
    grid.makePersistent(target.getProcessors());
  // With one wave of tiles, or one line of them, no other group is tried.
  if (int64_t down = grid.tilesM.getMax(), across = grid.tilesN.getMax();
      problem.splits == 1 && std::min(down, across) > 1 &&
      double(down) * double(across * grid.cluster) > matmul::kManyTiles)
    grid.passesGroup = true;
  for (const FactorLoad *side : {&lhs, &rhs})
    if (side->isByTma())
      tmaBytes += countBytes(*side);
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
