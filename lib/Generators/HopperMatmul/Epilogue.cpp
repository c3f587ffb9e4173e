//===- Epilogue.cpp - From accumulators to the kernel's results -----------===//

#include "lib/Generators/HopperMatmul/Epilogue.h"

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
void Epilogue::copyOut(const Point &corner, int64_t sequence,
                       ArrayRef<Value> values) {
  Int chunk = buffer + sequence % 2 * kChunkBytes;
  Int isLeader = ring.member.equals(0), barrier = consumer + 1;
  // After an odd number of chunks, a tile starts in the buffer just used.
  bool followsSameBuffer =
      sequence == 0 && schedule.countSums() / kChunkRegisters % 2 == 1;
  emit.when(isLeader, [&] { gpu.waitForStores(followsSameBuffer ? 0 : 1); });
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
  int64_t columns = schedule.grid.tileN, sequence = 0;
  for (int64_t slab = 0; slab < schedule.slabs; ++slab) {
    Values sums;
    for (int64_t index = 0; index < columns / 2; ++index)
      sums.push_back(
          LLVM::ExtractValueOp::create(emit, accumulators[slab], index));
    Point corner = tile.moveBy(consumerRow + slab * kMmaRows, 0),
          strip = corner.moveBy(warpRow, 0);
    if (schedule.store == kStoreDirectly)
      writer.storeDirectly(strip, sums);
    else if (schedule.store == kStoreByRows)
      writer.storeByRows(strip, sums,
                         buffer +
                             warp * getStripBytes(schedule.problem, columns));
    else
      for (int64_t column = 0; column < columns; column += kLineElements)
        copyOut(corner.moveBy(0, column), sequence++,
                writer.evaluate(
                    strip.moveBy(0, column),
                    ValueRange(sums).slice(column / 2, kChunkRegisters)));
  }
}

void Epilogue::drain() {
  if (schedule.store == kStoreByCopyEngine)
    emit.when(ring.member.equals(0), [&] { gpu.waitForStores(0); });
}
