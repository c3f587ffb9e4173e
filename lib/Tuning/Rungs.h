//===- Rungs.h - The sizes at which variants are tuned ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_RUNGS_H
#define AUTOTUNE_LIB_TUNING_RUNGS_H

#include "autotune/Analysis/Contraction.h"

namespace autotune {

/// One symbol, as the variants of a ladder see it.
struct Axis {
  /// The value at `step`, which goes from zero to one on a logarithmic scale.
  double at(double step) const;
  /// An odd multiple of the divisor shows faults at the edges of tiles.
  int64_t getSample(double step) const;

  /// The valid values.
  int64_t min, max, divisor;
  /// The usual values.
  int64_t low, high;
  bool isDeclared, isIdle;
  /// The step at which it stays while the others grow.
  std::optional<double> heldStep;
};
using Axes = llvm::SmallVector<Axis>;

struct Rung {
  Axes axes;
  double step;
  /// The largest product of the symbols that a call brings here.
  std::optional<int64_t> limit;
};

/// Each rung spans about the same factor of work, from step zero to `lastStep`.
std::vector<Rung> listEvenRungs(const Axes &axes, double lastStep,
                                int64_t maxRungs);

/// Each rung has a result that fills the processors with tiles of one size.
/// Returns none if the result is static.
std::vector<Rung> listProductRungs(const Contraction &product, Axes axes,
                                   double lastStep, int64_t processors);

/// Each rung serves rows up to some length, however many. Returns none unless
/// their number and their length vary apart. `findLastStep` says how far the
/// axes that are not held can go before they cost much to measure.
std::vector<Rung>
listRowRungs(const Size &rows, const Size &length, const Axes &axes,
             int64_t maxRungs,
             llvm::function_ref<double(const Axes &)> findLastStep);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_RUNGS_H
