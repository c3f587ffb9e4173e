//===- Replay.cpp - Running a function as a CUDA graph --------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Dialect/KernelAbi.h"
#include "lib/HostLowering/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {
#define GEN_PASS_DEF_REPLAYGRAPHS
#include "lib/HostLowering/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Whether the arguments can be compared with those of an earlier call, and the
/// body skipped.
static bool canBeReplayed(func::FuncOp function) {
  ArrayRef<Type> types = function.getArgumentTypes();
  return function.getBody().hasOneBlock() && function.getNumResults() == 0 &&
         !types.empty() && isa<LLVM::LLVMPointerType>(types.back()) &&
         llvm::all_of(types.drop_back(), [](Type type) {
           return isa<MemRefType>(type) || getElementType(type);
         });
}

bool autotune::isWorthReplaying(func::FuncOp function) {
  constexpr int64_t kMinCalls = 3;
  int64_t calls = 0;
  WalkResult result = function.walk([&](Operation *op) {
    calls += isa<CallOp>(op);
    bool leavesNoTrace =
        isa<CallOp, func::FuncOp, memref::AllocOp, memref::DeallocOp,
            memref::CopyOp, scf::ForOp, scf::IfOp, scf::WhileOp, cf::AssertOp>(
            op) ||
        isMemoryEffectFree(op) || isCallOf(op, kCheckSizeName);
    return leavesNoTrace ? WalkResult::advance() : WalkResult::interrupt();
  });
  return !result.wasInterrupted() && calls >= kMinCalls &&
         canBeReplayed(function);
}

static Value toWord(RuntimeCalls &runtime, Value argument) {
  Type type = argument.getType(), word = runtime.getI64Type();
  if (isa<MemRefType>(type))
    return runtime.getAddressAsInteger(argument);
  if (type.isIndex())
    return arith::IndexCastOp::create(runtime, word, argument);
  Value bits = runtime.createOrFold<arith::BitcastOp>(
      runtime.getIntegerType(type.getIntOrFloatBitWidth()), argument);
  return bits.getType() == word ? bits
                                : arith::ExtUIOp::create(runtime, word, bits);
}

/// The arguments' addresses, sizes and values, and the address of the scratch
/// memory, decide all that the function does.
static void wrapInReplay(func::FuncOp function, RuntimeCalls &runtime) {
  Block &body = function.front();
  LLVM::CallOp scratch = findScratchCall(body);
  SmallVector<Operation *> ops(llvm::make_pointer_range(llvm::make_range(
      scratch ? std::next(scratch->getIterator()) : body.begin(),
      std::prev(body.end()))));
  runtime.setInsertionPoint(body.getTerminator());
  Type pointer = runtime.getPointerType(), word = runtime.getI64Type();
  SmallVector<Value> key;
  for (BlockArgument argument : body.getArguments().drop_back()) {
    key.push_back(toWord(runtime, argument));
    if (isa<MemRefType>(argument.getType()))
      key.append(getDynamicParameters(runtime, argument));
  }
  if (scratch)
    key.push_back(scratch.getResult());
  Value count = runtime.getI64(std::ssize(key));
  // The last word is the stream, which is no part of what is compared.
  Value stream = key.emplace_back(body.getArguments().back());
  Value words = runtime.putOnStack(key);
  Value last = LLVM::GEPOp::create(runtime, pointer, word, words, count);
  Value slot = runtime.getSlot(function, "graphs");
  Value mustRun = runtime.call("mgpuReplayBegin", runtime.getI32Type(),
                               {slot, words, count, last});
  auto branch = scf::IfOp::create(
      runtime, arith::TruncIOp::create(runtime, runtime.getI1Type(), mustRun));
  runtime.setInsertionPoint(branch.thenYield());
  for (Operation *op : ops)
    op->moveBefore(branch.thenYield());
  runtime.call("mgpuReplayEnd", Type(), {slot, words, count, stream, stream});
}

namespace {
struct ReplayGraphsPass
    : ModulePass<autotune::impl::ReplayGraphsBase<ReplayGraphsPass>> {
  LogicalResult run(ModuleOp module) override {
    RuntimeCalls runtime(module);
    int64_t count = 0;
    for (auto function : llvm::to_vector(module.getOps<func::FuncOp>()))
      if (function->removeAttr(kReplayAttrName)) {
        if (!canBeReplayed(function))
          return function.emitError(
              "only a function of one block, which takes arrays, scalars and "
              "a stream and returns nothing, can be replayed");
        runtime.setLoc(function.getLoc());
        wrapInReplay(function, runtime);
        ++count;
      }
    AUTOTUNE_COUNT(functions, count);
    return success();
  }
};
} // namespace
