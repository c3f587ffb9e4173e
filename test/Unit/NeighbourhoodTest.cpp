//===- NeighbourhoodTest.cpp - Distances from the leaders -----------------===//

#include "runtime/Tuner/Search/Neighbourhood.h"

#include <gtest/gtest.h>

using namespace autotune;

static Candidate at(int64_t x, int64_t y) {
  return {"grid", {{"x", x}, {"y", y}}};
}

static Trial timed(Candidate candidate, double microseconds,
                   const char *device = "a") {
  return {std::move(candidate), Status::Ok, "", microseconds, device};
}

TEST(NeighbourhoodTest, AnUnknownValueIsTriedAloneFirst) {
  std::vector trials{timed(at(0, 0), 100), timed(at(1, 0), 104)};
  Neighbourhood around(trials, 0);
  EXPECT_EQ(around.getDistance(at(0, 1)), 1U);
  EXPECT_EQ(around.getDistance(at(1, 1)), 3U);
  EXPECT_EQ(around.getDistance(at(2, 1)), 4U);
  EXPECT_EQ(around.getDistance({"other", at(0, 0).knobs}), SIZE_MAX);
}

TEST(NeighbourhoodTest, AValueThatLostIsFarUntilItKeepsUp) {
  std::vector trials{timed(at(0, 0), 100), timed(at(1, 0), 106),
                     timed(at(0, 1), 100)};
  EXPECT_EQ(Neighbourhood(trials, 0).getDistance(at(1, 1)), 4U);
  trials.push_back(timed(at(1, 2), 101));
  EXPECT_EQ(Neighbourhood(trials, 0).getDistance(at(1, 1)), 2U);
}

TEST(NeighbourhoodTest, OnlyALoneChangeOnTheSameDeviceIsBlamed) {
  std::vector trials{timed(at(0, 0), 100), timed(at(1, 1), 200),
                     timed(at(2, 0), 200, "b")};
  Neighbourhood around(trials, 0);
  EXPECT_EQ(around.getDistance(at(1, 0)), 1U);
  EXPECT_EQ(around.getDistance(at(2, 0)), 1U);
}
