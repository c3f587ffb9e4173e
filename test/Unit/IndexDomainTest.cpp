//===- IndexDomainTest.cpp - Index simplification -------------------------===//

#include "autotune/Analysis/IndexDomain.h"

#include "mlir/IR/MLIRContext.h"
#include "llvm/ADT/DenseMap.h"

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

TEST_F(IndexDomainTest, SeesThroughAReshapeOfRunTimeSizes) {
  Size n = Size::getSymbol(0, {0, 1000}), m = Size::getSymbol(1, {0, 800}, 4);
  for (const Shape &shape : {Shape(ArrayRef{n, m}), Shape(ArrayRef{m, n, m}),
                             Shape(ArrayRef<Size>{7, n + 1, 8})}) {
    AffineExpr thread = domain.addVariable(shape.getProduct().ceilDiv(4));
    for (int64_t lane = 0; lane < 4; ++lane) {
      Indices indices = domain.delinearize(thread * 4 + lane, shape);
      EXPECT_EQ(domain.linearize(indices, shape), thread * 4 + lane);
      EXPECT_TRUE(domain.isWithin(indices.back(), shape.back()));
      EXPECT_FALSE(domain.isWithin(indices.back() + 4, shape.back()));
    }
  }
}

TEST_F(IndexDomainTest, RunTimeSizesKeepValuesAndBounds) {
  Size n = Size::getSymbol(0, {0, 6}), m = Size::getSymbol(1, {2, 8}, 2);
  const std::array<Size, 5> sizes{n, m, n * m, n + 2, m * 3};
  auto pick = [&] { return sizes[random() % sizes.size()]; };
  Indices variables = domain.addVariables(ArrayRef{n, m});
  for (int trial = 0; trial < 1500; ++trial) {
    Size width = pick(), divisor = pick(), extent = pick();
    AffineExpr row = makeRandom(variables, trial % 3);
    AffineExpr column = makeRandom(variables, trial % 2);
    AffineExpr offset =
        domain.linearize({row, column}, ArrayRef<Size>{1, width});
    Indices parts = domain.delinearize(offset, ArrayRef<Size>{1, divisor});
    parts.push_back(domain.linearize(parts, ArrayRef<Size>{1, divisor}));

    std::array<int64_t, 2> symbols{1 + trial % 6, 2 + trial / 6 % 4 * 2};
    DenseMap<AffineExpr, AffineExpr> known;
    for (const Size &size : sizes)
      domain.getExpr(size).walk([&](AffineExpr part) {
        if (auto symbol = dyn_cast<AffineSymbolExpr>(part))
          known[part] =
              domain.getConstant(domain.getSize(symbol).evaluate(symbols));
      });
    for (int64_t point = 0; point < symbols[0] * symbols[1]; ++point) {
      auto at = [&](AffineExpr expr) {
        return evaluate(expr.replace(known), point / symbols[1],
                        point % symbols[1]);
      };
      int64_t whole = at(row) * width.evaluate(symbols) + at(column);
      int64_t unit = divisor.evaluate(symbols);
      ASSERT_EQ(at(parts[0]), llvm::divideFloorSigned(whole, unit)) << trial;
      ASSERT_EQ(at(parts[1]), llvm::mod(whole, unit)) << trial;
      ASSERT_EQ(at(parts[2]), whole) << trial;
      for (AffineExpr part : parts) {
        auto [low, high] = domain.getRange(domain.decompose(part));
        ASSERT_TRUE(low <= at(part) && at(part) <= high) << trial;
        ASSERT_TRUE(!domain.isWithin(part, extent) ||
                    at(part) < extent.evaluate(symbols))
            << trial;
      }
    }
  }
}
