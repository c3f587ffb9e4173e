//===- Search.cpp - Which candidates to try next --------------------------===//

#include "runtime/Tuner/Search/Search.h"

#include <cmath>
#include <set>

using namespace autotune;
using namespace llvm;

/// Short waves turn to the leaders' neighbours sooner.
constexpr size_t kLargestWave = 16;
/// With this many timed, a search goes on only while its waves gain this much.
constexpr size_t kEnoughTimed = 48;
constexpr double kGain = 1.02;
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

Allowance Allowance::share(size_t limit, size_t searches, double kernels) {
  constexpr size_t kFewestGuesses = 4;
  if (limit == 1 || limit == SIZE_MAX)
    return {limit, limit, 0};
  size_t most = std::min(limit / 2, kLargestWave);
  if (searches < 2)
    return {most, limit, 0};
  auto half = size_t(double(limit) * (kernels + 3) / 8);
  return {std::min(std::max(half / searches, kFewestGuesses), most), limit,
          half};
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

/// The leaders, and the best of each generator that is not far behind. One
/// guess says little about a generator's best.
std::vector<size_t> Search::findCentres() const {
  std::vector<size_t> centres =
      findLeaders(trials, /*perDevice=*/2, /*margin=*/1.05);
  std::set<StringRef> generators;
  for (size_t index : findLeaders(trials, SIZE_MAX, /*margin=*/1.2))
    if (generators.insert(trials[index].candidate.generator).second &&
        !is_contained(centres, index))
      centres.push_back(index);
  return centres;
}

/// Zero until a candidate has a time.
double Search::findBestUs() const {
  double best = 0;
  for (const Trial &trial : trials)
    if (trial.status == Status::Ok && (best == 0 || trial.medianUs < best))
      best = trial.medianUs;
  return best;
}

/// Until there is a time, the favourite is taken to be fairly near its floor.
bool Search::isOutclassed(StringRef generator, double bestUs) const {
  constexpr double kUsualOverFloor = 1.5;
  if (bestUs == 0)
    bestUs =
        kUsualOverFloor *
        std::max(floors.kernel,
                 floors.generators.lookup(trials.front().candidate.generator));
  return floors.generators.lookup(generator) > bestUs;
}

ArrayRef<size_t> Search::rankUntried(ArrayRef<size_t> centres) {
  constexpr size_t kFailuresOfGuesses = 2;
  Neighbourhood around(trials, centres);
  double bestUs = findBestUs();
  size_t failed = count_if(
      trials, [](const Trial &trial) { return isFailure(trial.status); });
  if (std::tuple key(around, triedCount, failed, bestUs);
      std::exchange(rankedFor, key) == key)
    return ranking;
  std::vector<std::pair<std::pair<size_t, size_t>, size_t>> scores;
  StringMap<size_t> guessesLeft;
  std::map<std::pair<StringRef, size_t>, size_t> neighbours;
  for (auto [index, trial] : enumerate(trials)) {
    // Every generator gets its best guess tried, or the next if that fails.
    size_t &left =
        guessesLeft
            .try_emplace(trial.candidate.generator, kFailuresOfGuesses + 1)
            .first->second;
    bool isFirstOfKind = left > 0;
    left = isFirstOfKind && isFailure(trial.status) ? left - 1 : 0;
    if (isTried[index])
      continue;
    if (isOutclassed(trial.candidate.generator, bestUs)) {
      if (bestUs == 0 && failed > 0)
        scores.push_back({{SIZE_MAX, isFirstOfKind ? 0 : 1}, index});
      continue;
    }
    size_t distance = isFirstOfKind ? 0 : around.getDistance(trial.candidate);
    // At one distance, the generators take turns.
    size_t turn = distance == SIZE_MAX
                      ? 0
                      : neighbours[{trial.candidate.generator, distance}]++;
    scores.push_back({{distance, turn}, index});
  }
  sort(scores);
  ranking.clear();
  append_range(ranking, make_second_range(scores));
  return ranking;
}

/// Whether, on some device, the last wave is well ahead of all before it.
bool Search::isGaining() const {
  std::map<StringRef, bool> hasEarlierLeader;
  for (size_t index : findLeaders(trials, SIZE_MAX, kGain))
    hasEarlierLeader[trials[index].device] |= !is_contained(lastWave, index);
  return is_contained(make_second_range(hasEarlierLeader), false);
}

/// How many candidates to try in all, on what is known now.
size_t Search::getGoal() const {
  if (double best = findBestUs();
      hasGuessed && best > 0 && best <= kAtFloor * floors.kernel)
    return 0;
  if (limit <= kEnoughTimed || (triedCount >= kEnoughTimed && isGaining()))
    return limit;
  size_t untimed = count_if(trials, [](const Trial &trial) {
    return trial.isHopeless || trial.status == Status::Duplicate ||
           isFailure(trial.status);
  });
  return std::min(limit, kEnoughTimed + untimed);
}

ArrayRef<size_t> Search::forecast() {
  size_t goal = getGoal();
  if (!favourite || triedCount >= goal)
    return {};
  if (!hasGuessed)
    return rankUntried({}).take_front(countGuessesLeft());
  // It is likelier to lead than whatever happens to compile first.
  const Trial &trial = trials[*favourite];
  bool isOpen = trial.status == Status::NotMeasured && !trial.isHopeless;
  std::vector<size_t> centres =
      isOpen ? std::vector{*favourite} : findCentres();
  if (centres.empty())
    return {};
  return rankUntried(centres).take_front(goal - triedCount);
}

void Search::suggest(size_t index) {
  if (!isTried[index])
    suggestions.push_back(index);
  skip(index);
}

void Search::skip(size_t index) {
  triedCount += !isTried[index];
  isTried[index] = true;
}

size_t Search::countGuessesLeft() const {
  size_t taken = suggestions.size() + lastWave.size();
  return std::min(guesses - std::min(guesses, taken),
                  limit - std::min(limit, triedCount));
}

std::vector<size_t> Search::takeOpening() {
  if (suggestions.empty())
    for (size_t index : rankUntried({}).take_front())
      suggest(index);
  if (!suggestions.empty())
    favourite = suggestions.front();
  return lastWave = std::exchange(suggestions, {});
}

std::vector<size_t> Search::takeWave() {
  std::vector<size_t> centres = findCentres();
  size_t goal = getGoal();
  if (triedCount >= goal && !centres.empty())
    return {};

  // What the guesses leave of the limit goes to two or more waves.
  size_t size = std::max<size_t>(guesses / 2, 1);
  if (!std::exchange(hasGuessed, true)) {
    size = countGuessesLeft();
    centres.clear();
  } else if (triedCount < goal) {
    size = std::min(
        {divideCeil(limit - guesses, 2), kLargestWave, goal - triedCount});
  }
  std::vector<size_t> wave = std::exchange(suggestions, {});
  for (size_t index :
       rankUntried(centres).take_front(std::max<size_t>(size, wave.empty()))) {
    skip(index);
    wave.push_back(index);
  }
  if (!favourite && !wave.empty())
    favourite = wave.front();
  return lastWave = wave;
}
