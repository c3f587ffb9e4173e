//===- KnobsTest.cpp - Knobs behave as a sorted map -----------------------===//

#include "runtime/Tuner/Plan/Candidate.h"

#include <gtest/gtest.h>

using namespace autotune;

TEST(KnobsTest, ChangingACopyLeavesTheOriginal) {
  Knobs original{{"y", 2}, {"x", 1}}, copy = original;
  copy["y"] = 3;
  copy["a"] = 4;
  EXPECT_EQ(toString({"g", original}), "g x=1 y=2");
  EXPECT_EQ(toString({"g", copy}), "g a=4 x=1 y=3");
}

TEST(KnobsTest, FindsEachOfFewOrMany) {
  Knobs knobs;
  for (int64_t count = 0; count < 40; ++count) {
    for (const char *missing : {"", "knob", "knob1x", "z"})
      EXPECT_EQ(knobs.find(missing), nullptr);
    knobs["knob" + std::to_string(count)] = count;
    for (int64_t each = 0; each <= count; ++each)
      EXPECT_EQ(knobs.at("knob" + std::to_string(each)), each);
  }
}

TEST(KnobsTest, OrdersAsPairs) {
  Knobs shared{{"a", 1}, {"b", 1}}, larger = shared;
  larger["b"] = 2;
  std::vector<Knobs> sorted{{},     {{"a", 0}, {"z", 9}}, {{"a", 1}}, shared,
                            larger, {{"a", 1}, {"c", 1}}, {{"b", 0}}};
  for (auto [i, left] : llvm::enumerate(sorted))
    for (auto [j, right] : llvm::enumerate(sorted)) {
      EXPECT_EQ(left <=> right, i <=> j);
      EXPECT_EQ(left == right, i == j);
    }
  EXPECT_EQ(shared, (Knobs{{"b", 1}, {"a", 1}}));
}

TEST(KnobsTest, IsAJsonObject) {
  Knobs knobs{{"b", -2}, {"a", 1}};
  EXPECT_EQ(printJson(knobs), R"({"a":1,"b":-2})");
  EXPECT_EQ(cantFail(parseJson<Knobs>(printJson(knobs))), knobs);
}

// Were each name inserted in the middle, this would take minutes.
TEST(KnobsTest, ReadsAHugeObject) {
  constexpr int kCount = 200'000;
  std::string text = "{\"last\":-1";
  for (int index = 0; index < kCount; ++index)
    text += llvm::formatv(",\"k{0}\":{0}", index);
  Knobs knobs = cantFail(parseJson<Knobs>(text + "}"));
  EXPECT_EQ(knobs.size(), kCount + 1U);
  EXPECT_EQ(knobs.at("k12345"), 12345);
}
