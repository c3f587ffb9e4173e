//===- Search.h - Which candidates to try next ------------------*- C++ -*-===//
//
// The search goes in waves. The first is the best guesses, and each later one
// is the untried candidates nearest to the leaders. A wave depends only on
// finished waves, so the order in which results arrive does not matter. What
// the next waves will be is mostly clear before the last results are in, and a
// forecast lets idle workers compile them.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_SEARCH_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_SEARCH_H

#include "runtime/Tuner/Search/Floors.h"
#include "runtime/Tuner/Search/Neighbourhood.h"

namespace autotune {

/// How many candidates of one kernel to try. The host device gets fewer, as
/// its runs are slow and its times say nothing about a GPU.
size_t getSearchLimit(Effort effort, bool isHost);

/// How many candidates each of a program's kernels may try.
struct Allowance {
  /// For `searches` that have a choice, and count as so many `kernels`. One
  /// alone would get `limit`, and each further kernel adds a quarter of that.
  /// Up to half of the sum is split evenly for the guesses, and the other half
  /// is shared.
  static Allowance share(size_t limit, size_t searches, double kernels);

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
         const Floors &floors)
      : trials(trials), floors(floors), guesses(allowance.guesses),
        limit(allowance.limit), isTried(trials.size()) {}

  void setLimit(size_t candidates) { limit = candidates; }
  bool isExhausted() const { return triedCount == trials.size(); }

  /// Before the first wave: puts a candidate in it.
  void suggest(size_t index);
  /// Before the first wave: counts a candidate as tried.
  void skip(size_t index);

  /// Before the first wave: takes its suggestions, or else its best guess,
  /// ahead of the rest of it.
  std::vector<size_t> takeOpening();
  /// The trials of earlier waves must be complete. Empty when the search is
  /// over. It goes past its limit for as long as no candidate has worked, and
  /// may stop short of it at the kernel's floor, or once its waves gain little.
  std::vector<size_t> takeWave();

  /// The rest of the search, in order, if the trials that are still open and
  /// those to come changed no leader. The favourite counts as the leader until
  /// it is timed.
  llvm::ArrayRef<size_t> forecast();

private:
  std::vector<size_t> findCentres() const;
  double findBestUs() const;
  bool isOutclassed(llvm::StringRef generator, double bestUs) const;
  size_t countGuessesLeft() const;
  bool isGaining() const;
  size_t getGoal() const;
  llvm::ArrayRef<size_t> rankUntried(llvm::ArrayRef<size_t> centres);

  llvm::ArrayRef<Trial> trials;
  const Floors &floors;
  size_t guesses;
  size_t limit;
  std::vector<bool> isTried;
  size_t triedCount = 0;
  std::vector<size_t> suggestions, lastWave;
  bool hasGuessed = false;
  /// The first of the first wave: the best guess, or an earlier winner.
  std::optional<size_t> favourite;
  /// The last ranking, and what it depends on: the neighbourhood, the counts of
  /// tried and of failed, and the best time.
  std::vector<size_t> ranking;
  std::optional<std::tuple<Neighbourhood, size_t, size_t, double>> rankedFor;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_SEARCH_H
