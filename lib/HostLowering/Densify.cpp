//===- Densify.cpp - Dense operands for kernels ---------------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "lib/HostLowering/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_DENSIFYOPERANDS
#include "lib/HostLowering/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Whether the operand is a view that can stand for a dense input. Its buffer
/// must be one that nothing else names.
static bool needsNoCopy(CallOp call, OpOperand &operand) {
  Value buffer = getViewedBuffer(operand.get());
  return !call.isDpsInit(&operand) &&
         isAlignedRun(cast<MemRefType>(operand.get().getType())) &&
         isDense(buffer) &&
         (isImmutable(buffer) || buffer.getDefiningOp<memref::AllocOp>()) &&
         llvm::none_of(call.getOutputs(), [&](Value output) {
           return mayOverlap(output, buffer);
         });
}

static void densifyOperands(Operation *root) {
  SymbolTableCollection symbols;
  root->walk([&](CallOp call) {
    if (symbols.lookupNearestSymbolFrom<KernelOp>(call, call.getKernelAttr())
            .getProgram())
      return;
    ImplicitLocOpBuilder before(call.getLoc(), call), after = before;
    after.setInsertionPointAfter(call);
    for (OpOperand &operand : call->getOpOperands()) {
      Value strided = operand.get();
      auto type = dyn_cast<MemRefType>(strided.getType());
      if (!type || type.getLayout().isIdentity() || needsNoCopy(call, operand))
        continue;
      Value dense = memref::AllocOp::create(
          before, memref::getMixedSizes(before, call.getLoc(), strided),
          type.getElementType());
      if (call.reads(operand))
        memref::CopyOp::create(before, strided, dense);
      if (call.isDpsInit(&operand))
        memref::CopyOp::create(after, dense, strided);
      memref::DeallocOp::create(after, dense);
      operand.set(dense);
    }
  });
}

namespace {
struct DensifyOperandsPass
    : Step<autotune::impl::DensifyOperandsBase<DensifyOperandsPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t before = countOps<memref::CopyOp>(module);
    densifyOperands(module);
    AUTOTUNE_COUNT(copies, countOps<memref::CopyOp>(module) - before);
    return success();
  }
};
} // namespace
