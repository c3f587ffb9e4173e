//===- CandidateAttrTest.cpp - Lists of candidates in the IR --------------===//

#include "autotune/Dialect/Autotune.h"

#include <gtest/gtest.h>

using namespace autotune;

TEST(CandidateAttrTest, AListConvertsAsItsElementsDo) {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<AutotuneDialect>();
  std::vector<Candidate> candidates{{"a", {}},
                                    {"a", {{"x", 1}, {"y", 2}}},
                                    {"a", {{"x", 1}, {"y", INT64_MIN}}},
                                    {"b", {{"x", 3}, {"y", INT64_MIN}}},
                                    {"b", {{"x", 3}, {"z", INT64_MIN}}},
                                    {"b", {{"x", 3}}},
                                    {"c", {}}};
  mlir::ArrayAttr array = CandidateAttr::getArray(&context, candidates);
  for (auto [attribute, candidate] : llvm::zip_equal(array, candidates))
    EXPECT_EQ(llvm::cast<CandidateAttr>(attribute).getValue(), candidate);
  EXPECT_EQ(CandidateAttr::getValues(array), candidates);
}
