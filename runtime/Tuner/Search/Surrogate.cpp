//===- Surrogate.cpp - What the untried candidates may take ---------------===//

#include "runtime/Tuner/Search/Surrogate.h"

#include "llvm/ADT/StringMap.h"

#include <cmath>
#include <numbers>

using namespace autotune;
using namespace llvm;

/// These variances are of what all candidates have in common, of what those of
/// one generator do, of what their knobs add, and of a measurement.
constexpr double kOfKernel = 1, kOfGenerator = 0.06 * 0.06,
                 kOfKnobs = 0.1 * 0.1, kOfNoise = 0.02 * 0.02;
/// Each knob that differs leaves this share of the knobs' covariance.
constexpr double kLikeness = 0.74;

Surrogate::Surrogate(ArrayRef<Trial> trials, double trust)
    : trials(trials),
      variances(trials.size(), kOfKernel + kOfGenerator + kOfKnobs) {
  struct Seen {
    size_t first, count;
  };
  StringMap<Seen> seen;
  for (auto [index, trial] : enumerate(trials)) {
    auto &[first, count] =
        seen.try_emplace(trial.candidate.generator, Seen{index, 0})
            .first->second;
    generators.push_back(first);
    priors.push_back(trust * (0.05 * std::log1p(double(count++) / 3) +
                              0.03 * std::log1p(double(first))));
  }
  means = priors;
}

double Surrogate::getCovariance(size_t a, size_t b) const {
  if (generators[a] != generators[b])
    return kOfKernel;
  double ofKnobs = kOfKnobs;
  for (auto [own, other] : zip(trials[a].candidate.knobs.getValues(),
                               trials[b].candidate.knobs.getValues()))
    ofKnobs *= own == other ? 1 : kLikeness;
  return kOfKernel + kOfGenerator + ofKnobs;
}

void Surrogate::add(size_t index) {
  std::vector<double> values(trials.size());
  for (auto [other, value] : enumerate(values))
    value = getCovariance(index, other);
  for (const Column &column : added) {
    double own = (*column.values)[index];
    for (auto [value, earlier] : zip(values, *column.values))
      value -= own * earlier;
  }
  double pivot = std::sqrt(variances[index] + kOfNoise);
  for (auto [value, variance] : zip(values, variances)) {
    value /= pivot;
    variance -= value * value;
  }
  added.push_back(
      {index, pivot, std::make_shared<std::vector<double>>(std::move(values))});
  best = std::min(best, means[index]);
}

void Surrogate::update(function_ref<std::optional<double>(size_t)> getRatio) {
  // How far a loser is behind matters little beyond this.
  constexpr double kFar = 0.4;
  means = priors;
  for (const Column &column : added)
    if (std::optional<double> ratio = getRatio(column.index)) {
      double surprise =
          (kFar * std::log1p(std::log(*ratio) / kFar) - means[column.index]) /
          column.pivot;
      for (auto [mean, value] : zip(means, *column.values))
        mean += surprise * value;
    }
  best = INFINITY;
  for (const Column &column : added)
    best = std::min(best, means[column.index]);
}

double Surrogate::getExpectedGain(size_t index) const {
  using std::numbers::sqrt2, std::numbers::inv_sqrtpi;
  double deviation = std::sqrt(variances[index]),
         z = (best - means[index]) / deviation;
  return deviation * (z * std::erfc(-z / sqrt2) / 2 +
                      std::exp(-z * z / 2) * inv_sqrtpi / sqrt2);
}
