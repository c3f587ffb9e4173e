//===- Epilogue.cpp - From accumulators to the kernel's results -----------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Epilogue.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;
using namespace autotune::matmul;

constexpr int64_t kChunkRegisters = kLineElements / 2;

Epilogue::Epilogue(Ring &ring, Int consumer, Int firstSlab)
    : ring(ring), schedule(ring.schedule), emit(ring.emit), gpu(ring.gpu),
      writer(schedule.problem, ring.function, ring.shared), consumer(consumer),
      buffer(consumer * schedule.bufferBytes + schedule.buffersOffset),
      warp(ring.member / kWarpThreads),
      consumerRow(
          ring.function.addressing.addVariable(
              firstSlab, schedule.grid.tileM / kMmaRows - schedule.slabs + 1) *
          kMmaRows),
      warpRow(
          ring.function.addressing.addVariable(warp, kMmaRows / kStripRows) *
          kStripRows) {}

/// Sends 64 columns of a slab through swizzled shared memory and the copy
/// engine, which leaves out what is past the edges.
void Epilogue::copyOut(const Point &corner, Int sequence,
                       ArrayRef<Value> values) {
  Int chunk = buffer + sequence % 2 * kChunkBytes;
  Int isLeader = ring.member.equals(0), barrier = consumer + 1;
  // After an odd number of chunks, a tile starts in the buffer just used.
  if (schedule.countSums() / kChunkRegisters % 2 == 1)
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
                 getPosition(*schedule.result, get(corner.batch),
                             get(corner.row), get(corner.column)));
  });
}

void Epilogue::write(const Point &tile, ValueRange accumulators) {
  int64_t columns = schedule.grid.tileN;
  Values sums;
  for (Value slab : accumulators)
    sums.append(gpu.getSums(slab));
  Strips strips{tile.moveBy(consumerRow + warpRow, 0), columns, kMmaRows, sums};
  if (schedule.store == kStoreDirectly)
    return writer.storeDirectly(strips);
  if (schedule.store == kStoreByRows)
    return writer.storeByRows(
        strips, buffer + warp * getStripBytes(schedule.problem, columns));
  writer.forEachChunk(
      strips, kLineElements,
      [&](const Point &chunk, Int sequence, ValueRange finished) {
        copyOut(chunk.moveBy(-warpRow, 0), sequence,
                writer.evaluate(chunk, finished));
      });
}

void Epilogue::drain() {
  if (schedule.store == kStoreByCopyEngine)
    emit.when(ring.member.equals(0), [&] { gpu.waitForStores(0); });
}
