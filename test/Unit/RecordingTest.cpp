//===- RecordingTest.cpp - The search, on times from a real GPU -----------===//
//
// The recordings are from `benchmarks/tuning.py picks --record`, whose format
// is in `benchmarks/recordings.py`.
//
//===----------------------------------------------------------------------===//

#include "runtime/Tuner/Database/Record.h"
#include "runtime/Tuner/Search/Scheduler.h"
#include "test/Unit/FakeBackend.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

#include <filesystem>
#include <fstream>
#include <random>

using namespace autotune;

namespace {
struct Recording {
  TuningTask task;
  /// Infinite for a candidate that failed or was a duplicate.
  std::vector<double> microseconds;
  std::vector<double> compileSeconds;
};

struct Replay {
  /// Of the winner's recorded time over the best.
  double loss;
  double seconds;
  int compiles;
  std::vector<Status> statuses;
  TuningResult result;
};
} // namespace

static void readRecordings(std::istream &file, std::vector<Recording> &into) {
  std::vector<std::string> heading;
  for (std::string line; std::getline(file, line);) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(line, words);
    if (words[0] == "kernel") {
      into.emplace_back().task.name = words[1];
    } else if (words[0] == "generator") {
      heading = std::vector<std::string>(words.begin() + 1, words.end());
    } else if (words[0] != "#") {
      Recording &recording = into.back();
      Candidate &candidate = recording.task.candidates.emplace_back();
      candidate.generator = heading[0];
      size_t knobs = heading.size() - 1;
      for (size_t knob : llvm::seq(knobs))
        candidate.knobs[heading[knob + 1]] = std::stoll(words[knob].str());
      double time = 0;
      recording.microseconds.push_back(
          llvm::to_float(words[knobs], time) ? time : INFINITY);
      recording.compileSeconds.push_back(std::stod(words[knobs + 1].str()) /
                                         1e3);
    }
  }
}

static std::vector<Recording> readRecordings() {
  std::vector<Recording> recordings;
  if (const char *folder = std::getenv("RECORDINGS"))
    for (const auto &entry : std::filesystem::directory_iterator(folder)) {
      std::ifstream file(entry.path());
      readRecordings(file, recordings);
    }
  EXPECT_FALSE(recordings.empty()) << "set RECORDINGS to their folder";
  return recordings;
}

/// With a `noiseSeed` other than zero, each time is off by up to 1%.
static Replay replay(const Recording &recording, int compilers,
                     unsigned noiseSeed = 0, Effort effort = Effort::Default) {
  FakeBackend backend;
  std::mt19937 engine(noiseSeed);
  backend.getMicroseconds = [&](int id) {
    double noise = noiseSeed ? 1e-4 * (double(engine() % 201) - 100) : 0;
    return recording.microseconds[id] * (1 + noise);
  };
  backend.getCompileSeconds = [&](int id) {
    return recording.compileSeconds[std::max(id, 0)];
  };
  backend.measureSeconds = 0.003;
  backend.compilers = compilers;
  for (auto [id, time] : llvm::enumerate(recording.microseconds))
    if (std::isinf(time))
      backend.uncompilable.insert(int(id));

  Replay outcome{};
  TuningObserver observer{[&](size_t, const TuningResult &result) {
    outcome.loss = recording.microseconds[result.selected] /
                       *llvm::min_element(recording.microseconds) -
                   1;
    outcome.result = result;
    for (const Trial &trial : result.trials)
      outcome.statuses.push_back(trial.status);
  }};
  EXPECT_EQ(toString(runContests(backend, recording.task, {effort}, INFINITY,
                                 observer)),
            "");
  outcome.seconds = backend.getTime();
  outcome.compiles = backend.compiles;
  return outcome;
}

TEST(RecordingTest, TheDefaultPickIsNearTheExhaustiveBest) {
  std::vector<double> losses;
  for (const Recording &recording : readRecordings())
    for (unsigned seed : llvm::seq(10U)) {
      losses.push_back(replay(recording, 16, seed).loss);
      EXPECT_LE(losses.back(), 0.05) << recording.task.name << ", " << seed;
    }
  EXPECT_LE(llvm::sum_of(losses), 0.01 * double(losses.size()));
}

TEST(RecordingTest, AResumedSearchIsAsGoodAsAColdOneAndCompilesLess) {
  int cold = 0, resumed = 0;
  for (const Recording &recording : readRecordings())
    for (unsigned seed : llvm::seq(3U)) {
      cold += replay(recording, 16, seed).compiles;
      TuningResult quick = replay(recording, 16, seed, Effort::Quick).result;
      Recording again = recording;
      again.task.earlier =
          Record::get({}, quick).toResult(again.task.candidates);
      again.task.cached = quick.runnersUp;
      Replay outcome = replay(again, 16, seed);
      EXPECT_LE(outcome.loss, 0.05) << recording.task.name << ", " << seed;
      resumed += outcome.compiles;
    }
  EXPECT_LT(resumed, 0.8 * cold);
}

TEST(RecordingTest, WhatIsMeasuredDoesNotDependOnTheWorkers) {
  for (const Recording &recording : readRecordings()) {
    Replay alone = replay(recording, 1);
    for (int compilers : {3, 16, 200})
      EXPECT_EQ(replay(recording, compilers).statuses, alone.statuses)
          << recording.task.name << ", " << compilers;
  }
}

TEST(RecordingTest, WorkersDoNotWaitForTheEndOfAWave) {
  double alone = 0, shared = 0;
  for (const Recording &recording : readRecordings()) {
    alone += replay(recording, 1).seconds;
    shared += replay(recording, 8).seconds;
  }
  // Most of the rest is the slowest candidate of each search's last wave.
  EXPECT_LE(shared, 1.35 * alone / 8);
}
