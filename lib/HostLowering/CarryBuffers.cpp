//===- CarryBuffers.cpp - Buffers that pass through loops and branches ----===//
//
// Placement must know which buffers a memref can stand for. So a loop or a
// branch carries a number, a *tag*, in place of each memref, and a choice by
// that tag among buffers from before the op gives the memref back. Buffers that
// swap or rotate thus stay on the device, and only their addresses move.
//
// An allocation that is passed on takes its turn in a small pool of such
// buffers, so a loop runs in constant memory. An op keeps its memrefs if it
// passes on anything else, or a buffer whose size is not known at the
// function's start.
//
//===----------------------------------------------------------------------===//

#include "lib/HostLowering/HostLowering.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/InPlace.h"
#include "lib/Analysis/Aliases.h"
#include "lib/HostLowering/ForwardCopies.h"
#include "lib/HostLowering/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {
#define GEN_PASS_DEF_CARRYBUFFERS
#include "lib/HostLowering/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

static bool isMemRef(Value value) { return isa<MemRefType>(value.getType()); }

namespace {
/// Rewrites one `scf.for`, `scf.while` or `scf.if`.
class Carrier {
public:
  Carrier(Operation *op, EntryValues &entry, SetVector<Value> &involved)
      : op(op), builder(op->getLoc(), op), entry(entry), involved(involved) {}

  /// Returns whether it could.
  bool run();

private:
  /// A position in which the op carries a memref.
  struct Slot {
    SmallVector<OpOperand *> incoming;
    /// The arguments and results that take what comes in.
    SmallVector<Value> names;
    /// The buffers from outside, and the allocations inside, that it can hold.
    SetVector<Value> origins;
  };

  void findSlots();
  bool isInside(Value value) const {
    return op->isAncestor(value.getParentRegion()->getParentOp());
  }
  void allocateInCarriedShape(OpOperand &passed);
  bool findOrigins();
  bool canReuse(Value allocation);
  void addPool(memref::AllocOp allocation);
  Value getTag(Value memref);
  Value choose(Value tag, ArrayRef<int64_t> numbers, Type type);

  Operation *op;
  ImplicitLocOpBuilder builder;
  EntryValues &entry;
  SetVector<Value> &involved;
  SmallVector<Slot> slots;
  DenseMap<Value, size_t> slotOf;
  /// A tag is a position in this list.
  SmallVector<Value> buffers;
  /// The tags that stand for each origin.
  llvm::MapVector<Value, SmallVector<int64_t>> numbersOf;
  llvm::MapVector<Value, Value> tags;
};
} // namespace

void Carrier::findSlots() {
  auto add = [&](SmallVector<OpOperand *> incoming, SmallVector<Value> names) {
    if (!isMemRef(names.front()))
      return;
    for (Value name : names)
      slotOf[name] = slots.size();
    slots.push_back({std::move(incoming), std::move(names), {}});
  };
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    for (BlockArgument name : loop.getRegionIterArgs())
      add({loop.getTiedLoopInit(name), loop.getTiedLoopYieldedValue(name)},
          {name, loop.getTiedLoopResult(name)});
  } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    for (auto [index, name] : llvm::enumerate(loop.getBeforeArguments()))
      add({&op->getOpOperand(index), &loop.getYieldOp()->getOpOperand(index)},
          {name});
    for (auto [index, name] : llvm::enumerate(loop.getAfterArguments()))
      add({&loop.getConditionOp()->getOpOperand(index + 1)},
          {name, op->getResult(index)});
  } else {
    auto branch = cast<scf::IfOp>(op);
    for (auto [index, name] : llvm::enumerate(op->getResults()))
      add({&branch.thenYield()->getOpOperand(index),
           &branch.elseYield()->getOpOperand(index)},
          {name});
  }
}

/// A tag cannot stand for a reshaped allocation, so the reshape is turned
/// round.
void Carrier::allocateInCarriedShape(OpOperand &passed) {
  Value view = stripCasts(passed.get());
  auto allocation = getWholeBuffer(view).getDefiningOp<memref::AllocOp>();
  if (!allocation || allocation.getMemref() == view || !isInside(allocation) ||
      !isContiguous(view))
    return;
  FailureOr<SmallVector<Value>> sizes = entry.getDynamicSizes(view);
  if (failed(sizes))
    return;
  builder.setInsertionPoint(allocation);
  Value whole = memref::AllocOp::create(
      builder, cast<MemRefType>(view.getType()), *sizes);
  if (computeInPlace(view, whole, allocation->getBlock(), entry))
    view.replaceAllUsesWith(whole);
}

/// Whether an allocation inside the op can take a buffer from before it.
bool Carrier::canReuse(Value allocation) {
  if (!allocation.getDefiningOp<memref::AllocOp>() ||
      !isContiguous(allocation) ||
      allocation.getParentBlock()->getParentOp() != op ||
      failed(entry.getDynamicSizes(allocation)))
    return false;
  // A kernel that reads it first expects the zeros of fresh memory.
  Operation *first = nullptr;
  for (Operation *user : getTransitiveUsers(allocation))
    if (user->getBlock() == allocation.getParentBlock() &&
        !isMemoryEffectFree(user) && (!first || user->isBeforeInBlock(first)))
      first = user;
  auto call = dyn_cast_if_present<CallOp>(first);
  return !call || !llvm::is_contained(call.getInputs(), allocation) ||
         SymbolTable::lookupNearestSymbolFrom<KernelOp>(call,
                                                        call.getKernelAttr())
             .getProgram();
}

bool Carrier::findOrigins() {
  for (bool hasGrown = true; std::exchange(hasGrown, false);)
    for (Slot &slot : slots)
      for (OpOperand *passed : slot.incoming)
        for (Value source : listAlternatives(passed->get(), stripCasts))
          for (Value origin :
               slotOf.contains(source)
                   ? llvm::to_vector(slots[slotOf[source]].origins)
                   : SmallVector<Value>{source})
            hasGrown |= slot.origins.insert(origin);

  SetVector<Value> reused;
  for (Slot &slot : slots) {
    for (Value origin : slot.origins) {
      if (!isMemRef(origin) || (isInside(origin) && !canReuse(origin)) ||
          !memref::CastOp::areCastCompatible(origin.getType(),
                                             slot.names.front().getType()))
        return false;
      if (isInside(origin)) {
        reused.insert(origin);
        reused.insert_range(slot.names);
      }
    }
  }
  // A buffer that is reused may be neither freed nor kept by the program. What
  // a branch returns is the caller's to free, so the other side's would leak.
  for (Value memref : reused)
    for (Operation *user : getTransitiveUsers(memref)) {
      bool isPassedOn =
          user->getParentOp() == op && user->hasTrait<OpTrait::IsTerminator>();
      if (isa<memref::DeallocOp>(user) ||
          (isa<scf::IfOp>(op) ? isa<func::ReturnOp>(user)
                              : op->isProperAncestor(user) && !isPassedOn &&
                                    keepsMemRef(user)))
        return false;
    }
  return true;
}

Value Carrier::choose(Value tag, ArrayRef<int64_t> numbers, Type type) {
  Value chosen;
  for (int64_t number : numbers) {
    Value buffer = buffers[number];
    if (buffer.getType() != type)
      buffer = memref::CastOp::create(builder, type, buffer);
    if (chosen) {
      Value isThis = arith::CmpIOp::create(
          builder, arith::CmpIPredicate::eq, tag,
          arith::ConstantIndexOp::create(builder, number));
      buffer = arith::SelectOp::create(builder, isThis, buffer, chosen);
      buffer.getDefiningOp()->setAttr(kBorrowedAttrName, builder.getUnitAttr());
    }
    chosen = buffer;
  }
  return chosen;
}

/// Gives the allocation one buffer more than its block's arguments can hold,
/// and makes it take one that they do not.
void Carrier::addPool(memref::AllocOp allocation) {
  SmallVector<Value> holders = llvm::filter_to_vector(
      ValueRange(allocation->getBlock()->getArguments()), [&](Value name) {
        return slotOf.contains(name) &&
               slots[slotOf[name]].origins.contains(allocation);
      });
  SmallVector<int64_t> &numbers = numbersOf[allocation];
  builder.setInsertionPoint(op);
  while (numbers.size() <= holders.size()) {
    numbers.push_back(std::ssize(buffers));
    Operation *buffer = builder.clone(*allocation);
    buffer->setOperands(*entry.getDynamicSizes(allocation));
    buffers.push_back(buffer->getResult(0));
  }
  builder.setInsertionPoint(allocation);
  Value tag = arith::ConstantIndexOp::create(builder, numbers.front());
  for (int64_t number : ArrayRef(numbers).drop_front()) {
    Value candidate = arith::ConstantIndexOp::create(builder, number),
          choice = candidate;
    for (Value holder : holders)
      choice = arith::SelectOp::create(
          builder,
          arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, holder,
                                candidate),
          tag, choice);
    tag = choice;
  }
  tags[allocation] = tag;
}

/// Builds the tag at the builder's insertion point.
Value Carrier::getTag(Value memref) {
  memref = stripCasts(memref);
  if (slotOf.contains(memref))
    return memref;
  if (Value tag = tags.lookup(memref))
    return tag;
  if (arith::SelectOp choice = getChoice(memref)) {
    Value ifTrue = getTag(choice.getTrueValue());
    return arith::SelectOp::create(builder, choice.getCondition(), ifTrue,
                                   getTag(choice.getFalseValue()));
  }
  return arith::ConstantIndexOp::create(builder, numbersOf[memref].front());
}

bool Carrier::run() {
  findSlots();
  for (Slot &slot : slots)
    for (OpOperand *passed : slot.incoming)
      allocateInCarriedShape(*passed);
  if (slots.empty() || !findOrigins())
    return false;

  // From here on the names are tags. Their old uses get memrefs again below.
  struct Old {
    Value name;
    Type type;
    SmallVector<OpOperand *> uses;
  };
  SmallVector<Old> olds;
  SetVector<Value> origins;
  for (Slot &slot : slots) {
    origins.insert_range(slot.origins);
    for (Value name : slot.names)
      olds.push_back(
          {name, name.getType(),
           llvm::to_vector(llvm::make_pointer_range(name.getUses()))});
  }
  for (Old &old : olds)
    old.name.setType(builder.getIndexType());
  for (Value origin : origins) {
    if (isInside(origin)) {
      addPool(origin.getDefiningOp<memref::AllocOp>());
    } else {
      numbersOf[origin] = {std::ssize(buffers)};
      buffers.push_back(origin);
    }
  }
  DenseSet<OpOperand *> incoming;
  for (Slot &slot : slots)
    for (OpOperand *passed : slot.incoming) {
      builder.setInsertionPoint(passed->getOwner());
      passed->set(getTag(passed->get()));
      incoming.insert(passed);
    }
  for (Old &old : olds) {
    SmallVector<int64_t> numbers;
    for (Value origin : slots[slotOf[old.name]].origins)
      numbers.append(numbersOf[origin]);
    builder.setInsertionPointAfterValue(old.name);
    Value memref = choose(old.name, numbers, old.type);
    for (OpOperand *use : old.uses)
      if (!incoming.contains(use))
        use->set(memref);
  }
  for (auto [allocation, tag] : tags) {
    builder.setInsertionPointAfterValue(allocation);
    allocation.replaceAllUsesWith(
        choose(tag, numbersOf[allocation], allocation.getType()));
  }
  involved.insert_range(buffers);
  return true;
}

static Value allocateCopy(ImplicitLocOpBuilder &builder, Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  SmallVector<Value> sizes;
  for (int64_t dim : llvm::seq(type.getRank()))
    if (type.isDynamicDim(dim))
      sizes.push_back(memref::DimOp::create(builder, memref, dim));
  Value copy = memref::AllocOp::create(builder, type, sizes);
  memref::CopyOp::create(builder, memref, copy);
  return copy;
}

/// A tensor that grows needs a new buffer in each iteration. The loop then owns
/// what it carries, and frees each buffer once the next is made.
static void freeOutgrownBuffers(scf::ForOp loop) {
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  for (auto [initial, carried, next, result] :
       llvm::zip_equal(loop.getInitArgsMutable(), loop.getRegionIterArgs(),
                       loop.getYieldedValues(), loop.getResults())) {
    Value fresh = getUnderlyingBuffer(next),
          first = getUnderlyingBuffer(initial.get());
    // Only a write could tell the first buffer from a copy of it.
    bool isWritten = isWrittenIn(result, loop->getParentOp());
    for (Operation &op : loop.getOps())
      isWritten |= isWrittenIn(carried, &op) || isWrittenIn(first, &op);
    if (isWritten || !fresh.getDefiningOp<memref::AllocOp>() ||
        !isContiguous(next) || fresh.getParentBlock() != loop.getBody() ||
        llvm::count_if(getTransitiveUsers(fresh), mayCapture) > 1 ||
        !freeAfterLastUse(carried))
      continue;
    initial.set(allocateCopy(builder, initial.get()));
    freeAfterLastUse(result);
  }
}

/// The caller frees what is returned, so it cannot be one of several buffers.
static void returnCopies(func::ReturnOp exit) {
  ImplicitLocOpBuilder builder(exit.getLoc(), exit);
  for (Value result : SetVector<Value>(llvm::from_range, exit.getOperands())) {
    if (!isContiguous(result) || !getChoice(getUnderlyingBuffer(result)) ||
        !llvm::all_of(listAlternatives(result, getUnderlyingBuffer),
                      isPrivateAllocation))
      continue;
    exit->replaceUsesOfWith(result, allocateCopy(builder, result));
  }
}

/// Returns the number of ops that it rewrote.
static int64_t carryBuffers(func::FuncOp function) {
  SmallVector<Operation *> ops;
  SetVector<Value> involved;
  function.walk([&](Operation *op) {
    if (isa<arith::SelectOp>(op) && isMemRef(op->getResult(0))) {
      op->setAttr(kBorrowedAttrName, UnitAttr::get(op->getContext()));
    } else if (isa<scf::ForOp, scf::WhileOp, scf::IfOp>(op) &&
               (llvm::any_of(op->getOperands(), isMemRef) ||
                llvm::any_of(op->getResults(), isMemRef))) {
      ops.push_back(op);
    }
  });
  if (ops.empty())
    return 0;
  resolveDimensions(function);
  int64_t count = 0;
  // Inner ops come first, and leave their buffers as allocations of the outer.
  for (Operation *op : ops) {
    if (!isa<scf::IfOp>(op))
      for (Region &region : op->getRegions())
        forwardCopies(op, region.front());
    EntryValues entry(function);
    if (Carrier(op, entry, involved).run())
      ++count;
    else if (auto loop = dyn_cast<scf::ForOp>(op))
      freeOutgrownBuffers(loop);
  }
  if (count == 0)
    return 0;
  for (auto exit : function.getOps<func::ReturnOp>())
    returnCopies(exit);
  function.walk([&](memref::AllocOp allocation) {
    if (allocation->use_empty())
      allocation.erase();
    else if (involved.contains(allocation) && isPrivateAllocation(allocation))
      freeAfterLastUse(allocation);
  });
  return count;
}

namespace {
struct CarryBuffersPass
    : Step<autotune::impl::CarryBuffersBase<CarryBuffersPass>> {
  CarryBuffersPass() : Step({Flag::abi}) {}

  LogicalResult run(ModuleOp module) override {
    int64_t count = 0;
    for (auto function : module.getOps<func::FuncOp>())
      if (countOps<CallOp>(function) > 0 ||
          (declared.get().abi == Abi::Device && !function.isExternal()))
        count += carryBuffers(function);
    AUTOTUNE_COUNT(ops, count);
    return success();
  }
};
} // namespace
