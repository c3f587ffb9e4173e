//===- TiledLaunch.cpp - Spreading independent points over threads --------===//

#include "lib/CodeGen/Core/TiledLaunch.h"

#include <numeric>

using namespace mlir;
using namespace autotune;

void autotune::addTiledLaunch(
    CandidateBuilder &candidate, StringRef suffix, int64_t width,
    int64_t height, const Tiling &tiling,
    function_ref<void(KernelFunction &, ArrayRef<TilePoint>)> body) {
  int64_t threadsX = width / tiling.vector;
  int64_t threadsY = llvm::divideCeilSigned(height, tiling.rows);
  int64_t blocksX = llvm::divideCeilSigned(threadsX, tiling.blockX);
  int64_t blocksY = llvm::divideCeilSigned(threadsY, tiling.blockY);
  Launch launch{suffix.str()};
  launch.grid[0] = blocksX * blocksY;
  launch.block[0] = tiling.blockX * tiling.blockY;

  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    Addressing &addressing = function.addressing;
    Int block = emit.getBlockIndex().to(addressing.getIndexType());
    Int thread = emit.getThreadIndex().to(addressing.getIndexType());
    Int x = block % blocksX * tiling.blockX + thread % tiling.blockX;
    Int y = block / blocksX * tiling.blockY + thread / tiling.blockX;

    emit.when((x < threadsX) & (y < threadsY), [&] {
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
    int64_t elements,
    function_ref<Value(KernelFunction &, AffineExpr)> compute) {
  Tiling tiling;
  tiling.vector = std::gcd(elements, 8);
  addTiledLaunch(candidate, suffix, elements, 1, tiling,
                 [&](KernelFunction &function, ArrayRef<TilePoint> points) {
                   SmallVector<Store> stores;
                   for (const TilePoint &point : points)
                     stores.push_back({point.x, compute(function, point.x)});
                   function.addressing.store(function.buffers[buffer], stores);
                 });
}
