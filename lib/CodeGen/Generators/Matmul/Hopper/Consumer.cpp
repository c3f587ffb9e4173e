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
  RegisterTile multiplyAndPromote(const Coord &tile, Slot slot);
  void waitForStage(Slot slot);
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

void Consumer::waitForStage(Slot slot) {
  pipeline.waitUntilFull(slot);
  // The producer never waits for its cp.async, so it cannot fence them.
  if (config.copiesAsync)
    fenceAsyncProxy(emit);
}

RegisterTile Consumer::multiplyTile(Int number, Slot slot) {
  // A consumer that ran ahead of its turn could mistake one lap for another.
  PingPong pingPong(emit, index, kFirstPingPongBarrier);
  if (config.isPingPong)
    emit.when(number >= 1, [&] { pingPong.waitForTurn(); });

  WgmmaTile c = WgmmaTile::getZeros(emit, config.slabs, config.grid.tileN,
                                    config.problem.sumType);
  c.isUnsigned = config.problem.lhs.isUnsigned;
  // A stage is released a step late, once its wgmmas have finished.
  Int held = slot.stage;
  Int steps = config.grid.countSteps(block.function);
  forEachStep(emit, steps, {held, slot.stage, slot.parity, c}, [&](Int step) {
    Slot next = pipeline.getNext(slot);
    Int isLaterStep = step >= 1;
    waitForStage(slot);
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

/// While one consumer adds, the others have the tensor cores.
RegisterTile Consumer::multiplyAndPromote(const Coord &tile, Slot slot) {
  const TileGrid &grid = config.grid;
  KernelFunction &function = block.function;
  auto c = RegisterTile::splat(
      emit, RegisterLayout::getAccumulator(config.slabs, grid.tileN, kSlabRows),
      emit.getF32(0));
  Int steps = grid.countSteps(function);
  forEachStep(emit, steps, {slot.stage, slot.parity, c}, [&](Int step) {
    AffineExpr k = grid.getK(function.addressing.getDomain(), tile,
                             function.addressing.addVariable(step, grid.steps));
    RegisterTile scales = c.map([&](TileOffset at, Value) {
      Coord point = writer.locate(tile.moveBy(consumerRow + warpRow, 0), at);
      Value scale = emit.getF32(1);
      for (const Factor *factor : {&config.problem.lhs, &config.problem.rhs})
        if (Value own = factor->evaluateScale(
                function,
                {point.batch, factor->isLhs ? point.row : point.column, k}))
          scale = emit.createOrFold<arith::MulFOp>(own, scale);
      return scale;
    });
    waitForStage(slot);
    for (int64_t slab : llvm::seq(config.slabs)) {
      WgmmaTile part = WgmmaTile::getUndefined(emit, 1, grid.tileN);
      part.multiplyAsync(block.getA(slot), firstSlab + slab, block.getB(slot),
                         /*accumulates=*/emit.getBool(false));
      part.wait();
      if (slab == config.slabs - 1)
        pipeline.release(slot.stage);
      part.read().forEach([&](TileOffset at, Value sum) {
        at.row += slab * kSlabRows;
        c[at] = LLVM::FMAOp::create(emit, sum, scales[at], c[at]);
      });
    }
    slot = pipeline.getNext(slot);
  });
  return c;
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
    store(tile, config.promotes() ? multiplyAndPromote(tile, first)
                                  : multiplyTile(number, first));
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
