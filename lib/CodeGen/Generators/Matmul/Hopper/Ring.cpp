//===- Ring.cpp - The stages between the warpgroups -----------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Ring.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

Ring::Ring(const Schedule &schedule, KernelFunction &function)
    : schedule(schedule), function(function), emit(function.emit),
      shared(function), gpu(emit, shared),
      rank(emit.getBlockIndex() % schedule.grid.cluster),
      member(emit.getThreadIndex() % kWarpgroupThreads) {}

Int Ring::getIndex(Int number) {
  return emit.getBlockIndex() / schedule.grid.cluster +
         number * schedule.clusters;
}

Int Ring::hasTile(Int number) { return getIndex(number) < schedule.grid.tiles; }

Slot Ring::getNext(Slot slot) {
  Int wraps = slot.stage.equals(schedule.stages - 1);
  return {emit.wrap(emit.select(wraps, emit.getI32(0), slot.stage + 1)),
          slot.parity ^ wraps.to(emit.getI32Type())};
}

void Ring::forEachTile(Int first, int64_t stride,
                       function_ref<void(const Point &, Int, Slot)> body) {
  const matmul::TileGrid &grid = schedule.grid;
  if (grid.tiles == schedule.clusters)
    return emit.when(schedule.takesTurns ? first.equals(0) : Int(), [&] {
      Int zero = emit.getI32(0);
      body(grid.locate(function, getIndex(zero), rank), zero, {zero, zero});
    });
  auto visit = [&](Int index, ValueRange) {
    int64_t period = 2 * schedule.stages;
    Int number = index / schedule.clusters;
    Int place = number % period * (grid.steps % period) % period;
    body(grid.locate(function, index, rank), number,
         {place % schedule.stages, place / schedule.stages});
    return Values();
  };
  emit.loop(getIndex(first), grid.tiles, stride * schedule.clusters, {}, visit,
            Emitter::Unroll::Never);
}
