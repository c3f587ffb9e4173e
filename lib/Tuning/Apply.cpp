//===- Apply.cpp - The autotune-apply pass --------------------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "autotune/Tuning/Candidates.h"
#include "autotune/Tuning/Passes.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_APPLY
#include "autotune/Tuning/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// For a C header, the arguments that were tensors stay marked as read-only.
static void removeWorkingAttributes(ModuleOp module, bool marksReadOnly) {
  module->removeAttr(kTargetAttrName);
  module.walk([](Operation *op) {
    op->removeAttr(kOnHostAttrName);
    op->removeAttr(kBorrowedAttrName);
    op->removeAttr(kOnceAttrName);
  });
  for (auto function : module.getOps<func::FuncOp>())
    for (unsigned index : llvm::seq(function.getNumArguments()))
      if (Attribute mark = function.removeArgAttr(index, kWasTensorAttrName);
          mark && marksReadOnly)
        function.setArgAttr(index, LLVM::LLVMDialect::getReadonlyAttrName(),
                            mark);
}

/// Kernels and the caller agree on addresses alone, so layouts must be dense.
static LogicalResult adoptDeviceAbi(func::FuncOp function,
                                    SymbolTable &symbols) {
  for (Type type : function.getArgumentTypes())
    if (auto memref = dyn_cast<BaseMemRefType>(type);
        memref && (!memref.hasStaticShape() ||
                   !cast<MemRefType>(type).getLayout().isIdentity()))
      return emitError(function.getLoc(),
                       "the device ABI needs static shapes and "
                       "dense layouts, but an argument is ")
             << type;
  if (symbols.lookup((function.getName() + "_init").str()))
    return emitError(function.getLoc(), "the device ABI needs the name @")
           << function.getName() << "_init, which is taken";
  return function.insertArgument(
      function.getNumArguments(),
      LLVM::LLVMPointerType::get(function.getContext()), {}, function.getLoc());
}

namespace {
struct ApplyPass : autotune::impl::ApplyBase<ApplyPass> {
  using Base::Base;

  explicit ApplyPass(Abi libraryAbi) : isForLibrary(true) { abi = libraryAbi; }

  LogicalResult cleanUp() {
    OpPassManager passes(ModuleOp::getOperationName());
    // Upstream's pipeline for GPUs lowers affine loops too late.
    passes.addNestedPass<func::FuncOp>(createLowerAffinePass());
    passes.addNestedPass<func::FuncOp>(createCanonicalizerPass());
    return runPipeline(passes, getOperation());
  }

  /// Puts a `gpu.binary` or a `gpu.module` of the same name in its place, and
  /// moves the kernel to `retired`.
  LogicalResult replaceKernel(KernelOp kernel, ModuleOp retired) {
    ModuleOp module = getOperation();
    auto target = module->getAttrOfType<TargetAttr>(kTargetAttrName);
    WinnerAttr winner = kernel.getWinnerAttr();
    if (!winner || !target)
      return emitError(kernel.getLoc(),
                       "the kernel has no winner or no target; "
                       "run autotune-select");
    OpBuilder builder(kernel);
    module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                    builder.getUnitAttr());

    if (emit == Emit::Mlir) {
      FailureOr<GeneratedKernel> generated =
          generate(kernel, target, winner.getCandidate().getValue());
      if (failed(generated))
        return failure();
      builder.insert(generated->module.release());
    } else {
      createBinary(builder, kernel.getLoc(), kernel.getName(), target,
                   winner.getBinary());
    }
    kernel->moveBefore(retired.getBody(), retired.end());
    return success();
  }

  LogicalResult rewriteFunction(func::FuncOp function, RuntimeCalls &runtime,
                                const SymbolTable &kernels) {
    bool isDeviceAbi = abi == Abi::Device && function.isPublic();
    if ((isDeviceAbi || (isForLibrary && function.isPublic())) &&
        failed(moveResultsToArguments(function)))
      return failure();
    if (isDeviceAbi && failed(adoptDeviceAbi(function, runtime.getSymbols())))
      return failure();
    bool hasCalls =
        function.walk([](CallOp) { return WalkResult::interrupt(); })
            .wasInterrupted();
    if (!hasCalls && !isDeviceAbi)
      return success();
    func::FuncOp once = extractPrecomputation(function, runtime.getSymbols());
    bool replays = isDeviceAbi && isWorthReplaying(function);
    if (failed(placeData(function, runtime, kernels, isDeviceAbi)) ||
        (once &&
         failed(placeData(once, runtime, kernels, /*isDeviceAbi=*/false))))
      return failure();
    if (replays)
      wrapInReplay(function, runtime);
    if (!once)
      return success();
    runtime.setInsertionPointToStart(&function.front());
    callOnce(once, runtime);
    if (isDeviceAbi) {
      auto init = runtime.getSymbols().lookup<func::FuncOp>(
          (function.getName() + "_init").str());
      runtime.setInsertionPoint(init.front().getTerminator());
      callOnce(once, runtime);
    }
    return success();
  }

  LogicalResult apply(ModuleOp module) {
    if (failed(bufferizeProgram(module)) || failed(cleanUp()))
      return failure();
    densifyOperands(module);
    OwningOpRef<ModuleOp> retired = ModuleOp::create(module.getLoc());
    for (auto kernel : llvm::make_early_inc_range(module.getOps<KernelOp>()))
      if (failed(replaceKernel(kernel, *retired)))
        return failure();
    SymbolTable kernels(*retired);
    RuntimeCalls runtime(module);
    for (auto function : llvm::to_vector(module.getOps<func::FuncOp>()))
      if (!function.isExternal() &&
          failed(rewriteFunction(function, runtime, kernels)))
        return failure();
    if (failed(cleanUp()))
      return failure();
    // Splats that only kernels read are now uploaded as one element.
    eraseUnusedGlobals(module);
    return success();
  }

  /// Its functions have their ABI and its kernels their form for good.
  LogicalResult checkTuned(ModuleOp module) {
    bool hasDeviceAbi = module.lookupSymbol("mgpuModuleLoadAll") != nullptr;
    if (module.getOps<KernelOp>().empty() && (hasDeviceAbi || abi == Abi::Host))
      return success();
    return emitError(module.getLoc(), "the module is tuned already, and cannot "
                                      "take another ABI or more kernels");
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (emit == Emit::Shared) {
      emitError(module.getLoc(),
                "only the mlir-autotune driver can emit a shared library");
      return signalPassFailure();
    }
    if (failed(isTuned(module) ? checkTuned(module) : apply(module)))
      return signalPassFailure();
    removeWorkingAttributes(module, isForLibrary);
  }

  bool isForLibrary = false;
};
} // namespace

std::unique_ptr<Pass> autotune::createApplyForLibrary(Abi abi) {
  return std::make_unique<ApplyPass>(abi);
}
