//===- Dependence.cpp - Whether an affine.for is parallel -----------------===//

#include "lib/Analysis/Dependence.h"

#include "autotune/Analysis/Buffers.h"

#include "mlir/Dialect/Affine/Analysis/AffineAnalysis.h"
#include "mlir/Dialect/Affine/Analysis/Utils.h"

using namespace mlir;
using namespace autotune;

using affine::AffineForOp;

bool autotune::hasDistinctBuffers(Operation *loop) {
  SmallVector<BufferAccess> accesses = getBufferAccesses(loop);
  for (const BufferAccess &write : accesses)
    for (const BufferAccess &other : accesses)
      if (write.isWrite && write.memref != other.memref &&
          mayOverlap(write.memref, other.memref))
        return false;
  return true;
}

/// Whether iterations could meet in the memref: the loop writes it, and did not
/// allocate it.
static bool isContended(Value memref, AffineForOp loop) {
  Operation *maker = getUnderlyingBuffer(memref).getDefiningOp();
  if (maker && loop->isAncestor(maker) &&
      hasSingleEffect<MemoryEffects::Allocate>(maker))
    return false;
  return llvm::any_of(getBufferAccesses(loop), [&](const BufferAccess &each) {
    return each.isWrite && each.memref == memref;
  });
}

static bool isSameInEachIteration(Value value, AffineForOp loop) {
  Operation *op = value.getDefiningOp();
  return loop.isDefinedOutsideOfLoop(value) ||
         (op && op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
          llvm::all_of(op->getOperands(), [&](Value operand) {
            return isSameInEachIteration(operand, loop);
          }));
}

static bool isAffineAccess(Operation *op) {
  return isa<affine::AffineReadOpInterface, affine::AffineWriteOpInterface>(op);
}

Operation *autotune::findOpaqueAccess(AffineForOp loop) {
  Operation *found = nullptr;
  loop.walk([&](Operation *op) {
    if (found || (op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
                  !isa<MemoryEffectOpInterface>(op)))
      return;
    auto isOpaque = [&](const MemoryEffects::EffectInstance &effect) {
      Value memref = effect.getValue();
      if (isa<MemoryEffects::Allocate>(effect.getEffect()))
        return false;
      return !memref || isa<MemoryEffects::Free>(effect.getEffect()) ||
             (isContended(memref, loop) &&
              !(isAffineAccess(op) && isSameInEachIteration(memref, loop)));
    };
    std::optional<SmallVector<MemoryEffects::EffectInstance>> effects =
        getEffectsRecursively(op);
    if (!effects || llvm::any_of(*effects, isOpaque))
      found = op;
  });
  return found;
}

bool autotune::hasIndependentIterations(AffineForOp loop) {
  if (loop.getNumResults() > 0 || findOpaqueAccess(loop))
    return false;
  SmallVector<affine::MemRefAccess> accesses;
  loop.walk([&](Operation *op) {
    if (isAffineAccess(op) &&
        isContended(affine::MemRefAccess(op).memref, loop))
      accesses.emplace_back(op);
  });
  unsigned depth = affine::getNestingDepth(loop) + 1;
  for (const affine::MemRefAccess &first : accesses)
    for (const affine::MemRefAccess &second : accesses)
      if (!affine::noDependence(
              affine::checkMemrefAccessDependence(first, second, depth)))
        return false;
  return true;
}
