//===- TileScheduler.cpp - Which block takes which tile -------------------===//

#include "lib/CodeGen/NVGPU/TileScheduler.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

using llvm::divideCeilSigned;

TileGrid::TileGrid(const MatmulShape &shape, int64_t tileM, int64_t tileN,
                   int64_t tileK, int64_t group, int64_t cluster)
    : shape(shape), tileM(tileM), tileN(tileN), tileK(tileK), group(group),
      cluster(cluster), tilesM(divideCeilSigned(shape.m, tileM * cluster)),
      tilesN(divideCeilSigned(shape.n, tileN)),
      tiles(shape.batches * shape.splits * tilesM * tilesN),
      steps(divideCeilSigned(shape.k, tileK * shape.splits)), clusters(tiles) {}

void TileGrid::makePersistent(int64_t processors) {
  clusters = std::clamp<int64_t>(processors / cluster, 1, tiles);
}

TileScheduler::TileScheduler(const TileGrid &grid, KernelFunction &function)
    : grid(grid), emit(function.emit), addressing(function.addressing),
      rank(emit.getBlockIndex() % grid.cluster) {}

Int TileScheduler::getIndex(Int number) const {
  return emit.getBlockIndex() / grid.cluster + number * grid.clusters;
}

Coord TileScheduler::locate(Int index) const {
  int64_t group = std::min(grid.group, grid.tilesM),
          perMatrix = grid.tilesM * grid.tilesN;
  Int split = index % grid.shape.splits;
  index = index / grid.shape.splits;
  Int firstRow = index % perMatrix / (group * grid.tilesN) * group;
  Int inGroup = index % perMatrix % (group * grid.tilesN);
  Int height = emit.getI32(group);
  if (grid.tilesM % group != 0)
    height = height.min(emit.getI32(grid.tilesM) - firstRow);
  Int row = (firstRow + inGroup % height) * grid.cluster + rank;
  return {addressing.addVariable(split, grid.shape.splits),
          addressing.addVariable(index / perMatrix, grid.shape.batches),
          addressing.addVariable(row, grid.tilesM * grid.cluster) * grid.tileM,
          addressing.addVariable(inGroup / height, grid.tilesN) * grid.tileN};
}

void TileScheduler::forEachTile(Int first, int64_t stride,
                                function_ref<void(Int, Int)> body) const {
  if (grid.tiles == grid.clusters)
    return emit.when(stride > 1 ? first.equals(0) : Int(),
                     [&] { body(getIndex(emit.getI32(0)), emit.getI32(0)); });
  auto visit = [&](Int index, ValueRange) {
    body(index, index / grid.clusters);
    return Values();
  };
  emit.loop(getIndex(first), grid.tiles, stride * grid.clusters, {}, visit,
            Emitter::Unroll::Never);
}

void autotune::addGridLaunch(CandidateBuilder &candidate, const TileGrid &grid,
                             Launch launch, int64_t minResident,
                             function_ref<void(KernelFunction &)> body) {
  launch.grid[0] = grid.clusters * grid.cluster;
  if (int64_t cluster = grid.shape.joins ? grid.shape.splits : grid.cluster;
      cluster > 1)
    launch.cluster = cluster;
  candidate.addLaunch(std::move(launch), [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    if (minResident > 0)
      function.op->setAttr(
          NVVM::NVVMDialect::getMinctasmAttrName(),
          emit.getI32IntegerAttr(static_cast<int32_t>(minResident)));
    body(function);
  });
}
