//===- Search.cpp - Which candidates to try next --------------------------===//

#include "runtime/Tuner/Search.h"

#include <cmath>
#include <set>

using namespace autotune;
using namespace llvm;

size_t autotune::getSearchLimit(Effort effort, bool isHost) {
  switch (effort) {
  case Effort::None:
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
  constexpr size_t kFewestGuesses = 4;
  if (kernels < 2 || limit == SIZE_MAX)
    return {limit / 2, limit, 0};
  size_t half = (limit + (kernels - 1) * limit / 4) / 2;
  return {std::min(std::max(half / kernels, kFewestGuesses), limit / 2), limit,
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

/// The number of knobs that differ.
static size_t getDistance(const Candidate &a, const Candidate &b) {
  if (a.generator != b.generator)
    return SIZE_MAX;
  return count_if(a.knobs, [&](const auto &knob) {
    auto other = b.knobs.find(knob.first);
    return other == b.knobs.end() || other->second != knob.second;
  });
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

ArrayRef<size_t> Search::rankUntried(std::vector<size_t> centres) {
  sort(centres);
  if (std::pair key(centres, triedCount); std::exchange(rankedFor, key) == key)
    return ranking;
  std::vector<std::pair<std::pair<size_t, size_t>, size_t>> scores;
  std::set<StringRef> generators;
  std::map<std::pair<StringRef, size_t>, size_t> neighbours;
  for (auto [index, trial] : enumerate(trials)) {
    // Every generator gets its best guess tried.
    bool isFirstOfKind = generators.insert(trial.candidate.generator).second;
    size_t distance = isFirstOfKind ? 0 : SIZE_MAX;
    for (size_t centre : centres)
      distance = std::min(
          distance, getDistance(trial.candidate, trials[centre].candidate));
    if (isTried[index])
      continue;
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

ArrayRef<size_t> Search::forecast() {
  if (triedCount >= limit)
    return {};
  std::vector<size_t> centres = findCentres();
  if (centres.empty())
    return {};
  return rankUntried(std::move(centres)).take_front(limit - triedCount);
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

std::vector<size_t> Search::takeWave() {
  std::vector<size_t> centres = findCentres();
  if (triedCount >= limit && !centres.empty())
    return {};

  // What the guesses leave of the limit goes to two waves of neighbours.
  size_t size = std::max<size_t>(guesses / 2, 1);
  if (!std::exchange(hasBegun, true))
    size = std::max(guesses, triedCount) - triedCount;
  else if (triedCount < limit)
    size = std::min(divideCeil(limit - guesses, 2), limit - triedCount);
  std::vector<size_t> wave = std::exchange(suggestions, {});
  for (size_t index : rankUntried(std::move(centres))
                          .take_front(std::max<size_t>(size, wave.empty()))) {
    skip(index);
    wave.push_back(index);
  }
  return wave;
}
