//===- WarpMultiplier.h - One warp's ldmatrix and mma -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MMASYNC_WARPMULTIPLIER_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MMASYNC_WARPMULTIPLIER_H

#include "lib/CodeGen/Generators/Matmul/Multistage.h"

namespace autotune::matmul {

/// For every type, one mma.sync takes 16 rows, 8 columns and this much depth.
constexpr int64_t kMmaKBytes = 32;

/// Its sums are strips of 16 rows, one after another.
class WarpMultiplier final : public Multiplier {
public:
  /// The warp's part of the block's tile.
  struct Share {
    Int row, column;
    int64_t rows, columns;
  };

  WarpMultiplier(const LoadPlan &lhsPlan, const LoadPlan &rhsPlan,
                 Emitter &emit, const SharedMemory &shared, const Share &share)
      : lhsPlan(lhsPlan), rhsPlan(rhsPlan), emit(emit), shared(shared),
        share(share) {}

  int64_t countParts() const override;
  int64_t countSums() const override {
    return share.rows * share.columns / kWarpThreads;
  }
  Values loadFragments(Int lhs, Int rhs, int64_t part) override;
  Values multiply(mlir::ValueRange fragments, mlir::ValueRange sums) override;

  /// Appends one side's share of what `loadFragments` gives.
  void loadFactor(const LoadPlan &plan, Int tile, int64_t part,
                  Values &fragments);

private:
  mlir::Value toOperand(mlir::Value word);

  const LoadPlan &lhsPlan, &rhsPlan;
  Emitter &emit;
  const SharedMemory &shared;
  Share share;
};

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MMASYNC_WARPMULTIPLIER_H
