//===- Tiles.cpp - Tiles of queries, and their keys -----------------------===//

#include "lib/CodeGen/Generators/Attention/Tiles.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

TileGrid attention::getGrid(const Problem &problem, int64_t queries,
                            int64_t keys) {
  int64_t head = problem.output.product.columns;
  return {{problem.getBatches(), problem.getQueries(), head, problem.getKeys()},
          queries,
          head,
          keys};
}

Tiles::Tiles(const Problem &problem, int64_t queries, int64_t keys)
    : problem(problem), grid(getGrid(problem, queries, keys)),
      map(TileMap::plan(problem, grid)) {}

/// Under a causal mask the last queries take longest, or the first keys, so
/// they go first. They do so in as many batches at once as have room in L2.
Coord Tiles::locate(KernelFunction &function, Int index) const {
  constexpr int64_t kCacheElements = 1 << 23;
  if (!map || grid.tilesM == 1)
    return TileScheduler(grid, function).locate(index);
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  auto section = static_cast<int64_t>(std::bit_floor<uint64_t>(
      std::max<int64_t>(kCacheElements / (problem.getScores().columns *
                                          problem.countMultiplies()),
                        1)));
  Int batches =
          addressing.materialize(grid.shape.batches).to(emit.getI32Type()),
      rows = addressing.materialize(grid.tilesM).to(emit.getI32Type());
  Int first = index / rows / section * section,
      inSection = index - first * rows;
  Int height = (batches - first).min(section);
  Int turn = inSection / height;
  AffineExpr zero = addressing.getDomain().getConstant(0);
  return {
      zero,
      addressing.addVariable(first + inSection % height, grid.shape.batches),
      addressing.addVariable(problem.attention->isTransposed ? turn
                                                             : rows - 1 - turn,
                             grid.tilesM) *
          grid.tileM,
      zero};
}

TileMap::Range Tiles::findRange(KernelFunction &function,
                                const Coord &tile) const {
  if (map)
    return map->findRange(function, tile);
  return {function.emit.getI32(0), grid.countSteps(function)};
}

Int Tiles::isPlain(KernelFunction &function, const Coord &tile,
                   Int step) const {
  const Size &keys = grid.shape.k;
  Int isWhole = keys.isMultipleOf(grid.tileK)
                    ? Int()
                    : step < function.addressing.materialize(keys).to(
                                 function.emit.getI32Type()) /
                                 grid.tileK;
  return both(isWhole, map ? map->isPlain(function, tile, step) : Int());
}
