//===- Epilogue.cpp - From accumulators to the kernel's results -----------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Epilogue.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

constexpr int64_t kChunkRegisters = kLineElements / 2;

Epilogue::Epilogue(Ring &ring, Int consumer, Int firstSlab)
    : ring(ring), config(ring.config), emit(ring.emit), gpu(ring.gpu),
      writer(config.problem, ring.function, ring.shared), consumer(consumer),
      buffer(consumer * config.bufferBytes + config.buffersOffset),
      warp(ring.member / kWarpThreads),
      consumerRow(
          ring.function.addressing.addVariable(
              firstSlab, config.grid.tileM / kWgmmaRows - config.slabs + 1) *
          kWgmmaRows),
      warpRow(
          ring.function.addressing.addVariable(warp, kWgmmaRows / kStripRows) *
          kStripRows) {}

/// Sends 64 columns of a slab through swizzled shared memory and the copy
/// engine, which leaves out what is past the edges.
void Epilogue::copyOut(const Coord &corner, Int sequence,
                       ArrayRef<Value> values) {
  Int chunk = buffer + sequence % 2 * kChunkBytes;
  Int isLeader = ring.member.equals(0), barrier = consumer + 1;
  // After an odd number of chunks, a tile starts in the buffer just used.
  if (config.countSums() / kChunkRegisters % 2 == 1)
    emit.when(isLeader & sequence.equals(0), [&] { gpu.waitForStores(0); });
  emit.when(isLeader, [&] { gpu.waitForStores(1); });
  gpu.syncWarpgroups(barrier, 1);

  // Each lane gives the address of one 16-byte piece of a line.
  Int lane = ring.member % kWarpThreads, line = warp * kStripRows + lane % 16;
  for (int64_t part = 0; part < kChunkRegisters / 8; ++part) {
    Int piece = (lane / 16 + 2 * part) ^ (line % 8);
    gpu.storeMatrices(chunk + line * kLineBytes + piece * kPieceBytes,
                      values.slice(8 * part, 8));
  }
  gpu.publishToAsyncProxy();
  gpu.syncWarpgroups(barrier, 1);
  emit.when(isLeader, [&] {
    auto get = [&](AffineExpr index) {
      return ring.function.addressing.materialize(index).to(emit.getI32Type());
    };
    gpu.storeBox(ring.function.tensorMaps.back(), chunk,
                 getPosition(*config.result, get(corner.batch), get(corner.row),
                             get(corner.column)));
  });
}

void Epilogue::write(const Coord &tile, ValueRange accumulators) {
  int64_t columns = config.grid.tileN;
  Values sums;
  for (Value slab : accumulators)
    sums.append(gpu.getSums(slab));
  Strips strips{tile.moveBy(consumerRow + warpRow, 0), columns, kWgmmaRows,
                sums};
  if (config.store == kStoreDirectly)
    return writer.storeDirectly(strips);
  if (config.store == kStoreByRows)
    return writer.storeByRows(
        strips, buffer + warp * getStripBytes(config.problem, columns));
  writer.forEachChunk(
      strips, kLineElements,
      [&](const Coord &chunk, Int sequence, ValueRange finished) {
        copyOut(chunk.moveBy(-warpRow, 0), sequence,
                writer.evaluate(chunk, finished));
      });
}

void Epilogue::drain() {
  if (config.store == kStoreByTma)
    emit.when(ring.member.equals(0), [&] { gpu.waitForStores(0); });
}
