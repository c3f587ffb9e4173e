//===- ResultBuffers.cpp - Writing results to the caller's memory ---------===//
//
// Each result gets an argument, and is computed there if it is an allocation of
// its own. Otherwise it is copied there at the end.
//
// The caller may pass an argument's memory for a result that is that argument,
// updated in place, and nothing is copied then. So that callers need not know
// what bufferization decided, each other writable tensor may also share its
// memory with a result of its type. Such a result is written only once the
// argument is dead.
//
//===----------------------------------------------------------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "lib/Analysis/Aliases.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

/// Returns the allocation that `value` is all of, and the views on the way.
static memref::AllocOp findAllocation(Value value,
                                      SmallVector<Operation *> &views) {
  while (cast<MemRefType>(value.getType()).getLayout().isIdentity()) {
    Operation *op = value.getDefiningOp();
    if (!isa_and_present<memref::ExpandShapeOp, memref::CollapseShapeOp,
                         memref::CastOp>(op) ||
        !isa<MemRefType>(op->getOperand(0).getType()))
      return dyn_cast_if_present<memref::AllocOp>(op);
    value = views.emplace_back(op)->getOperand(0);
  }
  return {};
}

/// Gives `memref`, which has the shape of the view, the shape of its source.
static Value undoView(ImplicitLocOpBuilder &builder, Operation *view,
                      Value memref, EntryValues &entry) {
  Value source = view->getOperand(0);
  auto type = cast<MemRefType>(source.getType());
  if (auto expand = dyn_cast<memref::ExpandShapeOp>(view))
    return memref::CollapseShapeOp::create(builder, type, memref,
                                           expand.getReassociationIndices());
  auto collapse = dyn_cast<memref::CollapseShapeOp>(view);
  if (!collapse)
    return memref::CastOp::create(builder, type, memref);
  FailureOr<SmallVector<Value>> sizes = entry.getDynamicSizes(source);
  if (failed(sizes))
    return {};
  return memref::ExpandShapeOp::create(
      builder, type, memref, collapse.getReassociationIndices(),
      getMixedValues(type.getShape(), *sizes, builder));
}

bool autotune::computeInPlace(Value value, Value destination, Block *block,
                              EntryValues &entry) {
  SmallVector<Operation *> views;
  memref::AllocOp allocation = findAllocation(value, views);
  if (!allocation || allocation->getBlock() != block ||
      value.getType() != destination.getType())
    return false;
  ImplicitLocOpBuilder builder(allocation.getLoc(), allocation);
  if (MemRefType type = allocation.getType();
      isDense(allocation) && isDense(destination)) {
    if (type != destination.getType())
      destination = memref::ReinterpretCastOp::create(
          builder, type, destination, 0, type.getShape(),
          computeStrides(type.getShape()));
  } else {
    for (Operation *view : views)
      if (destination = undoView(builder, view, destination, entry);
          !destination)
        return false;
  }
  allocation.replaceAllUsesWith(destination);
  return true;
}

/// Whether each element of the tensor reaches only the same element of one of
/// the kernel's results.
static bool isUsedPointwise(Value tensor, unsigned result) {
  return llvm::all_of(tensor.getUses(), [&](OpOperand &use) {
    if (isa<autotune::ReturnOp>(use.getOwner()))
      return use.getOperandNumber() == result;
    auto op = dyn_cast<linalg::LinalgOp>(use.getOwner());
    if (!op)
      return isa<tensor::DimOp>(use.getOwner());
    return op.getNumReductionLoops() == 0 && op->getNumResults() == 1 &&
           op.getMatchingIndexingMap(&use).isIdentity() &&
           op.getIndexingMapsArray().back().isIdentity() &&
           isUsedPointwise(op->getResult(0), result);
  });
}

/// Whether the op is a call that could write `output` over `input`.
static bool canOverwrite(Operation *op, Value input, Value output) {
  auto call = dyn_cast<CallOp>(op);
  if (!call)
    return false;
  OperandRange outputs = call.getOutputs();
  auto written = llvm::find_if(
      outputs, [&](Value each) { return getWholeBuffer(each) == output; });
  if (written == outputs.end() || llvm::any_of(outputs, [&](Value each) {
        return mayOverlap(each, input);
      }))
    return false;
  auto kernel = SymbolTable::lookupNearestSymbolFrom<KernelOp>(
      call, call.getKernelAttr());
  for (auto [operand, argument] :
       llvm::zip_equal(call.getInputs(), kernel.getArguments()))
    if (isa<MemRefType>(operand.getType()) && mayOverlap(operand, input) &&
        (kernel.getProgram() || getWholeBuffer(operand) != input ||
         !isUsedPointwise(argument, written - outputs.begin())))
      return false;
  return true;
}

/// Whether `argument` is of no more use in `block` once `buffer` is used there.
static bool isDeadBefore(Value argument, Value buffer, Block *block) {
  Operation *first = block->getTerminator();
  for (Operation *user : getTransitiveUsers(buffer)) {
    if (isMemoryEffectFree(user))
      continue;
    user = block->findAncestorOpInBlock(*user);
    if (user && user->isBeforeInBlock(first))
      first = user;
  }
  if (canOverwrite(first, argument, buffer))
    first = first->getNextNode();
  auto isCheck = [](Operation *op) { return isCallOf(op, kCheckSizeName); };
  for (Operation *op = first; op; op = op->getNextNode())
    if (mayConflict(getBufferAccesses(op, isCheck), {{argument, true}}))
      return false;
  return true;
}

namespace {
/// An array that has to end up in the caller's `destination`.
struct Delivery {
  /// The operand of a terminator that gives it.
  OpOperand *source;
  Value destination;
  /// The argument that the caller may pass as the destination, or null.
  Value shared;
};

class ResultMover {
public:
  ResultMover(func::FuncOp function, RuntimeCalls &runtime)
      : function(function), runtime(runtime), entry(function),
        exits(function.getOps<func::ReturnOp>()) {}

  LogicalResult run();

  /// The allocations that held results, which their receiver used to free.
  SetVector<memref::AllocOp> allocations;

private:
  std::optional<int64_t> findUpdated(unsigned result) {
    Attribute position = function.getResultAttr(result, kUpdatesAttrName);
    return position ? getConstantIntValue(position) : std::nullopt;
  }
  SmallVector<BlockArgument> findSharedArguments();
  LogicalResult checkResultShape(unsigned index, Value destination);
  void deliver(Operation *exit, SmallVector<Delivery> deliveries);
  void copy(const Delivery &delivery);

  func::FuncOp function;
  RuntimeCalls &runtime;
  EntryValues entry;
  SmallVector<func::ReturnOp> exits;
};
} // namespace

/// For each result, the argument that may share its memory, or null.
SmallVector<BlockArgument> ResultMover::findSharedArguments() {
  SmallVector<BlockArgument> shared(function.getNumResults());
  auto pair = [&](function_ref<bool(BlockArgument, unsigned)> fits) {
    for (auto [index, type] : llvm::enumerate(function.getResultTypes()))
      for (BlockArgument argument : function.getArguments())
        if (!shared[index] && argument.getType() == type &&
            isContiguous(argument) && !llvm::is_contained(shared, argument) &&
            fits(argument, index))
          shared[index] = argument;
  };
  pair([&](BlockArgument argument, unsigned index) {
    return isWritableTensor(argument) &&
           findUpdated(index) == argument.getArgNumber();
  });
  pair([&](BlockArgument argument, unsigned index) {
    return !isImmutable(argument) &&
           llvm::all_of(exits, [&](func::ReturnOp exit) {
             return getWholeBuffer(exit.getOperand(index)) == argument;
           });
  });
  pair([](BlockArgument argument, unsigned) {
    return isWritableTensor(argument);
  });
  return shared;
}

LogicalResult ResultMover::checkResultShape(unsigned index, Value destination) {
  auto type = cast<MemRefType>(destination.getType());
  for (int64_t dim : llvm::seq(type.getRank())) {
    if (!type.isDynamicDim(dim))
      continue;
    SetVector<Value> sizes;
    for (func::ReturnOp exit : exits)
      sizes.insert(entry.getDim(exit.getOperand(index), dim));
    if (sizes.size() != 1 || !sizes.front())
      return emitError(function.getLoc(), "the caller must provide result ")
             << index << " of @" << function.getName() << ", but its dimension "
             << dim
             << " does not follow from the arguments' dimensions and scalars "
                "alone";
    runtime.setInsertionPoint(function.front().getTerminator());
    Value size = entry.toI64(sizes.front());
    runtime
        .checkSize("dimension " + Twine(dim) + " of result " + Twine(index),
                   entry.toI64(entry.getDim(destination, dim)), size, size)
        ->setAttr(kResultSizeAttrName, runtime.getUnitAttr());
  }
  return success();
}

void ResultMover::copy(const Delivery &delivery) {
  auto [source, destination, shared] = delivery;
  Value value = source->get();
  OpBuilder::InsertionGuard guard(runtime);
  if (getWholeBuffer(value) == shared) {
    value = shared;
    Value from = runtime.getAddressAsInteger(value);
    Value differs =
        arith::CmpIOp::create(runtime, arith::CmpIPredicate::ne, from,
                              runtime.getAddressAsInteger(destination));
    runtime.setInsertionPoint(scf::IfOp::create(runtime, differs).thenYield());
  }
  memref::CopyOp::create(runtime, value, destination);
}

void ResultMover::deliver(Operation *exit, SmallVector<Delivery> deliveries) {
  // If a branch ends the block and gives the results, each side delivers them.
  Operation *last = exit->getPrevNode();
  while (last && (isMemoryEffectFree(last) || isCallOf(last, kCheckSizeName)) &&
         !isa<scf::IfOp>(last))
    last = last->getPrevNode();
  auto isInPlace = [](const Delivery &each) {
    return getWholeBuffer(each.source->get()) == each.shared;
  };
  if (auto branch = dyn_cast_if_present<scf::IfOp>(last);
      branch && branch.getNumResults() > 0 &&
      llvm::all_of(deliveries, [&](const Delivery &each) {
        return each.source->get().getDefiningOp() == branch || isInPlace(each);
      })) {
    for (scf::YieldOp yield : {branch.thenYield(), branch.elseYield()}) {
      SmallVector<Delivery> inner = deliveries;
      llvm::erase_if(inner, isInPlace);
      for (Delivery &each : inner)
        each.source = &yield->getOpOperand(
            cast<OpResult>(each.source->get()).getResultNumber());
      deliver(yield, std::move(inner));
    }
    llvm::erase_if(deliveries, std::not_fn(isInPlace));
  }

  // What may overwrite an argument goes last, and reads no other such argument.
  auto overwrites = [&](const Delivery &each) {
    return each.shared && !isInPlace(each);
  };
  std::ranges::stable_partition(deliveries, std::not_fn(overwrites));
  runtime.setInsertionPoint(exit);
  SmallVector<Delivery> delayed;
  for (Delivery &each : deliveries) {
    Value buffer = getUnderlyingBuffer(each.source->get());
    auto allocation = buffer.getDefiningOp<memref::AllocOp>();
    if (allocation)
      allocations.insert(allocation);
    if (allocation && exits.size() == 1 &&
        (!each.shared || isDeadBefore(each.shared, buffer, exit->getBlock())) &&
        computeInPlace(each.source->get(), each.destination, exit->getBlock(),
                       entry))
      continue;
    if (!overwrites(each)) {
      copy(each);
      continue;
    }
    if (llvm::any_of(deliveries, [&](const Delivery &other) {
          return &other != &each && overwrites(other) &&
                 mayOverlap(each.source->get(), other.shared);
        })) {
      auto staged = memref::AllocOp::create(
          runtime, cast<MemRefType>(each.destination.getType()),
          *entry.getDynamicSizes(each.destination));
      allocations.insert(staged);
      memref::CopyOp::create(runtime, each.source->get(), staged);
      each.source->set(staged);
    }
    delayed.push_back(each);
  }
  for (const Delivery &each : delayed)
    copy(each);
}

LogicalResult ResultMover::run() {
  runtime.setLoc(function.getLoc());
  SmallVector<BlockArgument> shared = findSharedArguments();
  unsigned first = function.getNumArguments();
  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref && !type.isIntOrIndexOrFloat())
      return emitError(function.getLoc(), "the caller cannot provide a buffer "
                                          "for a result of type ")
             << type;
    if (function.getResultAttr(index, kUpdatesAttrName) &&
        (!shared[index] || findUpdated(index) != shared[index].getArgNumber()))
      return emitError(function.getLoc(), "the autotune.updates of result ")
             << index
             << " must be the position of a writable tensor of its type, "
                "which no other result updates";
    NamedAttrList attributes;
    attributes.set(kResultAttrName, runtime.getUnitAttr());
    if (shared[index])
      attributes.set(kSharedWithAttrName,
                     runtime.getI64IntegerAttr(shared[index].getArgNumber()));
    (void)function.insertArgument(
        function.getNumArguments(),
        MemRefType::get(memref ? memref.getShape() : ArrayRef<int64_t>(),
                        getElementTypeOrSelf(type)),
        attributes.getDictionary(function.getContext()), function.getLoc());
    if (failed(checkResultShape(index, function.getArguments().back())))
      return failure();
  }
  for (func::ReturnOp exit : exits) {
    SmallVector<Delivery> deliveries;
    for (OpOperand &result : exit->getOpOperands())
      if (unsigned index = result.getOperandNumber();
          isa<MemRefType>(result.get().getType()))
        deliveries.push_back(
            {&result, function.getArgument(first + index), shared[index]});
    deliver(exit, std::move(deliveries));
    runtime.setInsertionPoint(exit);
    for (auto [index, result] : llvm::enumerate(exit.getOperands()))
      if (!isa<MemRefType>(result.getType()))
        memref::StoreOp::create(
            runtime, result, function.getArgument(first + index), ValueRange());
    exit.getOperandsMutable().clear();
  }
  return function.eraseResults(BitVector(function.getNumResults(), true));
}

LogicalResult autotune::moveResultsToArguments(func::FuncOp function,
                                               RuntimeCalls &runtime) {
  SetVector<memref::AllocOp> allocations;
  if (ResultMover mover(function, runtime); succeeded(mover.run()))
    allocations = std::move(mover.allocations);
  else
    return failure();
  for (memref::AllocOp allocation : allocations)
    if (allocation->use_empty())
      allocation.erase();
    else if (isPrivateAllocation(allocation))
      freeAfterLastUse(allocation);
  return success();
}
