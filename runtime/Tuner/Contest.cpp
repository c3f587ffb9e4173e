//===- Contest.cpp - The tuning of one kernel -----------------------------===//

#include "runtime/Tuner/Contest.h"

using namespace autotune;
using namespace llvm;

/// Candidates this near to their device's best go to the final. The first
/// timings are few, and taken at different moments.
constexpr double kFinalistMargin = 1.12;
constexpr size_t kGpuFinalists = 8;
constexpr size_t kHostFinalists = 2;
/// Nearer than this is a tie, which goes to the earlier guess.
constexpr double kTieMargin = 1.002;

static TuningResult makeEmptyResult(const TuningTask &task, Effort effort) {
  TuningResult result;
  for (const Candidate &candidate : task.candidates)
    result.trials.emplace_back().candidate = candidate;
  result.effort = effort;
  return result;
}

Contest::Contest(const TuningTask &task, const ContestOptions &options)
    : task(task), options(options),
      result(makeEmptyResult(task, options.effort)),
      search(result.trials, getSearchLimit(options.effort, options.isHost)) {
  needsReference = options.effort != Effort::None && task.isMeasurable;
  stage = needsReference ? Stage::Search : Stage::Guess;
  advance();
}

void Contest::startCompile(Backend &backend) {
  if (std::exchange(needsReference, false))
    return backend.compile(task.source, {}, [this](CompileResult outcome) {
      onReference(std::move(outcome));
    });
  size_t index = toCompile.front();
  toCompile.pop_front();
  ++compiling;
  backend.compile(task.source, task.candidates[index],
                  [this, index](CompileResult outcome) {
                    --compiling;
                    onCompiled(index, std::move(outcome));
                    advance();
                  });
}

void Contest::onReference(CompileResult outcome) {
  if (stage != Stage::Search)
    return;
  if (isFailure(outcome.status))
    return fail("its reference does not compile: " + outcome.detail);
  reference = std::make_unique<CompiledKernel>(std::move(outcome.kernel));
}

void Contest::onCompiled(size_t index, CompileResult outcome) {
  if (isOver())
    return;
  auto isTwin = [&](const CompiledKernel &other) {
    return other.binary == outcome.kernel.binary &&
           toJson(other.plan) == toJson(outcome.kernel.plan);
  };
  Trial &trial = result.trials[index];
  trial.status = outcome.status;
  trial.detail = std::move(outcome.detail);
  // The first guess is the baseline of the report, so it is always timed.
  if (!isFailure(trial.status) && index != 0 &&
      any_of(make_second_range(compiled), isTwin))
    trial.status = Status::Duplicate;
  if (trial.status != Status::NotMeasured) {
    ++triedCount;
    return;
  }
  compiled[index] = std::move(outcome.kernel);
  if (stage == Stage::Search)
    toMeasure.push_back({index});
}

bool Contest::canMeasure() const { return reference && !toMeasure.empty(); }

void Contest::startMeasurement(Backend &backend, const std::string &device) {
  std::vector<size_t> entrants = std::move(toMeasure.front());
  toMeasure.pop_front();

  MeasureRequest request{
      task.key, task.signature, options.seed, reference->plan, {}, 0};
  std::vector<std::string> binaries{reference->binary};
  for (size_t index : entrants) {
    request.entrants.push_back(compiled[index].plan);
    binaries.push_back(compiled[index].binary);
  }
  for (size_t leader : findLeaders(result.trials, 1, 1))
    if (result.trials[leader].device == device)
      request.bestUs = result.trials[leader].medianUs;

  ++measuring;
  backend.measure(device, request, std::move(binaries),
                  [this, entrants, device](const MeasureReply &reply) {
                    --measuring;
                    onMeasured(entrants, device, reply);
                    advance();
                  });
}

void Contest::onMeasured(ArrayRef<size_t> entrants, const std::string &device,
                         const MeasureReply &reply) {
  if (isOver())
    return;
  if (reply.blamesReference)
    return fail("its reference failed: " + reply.detail);

  if (reply.status != Status::Ok && entrants.size() > 1) {
    // One of them fails only now and then. Each runs alone to find which.
    result.effort = Effort::None;
    for (size_t index : entrants)
      toMeasure.push_back({index});
    return;
  }
  for (auto [position, index] : enumerate(entrants)) {
    Trial &trial = result.trials[index];
    trial.status = reply.status;
    trial.detail = reply.detail;
    trial.device = device;
    trial.medianUs = reply.status == Status::Ok ? reply.mediansUs[position] : 0;
  }
  if (stage == Stage::Search)
    ++triedCount;
  if (entrants.size() == 1)
    return;

  double best = *min_element(reply.mediansUs);
  finish(*find_if(entrants, [&](size_t index) {
    return result.trials[index].medianUs <= kTieMargin * best;
  }));
}

void Contest::advance() {
  if (stage == Stage::Guess)
    return takeNextGuess();
  if (isOver() || compiling || measuring || !toCompile.empty() ||
      !toMeasure.empty())
    return;
  if (stage == Stage::Final)
    return finishWithLeader();

  ++waveCount;
  append_range(toCompile, search.takeWave());
  if (toCompile.empty())
    chooseFinalists();
}

void Contest::chooseFinalists() {
  std::vector<size_t> finalists = findLeaders(
      result.trials, options.isHost ? kHostFinalists : kGpuFinalists,
      kFinalistMargin);
  // The gain over the first guess is then from one race too.
  if (!finalists.empty() && result.trials[0].status == Status::Ok &&
      !is_contained(finalists, 0))
    finalists.push_back(0);
  if (finalists.size() < 2)
    return finishWithLeader();
  sort(finalists);
  toMeasure.push_back(std::move(finalists));
  stage = Stage::Final;
}

void Contest::takeNextGuess() {
  auto guess = find_if(result.trials, [](const Trial &trial) {
    return trial.status == Status::NotMeasured;
  });
  size_t index = guess - result.trials.begin();
  if (guess == result.trials.end())
    finishWithLeader();
  else if (compiled.contains(index))
    finish(index);
  else if (!compiling && toCompile.empty())
    toCompile.push_back(index);
}

void Contest::stopMeasuring() {
  if (isOver() || stage == Stage::Guess)
    return;
  result.effort = Effort::None;
  if (!findLeaders(result.trials, 1, 1).empty())
    return finishWithLeader();
  stage = Stage::Guess;
  needsReference = false;
  toCompile.clear();
  toMeasure.clear();
  advance();
}

/// Without a race, the leaders of different devices cannot be told apart, and
/// the earliest guess among them is taken.
void Contest::finishWithLeader() {
  std::vector<size_t> leaders = findLeaders(result.trials, 1, 1);
  if (!leaders.empty())
    return finish(*min_element(leaders));
  auto failed = find_if(result.trials, [](const Trial &trial) {
    return isFailure(trial.status);
  });
  if (failed == result.trials.end())
    return fail("it has no candidates");
  fail(formatv("no candidate works; the first, {0}, is {1}: {2}",
               toString(failed->candidate), getName(failed->status),
               failed->detail));
}

void Contest::finish(size_t winner) {
  result.selected = winner;
  result.winner = std::move(compiled[winner]);
  end();
}

void Contest::fail(std::string error) {
  result.error = std::move(error);
  end();
}

void Contest::end() {
  stage = Stage::Over;
  needsReference = false;
  toCompile.clear();
  toMeasure.clear();
  compiled.clear();
}
