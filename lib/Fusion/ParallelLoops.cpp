//===- ParallelLoops.cpp - Bringing out the parallel loops of a nest ------===//

#include "lib/Fusion/ParallelLoops.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Dialect/Autotune.h"
#include "lib/Analysis/Dependence.h"
#include "lib/Analysis/HostOps.h"

#include "mlir/Dialect/Affine/Analysis/AffineAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/LoopUtils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace autotune;

using affine::AffineForOp;

/// Upstream's dependence analysis sees only affine accesses, and its
/// interchange leaves the bounds as they are.
static bool canBeReordered(ArrayRef<AffineForOp> nest) {
  AffineForOp root = nest.front();
  auto isUnderstood = [](Operation *op) {
    return WalkResult(success(
        isa<AffineForOp, affine::AffineIfOp, affine::AffineReadOpInterface,
            affine::AffineWriteOpInterface>(op) ||
        isMemoryEffectFree(op)));
  };
  return nest.size() > 1 && hasDistinctBuffers(root) &&
         !root.walk(isUnderstood).wasInterrupted() &&
         llvm::all_of(nest, [&](AffineForOp loop) {
           return loop.getNumResults() == 0 &&
                  llvm::all_of(loop->getOperands(), [&](Value bound) {
                    return root.isDefinedOutsideOfLoop(bound);
                  });
         });
}

void autotune::hoistParallelLoops(Operation *function) {
  auto isLoop = [](Operation *op) {
    return isa<AffineForOp>(op) || isParallelLoop(op);
  };
  for (Operation *op : listHostOps(function, isLoop)) {
    SmallVector<AffineForOp> nest;
    if (auto root = dyn_cast<AffineForOp>(op))
      affine::getPerfectlyNestedLoops(nest, root);
    if (!nest.empty() && canBeReordered(nest))
      affine::sinkSequentialLoops(nest.front());
  }
}

static bool fitsOnStack(memref::AllocOp allocation) {
  constexpr int64_t kMaxBytes = 4096;
  MemRefType type = allocation.getType();
  return isDense(allocation) && isInPlaceArgument(type) &&
         getByteSize(type) <= kMaxBytes &&
         llvm::none_of(getTransitiveUsers(allocation), [](Operation *user) {
           return user->hasTrait<OpTrait::IsTerminator>();
         });
}

/// The stack of a loop on the host would grow with each iteration, so this is
/// tried on a copy, which is kept only if it can be a kernel.
void autotune::moveBuffersToStack(Operation *function) {
  auto isParallel = [](Operation *op) {
    auto loop = dyn_cast<AffineForOp>(op);
    return loop ? hasDistinctBuffers(loop) && hasIndependentIterations(loop)
                : isParallelLoop(op);
  };
  for (Operation *loop :
       llvm::filter_to_vector(listHostOps(function, isParallel), isParallel)) {
    if (!loop->walk([](memref::AllocOp) { return WalkResult::interrupt(); })
             .wasInterrupted())
      continue;
    Operation *copy = OpBuilder(loop).clone(*loop);
    SmallVector<memref::AllocOp> allocations;
    copy->walk(
        [&](memref::AllocOp allocation) { allocations.push_back(allocation); });
    for (memref::AllocOp allocation :
         llvm::filter_to_vector(allocations, fitsOnStack)) {
      for (Operation *user :
           llvm::filter_to_vector(getTransitiveUsers(allocation),
                                  llvm::IsaPred<memref::DeallocOp>))
        user->erase();
      IRRewriter(allocation)
          .replaceOpWithNewOp<memref::AllocaOp>(allocation,
                                                allocation.getType());
    }
    (findProgramObstacle(copy) ? copy : loop)->erase();
  }
}

void autotune::perfectParallelNests(Operation *root) {
  root->walk([](scf::ParallelOp outer) {
    Block *body = outer.getBody();
    auto inner = dyn_cast_if_present<scf::ParallelOp>(
        body->getTerminator()->getPrevNode());
    if (!inner || inner.getNumResults() > 0 || outer.getNumResults() > 0 ||
        !llvm::all_of(inner->getOperands(), [&](Value bound) {
          return outer.isDefinedOutsideOfLoop(bound);
        }))
      return;
    SmallVector<BufferAccess> accesses = getBufferAccesses(inner);
    auto prologue = llvm::make_range(body->begin(), inner->getIterator());
    auto canRepeat = [&](Operation &op) {
      auto load = dyn_cast<memref::LoadOp>(op);
      return load ? llvm::none_of(accesses,
                                  [&](const BufferAccess &access) {
                                    return access.isWrite &&
                                           mayOverlap(access.memref,
                                                      load.getMemRef());
                                  })
                  : op.getNumRegions() == 0 && isMemoryEffectFree(&op);
    };
    if (llvm::all_of(prologue, canRepeat))
      inner.getBody()->getOperations().splice(inner.getBody()->begin(),
                                              body->getOperations(),
                                              prologue.begin(), prologue.end());
  });
}
