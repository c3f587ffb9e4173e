//===- Race.h - How many samples each entrant gets --------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_MEASURE_RACE_H
#define AUTOTUNE_RUNTIME_TUNER_MEASURE_RACE_H

#include "runtime/Tuner/Plan/Protocol.h"

namespace autotune {

/// `samples` must not be empty.
double getMedian(std::vector<double> samples);

/// Runs the entrants in turn, `rounds` times. Returns each one's microseconds.
using Sampler = llvm::function_ref<std::vector<std::vector<double>>(
    llvm::ArrayRef<size_t> entrants, unsigned rounds)>;

/// Times entrant 0, whose checked run took `seconds`. It gets few samples or
/// none if it is far behind `bestUs`, which is zero while there is no best.
Timing timeAlone(Sampler sample, double seconds, double bestUs);

/// Samples entrants until each is surely behind the leader or tied with it, or
/// time is up. Their checked runs took `seconds`. A GPU's speed drifts, so each
/// time is the leader's, scaled by their ratio within the same rounds.
std::vector<Timing> race(Sampler sample, llvm::ArrayRef<double> seconds);

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_MEASURE_RACE_H
