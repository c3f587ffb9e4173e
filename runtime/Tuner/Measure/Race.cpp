//===- Race.cpp - How many samples each entrant gets ----------------------===//

#include "runtime/Tuner/Measure/Race.h"

#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace autotune;
using namespace llvm;

/// An entrant this far behind the best can neither lead the search nor reach
/// the final.
constexpr double kLoserMargin = 1.3;
constexpr double kAloneSeconds = 0.002;
constexpr double kRaceSeconds = 0.08;
constexpr size_t kMaxRounds = 200;
/// The fewest samples that give a median an interval.
constexpr unsigned kBatchRounds = 8;

double autotune::getMedian(std::vector<double> samples) {
  sort(samples);
  return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
}

static Timing summarize(std::vector<double> samples) {
  sort(samples);
  size_t quarter = samples.size() / 4;
  return {getMedian(samples),
          samples[samples.size() - 1 - quarter] - samples[quarter]};
}

/// Short kernels are noisier, and get more samples.
Timing autotune::timeAlone(Sampler sample, double seconds, double bestUs) {
  constexpr unsigned kFirstRounds = 2;
  // A checked run is a first launch, with some tens of microseconds of
  // overhead.
  if (seconds > 0.02 || (bestUs > 0 && seconds * 1e6 > 3 * bestUs + 200))
    return {seconds * 1e6};
  std::vector<double> samples = sample(0, kFirstRounds).front();
  if (bestUs == 0 || *min_element(samples) <= kLoserMargin * bestUs) {
    auto rounds = unsigned(std::clamp(kAloneSeconds / seconds, 5.0, 15.0));
    append_range(samples, sample(0, rounds - kFirstRounds).front());
  }
  return summarize(std::move(samples));
}

namespace {
/// The median ratio of two entrants' samples, and its interval at about 99%.
struct Ratio {
  Ratio(ArrayRef<double> samples, ArrayRef<double> leader) {
    std::vector<double> ratios;
    for (auto [own, other] : zip_equal(samples, leader))
      ratios.push_back(own == other ? 1 : own / std::max(other, 1e-3));
    sort(ratios);
    median = getMedian(ratios);
    auto count = double(ratios.size());
    if (double outside = (count - 2.6 * std::sqrt(count)) / 2; outside >= 0) {
      low = ratios[size_t(outside)];
      high = ratios[ratios.size() - 1 - size_t(outside)];
    }
  }

  double median, low = 0, high = INFINITY;
};
} // namespace

std::vector<Timing> autotune::race(Sampler sample, ArrayRef<double> seconds) {
  std::vector<std::vector<double>> samples(seconds.size());
  std::vector<double> ratios(seconds.size());
  SmallVector<size_t> contenders = to_vector(seq(seconds.size()));
  size_t leader = 0;
  double spent = 0;
  for (bool isOpen = true;
       isOpen && spent < kRaceSeconds && samples[leader].size() < kMaxRounds;) {
    double round = 0;
    for (size_t entrant : contenders)
      round += seconds[entrant];
    unsigned rounds = round > 0.5 ? 1 : round > 0.01 ? 5 : kBatchRounds;
    spent += rounds * round;
    std::vector<std::vector<double>> batch = sample(contenders, rounds);
    for (auto [entrant, more] : zip_equal(contenders, batch))
      append_range(samples[entrant], more);

    leader = *min_element(contenders, [&](size_t a, size_t b) {
      return getMedian(samples[a]) < getMedian(samples[b]);
    });
    isOpen = false;
    erase_if(contenders, [&](size_t entrant) {
      Ratio ratio(samples[entrant], samples[leader]);
      ratios[entrant] = ratio.median;
      isOpen |= entrant != leader && ratio.low <= kTieMargin &&
                ratio.high > kTieMargin;
      return ratio.low > kTieMargin;
    });
  }

  double best = getMedian(samples[leader]);
  std::vector<Timing> timings;
  for (auto [own, ratio] : zip_equal(samples, ratios))
    timings.push_back({best * ratio, summarize(own).spreadUs});
  return timings;
}
