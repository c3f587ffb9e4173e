//===- ValuesTest.cpp - The rule that results are checked by --------------===//

#include "runtime/Tuner/Measure/Values.h"
#include "runtime/Shipped/Device/BFloat16.h"
#include "runtime/Tuner/Plan/Elements.h"
#include "test/Unit/Helpers.h"

using namespace autotune;

static std::string encode(ElementType type, const std::vector<double> &values) {
  std::string bytes;
  for (double value : values)
    bytes += encodeElement(type, value);
  return bytes;
}

static bool passes(const std::vector<double> &got,
                   const std::vector<double> &expected,
                   ElementType type = ElementType::F32) {
  return !ExpectedValues(type, encode(type, expected))
              .findMismatch(encode(type, got), 0.1);
}

TEST(Values, TheBoundGrowsWithTheElementAndWithTheRms) {
  // The root mean square is 2.
  EXPECT_TRUE(passes({4.59, 0.19, 0, 0}, {4, 0, 0, 0}));
  EXPECT_FALSE(passes({4.61, 0, 0, 0}, {4, 0, 0, 0}));
  EXPECT_FALSE(passes({4, 0.21, 0, 0}, {4, 0, 0, 0}));
  EXPECT_FALSE(passes({1e300, 1e300}, {1e300, 0}, ElementType::F64));
}

TEST(Values, EachElementHasItsOwnBound) {
  auto passes = [](ElementType type, const std::vector<double> &got) {
    ExpectedValues expected(type, encode(type, {127, 0, 5, 5}));
    expected.setBounds(encode(ElementType::F32, {1, 2, 0, NAN}));
    EXPECT_EQ(expected.countCheckable(), 3U);
    return !expected.findMismatch(encode(type, got), 0);
  };
  EXPECT_TRUE(passes(ElementType::F32, {128, -2, 5, NAN}));
  EXPECT_FALSE(passes(ElementType::F32, {127, 2.1, 5, 5}));
  EXPECT_FALSE(passes(ElementType::F32, {127, 0, 5.000001, 5}));
  EXPECT_FALSE(passes(ElementType::F32, {NAN, 0, 5, 5}));
  // An unsigned 128 is one more than 127.
  EXPECT_TRUE(passes(ElementType::I8, {-128, 2, 5, 99}));
  EXPECT_FALSE(passes(ElementType::I8, {127, 3, 5, 5}));
}

TEST(Values, NanAndInfinityMustMatch) {
  EXPECT_TRUE(passes({-NAN, INFINITY, 1}, {NAN, INFINITY, 1}));
  EXPECT_FALSE(passes({NAN}, {1}));
  EXPECT_FALSE(passes({1}, {NAN}));
  EXPECT_FALSE(passes({-INFINITY}, {INFINITY}));
  EXPECT_FALSE(passes({INFINITY, 5}, {INFINITY, 1}));
  EXPECT_FALSE(ExpectedValues(ElementType::F16,
                              encode(ElementType::F16, {NAN, INFINITY}))
                   .isInformative());
}

TEST(Values, IntegersAreExact) {
  EXPECT_FALSE(passes({1001}, {1000}, ElementType::I64));
  EXPECT_FALSE(passes({1}, {1, 1}, ElementType::I8));
}

TEST(Values, RandomValuesFollowTheSeedAndTheRange) {
  Distribution range{.low = 3, .high = 5};
  std::string values = makeRandomValues(ElementType::I8, 99, range, 1);
  EXPECT_EQ(values, makeRandomValues(ElementType::I8, 99, range, 1));
  EXPECT_NE(values, makeRandomValues(ElementType::I8, 99, range, 2));
  EXPECT_EQ(*llvm::min_element(values), 3);
  EXPECT_EQ(*llvm::max_element(values), 5);
}

TEST(BFloat16, RoundsOnceToNearestEven) {
  EXPECT_EQ(double(BFloat16(1 + 0x1p-8F)), 1);
  EXPECT_EQ(double(BFloat16(1 + 0x3p-8F)), 1 + 0x1p-6);
  EXPECT_EQ(double(BFloat16(1 + 0x1p-8 + 0x1p-40)), 1 + 0x1p-7);
  EXPECT_TRUE(std::isnan(double(BFloat16(std::bit_cast<float>(0x7f800001)))));
}
