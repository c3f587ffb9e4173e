//===- Search.h - Which candidates to try next ------------------*- C++ -*-===//
//
// The search goes in waves. Each has the untried candidates from which a
// `Surrogate` expects the most, and the first is therefore a spread of the best
// guesses. A wave depends only on finished waves, so the order in which results
// arrive does not matter. What the next wave will be is mostly clear before the
// last results are in, and a forecast lets idle workers compile it.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_SEARCH_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_SEARCH_H

#include "runtime/Tuner/Search/Floors.h"
#include "runtime/Tuner/Search/Surrogate.h"

namespace autotune {

/// How many candidates of one kernel to try. The host device gets fewer, as
/// its runs are slow and its times say nothing about a GPU.
size_t getSearchLimit(Effort effort, bool isHost);

/// How many candidates each of a program's kernels may try.
struct Allowance {
  /// For `kernels` that have a choice, of which one alone would get `limit`.
  /// Several each get a few guesses, and share a pool that grows with their
  /// number.
  static Allowance share(size_t limit, size_t kernels);

  /// For a kernel that has `part` of all that the program is likely to gain.
  size_t getLimit(double part) const;

  size_t guesses;
  size_t limit;
  /// Zero if each kernel gets the whole limit.
  size_t shared;
};

/// Returns the fastest few `Ok` trials of each device that are within `margin`
/// (a ratio) of that device's best. Times from different devices are never
/// compared.
std::vector<size_t> findLeaders(llvm::ArrayRef<Trial> trials, size_t perDevice,
                                double margin);

class Search {
public:
  /// `trials` has one entry for each candidate, best guess first.
  Search(llvm::ArrayRef<Trial> trials, const Allowance &allowance,
         Floors floors = {})
      : trials(trials), floors(std::move(floors)), guesses(allowance.guesses),
        limit(allowance.limit), isTried(trials.size()) {}

  void setLimit(size_t candidates) { limit = candidates; }
  bool isExhausted() const { return tried.size() == trials.size(); }
  /// How many more waves its limit has room for.
  size_t countWavesLeft() const;

  /// Before the first wave: says that no estimate has ranked the candidates.
  void distrustOrder() { isRanked = false; }
  /// Before the first wave: puts a candidate in it.
  void suggest(size_t index);
  /// Before the first wave: counts a candidate as tried.
  void skip(size_t index);
  /// Before the first wave: learns from the trials of an earlier search, and
  /// skips them. It keeps the reference.
  void resume(llvm::ArrayRef<Trial> earlierTrials);

  /// Before the first wave: takes its suggestions, or else its best guess,
  /// ahead of the rest of it.
  std::vector<size_t> takeOpening();
  /// The trials of earlier waves must be complete. Empty when the search is
  /// over. It goes past its limit for as long as no candidate has worked, and
  /// may stop short of it at the kernel's floor, or once it expects little.
  std::vector<size_t> takeWave();

  /// The next wave, if the trials that are still open turn out as expected.
  /// Empty while too many are open to tell.
  llvm::ArrayRef<size_t> forecast();

private:
  double findBestUs() const;
  std::vector<size_t> listEligible() const;
  std::vector<size_t>
  listUntriedGenerators(llvm::ArrayRef<size_t> eligible) const;
  bool hasFailedSoFar() const;
  bool isGaining() const;
  size_t getWaveSize() const;
  Surrogate learn();
  std::vector<size_t> planWave();

  llvm::ArrayRef<Trial> trials, earlier;
  Floors floors;
  size_t guesses;
  size_t limit;
  std::vector<bool> isTried;
  /// In the order in which they were taken.
  std::vector<size_t> tried;
  std::vector<size_t> suggestions, lastWave;
  /// The opening is a part of the first wave.
  unsigned waves = 0;
  bool isRanked = true;
  std::optional<Surrogate> surrogate;
  /// The last forecast, and the counts of tried and of open that it is for.
  std::vector<size_t> likely;
  std::optional<std::pair<size_t, size_t>> likelyFor;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_SEARCH_H
