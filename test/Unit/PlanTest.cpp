//===- PlanTest.cpp - Sizes, and following a launch plan ------------------===//

#include "runtime/Tuner/Plan/FollowPlan.h"

#include <gtest/gtest.h>

using namespace autotune;
using namespace llvm;

static Size getRows() { return Size::getSymbol(0, {0, 1000, 100}); }
static Size getColumns() { return Size::getSymbol(1, {8, 64, 24}, 8); }

TEST(Size, KnowsItsDivisorAndItsRange) {
  Size size = (getRows() + 2) * getColumns() * 3;
  EXPECT_EQ(size.getDivisor(), 24);
  EXPECT_EQ(size.getMin(), 2 * 8 * 3);
  EXPECT_EQ(size.getMax(), 1002 * 64 * 3);
  EXPECT_EQ(size.getSample(), 102 * 24 * 3);
  EXPECT_EQ(size.evaluate({5, 16}), 7 * 16 * 3);
  EXPECT_FALSE(getRows().isMultipleOf(2));
}

TEST(Size, IsEqualWhereMultiplyingOutShowsIt) {
  EXPECT_EQ((getRows() + 1) * getColumns(),
            getColumns() + getColumns() * getRows());
  EXPECT_EQ(getColumns().ceilDiv(4) * 4, getColumns());
  EXPECT_NE(getRows().ceilDiv(4) * 4, getRows());
  EXPECT_EQ(getRows().ceilDiv(4).ceilDiv(8), getRows().ceilDiv(32));
  EXPECT_EQ((getRows() + 5 - getRows()).getConstant(), 5);
}

TEST(Size, RoundsUpAsIntegersDo) {
  for (int64_t divisor : {1, 2, 3, 4, 6, 16})
    for (int64_t rows = 0; rows < 40; ++rows)
      EXPECT_EQ((getRows() * 4 + 3).ceilDiv(divisor).evaluate({rows}),
                divideCeilSigned(rows * 4 + 3, divisor));
}

TEST(Size, ShowsBoundsInWhichAQuotientCancels) {
  Size rows = getRows(), halves = rows.ceilDiv(2);
  EXPECT_TRUE((rows + 1 - halves * 2).isAtLeast(0));
  EXPECT_FALSE((rows - halves * 2).isAtLeast(0));
  EXPECT_TRUE((halves * 2 - rows).isAtLeast(0));
  EXPECT_FALSE((halves * 2 - rows).isAtLeast(1));

  Size images = Size::getSymbol(0, {1, 64}), side = Size::getSymbol(1, {3, 99});
  EXPECT_TRUE((images * (side - 2) * (side - 1)).isAtLeast(2));
  EXPECT_FALSE((images * (side - 2) * (side - 1)).isAtLeast(3));
}

TEST(Size, StaysWithinTheBoundOnAProduct) {
  constexpr int64_t kLimit = 600;
  Size a = Size::getSymbol(0, {1, kLimit}, 1, {kLimit}),
       b = Size::getSymbol(1, {3, kLimit}, 3, {kLimit}),
       c = Size::getSymbol(2, {0, 4}, 1, {0});
  EXPECT_EQ((a * b * c).getMax(), 4 * kLimit);
  EXPECT_EQ((a * b).ceilDiv(7).getMax(), 86);
  for (const Size &size :
       {a * b * b, (a + 2) * (b + 5), a * b.ceilDiv(8),
        a.ceilDiv(5) * (b + 1).ceilDiv(2) * c, (a * c + b).ceilDiv(4) * a,
        (a * b - 2).ceilDiv(9) * c - a * b})
    for (int64_t x = 1; x <= kLimit; ++x)
      for (int64_t y = 3; x * y <= kLimit; y += 3)
        for (int64_t z : {0, 4}) {
          ASSERT_LE(size.evaluate({x, y, z}), size.getMax()) << size.toString();
          ASSERT_GE(size.evaluate({x, y, z}), size.getMin()) << size.toString();
        }
}

TEST(Size, ReadsWhatItWritesAndNothingElse) {
  Size size = (getRows() + 2).ceilDiv(128) * getColumns() - 1;
  EXPECT_EQ(size.toString(), "8*ceildiv(s0+2,128)*ceildiv(s1,8)+-1");
  EXPECT_EQ(Size::parse(size.toString()), size);
  Size large = 1;
  for (unsigned symbol : seq(4U))
    large = large * (Size::getSymbol(symbol, {}, 2) + 2);
  EXPECT_EQ(Size::parse(large.toString()), large);
  for (const char *text : {"", "s", "s0+", "ceildiv(s0,0)", "ceildiv(s0", "x"})
    EXPECT_EQ(Size::parse(text), std::nullopt) << text;
}

namespace {
/// Writes down each step, with scratch buffers numbered from 900.
struct Recorder final : Launcher<int64_t> {
  int64_t evaluate(const Size &size) override {
    return size.evaluate({50, 16});
  }
  int64_t addScratch(const Size &bytes) override {
    steps.push_back(formatv("scratch {0}", evaluate(bytes)));
    return 899 + std::ssize(steps);
  }
  void multiply(const VendorProduct &, const Values &) override {
    FAIL() << "the plan has no vendor call";
  }
  void zero(int64_t scratch, const Size &bytes) override {
    steps.push_back(formatv("zero {0} {1}", scratch, evaluate(bytes)));
  }
  void launch(BoundLaunch bound) override {
    steps.push_back(formatv("{0} on {1} with {2}", bound.launch.entry,
                            toJson(bound.grid), toJson(bound.params)));
    for (const auto &[map, buffer, sizes, strides] : bound.tensorMaps)
      steps.push_back(
          formatv("map {0} {1} {2}", buffer, toJson(sizes), toJson(strides)));
  }

  std::vector<std::string> steps;
};
} // namespace

static LaunchPlan makeDynamicPlan() {
  LaunchPlan plan;
  plan.addScratch(64);
  plan.addScratch(getRows() * 4, LaunchPlan::Contents::Zeros);
  Launch &launch = plan.launches.emplace_back(Launch{"main", {1, 2, 1}});
  launch.setBlocks(getRows().ceilDiv(16));
  launch.scalars = {getRows(), 3};
  launch.tensorMaps = {{.buffer = 2,
                        .shape = {2, 128, {0, 0}, {0}, {64, 8}},
                        .sizes = {{getColumns(), getRows()}},
                        .strides = {{getColumns() * 2}}}};
  return plan;
}

TEST(LaunchPlan, IsFollowedAtTheValuesOfItsSymbols) {
  Recorder recorder;
  recorder.follow(cantFail(parseJson<LaunchPlan>(printJson(makeDynamicPlan()))),
                  {7});
  EXPECT_EQ(recorder.steps, (std::vector<std::string>{
                                "scratch 64", "scratch 200", "zero 901 200",
                                "main on [4,2,1] with [7,900,901,50,3]",
                                "map 901 [16,50] [32]"}));
}

TEST(LaunchPlan, MustFitItsKernel) {
  LaunchPlan plan = makeDynamicPlan();
  EXPECT_EQ(plan.findMalformedPart(1, 2), "");
  EXPECT_EQ(plan.findMalformedPart(1, 1), "tensor map");
  EXPECT_EQ(plan.findMalformedPart(0, 2), "tensor map");
  EXPECT_EQ(plan.findMalformedPart(1, 0), "scratch buffer");
  plan.launches.front().setBlocks(Size::getSymbol(2, {}));
  EXPECT_EQ(plan.findMalformedPart(1, 2), "launch");
}
