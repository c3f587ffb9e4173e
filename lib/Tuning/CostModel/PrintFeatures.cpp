//===- PrintFeatures.cpp - The autotune-print-features pass ---------------===//

#include "autotune/Target/Targets.h"
#include "lib/Tuning/CostModel/Features.h"
#include "lib/Tuning/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_PRINTFEATURES
#include "lib/Tuning/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

static llvm::json::Object toObject(const Traits &traits) {
  llvm::json::Object object;
  for (auto [name, value] : traits)
    object[name.str()] = value;
  return object;
}

static llvm::json::Value listFeatures(const KernelStructure &structure,
                                      TargetAttr target) {
  std::vector<Shortlist> lists = listShortlists(structure, target);
  llvm::json::Object candidates;
  for (const Shortlist &list : lists)
    for (auto [position, setting] : llvm::enumerate(list.settings))
      if (Traits traits = describeSetting(lists, list, position);
          !traits.empty())
        candidates[toString(Candidate{list.family->name.str(),
                                      setting.second})] = toObject(traits);
  return llvm::json::Object{{"kernel", structure.kernel.getName()},
                            {"traits", toObject(describeKernel(structure))},
                            {"candidates", std::move(candidates)}};
}

namespace {
struct PrintFeaturesPass
    : ModulePass<autotune::impl::PrintFeaturesBase<PrintFeaturesPass>> {
  LogicalResult run(ModuleOp module) override {
    auto target = module->getAttrOfType<TargetAttr>(kTargetAttrName);
    for (auto kernel : module.getOps<KernelOp>()) {
      if (!target)
        return emitError(kernel.getLoc(), "the kernel has no target; run "
                                          "autotune-emit-candidates");
      FailureOr<KernelStructure> structure = KernelStructure::analyze(kernel);
      if (failed(structure))
        return failure();
      if (!kernel.getProgram())
        llvm::outs() << listFeatures(*structure, target) << "\n";
    }
    return success();
  }
};
} // namespace
