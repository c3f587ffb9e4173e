//===- PlaceData.cpp - Launching the winners of a module ------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "lib/HostLowering/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_PLACEDATA
#include "lib/HostLowering/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

namespace {
struct PlaceDataPass : Step<autotune::impl::PlaceDataBase<PlaceDataPass>> {
  PlaceDataPass() : Step({Flag::abi}) {}

  LogicalResult run(ModuleOp module) override {
    for (auto kernel : module.getOps<KernelOp>())
      if (!kernel.getWinner() || !kernel->hasAttr(kBinaryAttrName))
        return emitError(
            kernel.getLoc(),
            "the kernel has no binary; run autotune-embed-winners");
    WalkResult onTensors = module.walk([](CallOp call) -> WalkResult {
      if (call.getNumResults() > 0)
        return emitError(call.getLoc(),
                         "the call is on tensors; run autotune-bufferize");
      return WalkResult::advance();
    });
    if (onTensors.wasInterrupted())
      return failure();
    SymbolTable kernels(module);
    RuntimeCalls runtime(module);
    for (auto function : llvm::to_vector(module.getOps<func::FuncOp>())) {
      bool isDeviceAbi =
          declared.get().abi == Abi::Device && function.isPublic();
      if (function.isExternal() ||
          (!isDeviceAbi && countOps<CallOp>(function) == 0))
        continue;
      if (isDeviceAbi &&
          (function.getNumArguments() == 0 ||
           !isa<LLVM::LLVMPointerType>(function.getArgumentTypes().back())))
        return emitError(
            function.getLoc(),
            "the function takes no stream; run autotune-change-abi");
      if (isDeviceAbi && isWorthReplaying(function))
        function->setAttr(kReplayAttrName, runtime.getUnitAttr());
      if (failed(placeData(function, runtime, kernels, isDeviceAbi)))
        return failure();
    }
    for (auto kernel : llvm::make_early_inc_range(module.getOps<KernelOp>()))
      kernel.erase();
    AUTOTUNE_COUNT(launches, countOps<gpu::LaunchFuncOp>(module));
    return success();
  }
};
} // namespace
