//===- RooflineTest.cpp - Slow kernels are pointed out --------------------===//

#include "runtime/Tuner/Search/Roofline.h"

#include <gtest/gtest.h>

using namespace autotune;

namespace {
/// A GPU that moves a megabyte in a microsecond. Its tensor cores do 409.6
/// million operations in that time, and its other units 25.6 million.
class RooflineTest : public testing::Test {
protected:
  RooflineTest() {
    report.devices.push_back({{.arch = "sm_90a",
                               .processors = 100,
                               .clockHz = 1'000'000'000,
                               .bytesPerSecond = 1'000'000'000'000}});
  }

  KernelReport &add(double us, double megabytes, double flops = 0,
                    const char *generator = "loops") {
    return report.kernels.emplace_back(
        KernelReport{.name = "k" + std::to_string(report.kernels.size()),
                     .location = "model.mlir:3:8",
                     .uses = 1,
                     .result = {.trials = {{.candidate = {generator},
                                            .status = Status::Ok,
                                            .medianUs = us}}},
                     .bytes = megabytes * 1e6,
                     .flops = flops,
                     .factorType = "bf16"});
  }
  bool isSlow(size_t kernel) const {
    return Roofline::list(report)[kernel].isSlow;
  }

  Report report;
};
} // namespace

TEST_F(RooflineTest, CountsThePeakOfTheUnitsThatTheWinnerUses) {
  add(100, 5, 2.048e9, "hopper-matmul");
  add(100, 5, 2.048e9, "register-tiled");
  std::vector<Roofline> all = Roofline::list(report);
  EXPECT_DOUBLE_EQ(all[0].bandwidth, 0.05);
  EXPECT_DOUBLE_EQ(all[0].compute, 0.05);
  EXPECT_DOUBLE_EQ(all[1].compute, 0.8);
  EXPECT_TRUE(all[0].isSlow);
  EXPECT_FALSE(all[1].isSlow);
}

TEST_F(RooflineTest, FlagsOnlyWhatMattersToTheProgram) {
  add(1000, 900);
  add(30, 1);
  add(5, 0.01).uses = 40;
  EXPECT_FALSE(isSlow(0) || isSlow(1) || isSlow(2));
  report.kernels[1].uses = 3;
  EXPECT_TRUE(isSlow(1));
}

TEST_F(RooflineTest, CountsVariantsOnce) {
  add(60, 1);
  for (int variant = 0; variant < 4; ++variant)
    add(1000, 900).variantOf = "general";
  EXPECT_TRUE(isSlow(0));
}

TEST_F(RooflineTest, SaysNothingOfWhatItCannotCount) {
  add(100, 0);
  add(100, 1, 1e12);
  report.devices.front().device.arch = "sm_120";
  EXPECT_FALSE(isSlow(0) || isSlow(1));
}

TEST_F(RooflineTest, ShowsInTheTableAndTheReport) {
  add(100, 2);
  std::string text;
  llvm::raw_string_ostream os(text);
  printSummary(report, os);
  printJsonReport(report, os);
  EXPECT_NE(text.find("model.mlir:3:8: k0 is slow: it reaches 2.0% of the "
                      "GPU's bandwidth, and 0.0% of its compute"),
            std::string::npos);
  EXPECT_NE(text.find("\"slow\": true"), std::string::npos);
}
