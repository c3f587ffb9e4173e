//===- CleanUp.cpp - Canonicalizing the host code -------------------------===//

#include "lib/Preprocess/Preprocess.h"

#include "lib/Preprocess/Passes.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_CLEANUP
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

LogicalResult autotune::cleanUp(ModuleOp module) {
  PassManager passes(module.getContext());
  passes.enableVerifier(false);
  passes.addNestedPass<func::FuncOp>(createCanonicalizerPass());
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
