//===- Contest.h - The tuning of one kernel ---------------------*- C++ -*-===//
//
// Each wave of the search is compiled, and its candidates are checked and timed
// one by one on any device. Then the finalists race on a single device. Without
// measuring, the first guess that compiles without spilling much is taken.
//
// A search that resumes measures the earlier finalists again and skips the rest
// of what was tried, so times from different runs are never compared.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_CONTEST_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_CONTEST_H

#include "runtime/Tuner/Search/Backend.h"

#include <deque>

namespace autotune {

struct ContestOptions {
  Effort effort = Effort::Default;
  bool isHost = false;
  uint64_t seed = 0;
};

class Contest {
public:
  /// `onChange` is called whenever a job of this contest has ended.
  Contest(const TuningTask &task, const ContestOptions &options,
          const Allowance &allowance, Backend &backend,
          std::function<void()> onChange);
  Contest(const Contest &) = delete;

  bool isOver() const { return stage == Stage::Over; }
  TuningResult takeResult() { return std::move(result); }
  size_t getTriedCount() const { return triedCount; }

  /// Where candidates are shared, a contest waits after its best guess until it
  /// is told how many it may try.
  bool isWaiting() const { return stage == Stage::Wait; }
  double getWeight() const { return weight; }
  /// What its search is likely to take off a run of the program.
  double getLikelyGain() const;
  void proceed(size_t limit);

  /// Lower goes first.
  using Urgency = std::pair<unsigned, double>;
  /// Every kernel has a candidate before any has a second. After that the
  /// search that may take longest goes first, so that none is left to end the
  /// run alone. If time `isShort`, each kernel instead gets jobs in proportion
  /// to its part of the program's run time.
  Urgency getCompileUrgency(bool isShort) const;
  Urgency getMeasureUrgency(bool isShort) const;

  bool canCompile() const { return needsReference || !toCompile.empty(); }
  void startCompile();

  /// For workers with nothing else to do. It never changes what is measured.
  bool mayCompileAhead() const;
  /// In proportion to the likely gains. Kernels without a time follow, in
  /// turns.
  Urgency getAheadUrgency() const;
  /// Starts on a candidate that a later wave is likely to have, if there is
  /// one.
  bool compileAhead();

  bool canMeasure() const { return reference && !toMeasure.empty(); }
  /// False if the reference has failed there, and may yet work elsewhere.
  bool accepts(const std::string &device) const;
  /// A device that has measured a kernel keeps its inputs and its reference's
  /// results.
  bool isKnownTo(const std::string &device) const {
    return bestUs.contains(device);
  }
  bool isKnownAnywhere() const { return !bestUs.empty(); }
  void startMeasurement(const std::string &device);

  /// Ends with the best so far. Measurements in flight must have been dropped.
  void stopMeasuring();

private:
  enum class Stage : uint8_t { Search, Wait, Final, Guess, Over };

  void resume(const TuningResult &earlier);
  void enter(size_t index);
  void compile(size_t index, std::function<void(CompileResult)> then);
  void onCompiledAhead(size_t index, CompileResult outcome);
  void onReference(CompileResult reference);
  bool spillsTooMuch(const Trial &trial) const;
  void onCompiled(size_t index, CompileResult outcome);
  void onMeasured(const std::vector<size_t> &entrants,
                  const std::string &device, const MeasureResult &reply);
  void onReferenceFailed(const std::string &device, const MeasureResult &reply);
  void dropSuspects();
  bool isEveryDeviceSuspect() const;
  void advance();
  std::vector<size_t> findFinalists(llvm::ArrayRef<Trial> trials) const;
  void chooseFinalists();
  void turnToGuessing();
  std::optional<size_t> findNextGuess() const;
  void takeNextGuess();
  void finishWithLeader();
  void finish(size_t winner);
  void fail(std::string error);
  void end();

  const TuningTask &task;
  ContestOptions options;
  Backend &backend;
  std::function<void()> onChange;
  TuningResult result;
  Search search;
  Stage stage = Stage::Search;
  bool needsLimit;

  bool needsReference = false;
  std::unique_ptr<CompiledKernel> reference;
  std::vector<Edge> edges;
  unsigned referenceRetries = 0;
  bool hasReferenceRun = false;
  /// Whether a candidate of an earlier wave works without spills.
  bool canAvoidSpills = false;
  /// The devices on which the reference has failed, and how.
  std::map<std::string, std::string> suspects;

  Binaries compiled;
  /// The candidates whose earlier verdicts stand.
  std::vector<size_t> inherited;
  std::deque<size_t> toCompile;
  /// Candidates that are in no wave yet. Without a value, a worker has it.
  std::map<size_t, std::optional<CompileResult>> ahead;
  /// Each entry is the entrants of one measurement.
  std::deque<std::vector<size_t>> toMeasure;
  unsigned compiling = 0;
  unsigned measuring = 0;
  unsigned waveCount = 0;
  unsigned aheadCount = 0;
  /// Without measuring, the first candidate from here on that compiles wins.
  size_t firstGuess = 0;
  size_t compileCount = 0;
  /// A wave waits for its slowest candidate.
  double slowestCompileSeconds = 0;
  size_t triedCount = 0;
  /// The best time on each device.
  std::map<std::string, double> bestUs;
  /// The kernel's time in one run of the program. Zero until it is measured.
  double weight = 0;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_CONTEST_H
