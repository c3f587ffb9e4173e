//===- FloorsTest.cpp - How fast a generator could be at best -------------===//

#include "autotune/CodeGen/Backend/Compiler.h"
#include "lib/Tuning/KernelFloors.h"

#include "mlir/Parser/Parser.h"

#include <gtest/gtest.h>

using namespace autotune;

constexpr llvm::StringLiteral kProduct = R"(
!matrix = tensor<1024x1024xbf16>
autotune.kernel @product(%a: !matrix, %b: !matrix, %init: !matrix) -> !matrix
    attributes {autotune.kind = "contraction"} {
  %c = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>,
                       affine_map<(m, n, k) -> (k, n)>,
                       affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : !matrix, !matrix) outs(%init : !matrix) {
  ^bb0(%x: bf16, %y: bf16, %sum: bf16):
    %term = arith.mulf %x, %y : bf16
    %next = arith.addf %sum, %term : bf16
    linalg.yield %next : bf16
  } -> !matrix
  autotune.return %c : !matrix
})";

/// The floor of `generator`, behind `count` candidates of `leader`.
static double findFloor(const char *leader, size_t count,
                        const char *generator) {
  mlir::DialectRegistry registry;
  registerDialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  auto module = mlir::parseSourceString<mlir::ModuleOp>(kProduct, &context);
  std::vector<Candidate> candidates(count, {leader, {}});
  candidates.push_back({generator, {}});
  return findFloors(
             *KernelStructure::analyze(*module->getOps<KernelOp>().begin()),
             candidates,
             {.arch = "sm_90a",
              .processors = 132,
              .clockHz = 2'000'000'000,
              .bytesPerSecond = 4'000'000'000'000})
      .generators.lookup(generator);
}

TEST(FloorsTest, AGeneratorFarBehindHoppersIsForWhenThatIsSlow) {
  // A launch, and 2^31 operations at 4096 in each clock of each processor.
  EXPECT_NEAR(findFloor("hopper-matmul", 60, "mma-sync"), 5.49, 0.01);
  EXPECT_NEAR(findFloor("hopper-matmul", 200, "hopper-swapped"), 5.49, 0.01);
  EXPECT_NEAR(findFloor("few-rows", 200, "mma-sync"), 5.49, 0.01);
  // Three times the launch and the 8 MiB of operands.
  EXPECT_NEAR(findFloor("hopper-matmul", 200, "mma-sync"), 17.34, 0.01);
}
