//===- Outline.cpp - The autotune-outline pass ----------------------------===//
//
// Static ops on tensors go first, since they fuse best. Whatever is left on
// tensors is then bufferized, and taken with the ops that were on memrefs.
//
//===----------------------------------------------------------------------===//

#include "lib/Transforms/Outline/Outline.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Target/FrontEnds.h"
#include "autotune/Target/Input.h"
#include "autotune/Transforms/Passes.h"
#include "lib/Transforms/Apply/Apply.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_OUTLINE
#include "autotune/Transforms/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using func::FuncOp;

static bool isLinalg(Operation *op) {
  return isa_and_present<linalg::LinalgDialect>(op->getDialect());
}

static bool isParallelLoop(Operation *op) {
  return isa<scf::ForallOp, scf::ParallelOp, affine::AffineParallelOp>(op);
}

/// Lists the ops that run on the host, outermost first. The inside of a linalg
/// op is part of that op, and so is that of an op for which `isClosed` holds.
static SmallVector<Operation *>
listHostOps(Operation *root,
            function_ref<bool(Operation *)> isClosed = nullptr) {
  SmallVector<Operation *> ops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<KernelOp, gpu::LaunchOp, gpu::GPUModuleOp>(op))
      return WalkResult::skip();
    ops.push_back(op);
    return isLinalg(op) || (isClosed && isClosed(op)) ? WalkResult::skip()
                                                      : WalkResult::advance();
  });
  return ops;
}

static LogicalResult
fuseAndOutline(FuncOp function, KernelTable &kernels,
               function_ref<LogicalResult(Block &, KernelTable &)> outline,
               function_ref<bool(Operation *)> isClosed) {
  for (Operation *op :
       llvm::filter_to_vector(listHostOps(function, isClosed), isLinalg))
    normalize(op);
  SmallVector<Block *> blocks;
  for (Operation *op : listHostOps(function, isClosed))
    if (!isLinalg(op) &&
        !isa_and_present<tensor::TensorDialect>(op->getDialect()) &&
        !(isClosed && isClosed(op)))
      for (Region &region : op->getRegions())
        llvm::append_range(blocks, llvm::make_pointer_range(region));
  // Inner blocks first: they may take copies of cheap ops from outer ones.
  return success(llvm::all_of(llvm::reverse(blocks), [&](Block *block) {
    return succeeded(outline(*block, kernels));
  }));
}

static LogicalResult outlineOnTensors(Block &block, KernelTable &kernels) {
  narrowOperands(block);
  moveChannelsLast(block);
  return outlineTensorOps(block, kernels, Fusion::Attention);
}

/// Whether the op is work on tensors that could be a kernel once on memrefs.
static bool needsBuffers(Operation *op) {
  return (isLinalg(op) || isParallelLoop(op) ||
          isa<tensor::PadOp, tensor::ConcatOp, tensor::InsertSliceOp>(op) ||
          (isa<tensor::ExtractSliceOp>(op) && op->getNumOperands() > 1)) &&
         op->walk([](Operation *nested) {
             return llvm::any_of(nested->getOperandTypes(),
                                 llvm::IsaPred<TensorType>) ||
                            llvm::any_of(nested->getResultTypes(),
                                         llvm::IsaPred<TensorType>)
                        ? WalkResult::interrupt()
                        : WalkResult::advance();
           }).wasInterrupted();
}

/// The runtime copies only dense buffers. Beside kernels, the others are better
/// copied by a kernel than brought back to the host.
static void exposeStridedCopies(FuncOp function) {
  SmallVector<Operation *> ops = listHostOps(function);
  if (llvm::none_of(
          ops, [](Operation *op) { return isLinalg(op) || isa<CallOp>(op); }))
    return;
  IRRewriter rewriter(function);
  for (Operation *op : ops) {
    if (!isa<memref::CopyOp>(op) || llvm::all_of(op->getOperands(), isDense) ||
        findProgramObstacle(op) ||
        getUnderlyingBuffer(op->getOperand(0)) ==
            getUnderlyingBuffer(op->getOperand(1)))
      continue;
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<linalg::CopyOp>(op, op->getOperand(0),
                                                op->getOperand(1));
  }
}

static LogicalResult outlineOnMemRefs(FuncOp function, KernelTable &kernels) {
  if (failed(outlineLoops(function, kernels)) ||
      failed(fuseAndOutline(function, kernels, outlineMemRefOps, nullptr)))
    return failure();
  densifyOperands(function);
  exposeStridedCopies(function);
  for (Operation *op : llvm::filter_to_vector(listHostOps(function),
                                              llvm::IsaPred<linalg::LinalgOp>))
    if (failed(outlineAsLoops(cast<linalg::LinalgOp>(op), kernels)))
      return failure();
  return success();
}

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

namespace {
struct OutlinePass : autotune::impl::OutlineBase<OutlinePass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry
        .insert<AutotuneDialect, vector::VectorDialect, cf::ControlFlowDialect,
                LLVM::LLVMDialect, scf::SCFDialect, ub::UBDialect>();
    getFrontEndDependencies(registry);
  }

  LogicalResult cleanUp() {
    OpPassManager passes(ModuleOp::getOperationName());
    passes.addNestedPass<FuncOp>(createCanonicalizerPass());
    return runPipeline(passes, getOperation());
  }

  /// Makes as much as possible static, and brings it into one function.
  LogicalResult prepare(ModuleOp module, const ArgumentOptions &settings) {
    if (failed(prepareLaunches(module)) || failed(lowerFrontEndOps(module)) ||
        failed(specializeForSamples(module, settings)))
      return failure();
    inlineDeviceWork(module, inlinePublic);
    if (failed(cleanUp()))
      return failure();
    // A function that the caller hands device memory cannot fall back to the
    // host.
    if (!inlinePublic)
      specializeForDistinctArguments(module);
    return success();
  }

  LogicalResult outlineAll(ModuleOp module) {
    ArgumentOptions settings;
    if (llvm::Error error =
            llvm::joinErrors(parseSettings(shapes, settings.shapes),
                             parseSettings(inputs, settings.inputs)))
      return emitError(module.getLoc(), toString(std::move(error)));
    if (failed(prepare(module, settings)))
      return failure();
    SmallVector<FuncOp> functions(module.getOps<FuncOp>());
    KernelTable kernels(module);
    for (FuncOp function : functions)
      if (failed(fuseAndOutline(function, kernels, outlineOnTensors,
                                isParallelLoop)))
        return failure();
    if (llvm::any_of(listHostOps(module), needsBuffers) &&
        (failed(bufferizeProgram(module)) || failed(cleanUp())))
      return failure();
    if (failed(outlineLaunches(module, kernels)))
      return failure();
    for (FuncOp function : functions)
      if (failed(outlineOnMemRefs(function, kernels)))
        return failure();
    kernels.finish();
    suggestSamples(module);
    return attachGivenData(module, settings.inputs);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(verifyDepth(module)) ||
        (!isTuned(module) && failed(outlineAll(module))))
      return signalPassFailure();
    for (Operation *op : listHostOps(module)) {
      std::optional<std::string> reason = explainStaying(op, module);
      if (!reason)
        continue;
      if (launchesKernels(op)) {
        emitRemark(op->getLoc(), "the host runs this loop, and launches the "
                                 "kernels inside it one by one");
        continue;
      }
      op->setAttr(kOnHostAttrName, StringAttr::get(&getContext(), *reason));
      if (!strict)
        continue;
      emitError(op->getLoc(), "this op cannot run on the device: ") << *reason;
      signalPassFailure();
    }
  }
};
} // namespace
