//===- SharedBinariesTest.cpp - Equal code is compiled once ---------------===//

#include "runtime/Tuner/Search/SharedBinaries.h"

#include <gtest/gtest.h>

using namespace autotune;

namespace {
struct SharedBinariesTest : testing::Test {
  SharedBinaries::Job makeJob(int id) {
    return {
        [this, id](CompileResult result) { results[id] = std::move(result); }};
  }

  /// Each plan is told apart by its scratch buffer.
  static CompileResult makeResult(uint64_t scratch, std::string binary = "") {
    return {.kernel = {{.scratchBytes = {scratch}}, std::move(binary)}};
  }

  SharedBinaries binaries;
  std::map<int, CompileResult> results;
  SharedBinaries::Job first = makeJob(1), second = makeJob(2),
                      third = makeJob(3);
};
} // namespace

TEST_F(SharedBinariesTest, LaterJobsGetTheFirstsBinaryWithTheirOwnPlans) {
  EXPECT_TRUE(binaries.claim(first, "a"));
  EXPECT_FALSE(binaries.claim(second, "a"));
  binaries.finish(second, makeResult(2));
  EXPECT_TRUE(results.empty());
  binaries.finish(first, makeResult(1, "cubin"));
  EXPECT_FALSE(binaries.claim(third, "a"));
  binaries.finish(third, makeResult(3));
  for (int id : {1, 2, 3}) {
    EXPECT_EQ(results[id].kernel.binary, "cubin");
    EXPECT_EQ(results[id].kernel.plan.scratchBytes.at(0), uint64_t(id));
  }
}

TEST_F(SharedBinariesTest, AJobThatIsTriedAgainStillCompiles) {
  EXPECT_TRUE(binaries.claim(first, "a"));
  EXPECT_TRUE(binaries.claim(first, "a"));
}

TEST_F(SharedBinariesTest, AFailureThatMayPassIsNotKept) {
  binaries.claim(first, "a");
  binaries.claim(second, "a");
  binaries.finish(second, makeResult(2));
  binaries.finish(first, {.status = Status::CompileTimeout, .isPassing = true});
  EXPECT_EQ(results[2].status, Status::CompileTimeout);
  EXPECT_TRUE(results[2].isPassing);
  EXPECT_TRUE(binaries.claim(third, "a"));
}

TEST_F(SharedBinariesTest, ALaterJobsOwnFailureLeavesTheFirstAlone) {
  binaries.claim(first, "a");
  binaries.claim(second, "a");
  binaries.finish(second, {.status = Status::CompileFailed});
  binaries.finish(first, makeResult(1, "cubin"));
  EXPECT_EQ(results[1].kernel.binary, "cubin");
  EXPECT_EQ(results[2].status, Status::CompileFailed);
}

TEST_F(SharedBinariesTest, OldBinariesMakeRoom) {
  for (auto [job, digest] : {std::pair(&first, "a"), {&second, "b"}}) {
    binaries.claim(*job, digest);
    binaries.finish(*job, makeResult(0, std::string(20 << 20, 'x')));
  }
  SharedBinaries::Job fourth = makeJob(4);
  EXPECT_FALSE(binaries.claim(third, "b"));
  EXPECT_TRUE(binaries.claim(fourth, "a"));
}
