//===- ForwardCopies.cpp - Passing on a buffer in place of its copy -------===//

#include "lib/HostLowering/ForwardCopies.h"

#include "autotune/Analysis/Buffers.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace autotune;

Value autotune::stripCasts(Value memref) {
  while (auto cast = memref.getDefiningOp<memref::CastOp>())
    memref = cast->getOperand(0);
  return memref;
}

bool autotune::keepsMemRef(Operation *op) {
  if (isa<ViewLikeOpInterface>(op) || op->hasAttr(kBorrowedAttrName))
    return false;
  auto store = dyn_cast<memref::StoreOp>(op);
  return !isa<MemoryEffectOpInterface>(op) ||
         op->hasTrait<OpTrait::IsTerminator>() ||
         isa<memref::ExtractAlignedPointerAsIndexOp>(op) ||
         (store && isa<BaseMemRefType>(store.getValue().getType())) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
}

/// Whether each memref that the loop carries is an allocation that nothing else
/// can reach, in every iteration.
static bool ownsItsBuffers(Operation *loop) {
  auto areDistinct = [](Operation *op, function_ref<bool(Value)> isOwned) {
    DenseSet<Value> seen;
    return llvm::all_of(op->getOperands(), [&](Value operand) {
      Value buffer = stripCasts(operand);
      return !isa<BaseMemRefType>(buffer.getType()) ||
             (seen.insert(buffer).second && isOwned(buffer) &&
              llvm::all_of(getTransitiveUsers(buffer), [&](Operation *user) {
                Operation *outer = op->getBlock()->findAncestorOpInBlock(*user);
                return user == op || (outer && outer->isBeforeInBlock(op) &&
                                      !keepsMemRef(user));
              }));
    });
  };
  auto isFresh = [](Value buffer, Block *block) {
    return buffer.getDefiningOp<memref::AllocOp>() &&
           buffer.getParentBlock() == block;
  };
  return areDistinct(
             loop,
             [&](Value buffer) { return isFresh(buffer, loop->getBlock()); }) &&
         llvm::all_of(loop->getRegions(), [&](Region &region) {
           Block *body = &region.front();
           return areDistinct(body->getTerminator(), [&](Value buffer) {
             return isFresh(buffer, body) ||
                    llvm::is_contained(body->getArguments(), buffer);
           });
         });
}

void autotune::forwardCopies(Operation *loop, Block &body) {
  Operation *exit = body.getTerminator();
  for (OpOperand &passed : exit->getOpOperands()) {
    auto target = passed.get().getDefiningOp<memref::AllocOp>();
    if (!target || target->getBlock() != &body ||
        !target.getMemref().hasNUses(2))
      continue;
    auto users = llvm::make_filter_range(target->getUsers(),
                                         llvm::IsaPred<memref::CopyOp>);
    auto copy = users.empty() ? nullptr : cast<memref::CopyOp>(*users.begin());
    if (!copy || copy->getBlock() != &body ||
        copy.getTarget() != target.getMemref())
      continue;
    Value source = copy.getSource();
    if (source.getType() != target.getType() ||
        source.getParentBlock() != &body ||
        !(isa<BlockArgument>(source)
              ? ownsItsBuffers(loop)
              : bool(source.getDefiningOp<memref::AllocOp>())))
      continue;
    Operation *release = nullptr;
    if (!llvm::all_of(getTransitiveUsers(source), [&](Operation *user) {
          if (isa<memref::DeallocOp>(user) && user->getBlock() == &body)
            return !std::exchange(release, user);
          return user == copy || isa<memref::DimOp>(user) ||
                 (!keepsMemRef(user) &&
                  body.findAncestorOpInBlock(*user)->isBeforeInBlock(copy));
        }))
      continue;
    passed.set(source);
    copy.erase();
    target.erase();
    if (release)
      release->erase();
  }
}
