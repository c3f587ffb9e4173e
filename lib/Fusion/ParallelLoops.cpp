//===- ParallelLoops.cpp - Bringing out the parallel loops of a nest ------===//

#include "lib/Fusion/ParallelLoops.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Dialect/Autotune.h"
#include "lib/Analysis/Dependence.h"
#include "lib/Analysis/HostOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace autotune;

using affine::AffineForOp;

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

bool autotune::canRepeatIn(Operation *op, Operation *loop) {
  if (!isa<memref::LoadOp, affine::AffineLoadOp>(op))
    return op->getNumRegions() == 0 && isMemoryEffectFree(op);
  return llvm::none_of(
      getBufferAccesses(loop), [&](const BufferAccess &access) {
        return access.isWrite && mayOverlap(access.memref, op->getOperand(0));
      });
}

void autotune::sinkPrologue(Operation *inner) {
  Block *outer = inner->getBlock(), &body = inner->getRegion(0).front();
  auto prologue = llvm::make_range(outer->begin(), inner->getIterator());
  if (llvm::all_of(prologue, [&](Operation &op) {
        return canRepeatIn(&op, inner) &&
               !llvm::is_contained(op.getUsers(), inner);
      }))
    body.getOperations().splice(body.begin(), outer->getOperations(),
                                prologue.begin(), prologue.end());
}

static bool hoistIfInvariant(Value value, scf::ParallelOp loop) {
  if (loop.isDefinedOutsideOfLoop(value))
    return true;
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumRegions() > 0 || !isPure(op) ||
      !llvm::all_of(op->getOperands(), [&](Value operand) {
        return hoistIfInvariant(operand, loop);
      }))
    return false;
  op->moveBefore(loop);
  return true;
}

void autotune::perfectParallelNests(Operation *root) {
  root->walk([](scf::ParallelOp outer) {
    auto inner = dyn_cast_if_present<scf::ParallelOp>(
        outer.getBody()->back().getPrevNode());
    if (!inner || inner.getNumResults() + outer.getNumResults() > 0)
      return;
    for (Value bound : inner->getOperands())
      hoistIfInvariant(bound, outer);
    sinkPrologue(inner);
  });
}
