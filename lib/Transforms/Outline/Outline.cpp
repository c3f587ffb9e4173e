//===- Outline.cpp - The autotune-outline pass ----------------------------===//

#include "lib/Transforms/Outline/Outline.h"

#include "autotune/Transforms/Passes.h"
#include "lib/Transforms/Apply/RuntimeCalls.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_OUTLINE
#include "autotune/Transforms/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Visits the ops that run on the host, outermost first. The inside of a linalg
/// op is part of that op.
static void walkHostCode(Operation *root,
                         function_ref<void(Operation *)> visit) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<KernelOp, gpu::LaunchOp, gpu::GPUModuleOp>(op))
      return WalkResult::skip();
    visit(op);
    return isa_and_present<linalg::LinalgDialect>(op->getDialect())
               ? WalkResult::skip()
               : WalkResult::advance();
  });
}

static SmallVector<Operation *> findLinalgOps(Operation *root) {
  SmallVector<Operation *> ops;
  walkHostCode(root, [&](Operation *op) {
    if (isa_and_present<linalg::LinalgDialect>(op->getDialect()))
      ops.push_back(op);
  });
  return ops;
}

static LogicalResult outlineFunction(func::FuncOp function,
                                     KernelTable &kernels) {
  for (Operation *op : findLinalgOps(function))
    normalize(op);
  SmallVector<Block *> blocks;
  walkHostCode(function, [&](Operation *op) {
    if (!isa_and_present<linalg::LinalgDialect, tensor::TensorDialect>(
            op->getDialect()))
      for (Region &region : op->getRegions())
        llvm::append_range(blocks, llvm::make_pointer_range(region));
  });
  // Inner blocks first: they may take copies of cheap ops from outer ones.
  for (Block *block : llvm::reverse(blocks))
    if (failed(outlineMemRefOps(*block, kernels)) ||
        failed(outlineTensorOps(*block, kernels)))
      return failure();
  return success();
}

static std::string explainStaying(Operation *op, ModuleOp module) {
  auto function = op->getParentOfType<func::FuncOp>();
  if (!function || function->getParentOp() != module)
    return "it is not in a func.func of the outermost module";
  if (std::optional<std::string> obstacle = findObstacle(op))
    return *obstacle;
  return findOverlapObstacle(op).value_or("its function is tuned already");
}

namespace {
struct OutlinePass : autotune::impl::OutlineBase<OutlinePass> {
  using Base::Base;

  LogicalResult outlineAll(ModuleOp module) {
    inlineDeviceWork(module, inlinePublic);
    OpPassManager cleanup(ModuleOp::getOperationName());
    cleanup.addNestedPass<func::FuncOp>(createCanonicalizerPass());
    if (failed(runPipeline(cleanup, module)))
      return failure();
    KernelTable kernels(module);
    for (auto function : llvm::to_vector(module.getOps<func::FuncOp>()))
      if (failed(outlineFunction(function, kernels)))
        return failure();
    kernels.finish();
    return success();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!isTuned(module) && failed(outlineAll(module)))
      return signalPassFailure();
    for (Operation *op : findLinalgOps(module)) {
      std::string reason = explainStaying(op, module);
      op->setAttr(kOnHostAttrName, StringAttr::get(&getContext(), reason));
      if (!strict)
        continue;
      emitError(op->getLoc(), "this op cannot run on the device: ") << reason;
      signalPassFailure();
    }
  }
};
} // namespace
