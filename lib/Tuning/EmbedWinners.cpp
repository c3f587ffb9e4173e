//===- EmbedWinners.cpp - Putting each winner's code in the module --------===//

#include "autotune/Tuning/Candidates.h"
#include "lib/HostLowering/RuntimeCalls.h"
#include "lib/Tuning/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_EMBEDWINNERS
#include "lib/Tuning/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Returns a `gpu.binary` or a `gpu.module` with the kernel's name, which is in
/// no block yet.
static FailureOr<Operation *> buildCode(KernelOp kernel, Emit emit) {
  auto target =
      kernel->getParentOp()->getAttrOfType<TargetAttr>(kTargetAttrName);
  WinnerAttr winner = kernel.getWinnerAttr();
  if (!winner || !target)
    return emitError(kernel.getLoc(), "the kernel has no winner or no target; "
                                      "run autotune-select");
  if (OpBuilder builder(kernel.getContext()); emit != Emit::Mlir)
    return createBinary(builder, kernel.getLoc(), kernel.getName(), target,
                        winner.getBinary())
        .getOperation();
  FailureOr<GeneratedKernel> generated =
      generate(kernel, target, winner.getCandidate().getValue());
  if (failed(generated))
    return failure();
  return generated->module.release().getOperation();
}

namespace {
struct EmbedWinnersPass
    : Step<autotune::impl::EmbedWinnersBase<EmbedWinnersPass>> {
  EmbedWinnersPass() : Step({Flag::emit}) {}

  LogicalResult run(ModuleOp module) override {
    SymbolTable symbols(module);
    DenseMap<Attribute, FlatSymbolRefAttr> renamed;
    for (auto kernel : llvm::to_vector(module.getOps<KernelOp>())) {
      if (kernel->hasAttr(kBinaryAttrName))
        continue;
      FailureOr<Operation *> code = buildCode(kernel, declared.get().emit);
      if (failed(code))
        return failure();
      auto name = FlatSymbolRefAttr::get(kernel);
      symbols.remove(kernel);
      symbols.insert(*code, kernel->getIterator());
      kernel->setAttr(kBinaryAttrName, name);
      kernel.setName((name.getValue() + ".kernel").str());
      renamed[name] = FlatSymbolRefAttr::get(symbols.insert(kernel));
      module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                      UnitAttr::get(&getContext()));
    }
    module.walk([&](CallOp call) {
      call.setKernelAttr(
          renamed.lookup_or(call.getKernelAttr(), call.getKernelAttr()));
    });
    for (auto kernel : module.getOps<KernelOp>())
      if (auto names = kernel->getAttrOfType<ArrayAttr>(kVariantsAttrName))
        kernel->setAttr(
            kVariantsAttrName, names.replace([&](FlatSymbolRefAttr name) {
              return std::pair<Attribute, WalkResult>(
                  renamed.lookup_or(name, name), WalkResult::skip());
            }));
    AUTOTUNE_COUNT(binaries, renamed.size());
    return success();
  }
};
} // namespace
