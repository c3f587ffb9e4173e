//===- ThreadFma.cpp - One thread's outer products ------------------------===//

#include "lib/CodeGen/NVGPU/TiledMma.h"

using namespace mlir;
using namespace autotune;

ThreadFma::ThreadFma(Emitter &emit, Type type, const Split &rows,
                     const Split &columns)
    : emit(emit), type(type), rows(rows), columns(columns) {
  // Shared memory serves two lanes at once if they read the same vector and
  // differ in just one of the lowest two bits.
  Int warp = emit.getThreadIndex() / kWarpThreads,
      lane = emit.getThreadIndex() % kWarpThreads;
  int64_t across = columns.threads / kWarpColumns;
  row = warp / across * kWarpRows + lane / 16 * 2 + lane % 2;
  column = warp % across * kWarpColumns + lane / 2 % kWarpColumns;
}

ThreadOrigin ThreadFma::getOrigin(Addressing &addressing) const {
  return {addressing.addVariable(row, rows.threads) * rows.vector,
          addressing.addVariable(column, columns.threads) * columns.vector};
}

RegisterTile ThreadFma::getZeros() const {
  RegisterLayout layout{rows.each * rows.threads,
                        columns.each * columns.threads};
  for (int64_t down = 0; down < rows.each; ++down)
    for (int64_t across = 0; across < columns.each; ++across)
      layout.offsets.push_back(
          {rows.getDistance(down), columns.getDistance(across)});
  return RegisterTile::splat(emit, layout, emit.getZero(type));
}

Fragments ThreadFma::load(const SharedTile &a, const SharedTile &b,
                          int64_t k) const {
  auto loadVector = [&](const SharedTile &tile, const Split &split, Int place) {
    RegisterTile vector(emit, {tile.layout.sizeMN, 1}, {});
    for (int64_t index = 0; index < split.each; ++index) {
      int64_t mn = split.getDistance(index);
      vector.layout.offsets.push_back({mn, 0});
      if (index % split.vector == 0)
        vector.registers.append(tile.memory.load(
            tile.getOffset(place * split.vector, emit.getI32(0), mn, k), type,
            split.vector));
    }
    return vector;
  };
  return {loadVector(a, rows, row), loadVector(b, columns, column)};
}

RegisterTile ThreadFma::multiply(const Fragments &fragments,
                                 RegisterTile c) const {
  for (int64_t down = 0; down < rows.each; ++down)
    for (int64_t done = 0; done < columns.each; ++done) {
      // Going back and forth keeps one operand from each instruction to the
      // next.
      int64_t m = rows.getDistance(down),
              n = columns.getDistance(down % 2 ? columns.each - 1 - done
                                               : done);
      Value a = fragments.a[{m, 0}], b = fragments.b[{n, 0}], &sum = c[{m, n}];
      if (isa<FloatType>(type))
        sum = LLVM::FMulAddOp::create(emit, a, b, sum);
      else
        sum =
            arith::AddIOp::create(emit, sum, arith::MulIOp::create(emit, a, b));
    }
  return c;
}
