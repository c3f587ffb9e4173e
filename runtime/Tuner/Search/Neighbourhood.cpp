//===- Neighbourhood.cpp - How near a candidate is to leaders -------------===//

#include "runtime/Tuner/Search/Neighbourhood.h"

using namespace autotune;
using namespace llvm;

constexpr double kKeepUpMargin = 1.05;

SmallVector<Neighbourhood::Change, 16>
Neighbourhood::listChanges(const Candidate &from, const Candidate &to) {
  SmallVector<Change, 16> changes;
  bool areAligned = from.knobs.hasNamesOf(to.knobs);
  for (auto [index, name, value] :
       enumerate(to.knobs.getNames(), to.knobs.getValues()))
    if (const int64_t *old =
            areAligned ? &from.knobs.getValues()[index] : from.knobs.find(name);
        !old || *old != value)
      changes.emplace_back(value, name, to.generator);
  return changes;
}

Neighbourhood::Neighbourhood(ArrayRef<Trial> trials, ArrayRef<size_t> centres) {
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

size_t Neighbourhood::getDistance(const Candidate &candidate) const {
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
