//===- Waves.cpp - Tiles that fill the last wave --------------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Waves.h"

using namespace autotune;
using namespace autotune::hopper;

/// Counts the busiest processor's multiply-adds for each K, and its loads.
static double estimateCost(const Contraction &product, int64_t processors,
                           int64_t height, int64_t width, int64_t cluster) {
  constexpr int64_t kLoadCost = 24;
  int64_t clusters = product.batches *
                     llvm::divideCeilSigned(product.rows, height * cluster) *
                     llvm::divideCeilSigned(product.columns, width),
          columns = width * product.countResults(),
          loaded = height + columns / cluster;
  return double(llvm::divideCeilSigned(clusters, processors / cluster)) *
         double(height * columns + kLoadCost * loaded);
}

FittedWidths::FittedWidths(const Contraction &product, int64_t processors) {
  constexpr double kClearGain = 1.02, kWorthTrying = 1.15;
  struct Fit {
    double cost;
    int64_t height, width;
  };
  // These are the widths that wgmma has.
  int64_t step = product.rhs.getType().isInteger() ? 16 : 8;
  llvm::SmallVector<Fit> fits;
  for (int64_t height : {64, 128, 192, 256})
    for (int64_t cluster :
         llvm::seq_inclusive<int64_t>(1, std::min<int64_t>(2, processors))) {
      Fit best{INFINITY, height, 0};
      // Any wider, and the sums would not fit in registers.
      for (int64_t width = (height > 128 ? 192 : 256) / product.countResults();
           width > 32; width -= step)
        if (double cost =
                estimateCost(product, processors, height, width, cluster) *
                (isUsualWidth(width) ? 1 : kClearGain);
            cost < best.cost)
          best = {cost, height, width};
      fits.push_back(best);
      leastCost = std::min(leastCost, best.cost);
    }
  for (auto [cost, height, width] : fits)
    if (cost < kWorthTrying * leastCost &&
        (isUsualWidth(width) || width < product.columns + step))
      byHeight[height].push_back(width);
}
