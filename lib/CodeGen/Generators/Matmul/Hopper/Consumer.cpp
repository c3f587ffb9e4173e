//===- Consumer.cpp - The warpgroups that multiply ------------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Kernel.h"
#include "lib/CodeGen/Generators/Matmul/SideLaunches.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

/// The block has named barrier 0, and each consumer has one for its epilogue.
constexpr int64_t kFirstEpilogueBarrier = 1, kFirstPingPongBarrier = 4;

namespace {
class Consumer {
public:
  Consumer(const BlockState &block, Int index);
  void run();

private:
  RegisterTile multiplyTile(Int number, Slot slot);
  void store(const Coord &tile, const RegisterTile &sums);
  void storeByTma(const Coord &corner, Int number, const RegisterTile &results);

  const BlockState &block;
  const Config &config;
  const MbarrierPipeline &pipeline;
  Emitter &emit;
  Int index, firstSlab;
  TileWriter writer;
  Int buffer, warp;
  /// These are the consumer's first row in a tile, and the warp's in a slab.
  AffineExpr consumerRow, warpRow;
};
} // namespace

Consumer::Consumer(const BlockState &block, Int index)
    : block(block), config(block.config), pipeline(block.pipeline),
      emit(block.function.emit), index(index),
      firstSlab(config.isPingPong ? emit.getI32(0) : index * config.slabs),
      writer(config.problem, block.function, block.shared),
      buffer(index * config.bufferBytes + config.buffersOffset),
      warp(block.member / kWarpThreads) {
  Addressing &addressing = block.function.addressing;
  int64_t lastFirstSlab = config.grid.tileM / kSlabRows - config.slabs;
  consumerRow =
      addressing.addVariable(firstSlab, lastFirstSlab + 1) * kSlabRows;
  warpRow = addressing.addVariable(warp, kSlabRows / kStripRows) * kStripRows;
}

RegisterTile Consumer::multiplyTile(Int number, Slot slot) {
  // A consumer that ran ahead of its turn could mistake one lap for another.
  PingPong pingPong(emit, index, kFirstPingPongBarrier);
  if (config.isPingPong)
    emit.when(number >= 1, [&] { pingPong.waitForTurn(); });

  WgmmaTile c = WgmmaTile::getZeros(emit, config.slabs, config.grid.tileN);
  // A stage is released a step late, once its wgmmas have finished.
  Int held = slot.stage;
  Int steps = config.grid.countSteps(block.function);
  forEachStep(emit, steps, {held, slot.stage, slot.parity, c}, [&](Int step) {
    Slot next = pipeline.getNext(slot);
    Int isLaterStep = step >= 1;
    pipeline.waitUntilFull(slot);
    // The producer never waits for its cp.async, so it cannot fence them.
    if (config.copiesAsync)
      fenceAsyncProxy(emit);
    c.multiplyAsync(block.getA(slot), firstSlab, block.getB(slot),
                    /*accumulates=*/isLaterStep);
    waitForWgmmas(emit, /*pending=*/1);
    pipeline.release(held, isLaterStep);
    held = std::exchange(slot, next).stage;
  });

  if (config.isPingPong)
    emit.when(block.scheduler.hasTile(number + 1),
              [&] { pingPong.passTurn(); });
  c.wait();
  pipeline.release(held);
  return c.read();
}

/// Sends a chunk through one of the consumer's two buffers, which alternate.
void Consumer::storeByTma(const Coord &corner, Int number,
                          const RegisterTile &results) {
  SharedTile chunk{block.shared, config.getChunkLayout(),
                   buffer + number % 2 * kChunkBytes};
  Int isLeader = block.member.equals(0),
      barrier = index + kFirstEpilogueBarrier;
  // After an odd number of chunks, a tile starts in the buffer just used.
  if (config.slabs * config.grid.tileN / kLineElements % 2 == 1)
    emit.when(isLeader & number.equals(0), [&] { waitForTmaStores(emit, 0); });
  emit.when(isLeader, [&] { waitForTmaStores(emit, 1); });
  syncWarpgroup(emit, barrier);

  storeSlab(results, chunk);
  fenceAsyncProxy(emit);
  syncWarpgroup(emit, barrier);
  emit.when(isLeader, [&] {
    TmaCopy{*config.result, block.function.tensorMaps.back()}.store(
        chunk, {block.materialize(corner.batch), block.materialize(corner.row),
                block.materialize(corner.column)});
  });
}

void Consumer::store(const Coord &tile, const RegisterTile &sums) {
  Coord corner = tile.moveBy(consumerRow + warpRow, 0);
  if (config.store == kStoreDirectly)
    return writer.storeDirectly(corner, sums);
  if (config.store == kStoreByRows)
    return writer.storeByRows(
        corner, sums,
        buffer + warp * getStripBytes(config.problem, config.grid.tileN));
  writer.forEachChunk(
      corner, sums, kLineElements,
      [&](const Coord &chunk, Int number, const RegisterTile &finished) {
        storeByTma(chunk.moveBy(-warpRow, 0), number,
                   writer.evaluate(chunk, finished));
      });
}

void Consumer::run() {
  auto runTile = [&](const Coord &tile, Int number, Slot first) {
    store(tile, multiplyTile(number, first));
    matmul::joinParts(config.problem, config.grid, tile, block.function,
                      emit.getThreadIndex() - kWarpgroupThreads,
                      config.consumers * kWarpgroupThreads);
  };
  if (config.isPingPong)
    block.forEachTile(index, 2, runTile);
  else
    block.forEachTile(emit.getI32(0), 1, runTile);
  // Shared memory must outlive the stores that read it.
  if (config.store == kStoreByTma)
    emit.when(block.member.equals(0), [&] { waitForTmaStores(emit, 0); });
}

void hopper::consume(const BlockState &block, Int consumer) {
  Consumer(block, consumer).run();
}
