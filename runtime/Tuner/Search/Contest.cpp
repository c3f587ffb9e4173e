//===- Contest.cpp - The tuning of one kernel -----------------------------===//

#include "runtime/Tuner/Search/Contest.h"

using namespace autotune;
using namespace llvm;

/// Candidates this near to their device's best go to the final. The first
/// timings are few, and taken at different moments.
constexpr double kFinalistMargin = 1.12;
constexpr size_t kGpuFinalists = 8;
constexpr size_t kHostFinalists = 2;
/// Candidates that spill 200 bytes have come within 12% of the best.
constexpr int64_t kMaxSpillBytes = 1024;
/// For a reference whose process is killed. Losing it would lose the kernel.
constexpr unsigned kMaxReferenceRetries = 3;

static TuningResult makeEmptyResult(const TuningTask &task, Effort effort) {
  TuningResult result;
  result.trials.reserve(task.candidates.size());
  for (const Candidate &candidate : task.candidates)
    result.trials.push_back({candidate});
  result.effort = effort;
  return result;
}

Contest::Contest(const TuningTask &task, const ContestOptions &options,
                 const Allowance &allowance, Backend &backend,
                 std::function<void()> onChange)
    : task(task), options(options), backend(backend),
      onChange(std::move(onChange)),
      result(makeEmptyResult(task, options.effort)),
      search(result.trials, allowance, task.floors),
      needsLimit(allowance.shared > 0) {
  needsReference = options.effort != Effort::None && task.isMeasurable;
  stage = needsReference ? Stage::Search : Stage::Guess;
  if (task.hasUsersKnobs)
    search.distrustOrder();
  if (task.earlier)
    resume(*task.earlier);
  if (!task.hints.empty())
    search.suggest(0);
  for (size_t index : task.hints)
    search.suggest(index);
  advance();
}

void Contest::resume(const TuningResult &earlier) {
  search.suggest(earlier.selected);
  for (size_t index : findFinalists(earlier.trials))
    search.suggest(index);
  search.resume(earlier.trials);
  for (auto [index, trial] : enumerate(earlier.trials))
    if (trial.status != Status::NotMeasured)
      inherited.push_back(index);
}

Contest::Urgency Contest::getCompileUrgency(bool isShort) const {
  if (!isShort)
    return {compiled.empty() ? 0 : 1,
            -slowestCompileSeconds * double(1 + search.countWavesLeft())};
  if (weight > 0)
    return {1, double(compileCount) / weight};
  bool isUnderWay = compiling || measuring || !toMeasure.empty();
  return {isUnderWay && !needsReference ? 2 : 0, double(compileCount)};
}

Contest::Urgency Contest::getMeasureUrgency(bool isShort) const {
  if (!isShort)
    return {waveCount, 0};
  if (weight == 0 || stage == Stage::Final)
    return {0, measuring};
  return {1, double(triedCount + measuring) / weight};
}

void Contest::enter(size_t index) {
  if (task.earlier && task.earlier->selected == index)
    onCompiled(index, {.kernel = task.earlier->winner});
  else if (task.cached.contains(index))
    onCompiled(index, {.kernel = task.cached.at(index)});
  else if (auto node = ahead.extract(index); !node)
    toCompile.push_back(index);
  else if (std::optional<CompileResult> &outcome = node.mapped())
    onCompiled(index, std::move(*outcome));
  else
    ++compiling;
}

void Contest::compile(size_t index, std::function<void(CompileResult)> then) {
  backend.compile(task, task.candidates[index],
                  [this, then = std::move(then),
                   start = backend.getTime()](CompileResult outcome) {
                    slowestCompileSeconds = std::max(slowestCompileSeconds,
                                                     backend.getTime() - start);
                    then(std::move(outcome));
                    onChange();
                  });
}

/// On the host device, compiling takes cores from measuring. A resumed search
/// has few waves left, and a wrong forecast would be much of its work.
bool Contest::mayCompileAhead() const {
  return (stage == Stage::Search || stage == Stage::Wait) && !options.isHost &&
         inherited.size() < 2;
}

Contest::Urgency Contest::getAheadUrgency() const {
  if (weight == 0)
    return {1, aheadCount};
  return {0, (aheadCount + 0.5) / getLikelyGain()};
}

bool Contest::compileAhead() {
  ArrayRef<size_t> likely = search.forecast();
  const size_t *next = find_if(likely, [&](size_t index) {
    return !ahead.contains(index) && !task.cached.contains(index);
  });
  if (next == likely.end())
    return false;
  ahead[*next] = std::nullopt;
  ++aheadCount;
  compile(*next, std::bind_front(&Contest::onCompiledAhead, this, *next));
  return true;
}

void Contest::onCompiledAhead(size_t index, CompileResult outcome) {
  if (isOver())
    return;
  if (auto found = ahead.find(index); found != ahead.end()) {
    found->second = std::move(outcome);
    return;
  }
  // A wave has taken it in the meantime.
  --compiling;
  onCompiled(index, std::move(outcome));
  advance();
}

void Contest::startCompile() {
  if (std::exchange(needsReference, false))
    return backend.compile(task, {}, [this](CompileResult outcome) {
      onReference(std::move(outcome));
      onChange();
    });
  size_t index = toCompile.front();
  toCompile.pop_front();
  ++compiling;
  ++compileCount;
  compile(index, [this, index](CompileResult outcome) {
    --compiling;
    onCompiled(index, std::move(outcome));
    advance();
  });
}

void Contest::onReference(CompileResult outcome) {
  if (stage != Stage::Search)
    return;
  edges = std::move(outcome.edges);
  if (!isFailure(outcome.status))
    reference = std::make_unique<CompiledKernel>(std::move(outcome.kernel));
  else if (outcome.isPassing && outcome.status != Status::CompileTimeout &&
           referenceRetries++ < kMaxReferenceRetries)
    needsReference = true;
  else
    fail("its reference does not compile: " + outcome.detail);
}

bool Contest::spillsTooMuch(const Trial &trial) const {
  return trial.registers.spillBytes > kMaxSpillBytes && canAvoidSpills &&
         stage == Stage::Search && options.effort != Effort::Exhaustive;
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
  trial.isPassing = outcome.isPassing;
  trial.registers = outcome.kernel.registers;
  // The first guess is the baseline of the report, so it is always timed.
  if (!isFailure(trial.status) && index != 0 &&
      any_of(make_second_range(compiled), isTwin))
    trial.status = Status::Duplicate;
  trial.isHopeless =
      trial.status == Status::NotMeasured && spillsTooMuch(trial);
  if (trial.isHopeless)
    trial.detail = formatv("it spills {0} bytes", trial.registers.spillBytes);
  if (trial.status != Status::NotMeasured || trial.isHopeless) {
    ++triedCount;
    return;
  }
  compiled[index] = std::move(outcome.kernel);
  if (stage == Stage::Search)
    toMeasure.push_back({index});
}

bool Contest::isEveryDeviceSuspect() const {
  return all_of(backend.getDevices(), [&](const std::string &device) {
    return suspects.contains(device);
  });
}

bool Contest::accepts(const std::string &device) const {
  return !suspects.contains(device) || isEveryDeviceSuspect();
}

void Contest::startMeasurement(const std::string &device) {
  std::vector<size_t> entrants = std::move(toMeasure.front());
  toMeasure.pop_front();

  MeasureRequest request{
      task.key, task.signature, options.seed, reference->plan,
      {},       bestUs[device], edges};
  std::vector<std::string> binaries{reference->binary};
  for (size_t index : entrants) {
    request.entrants.push_back(compiled[index].plan);
    binaries.push_back(compiled[index].binary);
  }
  JobLabel label{task.name,
                 entrants.size() == 1
                     ? toString(task.candidates[entrants.front()])
                     : formatv("race of {0}", entrants.size()).str()};
  ++measuring;
  backend.measure(device, label, std::move(request), std::move(binaries),
                  [this, entrants, device](const MeasureResult &reply) {
                    --measuring;
                    onMeasured(entrants, device, reply);
                    advance();
                    onChange();
                  });
}

void Contest::onReferenceFailed(const std::string &device,
                                const MeasureResult &reply) {
  if (reply.status == Status::WrongResult) {
    result.whyUnchecked = reply.detail;
    firstGuess = task.plainest;
    return turnToGuessing();
  }
  if (reply.isPassing && reply.status != Status::Timeout &&
      referenceRetries++ < kMaxReferenceRetries)
    return;
  suspects[device] = reply.detail;
  if (isEveryDeviceSuspect())
    return fail((isOutOfMemory(reply.detail) ? "" : "its reference failed: ") +
                reply.detail);
  if (hasReferenceRun)
    dropSuspects();
}

/// The reference has run, so the fault is theirs, and so may others have been.
void Contest::dropSuspects() {
  for (const auto &[device, detail] : std::exchange(suspects, {})) {
    backend.dropDevice(device, detail);
    for (auto [index, trial] : enumerate(result.trials))
      if (trial.device == device && isFailure(trial.status) &&
          stage == Stage::Search) {
        trial = {trial.candidate};
        toMeasure.push_back({index});
      }
  }
}

void Contest::onMeasured(const std::vector<size_t> &entrants,
                         const std::string &device,
                         const MeasureResult &reply) {
  if (isOver() || stage == Stage::Guess)
    return;
  if (reply.isDeviceLost || reply.blamesReference) {
    toMeasure.push_front(entrants);
    if (!reply.isDeviceLost)
      onReferenceFailed(device, reply);
    return;
  }
  hasReferenceRun = true;
  suspects.erase(device);
  dropSuspects();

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
    trial.isPassing = reply.isPassing;
    trial.device = device;
    Timing timing =
        reply.status == Status::Ok ? reply.timings[position] : Timing();
    trial.aloneUs = entrants.size() > 1 ? trial.medianUs : 0;
    trial.medianUs = timing.medianUs;
    trial.spreadUs = timing.spreadUs;
    if (double &best = bestUs[device];
        trial.medianUs > 0 && (best == 0 || trial.medianUs < best)) {
      best = trial.medianUs;
      weight = std::min(weight > 0 ? weight : INFINITY,
                        best * double(std::max<int64_t>(task.uses, 1)));
    }
  }
  if (stage == Stage::Search)
    ++triedCount;
  if (entrants.size() == 1)
    return;

  double best = std::ranges::min(reply.timings, {}, &Timing::medianUs).medianUs;
  finish(*find_if(entrants, [&](size_t index) {
    return result.trials[index].medianUs <= kTieMargin * best;
  }));
}

void Contest::advance() {
  if (stage == Stage::Guess)
    return takeNextGuess();
  while (!isOver() && !compiling && !measuring && toCompile.empty() &&
         toMeasure.empty()) {
    if (stage == Stage::Final)
      return finishWithLeader();
    if (needsLimit && weight > 0 && !search.isExhausted()) {
      stage = Stage::Wait;
      return;
    }
    ++waveCount;
    canAvoidSpills = any_of(result.trials, [](const Trial &trial) {
      return trial.status == Status::Ok && trial.registers.count > 0 &&
             trial.registers.spillBytes == 0;
    });
    std::vector<size_t> wave =
        needsLimit && waveCount == 1 ? search.takeOpening() : search.takeWave();
    // If nothing else works now, the earlier losers may.
    if (wave.empty() && weight == 0)
      copy_if(std::exchange(inherited, {}), std::back_inserter(wave),
              [&](size_t index) {
                return result.trials[index].status == Status::NotMeasured;
              });
    for (size_t index : wave)
      enter(index);
    if (wave.empty())
      chooseFinalists();
  }
}

double Contest::getLikelyGain() const {
  auto uses = double(std::max<int64_t>(task.uses, 1));
  return uses * task.floors.estimateGain(weight / uses);
}

void Contest::proceed(size_t limit) {
  search.setLimit(limit);
  needsLimit = false;
  stage = Stage::Search;
  advance();
}

std::vector<size_t> Contest::findFinalists(ArrayRef<Trial> trials) const {
  std::vector<size_t> finalists = findLeaders(
      trials, options.isHost ? kHostFinalists : kGpuFinalists, kFinalistMargin);
  // The gain over the first guess is then from one race too.
  if (!finalists.empty() && trials[0].status == Status::Ok &&
      !is_contained(finalists, 0))
    finalists.push_back(0);
  sort(finalists);
  return finalists;
}

void Contest::chooseFinalists() {
  std::vector<size_t> finalists = findFinalists(result.trials);
  if (finalists.size() < 2)
    return finishWithLeader();
  toMeasure.push_back(std::move(finalists));
  stage = Stage::Final;
}

/// Gives the first guess that has not failed, and is not known to spill much.
/// If the first few all spill, it gives the first of those.
std::optional<size_t> Contest::findNextGuess() const {
  // In every recording, a candidate that spills more is at least a third behind
  // the best.
  constexpr int64_t kSlowSpillBytes = 128;
  constexpr size_t kMostPassedOver = 4;
  SmallVector<size_t> spillers;
  for (auto [index, trial] : drop_begin(enumerate(result.trials), firstGuess)) {
    if (trial.status != Status::NotMeasured)
      continue;
    if (options.effort != Effort::None || task.hasUsersKnobs ||
        trial.registers.spillBytes <= kSlowSpillBytes)
      return index;
    spillers.push_back(index);
    if (spillers.size() > kMostPassedOver)
      break;
  }
  return spillers.empty() ? std::nullopt : std::optional(spillers.front());
}

void Contest::takeNextGuess() {
  while (std::optional<size_t> index = findNextGuess()) {
    if (compiled.contains(*index))
      return finish(*index);
    if (compiling || !toCompile.empty())
      return;
    enter(*index);
  }
  finishWithLeader();
}

void Contest::stopMeasuring() {
  if (isOver() || stage == Stage::Guess)
    return;
  result.effort = Effort::None;
  // Until the earlier winner is timed again, no new time can beat it.
  if (task.earlier &&
      result.trials[task.earlier->selected].status == Status::NotMeasured) {
    result = *task.earlier;
    return end();
  }
  if (!findLeaders(result.trials, 1, 1).empty())
    return finishWithLeader();
  turnToGuessing();
  advance();
}

void Contest::turnToGuessing() {
  result.effort = Effort::None;
  stage = Stage::Guess;
  needsReference = false;
  toCompile.clear();
  toMeasure.clear();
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
  for (size_t index : findFinalists(result.trials))
    if (index != winner)
      result.runnersUp[index] = std::move(compiled[index]);
  for (size_t index : inherited)
    if (index != winner && result.trials[index].status == Status::NotMeasured)
      result.trials[index] = task.earlier->trials[index];
  end();
}

void Contest::fail(std::string error) {
  result.error = std::move(error);
  end();
}

void Contest::end() {
  stage = Stage::Over;
  needsReference = false;
  reference.reset();
  toCompile.clear();
  toMeasure.clear();
  compiled.clear();
  ahead.clear();
}
