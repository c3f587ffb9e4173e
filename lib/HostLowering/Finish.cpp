//===- Finish.cpp - Leaving only upstream dialects ------------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "lib/CodeGen/Backend/Lowering.h"
#include "lib/HostLowering/Passes.h"
#include "lib/Preprocess/Preprocess.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

namespace autotune {
#define GEN_PASS_DEF_FINISH
#include "lib/HostLowering/Passes.h.inc"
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
  for (auto function : module.getOps<func::FuncOp>()) {
    for (unsigned index : llvm::seq(function.getNumResults()))
      function.removeResultAttr(
          index, StringAttr::get(module.getContext(), kUpdatesAttrName));
    for (unsigned index : llvm::seq(function.getNumArguments())) {
      function.removeArgAttr(
          index, bufferization::BufferizationDialect::kWritableAttrName);
      function.removeArgAttr(index, kRangesAttrName);
      if (Attribute mark = function.removeArgAttr(index, kWasTensorAttrName);
          mark && marksReadOnly)
        function.setArgAttr(index, LLVM::LLVMDialect::getReadonlyAttrName(),
                            mark);
    }
  }
}

namespace {
struct FinishPass : ModulePass<autotune::impl::FinishBase<FinishPass>> {
  FinishPass() : ModulePass({Flag::emit}) {}

  LogicalResult run(ModuleOp module) override {
    lowerDynamicSplits(module);
    if (failed(cleanUp(module)))
      return failure();
    // Splats that only kernels read are now uploaded as one element.
    int64_t before = countOps<memref::GlobalOp>(module);
    eraseUnusedGlobals(module);
    AUTOTUNE_COUNT(globalsErased, before - countOps<memref::GlobalOp>(module));
    removeWorkingAttributes(module, declared.get().emit == Emit::Shared);
    return success();
  }
};
} // namespace
