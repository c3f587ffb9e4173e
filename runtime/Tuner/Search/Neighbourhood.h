//===- Neighbourhood.h - How near a candidate is to leaders -----*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_NEIGHBOURHOOD_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_NEIGHBOURHOOD_H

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

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_NEIGHBOURHOOD_H
