//===- Scheduler.cpp - Keeps compilers and devices busy -------------------===//

#include "runtime/Tuner/Search/Scheduler.h"

#include "llvm/ADT/Sequence.h"

#include <cmath>
#include <set>

using namespace autotune;
using namespace llvm;

namespace {
/// The contests that have a job ready, most urgent first.
class Queue {
public:
  explicit Queue(size_t contests) : urgencies(contests) {}

  void update(size_t contest, bool isReady, Contest::Urgency urgency) {
    order.erase({std::exchange(urgencies[contest], urgency), contest});
    if (isReady)
      order.emplace(urgency, contest);
  }

  bool isEmpty() const { return order.empty(); }
  size_t getFirst() const { return order.begin()->second; }

  std::optional<size_t> findFirst(function_ref<bool(size_t)> isWanted) const {
    for (size_t contest : make_second_range(order))
      if (isWanted(contest))
        return contest;
    return std::nullopt;
  }

private:
  std::vector<Contest::Urgency> urgencies;
  std::set<std::pair<Contest::Urgency, size_t>> order;
};

/// For those of the tasks at `indices` that have a choice. The host device's
/// times say little about a program, and a budget shares time instead.
Allowance makeAllowance(ArrayRef<TuningTask> tasks, const auto &indices,
                        const ContestOptions &options, bool hasBudget) {
  // A call has the winners of all variants to choose from, so each matters
  // less.
  constexpr double kPartOfVariant = 0.4;
  size_t searches = 0;
  double kernels = 0;
  for (size_t index : indices)
    if (const TuningTask &task = tasks[index];
        task.isMeasurable && task.candidates.size() > 1) {
      ++searches;
      kernels += task.variantOf.empty() ? 1 : kPartOfVariant;
    }
  bool isShared = searches > 1 && !options.isHost && !hasBudget;
  return Allowance::share(getSearchLimit(options.effort, options.isHost),
                          isShared ? std::max<size_t>(std::lround(kernels), 2)
                                   : 1);
}

/// An event costs the same however many contests there are.
class Scheduler {
public:
  Scheduler(Backend &backend, ArrayRef<TuningTask> tasks,
            const ContestOptions &options, double deadline,
            const TuningObserver &observer)
      : backend(backend), tasks(tasks), options(options), observer(observer),
        deadline(deadline), isShort(std::isfinite(deadline)),
        allowance(makeAllowance(tasks, seq(tasks.size()), options, isShort)),
        toCompile(tasks.size()), toCompileAhead(tasks.size()),
        toMeasure(tasks.size()), progress{tasks.size()} {
    for (auto [index, task] : enumerate(tasks)) {
      contests.emplace_back(task, options, allowance, backend,
                            [this, index] { changed.insert(index); });
      open[index] = 0;
      changed.insert(index);
    }
  }

  Error run() {
    while (true) {
      if (backend.getTime() >= deadline) {
        deadline = INFINITY;
        stopMeasuring();
      }
      takeChanges();
      if (open.empty())
        return Error::success();
      if (waiting.size() == open.size()) {
        endNeedlessSearches();
        shareCandidates();
        continue;
      }
      dispatch();
      if (Error error = backend.wait(deadline)) {
        stopMeasuring();
        takeChanges();
        return error;
      }
    }
  }

private:
  void requeue(size_t index) {
    const Contest &contest = contests[index];
    toCompile.update(index, contest.canCompile(),
                     contest.getCompileUrgency(isShort));
    bool mayGoAhead = contest.mayCompileAhead();
    toCompileAhead.update(index, mayGoAhead,
                          mayGoAhead ? contest.getAheadUrgency()
                                     : Contest::Urgency());
    toMeasure.update(index, contest.canMeasure(),
                     contest.getMeasureUrgency(isShort));
  }

  /// A device stays with its own kernels, then takes one that no device has.
  /// Only when none is left does it join another device, which costs a second
  /// reference and more finalists. Its last kernel comes first, since it has no
  /// room for the inputs of several large ones. Under a budget, the shares of
  /// time come first.
  std::optional<size_t> chooseMeasurement(const std::string &device) const {
    auto find = [&](function_ref<bool(const Contest &)> isWanted) {
      return toMeasure.findFirst([&](size_t each) {
        return isWanted(contests[each]) && contests[each].accepts(device);
      });
    };
    if (auto last = lastMeasured.find(device);
        !isShort && last != lastMeasured.end() &&
        contests[last->second].canMeasure() &&
        contests[last->second].accepts(device))
      return last->second;
    if (!isShort && backend.getDevices().size() > 1) {
      if (auto own = find([&](auto &each) { return each.isKnownTo(device); }))
        return own;
      if (auto fresh = find([](auto &each) { return !each.isKnownAnywhere(); }))
        return fresh;
      if (any_of(make_first_range(open), [&](size_t each) {
            return !contests[each].isKnownAnywhere();
          }))
        return std::nullopt;
    }
    return find([](auto &) { return true; });
  }

  void dispatch() {
    for (const std::string &device : backend.getIdleDevices())
      if (std::optional<size_t> index = chooseMeasurement(device)) {
        contests[*index].startMeasurement(device);
        lastMeasured[device] = *index;
        requeue(*index);
      }
    while (backend.hasIdleCompiler() && !toCompile.isEmpty()) {
      size_t index = toCompile.getFirst();
      contests[index].startCompile();
      requeue(index);
    }
    while (backend.hasIdleCompiler() && !toCompileAhead.isEmpty()) {
      size_t index = toCompileAhead.getFirst();
      if (contests[index].compileAhead())
        requeue(index);
      else
        toCompileAhead.update(index, /*isReady=*/false, {});
    }
  }

  /// Ends the searches that are together likely to gain a negligible part of
  /// the program's time. A result is stored for other programs too, so it must
  /// also be near its floor.
  void endNeedlessSearches() {
    constexpr double kNegligible = 0.005, kNearFloor = 1.5;
    double allowed = 0;
    std::multimap<double, size_t> byGain;
    for (size_t index : waiting) {
      const TuningTask &task = tasks[index];
      double weight = contests[index].getWeight(),
             near = kNearFloor * task.floors.kernel *
                    double(std::max<int64_t>(task.uses, 1));
      // A bad guess says little of what the kernel will take.
      if (task.uses > 0)
        allowed += kNegligible * (near > 0 ? std::min(weight, near) : weight);
      if (weight <= near)
        byGain.emplace(task.uses > 0 ? contests[index].getLikelyGain() : 0,
                       index);
    }
    for (auto [gain, index] : byGain) {
      allowed -= gain;
      if (allowed < 0)
        break;
      contests[index].proceed(0);
      waiting.erase(index);
      changed.insert(index);
    }
  }

  /// Any variant may be the one that a program runs, so those of one kernel
  /// get equal shares.
  void shareCandidates() {
    // Those that need no search add nothing to the pool.
    size_t pool = makeAllowance(tasks, waiting, options, isShort).shared;
    allowance.shared = pool > 0 ? pool : allowance.limit;
    double total = 0;
    std::map<StringRef, std::vector<double>> byOwner;
    for (size_t index : waiting)
      total += byOwner[tasks[index].variantOf].emplace_back(
          contests[index].getLikelyGain());
    for (size_t index : std::exchange(waiting, {})) {
      StringRef owner = tasks[index].variantOf;
      double gain = owner.empty() ? contests[index].getLikelyGain()
                                  : sum_of(byOwner[owner]) /
                                        double(byOwner[owner].size());
      contests[index].proceed(allowance.getLimit(gain / total));
      changed.insert(index);
    }
  }

  void stopMeasuring() {
    backend.stopMeasuring();
    for (size_t index : make_first_range(open)) {
      contests[index].stopMeasuring();
      changed.insert(index);
    }
  }

  void takeChanges() {
    for (size_t index : std::exchange(changed, {})) {
      if (!open.contains(index))
        continue;
      requeue(index);
      Contest &contest = contests[index];
      size_t tried = contest.getTriedCount();
      progress.candidatesTried += tried - std::exchange(open[index], tried);
      if (contest.isWaiting())
        waiting.insert(index);
      if (contest.isOver()) {
        waiting.erase(index);
        open.erase(index);
        ++progress.kernelsDone;
        observer.onResult(index, contest.takeResult());
      }
    }
    progress.seconds = backend.getTime();
    if (observer.onProgress)
      observer.onProgress(progress);
  }

  Backend &backend;
  ArrayRef<TuningTask> tasks;
  ContestOptions options;
  const TuningObserver &observer;
  double deadline;
  bool isShort;
  Allowance allowance;
  std::deque<Contest> contests;
  /// The unfinished contests, and how many of their candidates are counted.
  std::map<size_t, size_t> open;
  std::map<std::string, size_t> lastMeasured;
  std::set<size_t> changed, waiting;
  Queue toCompile, toCompileAhead, toMeasure;
  Progress progress;
};
} // namespace

Error autotune::runContests(Backend &backend, ArrayRef<TuningTask> tasks,
                            const ContestOptions &options, double deadline,
                            const TuningObserver &observer) {
  return Scheduler(backend, tasks, options, deadline, observer).run();
}
