//===- Task.h - A kernel to tune, and the outcome ---------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_TASK_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_TASK_H

#include "runtime/Tuner/Plan/LaunchPlan.h"
#include "runtime/Tuner/Plan/Signature.h"
#include "runtime/Tuner/Search/Search.h"

namespace autotune {

/// By the index of the candidate.
using Binaries = std::map<size_t, CompiledKernel>;

struct TuningResult {
  /// One for each candidate.
  std::vector<Trial> trials;
  size_t selected = 0;
  CompiledKernel winner;
  /// The effort that was carried through, or `None` if it was cut short.
  Effort effort = Effort::None;
  /// Why there is no winner. Empty if there is one.
  std::string error;
  /// The others that a later search would measure again.
  Binaries runnersUp;
  /// Why no candidate could be checked, if the winner is the plain one for
  /// that.
  std::string whyUnchecked;

  bool isMeasured() const {
    return error.empty() && trials[selected].status == Status::Ok;
  }
};

struct TuningTask {
  /// Identifies the kernel to the devices.
  std::string key;
  std::string name;
  /// What compile workers make candidates from.
  std::string source;
  Signature signature;
  /// Best guess first.
  std::vector<Candidate> candidates;
  /// Without inputs to run it on, a kernel gets its best guess.
  bool isMeasurable = true;
  int64_t uses = 1;
  /// If it is a variant, the kernel that it stands in for.
  std::string variantOf;

  /// Candidates to try early, as they won at other shapes.
  std::vector<size_t> hints;
  /// What a search with less effort found. The new one goes on from there.
  std::optional<TuningResult> earlier;
  /// The candidates that need no compiling.
  Binaries cached;
  /// The candidate to trust if none can be checked.
  size_t plainest = 0;
  Floors floors;
  /// The order of such candidates says little, and only the first is known to
  /// be right without a check.
  bool hasUsersKnobs = false;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_TASK_H
