//===- CleanUp.cpp - Canonicalizing the host code -------------------------===//

#include "lib/Preprocess/Preprocess.h"

#include "lib/Preprocess/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_CLEANUP
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

static bool mayResize(scf::ForOp loop) {
  for (auto [carried, next] :
       llvm::zip_equal(loop.getRegionIterArgs(), loop.getYieldedValues()))
    if (auto type = dyn_cast<RankedTensorType>(carried.getType()))
      for (int64_t dim : llvm::seq(type.getRank()))
        if (type.isDynamicDim(dim) &&
            !ValueBoundsConstraintSet::compare(
                {carried, dim}, ValueBoundsConstraintSet::EQ, {next, dim}))
          return true;
  return false;
}

LogicalResult autotune::cleanUp(ModuleOp module) {
  // If a tensor enters a loop with a static size, upstream takes it to keep
  // that.
  std::vector<std::string> disabled;
  module.walk([&](scf::ForOp loop) {
    if (disabled.empty() && mayResize(loop))
      disabled.emplace_back("(anonymous namespace)::ForOpTensorCastFolder");
  });
  GreedyRewriteConfig config;
  config.setUseTopDownTraversal().setRegionSimplificationLevel(
      GreedySimplifyRegionLevel::Normal);
  PassManager passes(module.getContext());
  passes.enableVerifier(false);
  passes.addNestedPass<func::FuncOp>(createCanonicalizerPass(config, disabled));
  return passes.run(module);
}

namespace {
struct CleanUpPass : Step<autotune::impl::CleanUpBase<CleanUpPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t before = std::ssize(listHostOps(module));
    if (failed(cleanUp(module)))
      return failure();
    AUTOTUNE_COUNT(
        opsRemoved,
        std::max<int64_t>(before - std::ssize(listHostOps(module)), 0));
    return success();
  }
};
} // namespace
