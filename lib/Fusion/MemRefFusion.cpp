//===- MemRefFusion.cpp - Grouping ops on memrefs -------------------------===//
//
// A chain grows from its first op to the next op that touches its memory, for
// as long as that op consumes the chain's output and no one else can see it.
// The chain is then rewritten on tensors, inside the kernel.
//
// A kernel reads before it writes, so the chain must not read memory that may
// overlap what it has written. One overlap is ruled out by the ops themselves:
// an op whose iterations would race on it.
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/Buffers.h"
#include "lib/Fusion/Groups.h"
#include "lib/Fusion/Passes.h"

#include "lib/Analysis/DeviceValues.h"
#include "lib/Fusion/RaisedChain.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace autotune {
#define GEN_PASS_DEF_FUSEMEMREFS
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

static SmallVector<OpOperand *> getMemRefReads(GenericOp op) {
  SmallVector<OpOperand *> reads;
  for (OpOperand &operand : op->getOpOperands())
    if (isa<MemRefType>(operand.get().getType()) && isRead(operand))
      reads.push_back(&operand);
  return reads;
}

/// Whether `read` may be the op's output without a race: each element is read
/// just by the iteration that writes it.
static bool allowsInPlace(OpOperand &read, OpOperand &output) {
  auto op = cast<linalg::LinalgOp>(read.getOwner());
  return &read == &output ||
         (getSerialLoops(op).empty() && op.getMatchingIndexingMap(&read) ==
                                            op.getMatchingIndexingMap(&output));
}

static bool areEqualViews(Value a, Value b) {
  auto first = a.getDefiningOp<ViewLikeOpInterface>();
  auto second = b.getDefiningOp<ViewLikeOpInterface>();
  return a == b || (first && second &&
                    OperationEquivalence::isEquivalentTo(
                        first, second, OperationEquivalence::exactValueMatch,
                        nullptr, OperationEquivalence::IgnoreLocations));
}

static bool areDisjointViews(Value a, Value b) {
  auto first = a.getDefiningOp<memref::SubViewOp>();
  auto second = b.getDefiningOp<memref::SubViewOp>();
  if (!first || !second || first.getSource() != second.getSource())
    return false;
  FailureOr<bool> overlap = ValueBoundsConstraintSet::areOverlappingSlices(
      a.getContext(), HyperrectangularSlice(first),
      HyperrectangularSlice(second));
  return succeeded(overlap) && !*overlap;
}

std::optional<std::string> autotune::findOverlapObstacle(Operation *op) {
  auto generic = dyn_cast<linalg::LinalgOp>(op);
  if (!generic || !generic.hasPureBufferSemantics())
    return std::nullopt;
  for (OpOperand &output : generic.getDpsInitsMutable()) {
    for (OpOperand &other : op->getOpOperands()) {
      if (&other == &output || !isa<MemRefType>(other.get().getType()) ||
          getUnderlyingBuffer(other.get()) != getUnderlyingBuffer(output.get()))
        continue;
      bool isSafe = areDisjointViews(other.get(), output.get()) ||
                    (areEqualViews(other.get(), output.get()) &&
                     generic.isDpsInput(&other) &&
                     (!isRead(other) || allowsInPlace(other, output)));
      if (!isSafe)
        return "its iterations may read what other iterations write";
    }
  }
  return std::nullopt;
}

static bool canJoinGroup(Operation *op, bool isDeviceAbi) {
  auto generic = dyn_cast_if_present<GenericOp>(op);
  if (!generic || !generic.hasPureBufferSemantics() ||
      op->getNumOperands() > kMaxGroupInputs || findOverlapObstacle(op))
    return false;
  if (!generic.hasDynamicShape())
    return !findObstacle(op);
  // The host must know a kernel's symbols.
  return !(isDeviceAbi && dependsOnDevice(op->getOperands())) &&
         !findObstacleBesideSizes(op) &&
         isFusible(RaisedChain(generic).getMembers().front());
}

namespace {
class Chain {
public:
  Chain(GenericOp first, bool isDeviceAbi)
      : ops{first}, isDeviceAbi(isDeviceAbi) {}

  void grow() {
    while (Operation *next = findNextConflict()) {
      if (!isLinalg(next))
        return;
      StringRef reason = canJoinGroup(next, isDeviceAbi)
                             ? findReasonToStop(cast<GenericOp>(next))
                             : "its user cannot be in a fused kernel";
      if (!reason.empty())
        return remarkNotFused(ops.back(), next->getLoc(), reason);
      ops.push_back(cast<GenericOp>(next));
    }
  }

  LogicalResult replaceWithCall(KernelTable &kernels);

  SmallVector<GenericOp> ops;

private:
  Operation *findNextConflict();
  /// Returns why `next` cannot join the chain, or an empty string.
  StringRef findReasonToStop(GenericOp next);
  bool isOnlyUsedWithin(Value link, GenericOp next);
  SmallVector<OpOperand *> getOutsideReads(ArrayRef<GenericOp> members);
  bool cannotOverlap(Value read, Value written, ArrayRef<GenericOp> members);
  bool needsTemporary(Value output);

  bool isDeviceAbi;
};
} // namespace

/// The chain can move down as far as this op.
Operation *Chain::findNextConflict() {
  SmallVector<BufferAccess> accesses;
  for (GenericOp op : ops)
    accesses.append(getBufferAccesses(op));
  Operation *next = ops.back()->getNextNode();
  while (next && !mayConflict(accesses, getBufferAccesses(next)))
    next = next->getNextNode();
  return next;
}

/// The reads of memrefs that no earlier member wrote.
SmallVector<OpOperand *> Chain::getOutsideReads(ArrayRef<GenericOp> members) {
  SmallVector<OpOperand *> reads;
  DenseSet<Value> written;
  for (GenericOp op : members) {
    for (OpOperand *read : getMemRefReads(op))
      if (!written.contains(read->get()))
        reads.push_back(read);
    written.insert_range(op.getOutputs());
  }
  return reads;
}

bool Chain::cannotOverlap(Value read, Value written,
                          ArrayRef<GenericOp> members) {
  if (!mayOverlap(read, written))
    return true;
  if (getUnderlyingBuffer(read) == getUnderlyingBuffer(written))
    return false;
  for (GenericOp op : members)
    for (OpOperand &output : op.getDpsInitsMutable())
      for (OpOperand *operand : getMemRefReads(op))
        if (output.get() == written && operand->get() == read &&
            !getSerialLoops(op).empty() && !allowsInPlace(*operand, output))
          return true;
  return false;
}

/// Whether the chain's writes to `link` can be dropped.
bool Chain::isOnlyUsedWithin(Value link, GenericOp next) {
  auto isRead = [&](OpOperand *read) { return read->get() == link; };
  return link.getDefiningOp<memref::AllocOp>() &&
         llvm::none_of(getOutsideReads(ops), isRead) &&
         llvm::all_of(link.getUsers(), [&](Operation *user) {
           return user == next || llvm::is_contained(ops, user) ||
                  isa<memref::DeallocOp, memref::DimOp>(user);
         });
}

StringRef Chain::findReasonToStop(GenericOp next) {
  if (ops.back().getNumDpsInits() != 1 || !coversOutputs(ops.back()))
    return "it has several outputs, or writes only part of one";
  Value link = ops.back().getOutputs().front();
  SmallVector<OpOperand *> uses =
      llvm::filter_to_vector(getMemRefReads(next), [&](OpOperand *read) {
        return read->get() == link;
      });
  if (uses.empty())
    return "the next op on its memory does not read its output";
  if (!llvm::is_contained(next.getOutputs(), link) &&
      !isOnlyUsedWithin(link, next))
    return "its output is also needed elsewhere";

  bool isPointwise = llvm::all_of(uses, [&](OpOperand *use) {
    return (next.isDpsInit(use) || isVisitedOnce(*use)) &&
           next.getMatchingIndexingMap(use) ==
               next.getMatchingIndexingMap(uses.front());
  });
  unsigned cost = 0;
  for (GenericOp op : ops)
    cost += estimateElementCost(op);
  if (llvm::any_of(ops, isAnchor) ? isAnchor(next) || !isPointwise
                                  : !isPointwise && cost > kMaxRecomputedCost)
    return "the two would need loops of their own, or repeat costly work";

  SmallVector<GenericOp> members = ops;
  members.push_back(next);
  SmallVector<OpOperand *> reads = getOutsideReads(members);
  if (reads.size() > kMaxGroupInputs ||
      llvm::count_if(members, dividesIndices) > kMaxShuffles)
    return "the kernel has as many inputs or shuffles as it may";
  bool isSafe = llvm::all_of(reads, [&](OpOperand *read) {
    return read->getOwner() != next ||
           llvm::all_of(ops, [&](GenericOp earlier) {
             return cannotOverlap(read->get(), earlier.getOutputs().front(),
                                  members);
           });
  });
  if (!isSafe)
    return "its user reads memory that may overlap its output";
  if (next.hasDynamicShape() &&
      !llvm::all_of(RaisedChain(members).getMembers(), isFusible))
    return "the sizes of the two together cannot be followed";
  return "";
}

/// Whether one thread could overwrite what another has yet to read.
bool Chain::needsTemporary(Value output) {
  // From the first op that writes the output on, elements stay in place.
  GenericOp firstWriter = *llvm::find_if(ops, [&](GenericOp op) {
    return llvm::is_contained(op.getOutputs(), output);
  });
  return llvm::any_of(getOutsideReads(ops), [&](OpOperand *read) {
    if (cannotOverlap(read->get(), output, ops))
      return false;
    return read->getOwner() != firstWriter ||
           llvm::none_of(
               firstWriter.getDpsInitsMutable(), [&](OpOperand &init) {
                 return init.get() == output && allowsInPlace(*read, init) &&
                        (read->get() == output ||
                         getUnderlyingBuffer(read->get()) !=
                             getUnderlyingBuffer(output));
               });
  });
}

LogicalResult Chain::replaceWithCall(KernelTable &kernels) {
  SmallVector<Operation *> originals(ops.begin(), ops.end());
  Location location = getGroupLocation(originals);

  RaisedChain raised(ops);
  ValueRange results = raised.getMembers().back()->getResults();
  FailureOr<KernelTable::Outlined> outlined =
      kernels.outline(raised.getMembers(), results);
  if (failed(outlined))
    return failure();

  ImplicitLocOpBuilder builder(location, ops.back());
  SmallVector<Value> outputs = ops.back().getOutputs(), fitted;
  for (auto [output, result] : llvm::zip_equal(outputs, results)) {
    if (needsTemporary(output))
      output = memref::AllocOp::create(
          builder, memref::getMixedSizes(builder, location, output),
          getElementTypeOrSelf(output));
    fitted.push_back(castToShapeOf(builder, output, result));
  }
  CallOp::create(builder, TypeRange(), outlined->kernel.getName(),
                 llvm::map_to_vector(
                     outlined->inputs,
                     [&](Value input) { return raised.lower(builder, input); }),
                 fitted);
  for (auto [written, wanted] :
       llvm::zip_equal(outputs, ops.back().getOutputs())) {
    if (written == wanted)
      continue;
    memref::CopyOp::create(builder, written, wanted);
    memref::DeallocOp::create(builder, written);
  }
  return success();
}

static LogicalResult outlineMemRefOps(Block &block, KernelTable &kernels,
                                      bool isDeviceAbi) {
  for (auto next = block.begin(); next != block.end();) {
    if (!canJoinGroup(&*next, isDeviceAbi)) {
      ++next;
      continue;
    }
    Chain chain(cast<GenericOp>(*next), isDeviceAbi);
    chain.grow();
    if (failed(chain.replaceWithCall(kernels)))
      return failure();
    for (GenericOp op : llvm::drop_begin(chain.ops))
      op.erase();
    (next++)->erase();
  }
  return success();
}

namespace {
struct FuseMemRefsPass
    : Step<autotune::impl::FuseMemRefsBase<FuseMemRefsPass>> {
  FuseMemRefsPass() : Step({Flag::abi}) {}

  LogicalResult run(ModuleOp module) override {
    KernelTable kernels(module);
    for (Block *block : listHostBlocks(module))
      if (failed(outlineMemRefOps(*block, kernels,
                                  declared.get().abi == Abi::Device)))
        return failure();
    AUTOTUNE_COUNT(calls, kernels.getCallCount());
    return success();
  }
};
} // namespace
