//===- Search.cpp - Which candidates to try next --------------------------===//

#include "runtime/Tuner/Search/Search.h"

#include <cmath>

using namespace autotune;
using namespace llvm;

/// The first wave compiles while the GPU starts. Later ones are short, to learn
/// from their results sooner.
constexpr size_t kMostGuesses = 24, kLargestWave = 12;
constexpr size_t kFewestGuesses = 3;
/// With this many tried, a search goes on only while it gains, or expects a
/// candidate to gain this much.
constexpr size_t kEnoughTried = 16, kEnoughUnranked = 48;
constexpr double kWorthTrying = 0.01;
constexpr double kAtFloor = 1.02;

size_t autotune::getSearchLimit(Effort effort, bool isHost) {
  switch (effort) {
  case Effort::None:
  case Effort::Check:
    return 1;
  case Effort::Quick:
    return isHost ? 4 : 16;
  case Effort::Default:
    return isHost ? 12 : 64;
  case Effort::Exhaustive:
    return SIZE_MAX;
  }
  llvm_unreachable("unknown effort");
}

Allowance Allowance::share(size_t limit, size_t kernels) {
  if (limit == 1 || limit == SIZE_MAX)
    return {limit, limit, 0};
  size_t most = std::min(limit / 2, kMostGuesses);
  if (kernels < 2)
    return {most, limit, 0};
  size_t pool = limit * (kernels + 7) / 16;
  return {std::min(std::max(pool / (2 * kernels), kFewestGuesses), most), limit,
          pool};
}

size_t Allowance::getLimit(double part) const {
  return std::min<size_t>(limit, guesses + std::lround(part * double(shared)));
}

std::vector<size_t> autotune::findLeaders(ArrayRef<Trial> trials,
                                          size_t perDevice, double margin) {
  std::map<StringRef, std::vector<size_t>> byDevice;
  for (auto [index, trial] : enumerate(trials))
    if (trial.status == Status::Ok)
      byDevice[trial.device].push_back(index);

  std::vector<size_t> leaders;
  for (std::vector<size_t> &ranking : make_second_range(byDevice)) {
    stable_sort(ranking, [&](size_t a, size_t b) {
      return trials[a].medianUs < trials[b].medianUs;
    });
    for (size_t index : ArrayRef(ranking).take_front(perDevice))
      if (trials[index].medianUs <= margin * trials[ranking.front()].medianUs)
        leaders.push_back(index);
  }
  return leaders;
}

static bool isOpen(const Trial &trial) {
  return trial.status == Status::NotMeasured && !trial.isHopeless;
}

/// Zero until a candidate has a time.
double Search::findBestUs() const {
  double best = 0;
  for (size_t index : tried)
    if (const Trial &trial = trials[index];
        trial.status == Status::Ok && (best == 0 || trial.medianUs < best))
      best = trial.medianUs;
  return best;
}

/// Whether something has failed, and nothing has worked.
bool Search::hasFailedSoFar() const {
  auto has = [&](auto isWanted) {
    return any_of(tried,
                  [&](size_t index) { return isWanted(trials[index].status); });
  };
  return has(isFailure) && !has([](Status each) { return each == Status::Ok; });
}

/// The untried candidates, in order. Those of a generator whose floor is above
/// the best time are left out, unless that time is their generator's own. They
/// come last if nothing else has worked.
std::vector<size_t> Search::listEligible() const {
  // Until there is a time, the best guess is taken to be fairly near its floor.
  constexpr double kUsualOverFloor = 1.5;
  double bestUs = findBestUs();
  if (bestUs == 0 && !trials.empty())
    bestUs =
        kUsualOverFloor *
        std::max(floors.kernel,
                 floors.generators.lookup(trials.front().candidate.generator));
  StringMap<double> least = floors.generators;
  for (size_t index : findLeaders(trials, 1, 1))
    least.erase(trials[index].candidate.generator);
  std::vector<size_t> eligible, outclassed;
  for (auto [index, trial] : enumerate(trials))
    if (!isTried[index])
      (least.lookup(trial.candidate.generator) > bestUs ? outclassed : eligible)
          .push_back(index);
  if (hasFailedSoFar() || (eligible.empty() && findBestUs() == 0 && waves > 0))
    append_range(eligible, outclassed);
  return eligible;
}

/// The best guess of each generator that has had no try, or only a few that
/// failed.
std::vector<size_t>
Search::listUntriedGenerators(ArrayRef<size_t> eligible) const {
  constexpr size_t kTries = 3;
  StringMap<size_t> tries;
  for (size_t index : tried)
    tries[trials[index].candidate.generator] +=
        isFailure(trials[index].status) ? 1 : kTries;
  std::vector<size_t> firsts;
  for (size_t index : eligible)
    if (std::exchange(tries[trials[index].candidate.generator], kTries) <
        kTries)
      firsts.push_back(index);
  return firsts;
}

/// Whether, on some device, the last wave is well ahead of all before it. The
/// guesses must be far ahead of the first of them.
bool Search::isGaining() const {
  constexpr double kGain = 1.02, kGainOfGuesses = 1.25;
  std::map<StringRef, bool> hasEarlierLeader;
  for (size_t index :
       findLeaders(trials, SIZE_MAX, waves == 1 ? kGainOfGuesses : kGain))
    hasEarlierLeader[trials[index].device] |=
        index == tried.front() || !is_contained(lastWave, index);
  return is_contained(make_second_range(hasEarlierLeader), false);
}

size_t Search::countWavesLeft() const {
  size_t most = std::min(limit, trials.size());
  return divideCeil(most - std::min(most, tried.size()), kLargestWave);
}

/// Counts the candidates that the next wave may have, besides its suggestions.
size_t Search::getWaveSize() const {
  size_t room = limit - std::min(limit, tried.size());
  double bestUs = findBestUs();
  size_t size = 0;
  if (size_t taken = suggestions.size() + lastWave.size();
      waves == 0 && (taken < guesses || !suggestions.empty()))
    size = std::min(room, guesses - std::min(guesses, taken));
  else if (!(bestUs > 0 && bestUs <= kAtFloor * floors.kernel))
    size = std::min(room, kLargestWave);
  bool isWaiting = !suggestions.empty() || any_of(lastWave, [&](size_t index) {
    return isOpen(trials[index]);
  });
  return size == 0 && bestUs == 0 && !isWaiting
             ? std::clamp<size_t>(guesses / 2, 1, kLargestWave)
             : size;
}

/// Gives the ratio of each time to the best of the same device.
static DenseMap<size_t, double> findRatios(ArrayRef<Trial> trials) {
  DenseMap<size_t, double> ratios;
  std::map<StringRef, double> best;
  for (size_t index : findLeaders(trials, SIZE_MAX, INFINITY)) {
    // An event's clock may give zero for a kernel that does nothing.
    double time = std::max(trials[index].medianUs, 1e-3);
    ratios[index] =
        time / best.try_emplace(trials[index].device, time).first->second;
  }
  return ratios;
}

/// Gives the surrogate as it stands after all that has been tried.
Surrogate Search::learn() {
  // The neighbours of a failure are likely to be no good either.
  constexpr double kRatioOfFailure = 1.5;
  if (!surrogate)
    surrogate.emplace(trials, /*trust=*/isRanked ? 1 : 0.2);
  for (size_t index : drop_begin(tried, surrogate->countAdded()))
    surrogate->add(index);
  DenseMap<size_t, double> ratios = findRatios(trials);
  ratios.insert_range(findRatios(earlier));
  for (size_t index : tried)
    if (isFailure(trials[index].status) || trials[index].isHopeless)
      ratios[index] = kRatioOfFailure;
  surrogate->update([&](size_t index) {
    return ratios.contains(index) ? std::optional(ratios[index]) : std::nullopt;
  });
  return *surrogate;
}

std::vector<size_t> Search::planWave() {
  size_t size = getWaveSize();
  if (size == 0)
    return {};
  std::vector<size_t> eligible = listEligible(), wave;
  // The very fewest guesses are better spent on the leading generator.
  if (limit > kFewestGuesses || tried.empty() || hasFailedSoFar())
    wave = listUntriedGenerators(eligible);
  wave.resize(std::min(wave.size(), size));
  erase_if(eligible, [&](size_t index) { return is_contained(wave, index); });
  // A user's first guesses each change one knob, or take turns with ours.
  size_t room = size - wave.size();
  bool goesInOrder = waves == 0 && (!isRanked || eligible.size() <= room);
  if (room == 0 || eligible.empty() || goesInOrder || hasFailedSoFar()) {
    append_range(wave, ArrayRef(eligible).take_front(room));
    return wave;
  }

  Surrogate belief = learn();
  for (size_t index : wave)
    belief.add(index);
  bool mayStop = waves > 0 &&
                 tried.size() >= (isRanked ? kEnoughTried : kEnoughUnranked) &&
                 !isGaining();
  while (wave.size() < size && !eligible.empty()) {
    auto next = std::ranges::max_element(eligible, {}, [&](size_t index) {
      return belief.getExpectedGain(index);
    });
    // Once there is a wave to wait for, a further candidate costs little.
    if (mayStop &&
        belief.getExpectedGain(*next) < kWorthTrying / (wave.empty() ? 1 : 3))
      break;
    belief.add(wave.emplace_back(*next));
    eligible.erase(next);
  }
  return wave;
}

ArrayRef<size_t> Search::forecast() {
  size_t open =
      count_if(lastWave, [&](size_t index) { return isOpen(trials[index]); });
  if (lastWave.empty() || (waves > 0 && 4 * open > lastWave.size()))
    return {};
  if (std::pair key(tried.size(), open); std::exchange(likelyFor, key) != key)
    likely = planWave();
  return likely;
}

void Search::suggest(size_t index) {
  if (!isTried[index])
    suggestions.push_back(index);
  skip(index);
}

void Search::skip(size_t index) {
  if (!isTried[index])
    tried.push_back(index);
  isTried[index] = true;
}

void Search::resume(ArrayRef<Trial> earlierTrials) {
  earlier = earlierTrials;
  for (auto [index, trial] : enumerate(earlier))
    if (trial.status != Status::NotMeasured)
      skip(index);
}

std::vector<size_t> Search::takeOpening() {
  if (std::vector<size_t> eligible = listEligible();
      suggestions.empty() && !eligible.empty())
    suggest(eligible.front());
  return lastWave = std::exchange(suggestions, {});
}

std::vector<size_t> Search::takeWave() {
  std::vector<size_t> planned = planWave(),
                      wave = std::exchange(suggestions, {});
  for (size_t index : planned) {
    skip(index);
    wave.push_back(index);
  }
  ++waves;
  return lastWave = wave;
}
