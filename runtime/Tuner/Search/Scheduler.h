//===- Scheduler.h - Keeps compilers and devices busy -----------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_SCHEDULER_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_SCHEDULER_H

#include "runtime/Tuner/Search/Contest.h"

namespace autotune {

struct Progress {
  size_t kernels = 0;
  size_t kernelsDone = 0;
  size_t candidatesTried = 0;
  double seconds = 0;
};

struct TuningObserver {
  /// Called once for each task, as soon as it has its result.
  std::function<void(size_t task, TuningResult)> onResult;
  std::function<void(const Progress &)> onProgress;
};

/// Runs the contests of all `tasks` at once. At the backend's time `deadline`
/// each ends with its best so far. After an error, those that have measured
/// something still report it. The backend must then stop or rest, as work that
/// turned out to be needless may still be in flight.
llvm::Error runContests(Backend &backend, llvm::ArrayRef<TuningTask> tasks,
                        const ContestOptions &options, double deadline,
                        const TuningObserver &observer);

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_SCHEDULER_H
