//===- Waves.h - Tiles that fill the last wave ------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_WAVES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_WAVES_H

#include "lib/CodeGen/Generators/Contraction/MatmulProblem.h"

namespace autotune::hopper {

/// Whether tiles of this width are tried for every product.
inline bool isUsualWidth(int64_t width) {
  return width % 64 == 0 || width == 96 || width == 32 || width == 16;
}

/// The widths at which the tiles of a static product leave clearly less of
/// their last wave empty than at the usual ones.
struct FittedWidths {
  FittedWidths() = default;
  FittedWidths(const Contraction &product, int64_t processors);

  /// Lists them for tiles of one height.
  llvm::SmallDenseMap<int64_t, llvm::SmallVector<int64_t, 2>> byHeight;
  /// Of the best tile, usual or not. It compares only with other such costs.
  double leastCost = INFINITY;
};

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_WAVES_H
