//===- SchedulerTest.cpp - The search and the race, on a fake clock -------===//

#include "runtime/Tuner/Search/Scheduler.h"
#include "runtime/Tuner/Database/Record.h"
#include "test/Unit/FakeBackend.h"

using namespace autotune;

namespace {
struct SchedulerTest : testing::Test {
  SchedulerTest() {
    for (int64_t id = 0; id < 100; ++id)
      task.candidates.push_back({"grid", {{"x", id / 10}, {"y", id % 10}}});
  }

  std::vector<TuningResult> tuneAll(llvm::ArrayRef<TuningTask> tasks,
                                    Effort effort, double deadline) {
    std::vector<TuningResult> results(tasks.size());
    TuningObserver observer{[&](size_t index, TuningResult result) {
      results[index] = std::move(result);
    }};
    EXPECT_EQ(
        toString(runContests(backend, tasks, {effort}, deadline, observer)),
        "");
    return results;
  }

  /// Returns the result of the last of `kernels` equal tasks.
  TuningResult tune(Effort effort, double deadline = INFINITY,
                    size_t kernels = 1) {
    std::vector tasks(kernels, task);
    for (auto [index, each] : llvm::enumerate(tasks))
      each.key = std::to_string(index);
    return tuneAll(tasks, effort, deadline).back();
  }

  /// Makes the next run go on from `earlier`, on a new backend.
  void resumeFrom(const TuningResult &earlier) {
    task.earlier = Record::get({}, earlier).toResult(task.candidates);
    task.cached = earlier.runnersUp;
    backend = {};
  }

  static int64_t countOk(const TuningResult &result) {
    return llvm::count_if(result.trials, [](const Trial &trial) {
      return trial.status == Status::Ok;
    });
  }

  TuningTask task;
  FakeBackend backend;
};
} // namespace

TEST_F(SchedulerTest, WithoutEffortTakesTheFirstGuessThatCompiles) {
  backend.uncompilable = {0, 1};
  TuningResult result = tune(Effort::None);
  EXPECT_EQ(result.selected, 2U);
  EXPECT_EQ(result.trials[2].status, Status::NotMeasured);
  EXPECT_EQ(backend.compiles, 3);
}

TEST_F(SchedulerTest, KernelsShareCandidatesByTheirPartOfTheRun) {
  std::vector tasks(6, task);
  tasks[0].uses = 4;
  // However long it runs, a kernel without a choice takes nothing from others.
  tasks[5].uses = 1000;
  tasks[5].candidates.resize(1);
  std::vector<int64_t> counts;
  llvm::transform(tuneAll(tasks, Effort::Default, INFINITY),
                  std::back_inserter(counts), countOk);
  // Each gets 4 guesses, and the pool has 48. The first stops short of its 28.
  EXPECT_EQ(counts, (std::vector<int64_t>{16, 10, 10, 10, 10, 1}));
}

TEST_F(SchedulerTest, AKernelFarFromItsFloorGetsMoreCandidates) {
  // Such a search uses all that it is given.
  task.hasUsersKnobs = true;
  std::vector tasks(6, task);
  for (TuningTask &each : tasks)
    each.floors.kernel = 70;
  tasks[0].floors.kernel = 10;
  std::vector<TuningResult> results = tuneAll(tasks, Effort::Default, INFINITY);
  EXPECT_GE(countOk(results[0]), countOk(results[1]) + 10);
}

TEST_F(SchedulerTest, AShortSearchWaitsForTheCompilersOnlyOnceAfterItsGuesses) {
  backend.compilers = 100;
  backend.measureSeconds = 0;
  EXPECT_EQ(countOk(tune(Effort::Quick)), 16);
  EXPECT_EQ(backend.getTime(), 2);
}

TEST_F(SchedulerTest, TheLongestSearchIsNotLeftToEndTheRunAlone) {
  task.hasUsersKnobs = true;
  auto timeRun = [&](size_t heaviest) {
    std::vector tasks(40, task);
    tasks[heaviest].uses = 20;
    backend = {};
    backend.compilers = 24;
    backend.measureSeconds = 0;
    tuneAll(tasks, Effort::Default, INFINITY);
    return backend.getTime();
  };
  EXPECT_EQ(timeRun(39), timeRun(0));
  EXPECT_EQ(backend.getTime(), std::ceil(backend.compiles / 24.0));
}

TEST_F(SchedulerTest, TheSlowestCompilationsAreNotLeftToEndTheRunAlone) {
  backend.slowToCompile = {"39"};
  backend.compilers = 16;
  backend.measureSeconds = 0;
  tune(Effort::Default, INFINITY, /*kernels=*/40);
  // In the order of the kernels it would take 28.
  EXPECT_EQ(backend.getTime(), 25);
}

TEST_F(SchedulerTest, AKernelThatCannotMatterKeepsItsCheckedGuess) {
  std::vector tasks(4, task);
  for (TuningTask &each : tasks)
    each.floors.kernel = 90;
  tasks[0].uses = 100;
  // Another program might run this one more often.
  tasks[2].floors.kernel = 10;
  tasks[3].uses = 0;
  std::vector<TuningResult> results = tuneAll(tasks, Effort::Default, INFINITY);
  EXPECT_EQ(countOk(results[0]), 17);
  EXPECT_EQ(countOk(results[1]), 1);
  EXPECT_EQ(results[1].effort, Effort::Default);
  EXPECT_GE(countOk(results[2]), 4);
  EXPECT_EQ(countOk(results[3]), 1);
}

TEST_F(SchedulerTest, ASearchEndsAtTheFloor) {
  backend.getMicroseconds = [](int id) { return id == 0 ? 200 : 100; };
  EXPECT_GT(countOk(tune(Effort::Default)), 24);
  task.floors.kernel = 99;
  EXPECT_EQ(countOk(tune(Effort::Default)), 24);
}

TEST_F(SchedulerTest, AGeneratorThatCannotWinIsTriedOnlyIfTheOthersFail) {
  task.candidates.resize(5);
  task.candidates.push_back({"slow", {}});
  task.candidates.push_back({"fair", {}});
  task.floors = {20, {{"slow", 500}, {"fair", 50}}};
  std::vector<Trial> trials = tune(Effort::Default).trials;
  EXPECT_EQ(trials[5].status, Status::NotMeasured);
  EXPECT_EQ(trials[6].status, Status::Ok);
  backend.wrong = {0, 1, 2, 3, 4, 6};
  EXPECT_EQ(tune(Effort::Default).selected, 5U);
}

TEST_F(SchedulerTest, AGeneratorThatLeadsIsSearchedWhateverItsFloor) {
  task.candidates.resize(40);
  for (int64_t id : {0, 1})
    task.candidates.push_back({"doubted", {{"x", id}}});
  backend.getMicroseconds = [](int id) { return id < 40 ? 200 : 190 - id; };
  task.floors.generators["doubted"] = 500;
  EXPECT_LT(tune(Effort::Default).selected, 40U);
  task.hints = {40};
  EXPECT_EQ(tune(Effort::Default).selected, 41U);
}

TEST_F(SchedulerTest, AGeneratorWhoseGuessFailsGetsAnother) {
  for (int64_t id : {0, 1, 2})
    task.candidates.push_back({"other", {{"x", id}}});
  backend.getMicroseconds = [](int id) { return id < 100 ? 1000 : 10; };
  backend.uncompilable = {100};
  EXPECT_EQ(tune(Effort::Quick).selected, 101U);
}

TEST_F(SchedulerTest, ABudgetGivesEachKernelTheWholeLimit) {
  EXPECT_EQ(countOk(tune(Effort::Default, /*deadline=*/1e6, /*kernels=*/5)),
            24);
}

TEST_F(SchedulerTest, WaitingKernelsKeepTheirBestAfterAnError) {
  std::vector tasks(2, task);
  int measurements = 0;
  backend.interfere = [&](const std::string &, MeasureResult &) {
    if (++measurements == 15)
      backend.stopMeasuring();
  };
  std::vector<int64_t> counts;
  TuningObserver observer{[&](size_t, const TuningResult &result) {
    counts.push_back(countOk(result));
  }};
  EXPECT_EQ(toString(runContests(backend, tasks, {}, INFINITY, observer)),
            "deadlock");
  EXPECT_EQ(counts, (std::vector<int64_t>{11, 3}));
}

TEST_F(SchedulerTest, FollowsNeighboursFarBeyondTheGuesses) {
  backend.getMicroseconds = [](int id) {
    return 100 + 20 * std::abs(id / 10 - 8) + 20 * std::abs(id % 10 - 6);
  };
  TuningResult result = tune(Effort::Default);
  EXPECT_EQ(result.selected, 86U);
  EXPECT_EQ(result.winner.binary, "86");
  EXPECT_EQ(countOk(result), 48);
  EXPECT_TRUE(backend.overlapped);
}

TEST_F(SchedulerTest, GoesOnWhileItsWavesGain) {
  EXPECT_EQ(countOk(tune(Effort::Default)), 24);
  int measured = 0;
  backend.getMicroseconds = [&](int) {
    return 1000 * std::pow(0.98, ++measured);
  };
  EXPECT_EQ(countOk(tune(Effort::Default)), 64);
}

TEST_F(SchedulerTest, WithoutEffortPassesOverAGuessThatSpills) {
  backend.spillers = {0, 1};
  EXPECT_EQ(tune(Effort::None).selected, 2U);
  backend.spillers = {0, 1, 2, 3, 4};
  EXPECT_EQ(tune(Effort::None).selected, 0U);
}

TEST_F(SchedulerTest, WithoutEffortKeepsTheFirstValuesOfAUsersKnobs) {
  task.hasUsersKnobs = true;
  backend.spillers = {0};
  EXPECT_EQ(tune(Effort::None).selected, 0U);
}

TEST_F(SchedulerTest, FollowsAGentleSlopeOfAUsersKnobs) {
  task.hasUsersKnobs = true;
  backend.getMicroseconds = [](int id) {
    return 100 + std::abs(id / 10 - 8) + std::abs(id % 10 - 6);
  };
  EXPECT_EQ(tune(Effort::Default).selected, 86U);
}

TEST_F(SchedulerTest, HintsThatFillTheGuessesDoNotEndTheSearch) {
  task.hints = {50, 60};
  EXPECT_GT(countOk(tune(Effort::Default, INFINITY, /*kernels=*/40)), 3);
}

TEST_F(SchedulerTest, FailuresAreRecordedAndNeverWin) {
  backend.uncompilable = {0};
  backend.wrong = {1};
  TuningResult result = tune(Effort::Quick);
  EXPECT_EQ(result.trials[0].status, Status::CompileFailed);
  EXPECT_EQ(result.trials[1].status, Status::WrongResult);
  EXPECT_EQ(result.selected, 2U);
}

TEST_F(SchedulerTest, AFinalistThatFailsInTheRaceDoesNotWin) {
  backend.flaky = {0};
  TuningResult result = tune(Effort::Quick);
  EXPECT_EQ(result.trials[0].status, Status::WrongResult);
  EXPECT_EQ(result.selected, 1U);
}

TEST_F(SchedulerTest, GoesPastItsLimitUntilSomethingWorks) {
  for (int id = 0; id < 100; ++id)
    if (id != 77)
      backend.wrong.insert(id);
  EXPECT_EQ(tune(Effort::Quick).selected, 77U);
}

TEST_F(SchedulerTest, SaysWhyThereIsNoWinner) {
  for (int id = 0; id < 100; ++id)
    backend.wrong.insert(id);
  EXPECT_TRUE(
      contains(tune(Effort::Quick).error, "grid x=0 y=0, is wrong-result"));
}

TEST_F(SchedulerTest, NothingWinsWithoutAReference) {
  backend.uncompilable = {-1};
  EXPECT_TRUE(
      contains(tune(Effort::Quick).error, "reference does not compile"));
}

TEST_F(SchedulerTest, EqualBinariesAreMeasuredOnce) {
  backend.twins = {3};
  EXPECT_EQ(tune(Effort::Quick).trials[3].status, Status::Duplicate);
}

TEST_F(SchedulerTest, AHeavySpillerIsMeasuredOnlyIfItMayWin) {
  for (int id = 1; id < 100; ++id)
    backend.spillers.insert(id);
  // Within the first wave, the order of results would decide.
  TuningResult result = tune(Effort::Quick);
  EXPECT_EQ(countOk(result), 8);
  EXPECT_EQ(llvm::count_if(result.trials,
                           [](const Trial &trial) {
                             return trial.detail == "it spills 4096 bytes";
                           }),
            8);
  EXPECT_EQ(countOk(tune(Effort::Exhaustive)), 100);
  backend.spillers.insert(0);
  EXPECT_EQ(countOk(tune(Effort::Quick)), 16);
}

TEST_F(SchedulerTest, EightDevicesAreSevenTimesAsFast) {
  auto getSeconds = [&](int devices) {
    backend = {};
    backend.compilers = 64;
    backend.referenceSeconds = 2;
    for (int device = 1; device < devices; ++device)
      backend.devices[std::to_string(device)] = 1;
    tune(Effort::Default, INFINITY, /*kernels=*/40);
    return backend.getTime();
  };
  EXPECT_GE(getSeconds(1) / getSeconds(8), 7);
}

TEST_F(SchedulerTest, ASlowDeviceChangesNoWinner) {
  backend.devices = {{"a", 1}, {"b", 3}};
  for (int best : {4, 5}) {
    backend.getMicroseconds = [=](int id) { return id == best ? 80 : 100; };
    EXPECT_EQ(tune(Effort::Quick).selected, static_cast<size_t>(best));
  }
  EXPECT_EQ(backend.races, 2);
}

TEST_F(SchedulerTest, ATieGoesToTheEarlierGuess) {
  backend.getMicroseconds = [](int id) { return 100 - id * 1e-3; };
  EXPECT_EQ(tune(Effort::Quick).selected, 0U);
}

TEST_F(SchedulerTest, TheBudgetEndsWithTheBestSoFar) {
  backend.getMicroseconds = [](int id) { return 100 - id; };
  TuningResult result = tune(Effort::Exhaustive, 3.1);
  EXPECT_EQ(backend.getTime(), 3.1);
  EXPECT_EQ(result.selected, 3U);
  EXPECT_EQ(result.effort, Effort::None);
}

TEST_F(SchedulerTest, AKernelThatTheBudgetMissedGetsItsGuess) {
  TuningResult result = tune(Effort::Default, 0.5, /*kernels=*/9);
  EXPECT_EQ(result.error, "");
  EXPECT_FALSE(result.isMeasured());
  EXPECT_EQ(result.winner.binary, "0");
}

TEST_F(SchedulerTest, SharesTheBudgetByTimeAndUses) {
  std::vector tasks(3, task);
  tasks[1].uses = 6;
  std::vector<TuningResult> results = tuneAll(tasks, Effort::Exhaustive, 30);
  EXPECT_GE(countOk(results[2]), 4);
  EXPECT_GE(countOk(results[1]), 4 * countOk(results[0]));
}

TEST_F(SchedulerTest, AHintIsTriedWithinTheLimit) {
  backend.getMicroseconds = [](int id) { return id == 97 ? 50 : 100 + id; };
  EXPECT_EQ(tune(Effort::Quick).selected, 0U);
  task.hints = {97};
  TuningResult result = tune(Effort::Quick);
  EXPECT_EQ(result.selected, 97U);
  EXPECT_EQ(countOk(result), 16);
}

TEST_F(SchedulerTest, WorkersCompileOnlyTheGuessesBeforeAnyTimeIsKnown) {
  backend.referenceSeconds = 100;
  int early = 0;
  backend.getCompileSeconds = [&](int id) {
    early += id >= 0 && backend.getTime() < backend.referenceSeconds;
    return 1;
  };
  EXPECT_EQ(tune(Effort::Default).selected, 0U);
  EXPECT_EQ(early, 24);
}

TEST_F(SchedulerTest, KernelsWithoutATimeTakeTurnsAtCompilingAhead) {
  backend.referenceSeconds = 100;
  std::vector<int> ids;
  backend.getCompileSeconds = [&](int id) {
    if (id >= 0)
      ids.push_back(id);
    return 1;
  };
  tune(Effort::Default, INFINITY, /*kernels=*/2);
  // The equal kernels each compile the same guess.
  for (size_t index = 0; index < 18; index += 2)
    EXPECT_EQ(ids.at(index), ids.at(index + 1)) << index;
}

TEST_F(SchedulerTest, MoreEffortCompilesOnlyWhatIsNew) {
  resumeFrom(tune(Effort::Quick));
  backend.getCompileSeconds = [&](int id) {
    EXPECT_TRUE(id < 0 || task.earlier->trials[id].status != Status::Ok) << id;
    return 1;
  };
  EXPECT_EQ(countOk(tune(Effort::Default)), 32);
  EXPECT_EQ(backend.compiles, 1 + 32 - 16);
}

TEST_F(SchedulerTest, EarlierTimesNeverBeatNewOnes) {
  resumeFrom(tune(Effort::Quick));
  backend.devices = {{"a", 3}};
  auto isNew = [&](size_t id) {
    return task.earlier->trials[id].status != Status::Ok;
  };
  backend.getMicroseconds = [&](int id) { return isNew(id) ? 50 : 100 + id; };
  EXPECT_TRUE(isNew(tune(Effort::Default).selected));
}

TEST_F(SchedulerTest, AResumedSearchThatIsCutShortKeepsTheEarlierWinner) {
  backend.getMicroseconds = [](int id) { return id == 3 ? 50 : 100; };
  resumeFrom(tune(Effort::Quick));
  TuningResult result = tune(Effort::Default, 0.5);
  EXPECT_TRUE(result.isMeasured());
  EXPECT_EQ(result.winner.binary, "3");
}

TEST_F(SchedulerTest, AnEarlierLoserWinsIfTheFinalistsNowFail) {
  task.candidates.resize(2);
  backend.getMicroseconds = [](int id) { return 100 + 100 * id; };
  resumeFrom(tune(Effort::Quick));
  backend.wrong = {0};
  EXPECT_EQ(tune(Effort::Default).winner.binary, "1");
}

TEST_F(SchedulerTest, TheWorkOfALostDeviceMoves) {
  backend.devices = {{"a", 1}, {"b", 1}};
  backend.interfere = [&](const std::string &device, MeasureResult &reply) {
    if (device == "a")
      reply.isDeviceLost = backend.devices.erase(device);
  };
  TuningResult result = tune(Effort::Quick);
  EXPECT_EQ(result.selected, 0U);
  EXPECT_EQ(countOk(result), 16);
}

TEST_F(SchedulerTest, ADeviceThatFailsEverythingIsDroppedAndBlamesNoCandidate) {
  backend.devices = {{"a", 1}, {"b", 1}};
  int failures = 0;
  backend.interfere = [&](const std::string &device, MeasureResult &reply) {
    if (device == "a")
      reply = {{Status::Crashed, "ECC", /*blamesReference=*/failures++ > 0}};
  };
  TuningResult result = tune(Effort::Quick);
  EXPECT_EQ(result.selected, 0U);
  EXPECT_EQ(countOk(result), 16);
  EXPECT_EQ(backend.getDevices(), std::vector<std::string>{"b"});
}

TEST_F(SchedulerTest, AReferenceThatFailsEverywhereDropsNoDevice) {
  backend.devices = {{"a", 1}, {"b", 1}};
  backend.interfere = [](const std::string &, MeasureResult &reply) {
    reply = {{Status::Crashed, "trap", /*blamesReference=*/true}};
  };
  EXPECT_EQ(tune(Effort::Quick).error, "its reference failed: trap");
  EXPECT_EQ(backend.devices.size(), 2U);
}
