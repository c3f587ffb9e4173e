//===- Contest.h - The tuning of one kernel ---------------------*- C++ -*-===//
//
// Each wave of the search is compiled, and its candidates are checked and timed
// one by one on any device. Then the finalists race on a single device. Without
// measuring, the first guess that compiles is taken.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_CONTEST_H
#define AUTOTUNE_RUNTIME_TUNER_CONTEST_H

#include "runtime/Tuner/Backend.h"
#include "runtime/Tuner/Search.h"

#include <deque>

namespace autotune {

struct TuningTask {
  /// Identifies the kernel to the devices.
  std::string key;
  /// What compile workers make candidates from.
  std::string source;
  Signature signature;
  /// Best guess first.
  std::vector<Candidate> candidates;
  /// Without inputs to run it on, a kernel gets its best guess.
  bool isMeasurable = true;
};

struct TuningResult {
  /// One for each candidate.
  std::vector<Trial> trials;
  size_t selected = 0;
  CompiledKernel winner;
  /// The effort that was carried through, or `None` if it was cut short.
  Effort effort = Effort::None;
  /// Why there is no winner. Empty if there is one.
  std::string error;

  bool isMeasured() const {
    return error.empty() && trials[selected].status == Status::Ok;
  }
};

struct ContestOptions {
  Effort effort = Effort::Default;
  bool isHost = false;
  uint64_t seed = 0;
};

class Contest {
public:
  Contest(const TuningTask &task, const ContestOptions &options);
  Contest(const Contest &) = delete;

  bool isOver() const { return stage == Stage::Over; }
  const TuningResult &getResult() const { return result; }
  size_t getTriedCount() const { return triedCount; }

  /// Lower goes first. Every kernel has a candidate before any has a second.
  unsigned getUrgency() const { return compiled.empty() ? 0 : waveCount; }

  bool canCompile() const { return needsReference || !toCompile.empty(); }
  void startCompile(Backend &backend);

  bool canMeasure() const;
  void startMeasurement(Backend &backend, const std::string &device);

  /// Ends with the best so far. Measurements in flight must have been dropped.
  void stopMeasuring();

private:
  enum class Stage : uint8_t { Search, Final, Guess, Over };

  void onReference(CompileResult reference);
  void onCompiled(size_t index, CompileResult outcome);
  void onMeasured(llvm::ArrayRef<size_t> entrants, const std::string &device,
                  const MeasureReply &reply);
  void advance();
  void chooseFinalists();
  void takeNextGuess();
  void finishWithLeader();
  void finish(size_t winner);
  void fail(std::string error);
  void end();

  const TuningTask &task;
  ContestOptions options;
  TuningResult result;
  Search search;
  Stage stage = Stage::Search;
  bool needsReference = false;
  std::unique_ptr<CompiledKernel> reference;
  std::map<size_t, CompiledKernel> compiled;
  std::deque<size_t> toCompile;
  /// Each entry is the entrants of one measurement.
  std::deque<std::vector<size_t>> toMeasure;
  unsigned compiling = 0;
  unsigned measuring = 0;
  unsigned waveCount = 0;
  size_t triedCount = 0;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_CONTEST_H
