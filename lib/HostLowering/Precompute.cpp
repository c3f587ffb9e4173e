//===- Precompute.cpp - Running work on constants once --------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "lib/HostLowering/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {
#define GEN_PASS_DEF_PRECOMPUTE
#define GEN_PASS_DEF_CALLPRECOMPUTATION
#include "lib/HostLowering/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

static bool isWholeView(Operation *op) {
  return isa_and_present<memref::ExpandShapeOp, memref::CollapseShapeOp>(op);
}

static bool isConstant(Value input, SymbolTable &symbols) {
  while (isWholeView(input.getDefiningOp()))
    input = input.getDefiningOp()->getOperand(0);
  auto read = input.getDefiningOp<memref::GetGlobalOp>();
  return read &&
         staysOnDevice(symbols.lookup<memref::GlobalOp>(read.getName()));
}

/// Whether nothing but `writer` changes the buffer, and only kernels read it.
static bool isOnlyReadByKernels(Value buffer, CallOp writer) {
  return llvm::all_of(buffer.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (auto call = dyn_cast<CallOp>(user))
      return call == writer || !llvm::is_contained(call.getOutputs(), buffer);
    return isa<memref::DeallocOp>(user) ||
           (isWholeView(user) &&
            isOnlyReadByKernels(user->getResult(0), writer));
  });
}

static void replaceWithGlobal(memref::AllocOp allocation, StringRef name,
                              SymbolTable &symbols) {
  ImplicitLocOpBuilder builder(allocation.getLoc(), allocation.getContext());
  auto global = memref::GlobalOp::create(
      builder, name, builder.getStringAttr("private"), allocation.getType(),
      builder.getUnitAttr(), /*constant=*/false, IntegerAttr());
  global->setAttr(kOnceAttrName, builder.getUnitAttr());
  symbols.insert(global);
  for (Operation *user : llvm::make_early_inc_range(allocation->getUsers()))
    if (isa<memref::DeallocOp>(user))
      user->erase();
  builder.setInsertionPoint(allocation);
  allocation.replaceAllUsesWith(
      memref::GetGlobalOp::create(builder, global.getType(), global.getName())
          .getResult());
  allocation.erase();
}

bool autotune::staysOnDevice(memref::GlobalOp global) {
  return global.getConstant() || global->hasAttr(kOnceAttrName);
}

/// Moves the calls that may run once to a new function, if there are any.
static func::FuncOp extractPrecomputation(func::FuncOp function,
                                          SymbolTable &symbols) {
  SmallVector<CallOp> calls;
  function.walk([&](CallOp call) {
    if (call->removeAttr(kOnceAttrName))
      calls.push_back(call);
  });
  func::FuncOp once;
  ImplicitLocOpBuilder builder(function.getLoc(), function.getContext());
  for (CallOp call : calls) {
    auto allocation =
        call.getOutputs().front().getDefiningOp<memref::AllocOp>();
    if (!allocation || !isOnlyReadByKernels(allocation, call) ||
        !llvm::all_of(call.getInputs(),
                      [&](Value input) { return isConstant(input, symbols); }))
      continue;
    if (!once) {
      once = func::FuncOp::create(builder,
                                  (function.getName() + "_precompute").str(),
                                  builder.getFunctionType({}, {}));
      once.setPrivate();
      symbols.insert(once, function->getIterator());
      builder.setInsertionPointToStart(once.addEntryBlock());
      builder.setInsertionPoint(func::ReturnOp::create(builder));
    }
    replaceWithGlobal(allocation, (function.getName() + "_precomputed").str(),
                      symbols);
    IRMapping mapping;
    cloneWithOperands(builder, call, mapping);
    call.erase();
  }
  return once;
}

/// Calls `once`, unless that has been done in the current context.
static void callOnce(func::FuncOp once, RuntimeCalls &runtime) {
  OpBuilder::InsertionGuard guard(runtime);
  Value slot = runtime.getSlot(once, "done");
  Value isFirst = arith::TruncIOp::create(
      runtime, runtime.getI1Type(),
      runtime.call("mgpuOnceBegin", runtime.getI32Type(), slot));
  runtime.setInsertionPoint(scf::IfOp::create(runtime, isFirst).thenYield());
  func::CallOp::create(runtime, once, ValueRange());
  runtime.call("mgpuOnceEnd", Type(), slot);
}

namespace {
struct PrecomputePass : Step<autotune::impl::PrecomputeBase<PrecomputePass>> {
  LogicalResult run(ModuleOp module) override {
    SymbolTable symbols(module);
    int64_t count = 0;
    for (auto function : llvm::to_vector(module.getOps<func::FuncOp>()))
      if (func::FuncOp once = extractPrecomputation(function, symbols)) {
        function->setAttr(kPrecomputationAttrName,
                          FlatSymbolRefAttr::get(once));
        ++count;
      }
    AUTOTUNE_COUNT(functions, count);
    return success();
  }
};

struct CallPrecomputationPass
    : ModulePass<
          autotune::impl::CallPrecomputationBase<CallPrecomputationPass>> {
  CallPrecomputationPass() : ModulePass({Flag::abi}) {}

  LogicalResult run(ModuleOp module) override {
    RuntimeCalls runtime(module);
    int64_t count = 0;
    for (auto function : module.getOps<func::FuncOp>()) {
      Attribute name = function->removeAttr(kPrecomputationAttrName);
      if (!name)
        continue;
      auto once = runtime.getSymbols().lookup<func::FuncOp>(
          cast<FlatSymbolRefAttr>(name).getAttr());
      if (!once || once.getNumArguments() > 0 || function.isExternal())
        return function.emitError(
            "its precomputation must be a function without arguments");
      runtime.setLoc(function.getLoc());
      runtime.setInsertionPointToStart(&function.front());
      callOnce(once, runtime);
      auto init = runtime.getSymbols().lookup<func::FuncOp>(
          (function.getName() + "_init").str());
      if (init && function.isPublic() && declared.get().abi == Abi::Device) {
        runtime.setInsertionPoint(init.front().getTerminator());
        callOnce(once, runtime);
      }
      ++count;
    }
    AUTOTUNE_COUNT(functions, count);
    return success();
  }
};
} // namespace
