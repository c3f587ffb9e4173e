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
  RegisterTile multiplyTile(const Job &job);
  RegisterTile multiplyAndPromote(const Job &job);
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

RegisterTile Consumer::multiplyTile(const Job &job) {
  // A consumer that ran ahead of its turn could mistake one lap for another.
  PingPong pingPong(emit, index, kFirstPingPongBarrier);
  if (config.isPingPong)
    emit.when(job.number >= 1, [&] { pingPong.waitForTurn(); });

  WgmmaTile c = WgmmaTile::getZeros(emit, config.slabs, config.countColumns(),
                                    config.problem.sumType);
  c.isUnsigned = config.problem.lhs.isUnsigned;
  // A stage is released a step late, once its wgmmas have finished.
  Slot slot = job.slot;
  Int held = slot.stage;
  forEachStep(emit, job.segment.steps, {held, slot.stage, slot.parity, c},
              [&](Int step) {
                Slot next = pipeline.getNext(slot);
                Int isLaterStep = step >= 1;
                waitForStage(slot);
                SharedTile a = block.getA(slot), b = block.getB(slot);
                // In halves, so that one is loaded while the other multiplies.
                bool isHalved = isTransposedInRegisters(config.problem.lhs);
                if (isHalved)
                  c.multiplyHalfAsync(a, firstSlab, b, isLaterStep, 0);
                else
                  c.multiplyAsync(a, firstSlab, b, isLaterStep,
                                  config.grid.tileK);
                waitForWgmmas(emit, /*pending=*/1);
                pipeline.release(held, isLaterStep);
                if (isHalved) {
                  c.multiplyHalfAsync(a, firstSlab, b, emit.getBool(true), 1);
                  waitForWgmmas(emit, /*pending=*/1);
                }
                held = std::exchange(slot, next).stage;
              });

  if (config.isPingPong)
    emit.when(job.isLast.equals(0), [&] { pingPong.passTurn(); });
  c.wait();
  pipeline.release(held);
  return c.read();
}

/// While one consumer adds, the others have the tensor cores.
RegisterTile Consumer::multiplyAndPromote(const Job &job) {
  const MatmulProblem &problem = config.problem;
  int64_t columns = config.countColumns(), tileN = config.grid.tileN;
  KernelFunction &function = block.function;
  auto c = RegisterTile::splat(
      emit, RegisterLayout::getAccumulator(config.slabs, columns, kSlabRows),
      emit.getF32(0));
  Slot slot = job.slot;
  forEachStep(
      emit, job.segment.steps, {slot.stage, slot.parity, c}, [&](Int step) {
        AffineExpr k = block.getK(job, step);
        RegisterTile scales = c.map([&](TileOffset at, Value) {
          Coord point = writer.locate(job.tile.moveBy(consumerRow + warpRow, 0),
                                      {at.row, at.column % tileN});
          Value scale = emit.getF32(1);
          for (const Factor *factor :
               {&problem.lhs, problem.getRightFactors()[at.column / tileN]})
            if (Value own = factor->evaluateScale(
                    function, factor->getPosition(point, k)))
              scale = emit.createOrFold<arith::MulFOp>(own, scale);
          return scale;
        });
        waitForStage(slot);
        for (int64_t slab : llvm::seq(config.slabs)) {
          WgmmaTile part = WgmmaTile::getUndefined(emit, 1, columns);
          part.multiplyAsync(
              block.getA(slot), firstSlab + slab, block.getB(slot),
              /*accumulates=*/emit.getBool(false), config.grid.tileK);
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
  int64_t columns = results.layout.columns;
  SharedTile chunk{block.shared, config.getChunkLayout(columns),
                   buffer + number % 2 * kChunkBytes};
  Int isLeader = block.member.equals(0),
      barrier = index + kFirstEpilogueBarrier;
  // After an odd number of chunks, a tile starts in the buffer just used.
  if (config.slabs *
          (config.grid.tileN / kLineElements +
           (config.countLastColumns() > 0)) %
          2 ==
      1)
    emit.when(isLeader & number.equals(0), [&] { waitForTmaStores(emit, 0); });
  emit.when(isLeader, [&] { waitForTmaStores(emit, 1); });
  syncWarpgroup(emit, barrier);

  storeSlab(results, chunk);
  fenceAsyncProxy(emit);
  syncWarpgroup(emit, barrier);
  emit.when(isLeader, [&] {
    TmaCopy{*config.result,
            block.function.tensorMaps.end()[columns == kLineElements ? -1 : -2]}
        .store(chunk,
               {block.materialize(corner.batch), block.materialize(corner.row),
                block.materialize(corner.column)});
  });
}

void Consumer::store(const Coord &tile, const RegisterTile &sums) {
  int64_t tileN = config.grid.tileN, whole = getWholeColumns(config.grid);
  auto slice = [&](int64_t first, int64_t count) {
    std::vector<RegisterTile> results;
    for (int64_t start = 0; start < config.countColumns(); start += tileN)
      results.push_back(sums.sliceColumns(start + first, count));
    return results;
  };
  Coord corner = tile.moveBy(consumerRow + warpRow, 0);
  if (whole < tileN - config.countLastColumns())
    writer.storeDirectly(corner.moveBy(0, whole), slice(whole, tileN - whole));
  if (config.store == kStoreDirectly)
    return writer.storeDirectly(corner, slice(0, whole));
  if (config.store == kStoreByRows)
    return writer.storeByRows(corner, slice(0, whole),
                              buffer +
                                  warp * getStripBytes(config.problem, whole));
  auto storeChunks = [&](int64_t first, int64_t count, int64_t columns) {
    writer.forEachChunk(corner.moveBy(0, first), slice(first, count), columns,
                        [&](const Coord &chunk, Int number, Sums finished) {
                          storeByTma(chunk.moveBy(-warpRow, 0),
                                     number +
                                         first / kLineElements * config.slabs,
                                     writer.evaluate(chunk, finished));
                        });
  };
  storeChunks(0, whole, kLineElements);
  if (int64_t last = config.countLastColumns())
    storeChunks(whole, last, last);
}

void Consumer::run() {
  auto runJob = [&](const Job &job) {
    RegisterTile sums =
        config.promotes() ? multiplyAndPromote(job) : multiplyTile(job);
    Int thread = emit.getThreadIndex() - kWarpgroupThreads;
    if (block.streamK)
      return block.streamK->join(
          block.function, job.segment, thread, sums,
          [&](const RegisterTile &whole) { store(job.tile, whole); });
    store(job.tile, sums);
    matmul::joinParts(config.problem, config.grid, job.tile, block.function,
                      thread, config.consumers * kWarpgroupThreads);
  };
  if (config.isPingPong)
    block.forEachJob(index, 2, runJob);
  else
    block.forEachJob(emit.getI32(0), 1, runJob);
  // Shared memory must outlive the stores that read it.
  if (config.store == kStoreByTma)
    emit.when(block.member.equals(0), [&] { waitForTmaStores(emit, 0); });
}

void hopper::consume(const BlockState &block, Int consumer) {
  Consumer(block, consumer).run();
}
