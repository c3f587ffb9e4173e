//===- Ring.cpp - The stages between the warpgroups -----------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Ring.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

Ring::Ring(const Config &config, KernelFunction &function)
    : config(config), function(function), emit(function.emit), shared(function),
      gpu(emit, shared), rank(emit.getBlockIndex() % config.grid.cluster),
      member(emit.getThreadIndex() % kWarpgroupThreads) {}

Int Ring::getIndex(Int number) {
  return emit.getBlockIndex() / config.grid.cluster + number * config.clusters;
}

Int Ring::hasTile(Int number) { return getIndex(number) < config.grid.tiles; }

Slot Ring::getNext(Slot slot) {
  Int wraps = slot.stage.equals(config.stages - 1);
  return {emit.wrap(emit.select(wraps, emit.getI32(0), slot.stage + 1)),
          slot.parity ^ wraps.to(emit.getI32Type())};
}

void Ring::forEachTile(Int first, int64_t stride,
                       function_ref<void(const Coord &, Int, Slot)> body) {
  const TileGrid &grid = config.grid;
  if (grid.tiles == config.clusters)
    return emit.when(config.isPingPong ? first.equals(0) : Int(), [&] {
      Int zero = emit.getI32(0);
      body(grid.locate(function, getIndex(zero), rank), zero, {zero, zero});
    });
  auto visit = [&](Int index, ValueRange) {
    int64_t period = 2 * config.stages;
    Int number = index / config.clusters;
    Int place = number % period * (grid.steps % period) % period;
    body(grid.locate(function, index, rank), number,
         {place % config.stages, place / config.stages});
    return Values();
  };
  emit.loop(getIndex(first), grid.tiles, stride * config.clusters, {}, visit,
            Emitter::Unroll::Never);
}
