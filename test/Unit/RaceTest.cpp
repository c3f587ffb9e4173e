//===- RaceTest.cpp - Samples go where the outcome is open ----------------===//

#include "runtime/Tuner/Measure/Race.h"

#include <gtest/gtest.h>
#include <random>

using namespace autotune;

namespace {
struct RaceTest : testing::Test {
  std::vector<std::vector<double>> sample(llvm::ArrayRef<size_t> entrants,
                                          unsigned rounds) {
    std::vector<std::vector<double>> samples(entrants.size());
    for (unsigned round = 0; round < rounds; ++round, clock *= 1 + drift)
      for (auto [entrant, own] : llvm::zip_equal(entrants, samples)) {
        own.push_back(truth[entrant] * clock *
                      (1 + noise * std::normal_distribution()(engine)));
        ++counts[entrant];
      }
    return samples;
  }

  std::vector<Timing> run() {
    counts.clear();
    return race(std::bind_front(&RaceTest::sample, this),
                std::vector(truth.size(), 1e-4));
  }

  Timing runAlone(double bestUs) {
    counts.clear();
    return timeAlone(std::bind_front(&RaceTest::sample, this), truth[0] / 1e6,
                     bestUs);
  }

  std::vector<double> truth;
  double noise = 0.01, drift = 0, clock = 1;
  std::map<size_t, unsigned> counts;
  std::mt19937 engine{1};
};
} // namespace

TEST_F(RaceTest, AClearLoserGetsTwoSamplesOrNone) {
  truth = {100};
  EXPECT_NEAR(runAlone(/*bestUs=*/90).medianUs, 100, 2);
  EXPECT_EQ(counts[0], 15U);
  EXPECT_NEAR(runAlone(/*bestUs=*/50).medianUs, 100, 4);
  EXPECT_EQ(counts[0], 2U);
  truth = {1000};
  EXPECT_DOUBLE_EQ(runAlone(/*bestUs=*/50).medianUs, 1000);
  EXPECT_EQ(counts[0], 0U);
}

TEST_F(RaceTest, CloseFinalistsGetTheSamples) {
  truth = {110, 100.6, 100};
  std::vector<Timing> times = run();
  EXPECT_EQ(counts[0], 8U);
  EXPECT_GE(counts[1], 32U);
  EXPECT_EQ(counts[1], counts[2]);
  EXPECT_GT(times[1].medianUs, kTieMargin * times[2].medianUs);
}

TEST_F(RaceTest, EndsOnceTheRestAreTied) {
  truth = {100, 100, 105};
  noise = 0.001;
  std::vector<Timing> times = run();
  EXPECT_LE(counts[0], 16U);
  EXPECT_LE(times[0].medianUs, kTieMargin * times[1].medianUs);
}

TEST_F(RaceTest, AnEarlyLoserStaysBehindWhenTheClockSlowsDown) {
  truth = {105, 100.3, 100};
  drift = 0.005;
  std::vector<Timing> times = run();
  EXPECT_GT(clock, 1.2);
  EXPECT_NEAR(times[0].medianUs / times[2].medianUs, 1.05, 0.02);
}
