//===- Bufferize.cpp - From tensors to memrefs ----------------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/Fusible.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "lib/Analysis/Aliases.h"
#include "lib/HostLowering/Passes.h"
#include "lib/Preprocess/Preprocess.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {
#define GEN_PASS_DEF_BUFFERIZELEFTOVERS
#define GEN_PASS_DEF_BUFFERIZE
#include "lib/HostLowering/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Makes each loop keep a tensor that a kernel recomputes in one buffer.
/// Otherwise every iteration would allocate another, and pass it on. The old
/// value must have no other name, by which it could outlive the iteration, and
/// a static shape, since the new one must fit.
static void carryInPlace(scf::ForOp loop) {
  Operation *yield = loop.getBody()->getTerminator();
  OpBuilder builder(yield);
  for (auto [next, carried] :
       llvm::zip_equal(yield->getOpOperands(), loop.getRegionIterArgs()))
    if (next.get().getDefiningOp<CallOp>() &&
        cast<ShapedType>(carried.getType()).hasStaticShape() &&
        llvm::all_of(carried.getUsers(),
                     llvm::IsaPred<CallOp, tensor::ExtractOp>))
      next.set(bufferization::MaterializeInDestinationOp::create(
                   builder, yield->getLoc(), next.get(), carried)
                   .getResult());
}

/// Whether the buffer is of no use after its block, if no callee keeps it.
static bool endsWithItsBlock(Value buffer) {
  return llvm::all_of(getTransitiveUsers(buffer), [&](Operation *user) {
    return buffer.getParentBlock()->findAncestorOpInBlock(*user) &&
           !user->hasTrait<OpTrait::IsTerminator>() &&
           !isa<memref::DeallocOp>(user) &&
           (isa<ViewLikeOpInterface>(user) ||
            user->hasAttr(kBorrowedAttrName) ||
            llvm::none_of(user->getResultTypes(),
                          llvm::IsaPred<BaseMemRefType>));
  });
}

bool autotune::freeAfterLastUse(Value buffer) {
  if (!endsWithItsBlock(buffer))
    return false;
  Block *block = buffer.getParentBlock();
  Operation *last =
      buffer.getDefiningOp() ? buffer.getDefiningOp() : &block->front();
  for (Operation *user : getTransitiveUsers(buffer))
    if (user = block->findAncestorOpInBlock(*user); last->isBeforeInBlock(user))
      last = user;
  OpBuilder builder(block, std::next(last->getIterator()));
  memref::DeallocOp::create(builder, buffer.getLoc(), buffer);
  return true;
}

LogicalResult autotune::bufferizeProgram(ModuleOp module) {
  DenseSet<Operation *> original;
  module.walk([&](memref::AllocOp allocation) { original.insert(allocation); });
  module.walk(carryInPlace);
  for (auto function : module.getOps<func::FuncOp>())
    for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
      if (isa<TensorType>(type) &&
          (function.isExternal() ||
           !isWritableTensor(function.getArgument(index))))
        function.setArgAttr(index, kWasTensorAttrName,
                            UnitAttr::get(module.getContext()));
  if (failed(bufferizePlainly(module)))
    return failure();
  module.walk([&](memref::AllocOp allocation) {
    // It was a tensor, so no callee keeps it.
    if (!original.contains(allocation))
      freeAfterLastUse(allocation);
  });
  return success();
}

/// Whether the op is work on tensors that could be a kernel once on memrefs.
static bool needsBuffers(Operation *op) {
  return (isLinalg(op) || isParallelLoop(op) || isSortOrScatter(op) ||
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

namespace {
struct BufferizeLeftoversPass
    : Step<autotune::impl::BufferizeLeftoversBase<BufferizeLeftoversPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t count = llvm::count_if(listHostOps(module), needsBuffers);
    AUTOTUNE_COUNT(leftovers, count);
    return success(count == 0 || (succeeded(bufferizeProgram(module)) &&
                                  succeeded(cleanUp(module))));
  }
};

struct BufferizePass : Step<autotune::impl::BufferizeBase<BufferizePass>> {
  LogicalResult run(ModuleOp module) override {
    // Upstream's pipeline for GPUs lowers affine loops too late.
    PassManager lowering(&getContext());
    lowering.enableVerifier(false);
    lowering.addNestedPass<func::FuncOp>(createLowerAffinePass());
    if (failed(bufferizeProgram(module)) || failed(lowering.run(module)))
      return failure();
    AUTOTUNE_COUNT(buffers, countOps<memref::AllocOp>(module));
    return success();
  }
};
} // namespace
