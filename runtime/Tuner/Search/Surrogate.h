//===- Surrogate.h - What the untried candidates may take -------*- C++ -*-===//
//
// A Gaussian process over the logarithm of a candidate's time. Before any is
// timed, it expects later guesses to be slower. A time then says most about the
// candidates that differ from it in the fewest knobs, a little about the rest
// of its generator, and nothing about the others.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_SURROGATE_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_SURROGATE_H

#include "runtime/Tuner/Plan/Candidate.h"

namespace autotune {

class Surrogate {
public:
  /// Keeps the reference. The trials are best guess first, and `trust` scales
  /// how much slower the later ones are expected to be.
  explicit Surrogate(llvm::ArrayRef<Trial> trials, double trust = 1);

  /// Counts a candidate as tried. That leaves less to learn from its
  /// neighbours, even before it has a time.
  void add(size_t index);
  size_t countAdded() const { return added.size(); }

  /// Takes the ratio of each added candidate's time to the best, if it has one.
  void update(llvm::function_ref<std::optional<double>(size_t index)> getRatio);

  /// The expected improvement: the share of the best time that trying the
  /// candidate would save, on average. One must have been added.
  double getExpectedGain(size_t index) const;

private:
  double getCovariance(size_t a, size_t b) const;

  /// One column of the Cholesky factor of the covariances.
  struct Column {
    size_t index;
    double pivot;
    std::shared_ptr<const std::vector<double>> values;
  };

  llvm::ArrayRef<Trial> trials;
  /// Each candidate's is the position of its generator's first.
  std::vector<size_t> generators;
  std::vector<double> priors, means, variances;
  std::vector<Column> added;
  /// The lowest mean of an added candidate.
  double best = INFINITY;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_SURROGATE_H
