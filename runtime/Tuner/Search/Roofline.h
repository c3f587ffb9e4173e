//===- Roofline.h - How near a kernel comes to its GPU's limits -*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_ROOFLINE_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_ROOFLINE_H

#include "runtime/Tuner/Search/Report.h"

namespace autotune {

/// The operations in a second of the units that a generator multiplies with, at
/// the GPU's highest clock. Zero if that is not known.
double getPeakFlops(const DeviceInfo &device, llvm::StringRef generator,
                    llvm::StringRef factorType);

struct Roofline {
  /// Returns one for each of the report's kernels.
  static std::vector<Roofline> list(const Report &report);

  /// The winner's shares of the GPU's peak rates, or zero where unknown.
  double compute = 0, bandwidth = 0;
  /// Whether it is far from both, and takes enough time to matter.
  bool isSlow = false;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_ROOFLINE_H
