//===- SchedulerTest.cpp - The search and the race, on a fake clock -------===//

#include "runtime/Tuner/Scheduler.h"
#include "runtime/Database/Record.h"
#include "test/Unit/Helpers.h"

#include <set>

using namespace autotune;

namespace {
/// Compiling takes a second and measuring half of one. Candidates are points of
/// a grid, and a binary is its candidate's number.
class FakeBackend final : public Backend {
public:
  bool hasIdleCompiler() const override { return compiling < 4; }

  void compile(const TuningTask &, const Candidate &candidate,
               std::function<void(CompileResult)> onDone) override {
    int id = candidate.knobs.empty()
                 ? -1
                 : static_cast<int>(10 * candidate.knobs.at("x") +
                                    candidate.knobs.at("y"));
    ++compiling;
    ++compiles;
    events.emplace(now + 1, [=, this] {
      --compiling;
      onDone({uncompilable.contains(id) ? Status::CompileFailed
                                        : Status::NotMeasured,
              "",
              {{}, std::to_string(twins.contains(id) ? 0 : id)}});
    });
  }

  std::vector<std::string> getIdleDevices() const override {
    std::vector<std::string> idle;
    for (const auto &[name, slowdown] : devices)
      if (!busy.contains(name) && !isStopped)
        idle.push_back(name);
    return idle;
  }

  std::vector<std::string> getDevices() const override {
    std::vector<std::string> names;
    llvm::append_range(names, llvm::make_first_range(devices));
    return names;
  }

  void dropDevice(const std::string &device, const std::string &) override {
    devices.erase(device);
  }

  void measure(const std::string &device, const JobLabel &, MeasureRequest,
               std::vector<std::string> binaries,
               std::function<void(MeasureResult)> onDone) override {
    EXPECT_TRUE(busy.insert(device).second);
    overlapped |= compiling > 0;
    MeasureResult reply;
    for (const std::string &binary : llvm::drop_begin(binaries)) {
      int id = std::stoi(binary);
      reply.timings.push_back({getMicroseconds(id) * devices.at(device)});
      if (wrong.contains(id) || (binaries.size() > 2 && flaky.erase(id))) {
        reply.status = Status::WrongResult;
        wrong.insert(id);
      }
    }
    races += binaries.size() > 2;
    if (interfere)
      interfere(device, reply);
    events.emplace(now + 0.5, [=, this] {
      busy.erase(device);
      if (!isStopped)
        onDone(reply);
    });
  }

  void stopMeasuring() override { isStopped = true; }
  double getTime() const override { return now; }

  llvm::Error wait(double deadline) override {
    if (events.empty())
      return llvm::createStringError("deadlock");
    now = std::min(deadline, events.begin()->first);
    if (events.begin()->first <= deadline)
      events.extract(events.begin()).mapped()();
    return llvm::Error::success();
  }

  std::function<double(int)> getMicroseconds = [](int id) { return 100 + id; };
  std::function<void(const std::string &, MeasureResult &)> interfere;
  std::map<std::string, double> devices{{"a", 1}};
  std::set<int> uncompilable, wrong, flaky, twins;
  int compiles = 0, races = 0;
  bool overlapped = false;

private:
  std::multimap<double, std::function<void()>> events;
  std::set<std::string> busy;
  double now = 0;
  int compiling = 0;
  bool isStopped = false;
};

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
    return tuneAll(std::vector(kernels, task), effort, deadline).back();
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
  tasks[0].uses = 12;
  // However long it runs, a kernel without a choice takes nothing from others.
  tasks[5].uses = 1000;
  tasks[5].candidates.resize(1);
  std::vector<int64_t> counts;
  llvm::transform(tuneAll(tasks, Effort::Default, INFINITY),
                  std::back_inserter(counts), countOk);
  // The pool is 128: 12 guesses each, and 64 to share.
  EXPECT_EQ(counts, (std::vector<int64_t>{60, 16, 16, 16, 16, 1}));
}

TEST_F(SchedulerTest, ABudgetGivesEachKernelTheWholeLimit) {
  EXPECT_EQ(countOk(tune(Effort::Default, /*deadline=*/1e6, /*kernels=*/5)),
            64);
}

TEST_F(SchedulerTest, WaitingKernelsKeepTheirBestAfterAnError) {
  std::vector tasks(2, task);
  int measurements = 0;
  backend.interfere = [&](const std::string &, MeasureResult &) {
    if (++measurements == 30)
      backend.stopMeasuring();
  };
  std::vector<int64_t> counts;
  TuningObserver observer{[&](size_t, const TuningResult &result) {
    counts.push_back(countOk(result));
  }};
  EXPECT_EQ(toString(runContests(backend, tasks, {}, INFINITY, observer)),
            "deadlock");
  EXPECT_EQ(counts, (std::vector<int64_t>{20, 9}));
}

TEST_F(SchedulerTest, FollowsNeighboursFarBeyondTheGuesses) {
  backend.getMicroseconds = [](int id) {
    return 100 + 20 * std::abs(id / 10 - 8) + 20 * std::abs(id % 10 - 6);
  };
  TuningResult result = tune(Effort::Default);
  EXPECT_EQ(result.selected, 86U);
  EXPECT_EQ(result.winner.binary, "86");
  EXPECT_EQ(backend.compiles, 1 + 64);
  EXPECT_TRUE(backend.overlapped);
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

TEST_F(SchedulerTest, MoreEffortCompilesOnlyWhatIsNew) {
  resumeFrom(tune(Effort::Quick));
  TuningResult result = tune(Effort::Default);
  EXPECT_EQ(backend.compiles, 1 + 64 - 16);
  EXPECT_EQ(countOk(result), 64);
}

TEST_F(SchedulerTest, EarlierTimesNeverBeatNewOnes) {
  resumeFrom(tune(Effort::Quick));
  backend.devices = {{"a", 3}};
  backend.getMicroseconds = [](int id) { return id == 41 ? 50 : 100 + id; };
  EXPECT_EQ(tune(Effort::Default).selected, 41U);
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
