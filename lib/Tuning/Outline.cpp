//===- Outline.cpp - The autotune-outline pass ----------------------------===//
//
// Static ops on tensors go first, since they fuse best. Whatever is left on
// tensors is then bufferized, and taken with the ops that were on memrefs.
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Import/FrontEnds.h"
#include "autotune/Input/Files.h"
#include "autotune/Tuning/Passes.h"
#include "lib/Fusion/Groups.h"
#include "lib/HostLowering/HostLowering.h"
#include "lib/Import/Launches.h"
#include "lib/Preprocess/Preprocess.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_OUTLINE
#include "autotune/Tuning/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using func::FuncOp;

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
  addCuts(block);
  if (failed(outlineTensorOps(block, kernels, Fusion::Attention)))
    return failure();
  IRRewriter rewriter(block.getParentOp());
  for (auto cut : llvm::make_early_inc_range(block.getOps<tensor::CastOp>()))
    if (cut.getType() == cut.getSource().getType())
      rewriter.replaceOp(cut, cut.getSource());
  return success();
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
    warnOfUninitializedReads(module);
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
    if (failed(markHostOps(module, strict)))
      signalPassFailure();
  }
};
} // namespace
