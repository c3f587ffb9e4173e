//===- Loops.cpp - Making kernels of parallel loops -----------------------===//
//
// `scf.parallel` and `scf.forall` are taken at their word. An `affine.for` must
// be proved parallel. A loop that is not, or that cannot run on the device,
// stays on the host and launches the parallel loops inside it.
//
//===----------------------------------------------------------------------===//

#include "lib/Analysis/Dependence.h"
#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "lib/Analysis/Aliases.h"
#include "lib/Analysis/DeviceValues.h"
#include "lib/Fusion/AffineNests.h"
#include "lib/Fusion/NestChecks.h"
#include "lib/Fusion/ParallelLoops.h"
#include "lib/Fusion/Passes.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/SCF/Transforms/Transforms.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace autotune {
#define GEN_PASS_DEF_OUTLINELOOPS
#define GEN_PASS_DEF_OUTLINELEFTOVERS
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

static bool canBeKernel(Operation *op) {
  if (!isa<scf::ParallelOp, scf::ForallOp, affine::AffineParallelOp,
           affine::AffineForOp>(op) ||
      findProgramObstacle(op))
    return false;
  auto loop = dyn_cast<affine::AffineForOp>(op);
  return !loop || (hasDistinctBuffers(loop) && hasIndependentIterations(loop));
}

std::string autotune::explainSequential(Operation *op) {
  if (op->getNumResults() > 0)
    return "it carries a value from one iteration to the next";
  auto loop = dyn_cast<affine::AffineForOp>(op);
  if (!loop)
    return llvm::formatv("'{0}' runs in order; a parallel loop must be an "
                         "scf.parallel, an scf.forall or an affine.for",
                         op->getName());
  if (std::optional<std::string> obstacle = findProgramObstacle(op))
    return *obstacle;
  if (!hasDistinctBuffers(loop))
    return "it writes a memref that may overlap another";
  if (Operation *opaque = findOpaqueAccess(loop))
    return llvm::formatv("dependence analysis cannot see what '{0}' accesses",
                         opaque->getName());
  return "its iterations may read or write what other iterations write";
}

/// Marks the loop, and the parallel ones that are all of its body, as parallel.
static void parallelize(affine::AffineForOp loop) {
  auto inner = dyn_cast<affine::AffineForOp>(loop.getBody()->front());
  if (inner && llvm::hasSingleElement(loop.getBody()->without_terminator()) &&
      hasIndependentIterations(inner))
    parallelize(inner);
  (void)affine::affineParallelize(loop);
}

/// Upstream's rewrites replace ops, so they run inside one that stays.
static scf::ExecuteRegionOp enclose(Operation *op) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  auto scope = scf::ExecuteRegionOp::create(builder, TypeRange());
  builder.createBlock(&scope.getRegion());
  op->moveBefore(scf::YieldOp::create(builder));
  return scope;
}

static void dissolve(scf::ExecuteRegionOp scope) {
  Block &body = scope.getRegion().front();
  body.getTerminator()->erase();
  IRRewriter(scope).inlineBlockBefore(&body, scope);
  scope.erase();
}

/// Rewrites the loop as an `scf.parallel` of as many dimensions as it can have.
static scf::ParallelOp makeParallelLoop(Operation *op) {
  IRRewriter rewriter(op);
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    Operation *next = op->getNextNode();
    parallelize(loop);
    op = next->getPrevNode();
  }
  scf::ExecuteRegionOp scope = enclose(op);
  scope.walk([&](scf::ForallOp loop) {
    (void)scf::forallToParallelLoop(rewriter, loop);
  });
  RewritePatternSet patterns(rewriter.getContext());
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  scf::ParallelOp::getCanonicalizationPatterns(patterns, rewriter.getContext());
  FrozenRewritePatternSet frozen(std::move(patterns));
  (void)applyPatternsGreedily(scope.getRegion(), frozen);
  perfectParallelNests(scope);
  (void)applyPatternsGreedily(scope.getRegion(), frozen);

  // A loop of one iteration folds away, and may leave several ops behind.
  Block &body = scope.getRegion().front();
  auto effects = llvm::make_filter_range(
      body, [](Operation &each) { return !isMemoryEffectFree(&each); });
  auto loop = llvm::hasSingleElement(effects)
                  ? dyn_cast<scf::ParallelOp>(*effects.begin())
                  : nullptr;
  if (!loop || loop.getNumResults() != 0)
    return wrapInParallelLoop(scope);
  dissolve(scope);
  return loop;
}

/// Replaces the loop with a call. With the device ABI, the kernel itself reads
/// the bounds, offsets and other scalars that come from device memory.
static LogicalResult outlineNest(scf::ParallelOp loop, KernelTable &kernels,
                                 bool isDeviceAbi) {
  if (!isDeviceAbi)
    return kernels.outlineInPlace(loop);
  auto findPrologue = [&] {
    return findDeviceSlice(getUsedValues(loop).getArrayRef()).takeVector();
  };
  for (Operation *op : findPrologue())
    if (auto view = dyn_cast<memref::SubViewOp>(op))
      guardView(view, loop);
  SmallVector<Operation *> prologue = findPrologue();
  if (failed(kernels.outlineInPlace(loop, prologue)))
    return failure();
  for (Operation *op : llvm::reverse(prologue))
    if (op->use_empty())
      op->erase();
  return success();
}

static LogicalResult outlineLoops(Operation *function, KernelTable &kernels,
                                  bool isDeviceAbi) {
  moveBuffersToStack(function);
  exposeParallelLoops(function);
  SmallVector<Operation *> loops;
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!canBeKernel(op))
      return isa<linalg::LinalgOp>(op) ? WalkResult::skip()
                                       : WalkResult::advance();
    loops.push_back(op);
    return WalkResult::skip();
  });
  return success(llvm::all_of(loops, [&](Operation *loop) {
    return succeeded(outlineNest(makeParallelLoop(loop), kernels, isDeviceAbi));
  }));
}

/// Makes a kernel of the op's own loops, if it can run there.
static LogicalResult outlineAsLoops(linalg::LinalgOp op, KernelTable &kernels,
                                    bool isDeviceAbi) {
  if (!op.hasPureBufferSemantics() || op.getNumDpsInits() == 0 ||
      findProgramObstacle(op) || findOverlapObstacle(op))
    return success();
  assertOperandSizes(op, isDeviceAbi);
  // A narrow sum gets a wide buffer, with an op before and after it.
  scf::ExecuteRegionOp scope = enclose(op);
  Block *body = &scope.getRegion().front();
  widenAccumulators(scope, /*widensF32=*/false);
  for (auto step : llvm::to_vector(body->getOps<linalg::LinalgOp>()))
    if (failed(lowerToLoops(step)))
      return failure();
  SmallVector<scf::ParallelOp> loops(body->getOps<scf::ParallelOp>());
  dissolve(scope);
  return success(llvm::all_of(loops, [&](scf::ParallelOp loop) {
    return succeeded(outlineNest(loop, kernels, isDeviceAbi));
  }));
}

/// The runtime copies only dense buffers. Beside kernels, the others are better
/// copied by a kernel than brought back to the host. With the device ABI, the
/// host cannot copy them at all, nor views at an offset that only the device
/// knows.
static void exposeStridedCopies(func::FuncOp function, bool isDeviceAbi) {
  SmallVector<Operation *> ops = listHostOps(function);
  if (!isDeviceAbi && llvm::none_of(ops, [](Operation *op) {
        return isLinalg(op) || isa<CallOp>(op);
      }))
    return;
  IRRewriter rewriter(function);
  for (Operation *op : ops) {
    if (!isa<memref::CopyOp>(op) ||
        (llvm::all_of(op->getOperands(), isContiguous) &&
         !(isDeviceAbi && dependsOnDevice(op->getOperands()))) ||
        findProgramObstacle(op) ||
        getUnderlyingBuffer(op->getOperand(0)) ==
            getUnderlyingBuffer(op->getOperand(1)))
      continue;
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<linalg::CopyOp>(op, op->getOperand(0),
                                                op->getOperand(1));
  }
}

namespace {
struct OutlineLoopsPass
    : Step<autotune::impl::OutlineLoopsBase<OutlineLoopsPass>> {
  OutlineLoopsPass() : Step({Flag::abi}) {}

  LogicalResult run(ModuleOp module) override {
    KernelTable kernels(module);
    for (auto function : module.getOps<func::FuncOp>())
      if (failed(outlineLoops(function, kernels,
                              declared.get().abi == Abi::Device)))
        return failure();
    AUTOTUNE_COUNT(calls, kernels.getCallCount());
    return success();
  }
};

struct OutlineLeftoversPass
    : Step<autotune::impl::OutlineLeftoversBase<OutlineLeftoversPass>> {
  OutlineLeftoversPass() : Step({Flag::abi}) {}

  LogicalResult run(ModuleOp module) override {
    KernelTable kernels(module);
    bool isDeviceAbi = declared.get().abi == Abi::Device;
    for (auto function : module.getOps<func::FuncOp>()) {
      exposeStridedCopies(function, isDeviceAbi);
      for (Operation *op : llvm::filter_to_vector(
               listHostOps(function), llvm::IsaPred<linalg::LinalgOp>))
        if (failed(outlineAsLoops(cast<linalg::LinalgOp>(op), kernels,
                                  isDeviceAbi)))
          return failure();
    }
    AUTOTUNE_COUNT(calls, kernels.getCallCount());
    return success();
  }
};
} // namespace
