//===- Scheduler.cpp - Keeps compilers and devices busy -------------------===//

#include "runtime/Tuner/Scheduler.h"

#include <cmath>

using namespace autotune;
using namespace llvm;

namespace {
class Scheduler {
public:
  Scheduler(Backend &backend, ArrayRef<TuningTask> tasks,
            const ContestOptions &options, const TuningObserver &observer)
      : backend(backend), observer(observer) {
    for (auto [index, task] : enumerate(tasks)) {
      contests.emplace_back(task, options);
      open.push_back(index);
    }
  }

  Error run(double deadline) {
    while (true) {
      if (backend.getTime() >= deadline) {
        deadline = INFINITY;
        stopMeasuring();
      }
      report();
      if (open.empty())
        return Error::success();
      dispatch();
      if (Error error = backend.wait(deadline)) {
        stopMeasuring();
        report();
        return error;
      }
    }
  }

private:
  /// Returns the most urgent contest that `isReady`, or null.
  Contest *pick(bool (Contest::*isReady)() const) {
    Contest *best = nullptr;
    for (size_t index : open)
      if (Contest &contest = contests[index];
          (contest.*isReady)() &&
          (!best || contest.getUrgency() < best->getUrgency()))
        best = &contest;
    return best;
  }

  void dispatch() {
    for (const std::string &device : backend.getIdleDevices())
      if (Contest *contest = pick(&Contest::canMeasure))
        contest->startMeasurement(backend, device);
    while (backend.hasIdleCompiler()) {
      Contest *contest = pick(&Contest::canCompile);
      if (!contest)
        break;
      contest->startCompile(backend);
    }
  }

  void stopMeasuring() {
    backend.stopMeasuring();
    for (size_t index : open)
      contests[index].stopMeasuring();
  }

  void report() {
    erase_if(open, [&](size_t index) {
      if (contests[index].isOver())
        observer.onResult(index, contests[index].getResult());
      return contests[index].isOver();
    });
    if (!observer.onProgress)
      return;
    Progress progress{contests.size(), contests.size() - open.size(), 0,
                      backend.getTime()};
    for (const Contest &contest : contests)
      progress.candidatesTried += contest.getTriedCount();
    observer.onProgress(progress);
  }

  Backend &backend;
  const TuningObserver &observer;
  std::deque<Contest> contests;
  std::vector<size_t> open;
};
} // namespace

Error autotune::runContests(Backend &backend, ArrayRef<TuningTask> tasks,
                            const ContestOptions &options, double deadline,
                            const TuningObserver &observer) {
  return Scheduler(backend, tasks, options, observer).run(deadline);
}
