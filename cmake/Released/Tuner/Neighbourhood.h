//===- Neighbourhood.h - How near a candidate is to leaders -----*- C++ -*-===//
//
// Only programs written against an earlier release use this.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_NEIGHBOURHOOD_H
#define AUTOTUNE_RUNTIME_TUNER_NEIGHBOURHOOD_H

#include "runtime/Tuner/Plan/Candidate.h"

#include <set>

namespace autotune {

/// Some leading candidates, and what the trials say about changing their knobs.
class Neighbourhood {
public:
  /// Keeps references into `trials`.
  Neighbourhood(llvm::ArrayRef<Trial> trials, llvm::ArrayRef<size_t> centres);

  /// The number of knobs that differ from the nearest centre's. A value that
  /// has lost counts three times. An unknown one counts twice unless it is the
  /// only change, so it is tried alone first. `SIZE_MAX` if no centre is of
  /// the candidate's generator.
  size_t getDistance(const Candidate &candidate) const;

  bool operator==(const Neighbourhood &) const = default;

private:
  /// A value, its knob, and the generator: the cheapest to compare is first.
  using Change = std::tuple<int64_t, llvm::StringRef, llvm::StringRef>;

  static llvm::SmallVector<Change, 16> listChanges(const Candidate &from,
                                                   const Candidate &to);

  std::set<const Candidate *> centres;
  /// True if a trial with the change kept up with a centre. False if none did,
  /// and the change alone made a centre slower.
  std::map<Change, bool> keepsUp;
};

inline llvm::SmallVector<Neighbourhood::Change, 16>
Neighbourhood::listChanges(const Candidate &from, const Candidate &to) {
  llvm::SmallVector<Change, 16> changes;
  bool areAligned = from.knobs.hasNamesOf(to.knobs);
  for (auto [index, name, value] :
       llvm::enumerate(to.knobs.getNames(), to.knobs.getValues()))
    if (const int64_t *old =
            areAligned ? &from.knobs.getValues()[index] : from.knobs.find(name);
        !old || *old != value)
      changes.emplace_back(value, name, to.generator);
  return changes;
}

inline Neighbourhood::Neighbourhood(llvm::ArrayRef<Trial> trials,
                                    llvm::ArrayRef<size_t> centres) {
  constexpr double kKeepUpMargin = 1.05;
  for (size_t index : centres) {
    const Trial &centre = trials[index];
    this->centres.insert(&centre.candidate);
    for (const Trial &trial : trials) {
      if (trial.status != Status::Ok || trial.device != centre.device ||
          trial.candidate.generator != centre.candidate.generator)
        continue;
      auto changes = listChanges(centre.candidate, trial.candidate);
      bool isClose = trial.medianUs <= kKeepUpMargin * centre.medianUs;
      if (isClose || changes.size() == 1)
        for (const Change &change : changes)
          keepsUp[change] |= isClose;
    }
  }
}

inline size_t Neighbourhood::getDistance(const Candidate &candidate) const {
  size_t nearest = SIZE_MAX;
  for (const Candidate *centre : centres) {
    if (centre->generator != candidate.generator)
      continue;
    auto changes = listChanges(*centre, candidate);
    size_t distance = changes.size();
    for (const Change &change : changes)
      if (auto known = keepsUp.find(change); known == keepsUp.end())
        distance += changes.size() > 1;
      else if (!known->second)
        distance += 2;
    nearest = std::min(nearest, distance);
  }
  return nearest;
}

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_NEIGHBOURHOOD_H
