//===- Bufferize.cpp - Getting the program ready for launches -------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/Fusible.h"
#include "autotune/CodeGen/Reference/Reference.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

/// Makes each loop keep a tensor that a kernel recomputes in one buffer.
/// Otherwise every iteration would allocate another, and pass it on. The old
/// value must have no other name, by which it could outlive the iteration.
static void carryInPlace(scf::ForOp loop) {
  Operation *yield = loop.getBody()->getTerminator();
  OpBuilder builder(yield);
  for (auto [next, carried] :
       llvm::zip_equal(yield->getOpOperands(), loop.getRegionIterArgs()))
    if (next.get().getDefiningOp<CallOp>() &&
        llvm::all_of(carried.getUsers(),
                     llvm::IsaPred<CallOp, tensor::ExtractOp>))
      next.set(bufferization::MaterializeInDestinationOp::create(
                   builder, yield->getLoc(), next.get(), carried)
                   .getResult());
}

/// Whether the allocation is of no use after its block. It was a tensor, so no
/// callee keeps it.
static bool endsWithItsBlock(memref::AllocOp allocation) {
  return llvm::all_of(getTransitiveUsers(allocation), [&](Operation *user) {
    return allocation->getBlock()->findAncestorOpInBlock(*user) &&
           !user->hasTrait<OpTrait::IsTerminator>() &&
           !isa<memref::DeallocOp>(user) &&
           (isa<ViewLikeOpInterface>(user) ||
            llvm::none_of(user->getResultTypes(),
                          llvm::IsaPred<BaseMemRefType>));
  });
}

LogicalResult autotune::bufferizeProgram(ModuleOp module) {
  DenseSet<Operation *> original;
  module.walk([&](memref::AllocOp allocation) { original.insert(allocation); });
  module.walk(carryInPlace);
  for (auto function : module.getOps<func::FuncOp>())
    for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
      if (isa<TensorType>(type))
        function.setArgAttr(index, kWasTensorAttrName,
                            UnitAttr::get(module.getContext()));
  if (failed(bufferizePlainly(module)))
    return failure();
  module.walk([&](memref::AllocOp allocation) {
    if (original.contains(allocation) || !endsWithItsBlock(allocation))
      return;
    Operation *last = allocation;
    for (Operation *user : getTransitiveUsers(allocation))
      if (user = last->getBlock()->findAncestorOpInBlock(*user);
          last->isBeforeInBlock(user))
        last = user;
    OpBuilder builder(last->getBlock(), std::next(last->getIterator()));
    memref::DeallocOp::create(builder, allocation.getLoc(), allocation);
  });
  return success();
}

void autotune::densifyOperands(Operation *root) {
  SymbolTableCollection symbols;
  root->walk([&](CallOp call) {
    if (symbols.lookupNearestSymbolFrom<KernelOp>(call, call.getKernelAttr())
            .getProgram())
      return;
    ImplicitLocOpBuilder before(call.getLoc(), call), after = before;
    after.setInsertionPointAfter(call);
    for (OpOperand &operand : call->getOpOperands()) {
      Value strided = operand.get();
      auto type = dyn_cast<MemRefType>(strided.getType());
      if (!type || type.getLayout().isIdentity())
        continue;
      Value dense = memref::AllocOp::create(
          before, MemRefType::get(type.getShape(), type.getElementType()));
      if (call.isDpsInit(&operand))
        memref::CopyOp::create(after, dense, strided);
      else
        memref::CopyOp::create(before, strided, dense);
      memref::DeallocOp::create(after, dense);
      operand.set(dense);
    }
  });
}

/// If `result` is all of an allocation, makes `argument` take its place.
static bool computeInPlace(Value result, BlockArgument argument) {
  while (isa_and_present<memref::ExpandShapeOp, memref::CollapseShapeOp>(
      result.getDefiningOp()))
    result = result.getDefiningOp()->getOperand(0);
  auto allocation = result.getDefiningOp<memref::AllocOp>();
  if (!allocation || allocation->getBlock() != argument.getOwner() ||
      !allocation.getType().hasStaticShape() ||
      !allocation.getType().getLayout().isIdentity())
    return false;
  Value replacement = argument;
  if (MemRefType type = allocation.getType(); type != argument.getType()) {
    ImplicitLocOpBuilder builder(allocation.getLoc(), allocation);
    replacement = memref::ReinterpretCastOp::create(
        builder, type, argument, 0, type.getShape(),
        computeStrides(type.getShape()));
  }
  allocation.replaceAllUsesWith(replacement);
  allocation.erase();
  return true;
}

LogicalResult autotune::moveResultsToArguments(func::FuncOp function) {
  if (!SymbolTable::symbolKnownUseEmpty(function, function->getParentOp()))
    return emitError(function.getLoc(), "cannot change the ABI of @")
           << function.getName()
           << ": it is called in a way that cannot be inlined";
  ImplicitLocOpBuilder builder(function.getLoc(), function.getContext());
  SmallVector<func::ReturnOp> exits(function.getOps<func::ReturnOp>());
  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    auto memref = dyn_cast<MemRefType>(type);
    if (memref ? !memref.hasStaticShape() : !type.isIntOrIndexOrFloat())
      return emitError(function.getLoc(), "the caller cannot provide a buffer "
                                          "for a result of type ")
             << type;
    (void)function.insertArgument(
        function.getNumArguments(),
        MemRefType::get(memref ? memref.getShape() : ArrayRef<int64_t>(),
                        getElementTypeOrSelf(type)),
        builder.getDictionaryAttr(
            builder.getNamedAttr(kResultAttrName, builder.getUnitAttr())),
        function.getLoc());
    BlockArgument argument = function.getArguments().back();
    for (func::ReturnOp exit : exits) {
      builder.setInsertionPoint(exit);
      Value result = exit.getOperand(index);
      if (!memref)
        memref::StoreOp::create(builder, result, argument, ValueRange());
      else if (exits.size() > 1 || !computeInPlace(result, argument))
        memref::CopyOp::create(builder, result, argument);
    }
  }
  for (func::ReturnOp exit : exits)
    exit.getOperandsMutable().clear();
  return function.eraseResults(BitVector(function.getNumResults(), true));
}
