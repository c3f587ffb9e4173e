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

/// Adds the best of each generator that is not far behind. One guess says
/// little about a generator's best.
static void addRivals(ArrayRef<Trial> trials, std::vector<size_t> &leaders) {
  constexpr double kMargin = 1.2;
  std::set<StringRef> generators;
  for (size_t index : findLeaders(trials, SIZE_MAX, kMargin))
    if (generators.insert(trials[index].candidate.generator).second &&
        !is_contained(leaders, index))
      leaders.push_back(index);
}

std::vector<size_t> Search::rankUntried(ArrayRef<size_t> leaders) const {
  std::vector<std::pair<std::pair<size_t, size_t>, size_t>> ranking;
  std::set<StringRef> generators;
  std::map<std::pair<StringRef, size_t>, size_t> neighbours;
  for (auto [index, trial] : enumerate(trials)) {
    // Every generator gets its best guess tried.
    bool isFirstOfKind = generators.insert(trial.candidate.generator).second;
    size_t distance = isFirstOfKind ? 0 : SIZE_MAX;
    for (size_t leader : leaders)
      distance = std::min(
          distance, getDistance(trial.candidate, trials[leader].candidate));
    if (isTried[index])
      continue;
    // At one distance, the generators take turns.
    size_t turn = distance == SIZE_MAX
                      ? 0
                      : neighbours[{trial.candidate.generator, distance}]++;
    ranking.push_back({{distance, turn}, index});
  }
  sort(ranking);
  std::vector<size_t> order;
  append_range(order, make_second_range(ranking));
  return order;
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
  std::vector<size_t> leaders =
      findLeaders(trials, /*perDevice=*/2, /*margin=*/1.05);
  if (triedCount >= limit && !leaders.empty())
    return {};

  // What the guesses leave of the limit goes to two waves of neighbours.
  size_t size = std::max<size_t>(guesses / 2, 1);
  if (!std::exchange(hasBegun, true))
    size = std::max(guesses, triedCount) - triedCount;
  else if (triedCount < limit)
    size = std::min(divideCeil(limit - guesses, 2), limit - triedCount);
  addRivals(trials, leaders);
  std::vector<size_t> ranking = rankUntried(leaders);
  std::vector<size_t> wave = std::exchange(suggestions, {});
  for (size_t index :
       ArrayRef(ranking).take_front(std::max<size_t>(size, wave.empty()))) {
    skip(index);
    wave.push_back(index);
  }
  return wave;
}
