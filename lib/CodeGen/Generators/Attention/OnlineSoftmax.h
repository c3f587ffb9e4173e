//===- OnlineSoftmax.h - A softmax over tiles of keys -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ONLINESOFTMAX_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ONLINESOFTMAX_H

#include "lib/CodeGen/Generators/Attention/Weighting.h"

namespace autotune::attention {

/// Gives weights that are relative to the largest score so far.
class OnlineSoftmax final : public Weighting {
public:
  OnlineSoftmax(const Tiles &tiles, KernelFunction &function,
                const SharedMemory &shared, int64_t strips);

  llvm::SmallVector<Carried> carry(llvm::ArrayRef<Carried> others) override;
  RegisterTile weigh(const Coord &corner, llvm::ArrayRef<RegisterTile> products,
                     Int isPlain) override;
  RegisterTile rescale(const RegisterTile &output) const override {
    return output * correction;
  }
  void conclude(const Coord &corner) override;
  RegisterTile normalize(const RegisterTile &output) const override {
    return output * correction;
  }

  /// For each query, the largest score so far and the thread's share of the sum
  /// of the weights.
  RegisterTile max, total;

private:
  /// These give the next `max`, and then the base-two logarithms of the
  /// weights.
  Values shift(const RegisterTile &scores) const;
  Values shiftProducts(const RegisterTile &products, double scale) const;

  /// What each row of the output must next be multiplied by.
  RegisterTile correction;
  /// Where the score of a plain tile is Q K times a constant.
  std::optional<double> plainScale;
};

/// Takes what all keys have given a query, and returns what its sum of weighted
/// values is multiplied by. If the thread `isFirst` of those that have the
/// query, it stores those statistics that are results of the kernel.
mlir::Value concludeQuery(KernelFunction &function, const Problem &problem,
                          const Coord &query, mlir::Value max,
                          mlir::Value total, Int isFirst);

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ONLINESOFTMAX_H
