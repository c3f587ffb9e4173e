//===- Floors.h - How fast a kernel could be at best ------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_FLOORS_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_FLOORS_H

#include "llvm/ADT/StringMap.h"

namespace autotune {

/// Times in microseconds that no candidate is expected to beat. They spare a
/// search what cannot gain. Zero means that nothing is known.
struct Floors {
  /// What a search may take off a best guess's time. The rates are from the
  /// kernels of KernelBench on an H200.
  double estimateGain(double us) const {
    constexpr double kOfTime = 0.01, kOfExcess = 0.15, kUsualExcess = 0.3;
    double excess = kernel > 0 ? std::max(us - kernel, 0.0) : kUsualExcess * us;
    return kOfTime * us + kOfExcess * excess;
  }

  double kernel = 0;
  /// For the generators that cannot use all of the GPU, or do not suit it.
  llvm::StringMap<double> generators;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_FLOORS_H
