//===- OnlineSoftmax.h - A softmax over tiles of keys -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ONLINESOFTMAX_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ONLINESOFTMAX_H

#include "lib/CodeGen/Generators/Attention/Tiles.h"
#include "lib/CodeGen/Generators/Contraction/TileWriter.h"

namespace autotune::attention {

/// The softmax of a warp's strips of queries, a tile of keys at a time.
class OnlineSoftmax {
public:
  OnlineSoftmax(const Tiles &tiles, KernelFunction &function,
                const SharedMemory &shared, int64_t strips);

  /// Turns Q K for the tile at `corner` into weights that are relative to the
  /// new `max`. `isPlain` is from `Tiles`.
  RegisterTile add(const Coord &corner, const RegisterTile &products,
                   Int isPlain);
  /// Gives what each row of the output is multiplied by in the end.
  RegisterTile invertTotals() const;

  /// For each query, the largest score so far and the thread's share of the sum
  /// of the weights. A loop carries both.
  RegisterTile max, total;
  /// What the last `add` multiplied the earlier weights by.
  RegisterTile rescale;

private:
  RegisterTile evaluateScores(const Coord &corner, const RegisterTile &products,
                              bool isPlain);
  /// These give the next `max`, and then the base-two logarithms of the
  /// weights.
  Values shift(const RegisterTile &scores) const;
  Values shiftProducts(const RegisterTile &products, double scale) const;

  const Tiles &tiles;
  KernelFunction &function;
  Emitter &emit;
  TileWriter writer;
  /// Where the score of a plain tile is Q K times a constant.
  std::optional<double> plainScale;
};

/// The GPU's approximation of exp(x).
mlir::Value approximateExp(Emitter &emit, mlir::Value x);
/// Gives what the sum of weighted values is multiplied by in the end.
mlir::Value invertTotal(Emitter &emit, const Problem &problem,
                        mlir::Value total);

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ONLINESOFTMAX_H
