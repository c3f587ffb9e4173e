//===- TiledLaunch.cpp - Spreading independent points over threads --------===//

#include "lib/CodeGen/Core/TiledLaunch.h"

#include <numeric>

using namespace mlir;
using namespace autotune;

void autotune::addTiledLaunch(
    CandidateBuilder &candidate, StringRef suffix, const Size &width,
    const Size &height, const Tiling &tiling,
    function_ref<void(KernelFunction &, ArrayRef<TilePoint>)> body) {
  Size threadsX = width.ceilDiv(tiling.vector);
  Size threadsY = height.ceilDiv(tiling.rows);
  Size blocksX = threadsX.ceilDiv(tiling.blockX);
  Launch launch{suffix.str()};
  launch.setBlocks(blocksX * threadsY.ceilDiv(tiling.blockY));
  launch.block[0] = tiling.blockX * tiling.blockY;

  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    Addressing &addressing = function.addressing;
    Int block = emit.getBlockIndex().to(addressing.getIndexType());
    Int thread = emit.getThreadIndex().to(addressing.getIndexType());
    Int across = addressing.materialize(blocksX);
    Int x = block % across * tiling.blockX + thread % tiling.blockX;
    Int y = block / across * tiling.blockY + thread / tiling.blockX;
    Int hasWork = (x < addressing.materialize(threadsX)) &
                  (y < addressing.materialize(threadsY));
    emit.when(hasWork, [&] {
      AffineExpr firstX = addressing.addVariable(x, threadsX) * tiling.vector;
      AffineExpr firstY = addressing.addVariable(y, threadsY) * tiling.rows;
      SmallVector<TilePoint> points;
      for (int64_t row = 0; row < tiling.rows; ++row)
        for (int64_t lane = 0; lane < tiling.vector; ++lane)
          points.push_back({firstX + lane,
                            addressing.clamp(firstY + row, height),
                            addressing.isInRange(firstY + row, height)});
      body(function, points);
    });
  });
}

void autotune::addFillLaunch(
    CandidateBuilder &candidate, StringRef suffix, unsigned buffer,
    const Size &elements,
    function_ref<Value(KernelFunction &, AffineExpr)> compute) {
  Tiling tiling;
  tiling.vector = std::gcd(elements.getDivisor(), 8);
  addTiledLaunch(candidate, suffix, elements, 1, tiling,
                 [&](KernelFunction &function, ArrayRef<TilePoint> points) {
                   SmallVector<Store> stores;
                   for (const TilePoint &point : points)
                     stores.push_back({point.x, compute(function, point.x)});
                   function.addressing.store(function.buffers[buffer], stores);
                 });
}
