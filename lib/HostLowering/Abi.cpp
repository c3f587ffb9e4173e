//===- Abi.cpp - How public functions are called --------------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "lib/HostLowering/Passes.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

namespace autotune {
#define GEN_PASS_DEF_CHECKAPPLICABLE
#define GEN_PASS_DEF_CHANGEABI
#include "lib/HostLowering/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// If `result` is all of an allocation, makes `argument` take its place.
static bool computeInPlace(Value result, BlockArgument argument) {
  while (isa_and_present<memref::ExpandShapeOp, memref::CollapseShapeOp>(
      result.getDefiningOp()))
    result = result.getDefiningOp()->getOperand(0);
  auto allocation = result.getDefiningOp<memref::AllocOp>();
  if (!allocation || allocation->getBlock() != argument.getOwner() ||
      !allocation.getType().hasStaticShape() ||
      !allocation.getType().getLayout().isIdentity())
    return false;
  Value replacement = argument;
  if (MemRefType type = allocation.getType(); type != argument.getType()) {
    ImplicitLocOpBuilder builder(allocation.getLoc(), allocation);
    replacement = memref::ReinterpretCastOp::create(
        builder, type, argument, 0, type.getShape(),
        computeStrides(type.getShape()));
  }
  allocation.replaceAllUsesWith(replacement);
  allocation.erase();
  return true;
}

/// Makes the function write its results to new arguments, and return nothing.
static LogicalResult moveResultsToArguments(func::FuncOp function) {
  if (!SymbolTable::symbolKnownUseEmpty(function, function->getParentOp()))
    return emitError(function.getLoc(), "cannot change the ABI of @")
           << function.getName()
           << ": it is called in a way that cannot be inlined";
  ImplicitLocOpBuilder builder(function.getLoc(), function.getContext());
  SmallVector<func::ReturnOp> exits(function.getOps<func::ReturnOp>());
  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    auto memref = dyn_cast<MemRefType>(type);
    if (memref ? !memref.hasStaticShape() : !type.isIntOrIndexOrFloat())
      return emitError(function.getLoc(), "the caller cannot provide a buffer "
                                          "for a result of type ")
             << type;
    (void)function.insertArgument(
        function.getNumArguments(),
        MemRefType::get(memref ? memref.getShape() : ArrayRef<int64_t>(),
                        getElementTypeOrSelf(type)),
        builder.getDictionaryAttr(
            builder.getNamedAttr(kResultAttrName, builder.getUnitAttr())),
        function.getLoc());
    BlockArgument argument = function.getArguments().back();
    for (func::ReturnOp exit : exits) {
      builder.setInsertionPoint(exit);
      Value result = exit.getOperand(index);
      if (!memref)
        memref::StoreOp::create(builder, result, argument, ValueRange());
      else if (exits.size() > 1 || !computeInPlace(result, argument))
        memref::CopyOp::create(builder, result, argument);
    }
  }
  for (func::ReturnOp exit : exits)
    exit.getOperandsMutable().clear();
  return function.eraseResults(BitVector(function.getNumResults(), true));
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
    SymbolTable symbols(module);
    int64_t count = 0;
    for (auto function : module.getOps<func::FuncOp>()) {
      if (function.isExternal() || !function.isPublic())
        continue;
      if (failed(moveResultsToArguments(function)) ||
          (options.abi == Abi::Device &&
           failed(adoptDeviceAbi(function, symbols))))
        return failure();
      ++count;
    }
    AUTOTUNE_COUNT(functions, count);
    return success();
  }
};
} // namespace
