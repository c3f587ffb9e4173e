//===- Abi.cpp - How public functions are called --------------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "lib/HostLowering/Passes.h"
#include "lib/Preprocess/Preprocess.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/Inliner.h"
#include "mlir/Transforms/InliningUtils.h"

namespace autotune {
#define GEN_PASS_DEF_CHECKAPPLICABLE
#define GEN_PASS_DEF_CHANGEABI
#include "lib/HostLowering/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Inlines the private functions that launch kernels or that decide a size,
/// such as the versions for samples. `active` are those that are being inlined
/// into.
static bool inlineVersions(func::FuncOp function, SymbolTable &symbols,
                           SetVector<Operation *> &active) {
  SmallVector<func::CallOp> calls;
  function.walk([&](func::CallOp call) { calls.push_back(call); });
  InlinerInterface interface(function.getContext());
  InlinerConfig config;
  bool hasChanged = false;
  active.insert(function);
  for (func::CallOp call : calls) {
    auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
    if (!callee.isPrivate() || !callee.getBody().hasOneBlock() ||
        active.contains(callee))
      continue;
    hasChanged |= inlineVersions(callee, symbols, active);
    if (countOps<CallOp, memref::CopyOp>(callee) == 0 &&
        llvm::none_of(callee.getResultTypes(), llvm::IsaPred<MemRefType>))
      continue;
    callee.setNoInline(false);
    if (failed(inlineCall(interface, config.getCloneCallback(), call, callee,
                          &callee.getBody())))
      continue;
    call.erase();
    hasChanged = true;
    if (SymbolTable::symbolKnownUseEmpty(callee, callee->getParentOp()))
      symbols.erase(callee);
  }
  active.pop_back();
  return hasChanged;
}

static LogicalResult adoptDeviceAbi(func::FuncOp function,
                                    SymbolTable &symbols) {
  for (Type type : function.getArgumentTypes())
    if (auto memref = dyn_cast<MemRefType>(type);
        isa<UnrankedMemRefType>(type) ||
        (memref && !memref.getLayout().isIdentity() &&
         !isInPlaceArgument(type)))
      return emitError(function.getLoc(),
                       "the device ABI needs ranked memrefs with strides that "
                       "are not negative, but an argument is ")
             << type;
  if (symbols.lookup((function.getName() + "_init").str()))
    return emitError(function.getLoc(), "the device ABI needs the name @")
           << function.getName() << "_init, which is taken";
  return function.insertArgument(
      function.getNumArguments(),
      LLVM::LLVMPointerType::get(function.getContext()), {}, function.getLoc());
}

namespace {
struct CheckApplicablePass
    : ModulePass<autotune::impl::CheckApplicableBase<CheckApplicablePass>> {
  CheckApplicablePass() : ModulePass({Flag::abi, Flag::emit}) {}

  LogicalResult run(ModuleOp module) override {
    markAllAnalysesPreserved();
    TuneOptions options = declared.get();
    if (options.emit == Emit::Shared)
      return emitError(
          module.getLoc(),
          "only the mlir-autotune driver can emit a shared library");
    // A tuned module's functions have their ABI and its kernels their form for
    // good.
    bool hasDeviceAbi = module.lookupSymbol("mgpuModuleLoadAll") != nullptr;
    if (isTuned(module) && (!module.getOps<KernelOp>().empty() ||
                            (!hasDeviceAbi && options.abi == Abi::Device)))
      return emitError(module.getLoc(),
                       "the module is tuned already, and cannot "
                       "take another ABI or more kernels");
    return success();
  }
};

struct ChangeAbiPass : Step<autotune::impl::ChangeAbiBase<ChangeAbiPass>> {
  ChangeAbiPass() : Step({Flag::abi, Flag::emit}) {}

  LogicalResult run(ModuleOp module) override {
    TuneOptions options = declared.get();
    if (options.abi == Abi::Host && options.emit != Emit::Shared)
      return success();
    SmallVector<func::FuncOp> entries = llvm::filter_to_vector(
        module.getOps<func::FuncOp>(), [](func::FuncOp function) {
          return function.isPublic() && !function.isExternal();
        });
    RuntimeCalls runtime(module);
    bool hasInlined = false, hasBranches = false;
    for (func::FuncOp function : entries) {
      SetVector<Operation *> active;
      hasInlined |= inlineVersions(function, runtime.getSymbols(), active);
    }
    if (hasInlined && failed(cleanUp(module)))
      return failure();
    for (func::FuncOp function : entries) {
      if (!SymbolTable::symbolKnownUseEmpty(function, module))
        return emitError(function.getLoc(), "cannot change the ABI of @")
               << function.getName()
               << ": it is called in a way that cannot be inlined";
      hasBranches |= countOps<scf::IfOp>(function) > 0;
      addSizeChecks(function, runtime, options.abi == Abi::Device);
      if (failed(moveResultsToArguments(function, runtime)))
        return failure();
      declareSizeFunction(function, runtime);
      if (options.abi == Abi::Device &&
          failed(adoptDeviceAbi(function, runtime.getSymbols())))
        return failure();
    }
    AUTOTUNE_COUNT(functions, std::ssize(entries));
    // A branch that has written a result itself must no longer yield it.
    return success(!hasBranches || succeeded(cleanUp(module)));
  }
};
} // namespace
