//===- WarpFma.cpp - A warp's products in exact f32 -----------------------===//
//
// The sums lie in registers as those of mma.sync do, so the same softmax and
// epilogue serve both. Lanes that share a row or a column read the same words
// of shared memory, which costs no more than one of them doing so.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/NVGPU/StepLoop.h"
#include "lib/CodeGen/NVGPU/TiledMma.h"

#include <map>

using namespace mlir;
using namespace autotune;

/// This many lanes share a row, and each has pairs of its columns.
constexpr int64_t kLanesOfRow = 4, kPair = 2;

WarpFma::WarpFma(Emitter &emit, Int firstRow)
    : emit(emit),
      row(firstRow + emit.getThreadIndex() % kWarpThreads / kLanesOfRow),
      place(emit.getThreadIndex() % kLanesOfRow) {}

RegisterTile WarpFma::multiply(const SharedTile &a, const SharedTile &b,
                               RegisterTile c) const {
  Type type = a.layout.type;
  int64_t piece = getPieceElements(type);
  forEachStep(emit, a.layout.sizeK / piece, {c}, [&](Int step) {
    std::map<int64_t, Values> rows, columns;
    auto load = [&](Values &loaded, const SharedTile &tile, Int own,
                    int64_t more) {
      if (loaded.empty())
        loaded = tile.memory.load(tile.getOffset(own, step * piece, more), type,
                                  piece);
      return loaded;
    };
    c = c.map([&](TileOffset at, Value sum) {
      for (auto [left, right] : llvm::zip_equal(
               load(rows[at.row], a, row, at.row),
               load(columns[at.column], b, place * kPair, at.column)))
        sum = LLVM::FMulAddOp::create(emit, left, right, sum);
      return sum;
    });
  });
  return c;
}

/// In each step, a lane takes the part of A that another lane of its row has.
RegisterTile WarpFma::multiply(const RegisterTile &a, const SharedTile &b,
                               RegisterTile c) const {
  forEachStep(emit, kLanesOfRow, {c}, [&](Int step) {
    RegisterTile lent =
        a.map([&](Value each) { return emit.shuffleXor(each, step); });
    for (TileOffset k : a.layout.offsets) {
      if (k.row != 0)
        continue;
      std::map<int64_t, Values> pairs;
      c = c.map([&](TileOffset at, Value sum) -> Value {
        int64_t first = at.column / kPair * kPair;
        Values &pair = pairs[first];
        if (pair.empty())
          pair =
              b.memory.load(b.getOffset(place * kPair, (place ^ step) * kPair,
                                        first, k.column),
                            b.layout.type, kPair);
        return LLVM::FMulAddOp::create(emit, lent[{at.row, k.column}],
                                       pair[at.column - first], sum);
      });
    }
  });
  return c;
}
