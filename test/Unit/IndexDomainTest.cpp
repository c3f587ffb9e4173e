//===- IndexDomainTest.cpp - Index simplification -------------------------===//

#include "autotune/Analysis/IndexDomain.h"

#include "mlir/IR/MLIRContext.h"

#include <gtest/gtest.h>
#include <random>

using namespace autotune;
using namespace mlir;

namespace {
struct IndexDomainTest : testing::Test {
  int64_t evaluate(AffineExpr expr, int64_t i, int64_t j) {
    return cast<AffineConstantExpr>(
               expr.replaceDims({domain.getConstant(i), domain.getConstant(j)}))
        .getValue();
  }

  AffineExpr makeRandom(ArrayRef<AffineExpr> variables, int depth) {
    auto draw = [&](int64_t count) {
      return static_cast<int64_t>(random() % count);
    };
    if (depth == 0)
      return variables[draw(2)];
    AffineExpr inner = makeRandom(variables, depth - 1);
    int64_t constant = 1 + draw(8);
    switch (draw(6)) {
    case 0:
      return inner * constant + makeRandom(variables, depth - 1);
    case 1:
      return inner * (draw(9) - 3) + (constant - 4);
    case 2:
      return inner.floorDiv(constant);
    case 3:
      return inner.ceilDiv(constant);
    case 4:
      return inner % constant;
    default:
      return inner.floorDiv(constant) * (2 * constant) + (inner % constant) * 2;
    }
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  IndexDomain domain{&context};
  std::mt19937 random{1};
};
} // namespace

TEST_F(IndexDomainTest, SeesThroughAReshapeAndBack) {
  AffineExpr thread = domain.addVariable(420);
  for (const SmallVector<int64_t> &shape :
       {SmallVector<int64_t>{6, 5, 56}, {16, 15, 7}, {1, 1680, 1}})
    for (int64_t lane = 0; lane < 4; ++lane)
      EXPECT_EQ(
          domain.linearize(domain.delinearize(thread * 4 + lane, shape), shape),
          thread * 4 + lane);
}

TEST_F(IndexDomainTest, KeepsTheLanesOfABroadcastConsecutive) {
  AffineExpr thread = domain.addVariable(1000);
  EXPECT_EQ(domain.simplify((thread * 8 + 3) % 64), (thread % 8) * 8 + 3);
  EXPECT_EQ(domain.simplify((thread * 8 + 3).floorDiv(64)), thread.floorDiv(8));
}

TEST_F(IndexDomainTest, RandomExpressionsKeepTheirValuesAndRanges) {
  Indices variables = domain.addVariables({13, 4});
  for (int trial = 0; trial < 3000; ++trial) {
    AffineExpr expr = makeRandom(variables, 4);
    AffineExpr simple = domain.simplify(expr);
    IndexDomain::Range range = domain.getRange(domain.decompose(expr));
    for (int64_t point = 0; point < 52; ++point) {
      int64_t value = evaluate(expr, point / 4, point % 4);
      ASSERT_EQ(evaluate(simple, point / 4, point % 4), value) << trial;
      ASSERT_TRUE(range.low <= value && value <= range.high) << trial;
    }
  }
}
