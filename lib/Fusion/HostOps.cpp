//===- HostOps.cpp - Saying what stays on the host, and why ---------------===//

#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/InPlace.h"
#include "lib/Fusion/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_MARKHOSTOPS
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;
using func::FuncOp;

static bool launchesKernels(Operation *op) {
  return op->walk([](CallOp) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

/// Returns why a linalg op or a parallel loop is still there, if that is news.
static std::optional<std::string> explainStaying(Operation *op,
                                                 ModuleOp module) {
  if (!isLinalg(op) && !isParallelLoop(op))
    return std::nullopt;
  auto function = op->getParentOfType<FuncOp>();
  if (!function || function->getParentOp() != module)
    return "it is not in a func.func of the outermost module";
  if (std::optional<std::string> obstacle = findProgramObstacle(op);
      obstacle || isParallelLoop(op))
    return obstacle;
  return findOverlapObstacle(op).value_or(
      findObstacle(op).value_or("its function is tuned already"));
}

/// The outermost sequential loops that work on arrays, and of which no part
/// became a kernel: not here, nor in another version of their function.
static SmallVector<Operation *> findSequentialLoops(ModuleOp module) {
  DenseSet<Location> launched;
  module.walk([&](CallOp call) { launched.insert(call.getLoc()); });
  launched.erase(UnknownLoc::get(module.getContext()));
  auto isLoop = llvm::IsaPred<LoopLikeOpInterface>;
  return llvm::filter_to_vector(
      listHostOps(module, isLoop), [&](Operation *op) {
        if (!isLoop(op) || isParallelLoop(op))
          return false;
        bool usesArrays = false, isAccountedFor = false;
        op->walk([&](Operation *nested) {
          usesArrays |= llvm::any_of(nested->getOperandTypes(),
                                     llvm::IsaPred<BaseMemRefType, TensorType>);
          isAccountedFor |=
              isa<CallOpInterface, CallOp, vector::PrintOp>(nested) ||
              nested->hasAttr(kOnHostAttrName) ||
              launched.contains(nested->getLoc());
        });
        return usesArrays && !isAccountedFor;
      });
}

namespace {
struct MarkHostOpsPass
    : ModulePass<autotune::impl::MarkHostOpsBase<MarkHostOpsPass>> {
  MarkHostOpsPass() : ModulePass({Flag::strict}) {}

  LogicalResult run(ModuleOp module) override {
    LogicalResult result = success();
    bool isStrict = declared.get().strict;
    int64_t count = 0;
    auto mark = [&](Operation *op, StringRef reason, bool isError) {
      op->setAttr(kOnHostAttrName, StringAttr::get(op->getContext(), reason));
      ++count;
      if (isError)
        result = emitError(op->getLoc(), "this op cannot run on the device: ")
                 << reason;
    };
    for (Operation *op : listHostOps(module)) {
      std::optional<std::string> reason = explainStaying(op, module);
      if (reason && launchesKernels(op))
        emitRemark(op->getLoc(), "the host runs this loop, and launches the "
                                 "kernels inside it one by one");
      else if (reason)
        mark(op, *reason, isStrict);
    }
    // A loop that runs in order may be what its author meant, so it is no
    // error.
    if (!isTuned(module))
      for (Operation *loop : findSequentialLoops(module))
        mark(loop, explainSequential(loop), /*isError=*/false);
    AUTOTUNE_COUNT(opsOnHost, count);
    return result;
  }
};
} // namespace
