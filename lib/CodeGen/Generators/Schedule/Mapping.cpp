//===- Mapping.cpp - From a schedule's loops to launches ------------------===//
//
// An outermost parallel loop with parallel loops directly inside runs on
// blocks, and those on the threads of a block. Any other runs on threads alone.
// A linalg op that was not tiled runs on its own parallel loops.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Schedule/Schedule.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "lib/CodeGen/Backend/Lowering.h"
#include "lib/CodeGen/Core/Emitter.h"

#include "mlir/Dialect/SCF/Transforms/Transforms.h"

using namespace mlir;
using namespace autotune;

constexpr int64_t kPlainBlockThreads = 128;
constexpr int64_t kMaxBlockThreads = 1024;

/// The trips of each dimension; none if any bound is dynamic.
static SmallVector<int64_t> getTrips(scf::ParallelOp loop) {
  SmallVector<int64_t> trips;
  for (auto [low, high, step] : llvm::zip_equal(
           loop.getLowerBound(), loop.getUpperBound(), loop.getStep())) {
    auto numbers =
        getConstantIntValues(getAsOpFoldResult(ValueRange{low, high, step}));
    if (!numbers || loop.getNumResults() != 0)
      return {};
    trips.push_back(std::max<int64_t>(
        llvm::divideCeilSigned((*numbers)[1] - (*numbers)[0], (*numbers)[2]),
        1));
  }
  return trips;
}

/// Replaces the loop with its iterations `first`, `first + stride`, and so on.
static void runIterations(scf::ParallelOp loop, Value first, int64_t stride) {
  SmallVector<int64_t> trips = getTrips(loop);
  Emitter emit(loop.getLoc(), loop);
  emit.loop(
      emit.wrap(first), llvm::product_of(trips), stride, {},
      [&](Int rest, ValueRange) {
        for (auto [index, low, step, count] : llvm::reverse(
                 llvm::zip_equal(loop.getInductionVars(), loop.getLowerBound(),
                                 loop.getStep(), trips))) {
          index.replaceAllUsesWith(emit.wrap(low) +
                                   rest % count * emit.wrap(step));
          rest = rest / count;
        }
        for (Operation &op :
             llvm::make_early_inc_range(loop.getBody()->without_terminator()))
          op.moveBefore(emit.getInsertionBlock(), emit.getInsertionPoint());
        return Values();
      });
  loop.erase();
}

/// Lets one thread of the block do what the ops between its loops do.
static void runOnFirstThread(Operation *op, Value thread) {
  Emitter emit(op->getLoc(), op);
  emit.when(emit.wrap(thread).equals(0), [&] {
    op->moveBefore(emit.getInsertionBlock(), emit.getInsertionPoint());
  });
  gpu::BarrierOp::create(emit);
}

static bool holdsParallelLoop(Operation *op) {
  return op->walk([](scf::ParallelOp) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

/// Shares out the work of `block`, which all threads of a launch's block run.
static LogicalResult spreadOverThreads(Block &block, gpu::LaunchOp launch,
                                       int64_t threads) {
  Value thread = launch.getThreadIds().x;
  for (Operation &op : llvm::make_early_inc_range(block.without_terminator())) {
    if (auto loop = dyn_cast<scf::ParallelOp>(op);
        loop && !getTrips(loop).empty()) {
      OpBuilder after(&block, std::next(op.getIterator()));
      gpu::BarrierOp::create(after, op.getLoc());
      runIterations(loop, thread, threads);
    } else if (auto serial = dyn_cast<scf::ForOp>(op);
               serial && holdsParallelLoop(serial)) {
      if (failed(spreadOverThreads(*serial.getBody(), launch, threads)))
        return failure();
    } else if (auto allocation = dyn_cast<memref::AllocOp>(op)) {
      MemRefType type = allocation.getType();
      if (!type.hasStaticShape())
        return op.emitError("a schedule's buffers must have static shapes");
      OpBuilder builder(allocation);
      Value shared = launch.addWorkgroupAttribution(
          MemRefType::Builder(type).setMemorySpace(
              builder.getAttr<gpu::AddressSpaceAttr>(
                  gpu::AddressSpace::Workgroup)),
          op.getLoc());
      allocation.replaceAllUsesWith(
          memref::MemorySpaceCastOp::create(builder, op.getLoc(), type, shared)
              .getResult());
      op.erase();
    } else if (!isMemoryEffectFree(&op) && !isa<gpu::BarrierOp>(op)) {
      if (op.getNumResults() != 0)
        return op.emitError(
            "cannot tell which thread of a block should run this");
      runOnFirstThread(&op, thread);
    }
  }
  return success();
}

static LogicalResult mapToLaunch(scf::ParallelOp loop) {
  int64_t iterations = llvm::product_of(getTrips(loop)), threads = 0;
  if (getTrips(loop).empty())
    return loop.emitError(
        "a schedule's outermost loops must have static bounds");
  loop.getBody()->walk([&](scf::ParallelOp inner) {
    threads = std::max(
        threads, std::min(llvm::product_of(getTrips(inner)), kMaxBlockThreads));
  });
  bool usesBlocks = threads != 0;
  threads = usesBlocks ? threads : kPlainBlockThreads;
  int64_t blocks =
      usesBlocks ? iterations : llvm::divideCeilSigned(iterations, threads);

  Emitter emit(loop.getLoc(), loop);
  auto constant = [&](int64_t value) {
    return emit.getInt(value, emit.getIndexType());
  };
  Value one = constant(1);
  auto launch = gpu::LaunchOp::create(emit, constant(blocks), one, one,
                                      constant(threads), one, one);
  emit.setInsertionPointToEnd(&launch.getBody().front());
  Int first = emit.wrap(launch.getBlockIds().x);
  if (!usesBlocks)
    first = first * threads + emit.wrap(launch.getThreadIds().x);
  loop->moveBefore(gpu::TerminatorOp::create(emit));
  if (usesBlocks && failed(spreadOverThreads(*loop.getBody(), launch, threads)))
    return failure();
  runIterations(loop, first, usesBlocks ? blocks : blocks * threads);
  return success();
}

LogicalResult autotune::mapToLaunches(func::FuncOp function) {
  IRRewriter rewriter(function);
  lowerCopies(function);
  function.walk([&](scf::ForallOp loop) {
    rewriter.setInsertionPoint(loop);
    (void)scf::forallToParallelLoop(rewriter, loop);
  });
  widenAccumulators(function, /*widensF32=*/false);
  function.walk([](memref::DeallocOp release) { release.erase(); });

  for (Operation &op :
       llvm::make_early_inc_range(function.front().without_terminator())) {
    if (isMemoryEffectFree(&op) ||
        isa<memref::AllocOp, scf::ParallelOp, gpu::LaunchOp>(op))
      continue;
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    if (op.getNumResults() != 0)
      return op.emitError(
          "the schedule leaves this outside of any parallel loop");
    if (!structured)
      wrapInParallelLoop(&op);
    else if (failed(lowerToLoops(structured)))
      return failure();
  }
  for (auto loop : llvm::to_vector(function.getOps<scf::ParallelOp>()))
    if (failed(mapToLaunch(loop)))
      return failure();

  // What is still allocated inside a launch belongs to one thread.
  for (auto launch : function.getOps<gpu::LaunchOp>()) {
    launch.walk([&](memref::AllocOp allocation) {
      rewriter.setInsertionPointToStart(&launch.getBody().front());
      if (allocation.getType().hasStaticShape() &&
          !allocation.getType().getMemorySpace())
        rewriter.replaceOpWithNewOp<memref::AllocaOp>(allocation,
                                                      allocation.getType());
    });
    if (std::optional<std::string> obstacle = findProgramObstacle(launch))
      return launch.emitError("the schedule's result cannot run: ")
             << *obstacle;
  }
  return success();
}
