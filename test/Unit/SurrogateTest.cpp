//===- SurrogateTest.cpp - What is expected of untried candidates ---------===//

#include "runtime/Tuner/Search/Surrogate.h"

#include <gtest/gtest.h>

using namespace autotune;

namespace {
/// A grid of ten by ten, and then one candidate of another generator.
struct SurrogateTest : testing::Test {
  SurrogateTest() {
    for (int64_t id = 0; id < 100; ++id)
      trials.push_back({{"grid", {{"x", id / 10}, {"y", id % 10}}}});
    trials.push_back({{"other", {{"x", 0}, {"y", 0}}}});
  }

  Surrogate learn(const std::map<size_t, std::optional<double>> &ratios) {
    Surrogate surrogate(trials);
    for (size_t index : llvm::make_first_range(ratios))
      surrogate.add(index);
    surrogate.update([&](size_t index) { return ratios.at(index); });
    return surrogate;
  }

  std::vector<Trial> trials;
};
} // namespace

TEST_F(SurrogateTest, AnEarlierGuessPromisesMore) {
  Surrogate surrogate = learn({{0, 1}});
  EXPECT_GT(surrogate.getExpectedGain(11), surrogate.getExpectedGain(55));
}

TEST_F(SurrogateTest, ALeadersKnobsPromiseMoreThanALosers) {
  Surrogate surrogate = learn({{33, 2}, {77, 1}});
  EXPECT_GT(surrogate.getExpectedGain(78), 3 * surrogate.getExpectedGain(34));
}

TEST_F(SurrogateTest, ACandidateWithoutATimeYetLeavesLessToItsNeighbours) {
  EXPECT_LT(learn({{0, 1}, {55, std::nullopt}}).getExpectedGain(56),
            learn({{0, 1}, {44, std::nullopt}}).getExpectedGain(56));
}

TEST_F(SurrogateTest, EqualKnobsOfAnotherGeneratorMeanNothing) {
  double before = learn({{0, 1.5}, {55, 1}}).getExpectedGain(100);
  trials.back().candidate.knobs = {{"x", 5}, {"y", 5}};
  EXPECT_EQ(learn({{0, 1.5}, {55, 1}}).getExpectedGain(100), before);
}
