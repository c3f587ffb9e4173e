//===- TileScheduler.cpp - Which block takes which tile -------------------===//

#include "lib/CodeGen/NVGPU/TileScheduler.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

TileGrid::TileGrid(const MatmulShape &shape, int64_t tileM, int64_t tileN,
                   int64_t tileK, int64_t group, ClusterShape clusterShape)
    : shape(shape), tileM(tileM), tileN(tileN), tileK(tileK), group(group),
      clusterShape(clusterShape),
      cluster(clusterShape.rows * clusterShape.columns),
      tilesM(shape.m.ceilDiv(tileM * clusterShape.rows)),
      tilesN(shape.n.ceilDiv(tileN * clusterShape.columns)),
      tiles(shape.batches * shape.splits * tilesM * tilesN),
      steps(shape.k.ceilDiv(tileK * shape.splits)), clusters(tiles) {}

void TileGrid::makePersistent(int64_t processors) {
  if (int64_t most = std::max<int64_t>(processors / cluster, 1);
      tiles.getMax() > most)
    clusters = most;
}

Int TileGrid::countSteps(KernelFunction &function) const {
  // The bound tells LLVM that a loop over the steps needs no way around it.
  return function.addressing.materialize(steps)
      .to(function.emit.getI32Type())
      .max(1);
}

TileScheduler::TileScheduler(const TileGrid &grid, KernelFunction &function)
    : grid(grid), buffers(function.buffers), emit(function.emit),
      addressing(function.addressing),
      rank(emit.getBlockIndex() % grid.cluster) {
  if (grid.passesGroup)
    groupBits = emit.wrap(function.scalars.front()).to(emit.getI32Type());
}

Int TileScheduler::getI32(const Size &size) const {
  return addressing.materialize(size).to(emit.getI32Type());
}

Int TileScheduler::getIndex(Int number) const {
  return emit.getBlockIndex() / grid.cluster + number * getI32(grid.clusters);
}

Int TileScheduler::countTiles() const {
  if (!grid.shape.list)
    return getI32(grid.tiles);
  return emit.wrap(addressing.load(buffers[grid.shape.list->buffer],
                                   addressing.getDomain().getConstant(0))) *
         getI32(grid.tilesM * grid.tilesN);
}

/// Gives where a cluster's tiles lie in their matrix, counted in clusters.
std::pair<Int, Int> TileScheduler::findRowAndColumn(Int inMatrix) const {
  Int tilesM = getI32(grid.tilesM), tilesN = getI32(grid.tilesN);
  if (!groupBits) {
    int64_t group = std::min(grid.group, grid.tilesM.getMax());
    Int perGroup = getI32(group * grid.tilesN),
        firstRow = inMatrix / perGroup * group, inGroup = inMatrix % perGroup,
        height = emit.getI32(group);
    if (!grid.tilesM.isMultipleOf(group))
      height = height.min(tilesM - firstRow);
    return {firstRow + inGroup % height, inGroup / height};
  }
  Int firstRow = inMatrix / tilesN >> groupBits << groupBits,
      inGroup = inMatrix - firstRow * tilesN,
      group = emit.getI32(1) << groupBits,
      height = group.min(tilesM - firstRow);
  // Only a last group that is short needs the slow division.
  Int column = emit.wrap(
      emit.choose((height < group).to(emit.getI32Type()), 2, emit.getI32Type(),
                  [&](int64_t isShort) {
                    return Values{isShort ? inGroup / height
                                          : inGroup >> groupBits};
                  })
          .front());
  return {firstRow + inGroup - column * height, column};
}

Coord TileScheduler::locate(Int index) const {
  Int perMatrix = getI32(grid.tilesM * grid.tilesN);
  Int split = index % grid.shape.splits;
  index = index / grid.shape.splits;
  // A division by a run-time size is slow, and a lone matrix can do without
  // this one.
  Int inMatrix = grid.shape.batches == 1 && !grid.tiles.isStatic()
                     ? index
                     : index % perMatrix;
  auto [row, column] = findRowAndColumn(inMatrix);
  auto [rows, columns] = grid.clusterShape;
  Coord tile{
      addressing.addVariable(split, grid.shape.splits),
      addressing.addVariable(index / perMatrix, grid.shape.batches),
      addressing.addVariable(row * rows + rank % rows, grid.tilesM * rows) *
          grid.tileM,
      addressing.addVariable(column * columns + rank / rows,
                             grid.tilesN * columns) *
          grid.tileN};
  if (const auto &list = grid.shape.list)
    tile.group = addressing.loadIndex(buffers[list->buffer], tile.batch + 1,
                                      list->groups);
  return tile;
}

void TileScheduler::forEachTile(Int first, int64_t stride,
                                function_ref<void(Int, Int)> body) const {
  if (grid.tiles == grid.clusters)
    return emit.when(both(stride > 1 ? first.equals(0) : Int(),
                          grid.shape.list ? hasTile(first) : Int()),
                     [&] { body(getIndex(emit.getI32(0)), emit.getI32(0)); });
  // Only a constant number of clusters can differ from the number of tiles.
  int64_t clusters = grid.clusters.getMax();
  auto visit = [&](Int index, ValueRange) {
    body(index, index / clusters);
    return Values();
  };
  emit.loop(getIndex(first), countTiles(), stride * clusters, {}, visit,
            Emitter::Unroll::Never);
}

void autotune::addGridLaunch(CandidateBuilder &candidate, const TileGrid &grid,
                             Launch launch, int64_t minResident,
                             function_ref<void(KernelFunction &)> body) {
  launch.setBlocks(grid.clusters * grid.cluster);
  if (int64_t cluster = grid.countLaunchedTogether(); cluster > 1)
    launch.cluster = cluster;
  if (grid.passesGroup)
    launch.scalars = {Size(llvm::Log2_64(grid.group))};
  candidate.addLaunch(std::move(launch), [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    if (minResident > 0)
      function.op->setAttr(
          NVVM::NVVMDialect::getMinctasmAttrName(),
          emit.getI32IntegerAttr(static_cast<int32_t>(minResident)));
    body(function);
  });
}

void autotune::addTileLaunch(
    CandidateBuilder &candidate, const TileGrid &grid, Launch launch,
    int64_t minResident,
    function_ref<void(KernelFunction &, const Coord &)> body) {
  addGridLaunch(candidate, grid, std::move(launch), minResident,
                [&](KernelFunction &function) {
                  TileScheduler scheduler(grid, function);
                  scheduler.forEachTile(
                      function.emit.getI32(0), 1, [&](Int index, Int) {
                        body(function, scheduler.locate(index));
                      });
                });
}
