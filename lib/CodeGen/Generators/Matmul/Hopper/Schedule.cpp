//===- Schedule.cpp - What a setting of the knobs implies -----------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Schedule.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;
using namespace autotune::matmul;

static TileLayout layOut(const Factor &factor, int64_t sides) {
  bool isDepthMajor =
      factor.matrix ? factor.isDepthMajor
                    : suitsDepthMajorTile(factor) || sides % kLineElements != 0;
  // A short factor takes less room. What wgmma then reads for the missing rows
  // reaches only sums that are never stored.
  if (factor.isLhs && isDepthMajor && factor.sides < kMmaRows)
    sides = roundUp(factor.sides, 16);
  return {factor.type, sides, kTileDepth, isDepthMajor};
}

Supply::Supply(const Factor &factor, int64_t sides, int64_t blocks,
               TargetAttr target)
    : matrix(factor.matrix ? &*factor.matrix : nullptr),
      layout(layOut(factor, sides)),
      plan(factor, layout, kWarpgroupThreads, target), blocks(blocks) {}

static int64_t countConsumers(int64_t tileM, bool takesTurns) {
  return takesTurns || tileM > 3 * kMmaRows ? 2 : tileM / kMmaRows;
}

static int64_t getBufferBytes(const Problem &problem, StoreKind store,
                              int64_t columns) {
  if (store == kStoreByRows)
    return kWarpgroupThreads / kWarpThreads * getStripBytes(problem, columns);
  return store == kStoreByCopyEngine ? 2 * kChunkBytes : 0;
}

Schedule::Schedule(const Problem &problem, const Knobs &knobs,
                   TargetAttr target, const Matrix *result)
    : problem(problem), result(result),
      grid(problem, knobs.at("tile_m"), knobs.at("tile_n"), kTileDepth,
           knobs.at("group"), knobs.at("cluster")),
      lhs(problem.lhs, grid.tileM, 1, target),
      rhs(problem.rhs, grid.tileN, grid.cluster, target),
      store(static_cast<StoreKind>(knobs.at("store"))),
      takesTurns(knobs.at("turns") != 0),
      consumers(countConsumers(grid.tileM, takesTurns)),
      slabs(grid.tileM / kMmaRows / (takesTurns ? 1 : consumers)),
      clusters(problem.joins
                   ? grid.tiles
                   : std::clamp<int64_t>(target.getProcessors() / grid.cluster,
                                         1, grid.tiles)),
      stageBytes(lhs.layout.getBytes() + rhs.layout.getBytes()),
      bufferBytes(getBufferBytes(problem, store, grid.tileN)) {
  // The last stage's short tile must have a whole slab of memory after its
  // start.
  int64_t rest =
      std::max(consumers * bufferBytes, kMmaRows * kLineBytes - stageBytes);
  stages = std::min(knobs.at("stages"), (target.getSharedBytes() - rest) /
                                            (stageBytes + 2 * kBarrierBytes));
  buffersOffset = stages * stageBytes;
  barriersOffset = buffersOffset + rest;
  sharedBytes = barriersOffset + 2 * stages * kBarrierBytes;
}
