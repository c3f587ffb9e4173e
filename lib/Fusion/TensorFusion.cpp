//===- TensorFusion.cpp - Grouping ops on tensors -------------------------===//
//
// First attentions and chains of reductions claim their ops, and then each
// other anchor, in program order, claims its epilogue. Then, last to first,
// each such group and each op that is still needed pulls in its producers and
// becomes a call. A producer that only moves data is copied into every group
// that reads it; one that computes goes to its only consumer. Work on constants
// alone stays in calls of its own, which run once.
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Groups.h"

#include "autotune/Analysis/Softmax.h"
#include "lib/Fusion/Passes.h"
#include "lib/Fusion/Products.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"

namespace autotune {
#define GEN_PASS_DEF_FUSETENSORS
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Bounds the size of a kernel's code.
constexpr unsigned kMaxCopiesOfOp = 4;

bool autotune::isUsedOnlyBy(Operation *op, const Group &group) {
  return llvm::all_of(op->getUsers(), [&](Operation *user) {
    return group.contains(op->getBlock()->findAncestorOpInBlock(*user));
  });
}

/// Whether the operand is the weights of a product that may have so few rows
/// that one tile has them all. Each weight is then computed once. With more
/// rows, tensor cores can take a copy of the weights.
static bool isStreamed(OpOperand &operand) {
  auto op = cast<linalg::GenericOp>(operand.getOwner());
  if (!isAnchor(op))
    return false;
  KernelStructure loops = KernelStructure::ofAnchor(op);
  std::optional<Contraction> product = Contraction::matchWithSiblings(loops);
  if (!product)
    return false;
  constexpr int64_t kTileRows = 128;
  bool mayCopy = product->batchLoops.empty() &&
                 getStorageBits(getElementTypeOrSelf(operand.get())) == 16;
  return (mayCopy ? product->getM().getMin() <= kTileRows
                  : product->rows <= kFewRows) &&
         product->columns > kFewRows &&
         isPermutationOf(operand, llvm::to_vector(llvm::concat<unsigned>(
                                      product->batchLoops, product->columnLoops,
                                      loops.serialLoops)));
}

/// Whether the tensor is read only through two slices that do not overlap.
static bool isHalved(Value tensor) {
  auto slices = llvm::map_to_vector(tensor.getUsers(), [](Operation *user) {
    return user->getNumOperands() == 1 ? dyn_cast<tensor::ExtractSliceOp>(user)
                                       : nullptr;
  });
  if (slices.size() != 2 || !slices[0] || !slices[1] ||
      slices[0].getStaticSizes() != slices[1].getStaticSizes() ||
      slices[0].getStaticStrides() != slices[1].getStaticStrides())
    return false;
  return llvm::any_of(
      llvm::zip_equal(slices[0].getStaticOffsets(),
                      slices[1].getStaticOffsets(), slices[0].getStaticSizes(),
                      slices[0].getStaticStrides()),
      [](auto dim) {
        auto [first, second, size, stride] = dim;
        int64_t distance = std::abs(first - second);
        return stride > 0 &&
               (distance >= size * stride || distance % stride != 0);
      });
}

namespace {
/// Decides which producers join a group.
class ProducerFusion {
public:
  ProducerFusion(Group &group, const DenseSet<Operation *> &claimed,
                 const Origins &origins)
      : group(group), exclusive(group), claimed(claimed), origins(origins),
        block(group.front()->getBlock()), exit(group.back()),
        location(getGroupLocation(group.getArrayRef())),
        runsOnce(origins.isPrecomputed(group.back())) {}

  void run() {
    // These may read a key or an index more than once.
    for (Operation *member : group)
      noteReads(member, Demand{.isRepeated = isSortOrScatter(member)});
    for (Operation *member : group)
      inputs.erase(member->getResult(0));
    // A long epilogue must not cost a copy of the weights.
    size_t limit =
        llvm::any_of(group, hasFewRows) ? 3 * kMaxGroupOps : kMaxGroupOps;
    while (!pending.empty() && group.size() < limit) {
      // An op is judged after all of its users in the block have been.
      auto *latest =
          llvm::max_element(pending, [&](Operation *a, Operation *b) {
            return b->getBlock() == block &&
                   (a->getBlock() != block || a->isBeforeInBlock(b));
          });
      Operation *op = *latest;
      pending.erase(latest);
      if (StringRef reason = tryToFuse(op, demands.lookup(op)); !reason.empty())
        remarkApart(op, reason);
    }
    for (Operation *op : pending)
      remarkApart(op, "the kernel has as many ops as it may");
    if (areRemarksEnabled(location.getContext()))
      for (Operation *op : apart)
        if (!group.contains(op))
          remarkApart(op, explainApart(op));
  }

private:
  /// How a kernel uses the elements of a value.
  struct Demand {
    /// Whether an element is used at more than one point of the loops.
    bool isRepeated = false;
    /// How many different elements one point needs, at most.
    unsigned copies = 1;
    /// The cost of the ops after it that are computed again for each use.
    unsigned recomputed = 0;
  };

  void noteRead(Value value, Demand demand, bool isSamePoint) {
    inputs.insert(value);
    Operation *producer = value.getDefiningOp();
    if (!isFusible(producer) || isAnchor(producer) ||
        group.contains(producer) || claimed.contains(producer)) {
      if (producer && isa<TensorType>(value.getType()) &&
          isa_and_present<linalg::LinalgDialect, tensor::TensorDialect>(
              producer->getDialect()))
        apart.insert(producer);
      return;
    }
    auto [entry, isNew] = demands.try_emplace(producer, demand);
    if (isNew)
      return pending.push_back(producer);
    Demand &known = entry->second;
    known.copies = isSamePoint ? std::max(known.copies, demand.copies)
                               : known.copies + demand.copies;
    known.isRepeated |= demand.isRepeated || (!isSamePoint && !isHalved(value));
    known.recomputed = std::max(known.recomputed, demand.recomputed);
  }

  void noteReads(Operation *op, Demand demand) {
    auto generic = dyn_cast<linalg::GenericOp>(op);
    for (OpOperand &operand : op->getOpOperands()) {
      if (!isa<TensorType>(operand.get().getType()))
        continue;
      Demand read = demand;
      read.isRepeated |= generic && generic.isDpsInput(&operand) &&
                         !isVisitedOnce(operand) && !isStreamed(operand);
      noteRead(operand.get(), read,
               generic && (generic.getMatchingIndexingMap(&operand) ==
                               generic.getIndexingMapsArray().back() ||
                           (isAnchor(op) && isVisitedOnce(operand))));
    }
    // A gather's source.
    visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *use) {
      noteRead(use->get(), {true, demand.copies, demand.recomputed}, false);
    });
  }

  /// A `tensor.empty` is no work, and each kernel gets its own copy anyway.
  void remarkApart(Operation *op, const Twine &reason) const {
    if (!isa<tensor::EmptyOp>(op))
      remarkNotFused(op, location, reason);
  }

  std::string explainApart(Operation *op) const {
    if (isCut(op))
      return "the kernel has as many shuffles as it may";
    if (!isFusible(op))
      return findObstacleWithSymbols(op).value_or("it has too many operands");
    if (isSortOrScatter(exit))
      return "a sort or a scatter takes in only pointwise ops";
    if (llvm::any_of(group, isAnchor))
      return "each is or follows a reduction, and together they are neither a "
             "chain over the same rows nor an attention";
    if (op->getBlock() != block || !isUsedOnlyBy(op, group))
      return "it is or follows a reduction, and its result is also needed "
             "elsewhere";
    return "it is or follows a reduction, and its user does not read each "
           "element exactly once";
  }

  /// Whether an op that only `op` needs, and whose result is at least as large,
  /// would cost more than `budget` to take in too. That result would be written
  /// to memory, so the result of `op` may as well be.
  bool followsCostlyOp(Operation *op, unsigned budget) const {
    Value result = op->getResult(0);
    return llvm::any_of(op->getOperands(), [&](Value operand) {
      Operation *producer = operand.getDefiningOp();
      if (!isFusible(producer) || isAnchor(producer) ||
          claimed.contains(producer) || !producer->hasOneUse() ||
          producer->getBlock() != block || origins.isGenerated(producer) ||
          origins.isPrecomputed(producer) ||
          getSizes(operand).getProduct() != getSizes(result).getProduct() ||
          getByteSize(getElementTypeOrSelf(operand)) <
              getByteSize(getElementTypeOrSelf(result)))
        return false;
      unsigned cost = estimateElementCost(producer);
      return cost > budget || followsCostlyOp(producer, budget - cost);
    });
  }

  /// Whether ops that cost at most `budget` compute the result of `op` from one
  /// tensor with narrower elements, and from smaller ones. Each user had better
  /// read that.
  bool widens(Operation *op, unsigned budget) const {
    Value result = op->getResult(0);
    auto generic = dyn_cast<linalg::GenericOp>(op);
    unsigned cost = estimateElementCost(op);
    if (!generic || !isFusible(op) || isAnchor(op) || claimed.contains(op) ||
        cost > budget)
      return false;
    auto whole = llvm::filter_to_vector(
        generic.getDpsInputOperands(),
        [](OpOperand *input) { return isVisitedOnce(*input); });
    if (whole.size() != 1)
      return false;
    Value source = whole.front()->get();
    return getByteSize(getElementTypeOrSelf(source)) <
               getByteSize(getElementTypeOrSelf(result)) ||
           (source.getDefiningOp() &&
            widens(source.getDefiningOp(), budget - cost));
  }

  /// Whether `op` gathers rows from memory for an attention with so few queries
  /// that it loads each row once. Its loads then take over the gather.
  bool isPagedCache(Operation *op, Demand demand) const {
    tensor::ExtractOp gather = findRowGather(op);
    if (!gather || demand.recomputed > 0)
      return false;
    Operation *table = gather.getTensor().getDefiningOp();
    while (isMove(table))
      table = getMovedOperand(table)->get().getDefiningOp();
    if (isFusible(table) && !claimed.contains(table))
      return false;
    return llvm::any_of(group, [&](Operation *member) {
      std::unique_ptr<Attention> attention = Attention::match(member);
      return attention && group.contains(attention->scoresLoops.anchor) &&
             attention->scores.rows <= kFewQueries;
    });
  }

  /// Adds `op` to the group, or returns why it stays apart.
  StringRef tryToFuse(Operation *op, Demand demand) {
    unsigned cost = isPagedCache(op, demand) ? 0 : estimateElementCost(op);
    bool isExclusive = op->getBlock() == block && isUsedOnlyBy(op, exclusive);
    if (demand.isRepeated)
      demand.recomputed += cost;
    if (!runsOnce && (op->hasAttr(kRelayoutAttrName) ||
                      (cost > 0 && origins.isPrecomputed(op))))
      return "it prepares a constant, which is better done once";
    if (isOverwrittenBefore(op, exit))
      return "it reads a tensor that is then updated in place";
    if (inputs.size() + op->getNumOperands() > kMaxGroupInputs)
      return "the kernel has as many inputs as it may";
    if (!getFillValue(op->getResult(0)) && !origins.isGenerated(op)) {
      if (demand.copies > kMaxCopiesOfOp)
        return "its user reads it at too many different places";
      if (cost > 0 && !isExclusive &&
          (demand.isRepeated || !widens(op, kMaxRecomputedCost)))
        return "its result is also needed elsewhere, so it would be computed "
               "twice";
      if (isa<tensor::ConcatOp>(op) && !isExclusive && mustBeStored(op))
        return "its result is also needed elsewhere, and is faster to read "
               "whole";
      if (cost > 0 && demand.recomputed > kMaxRecomputedCost)
        return "its user reads each element many times, and it is too costly "
               "to compute that often";
      if (cost > 0 && demand.isRepeated &&
          followsCostlyOp(op, kMaxRecomputedCost - demand.recomputed))
        return "its user reads each element many times, and it fits into the "
               "kernel of a costlier op before it";
    }
    group.insert(op);
    inputs.erase(op->getResult(0));
    if (isExclusive)
      exclusive.insert(op);
    noteReads(op, demand);
    return "";
  }

  Group &group;
  /// The members that nothing else needs.
  Group exclusive;
  const DenseSet<Operation *> &claimed;
  const Origins &origins;
  Block *block;
  Operation *exit;
  Location location;
  bool runsOnce;
  /// The tensors that members read, and that no member computes.
  DenseSet<Value> inputs;
  DenseMap<Operation *, Demand> demands;
  SmallVector<Operation *> pending;
  /// The producers that were never candidates for joining.
  SetVector<Operation *> apart;
};
} // namespace

/// Whether an op that no consumer absorbed is worth a kernel. A reshape is a
/// view, and so is a slice that the host reads.
static bool needsKernel(Operation *op) {
  if (isReshape(op) || isa<tensor::EmptyOp>(op) ||
      hasNoElements(op->getResult(0)))
    return false;
  return !isa<tensor::ExtractSliceOp>(op) ||
         llvm::any_of(op->getUsers(), [](Operation *user) {
           return isReshape(user) || isCut(user) ||
                  isa<CallOp, func::ReturnOp>(user);
         });
}

static bool feedsOnlyKernels(Operation *op) {
  return llvm::all_of(op->getUsers(), [](Operation *user) {
    return isa<CallOp>(user) ||
           ((isReshape(user) || isCut(user)) && feedsOnlyKernels(user));
  });
}

static LogicalResult replaceWithCall(Group group, ValueRange sideResults,
                                     const DenseSet<Operation *> &claimed,
                                     const Origins &origins,
                                     KernelTable &kernels) {
  Operation *exit = group.back();
  ImplicitLocOpBuilder builder(getGroupLocation(group.getArrayRef()), exit);
  SmallVector<Value> results =
      llvm::filter_to_vector(ValueRange(exit->getResults()),
                             [](Value each) { return !each.use_empty(); });
  llvm::append_range(results, sideResults);
  ProducerFusion(group, claimed, origins).run();
  SmallVector<Value> updated = llvm::map_to_vector(results, [](Value each) {
    return findUpdatedTensor(each.getDefiningOp());
  });
  FailureOr<KernelTable::Outlined> outlined =
      kernels.outline(group, results, updated);
  if (failed(outlined))
    return failure();

  Attribute ties = outlined->kernel->getAttr(kTiesAttrName);
  SmallVector<Value> outputs;
  for (auto [result, tensor] : llvm::zip_equal(results, updated))
    outputs.push_back(ties && tensor ? tensor
                                     : createEmptyLike(builder, result));
  auto call =
      CallOp::create(builder, ValueRange(outputs).getTypes(),
                     outlined->kernel.getName(), outlined->inputs, outputs);
  if (ties)
    call->setAttr(kTiesAttrName, ties);
  if (origins.isPrecomputed(exit) && feedsOnlyKernels(exit))
    call->setAttr(kOnceAttrName, builder.getUnitAttr());
  else if (exit->hasAttr(kRelayoutAttrName))
    call->setAttr(kRelayoutAttrName, builder.getUnitAttr());
  for (auto [result, replacement] : llvm::zip_equal(results, call.getResults()))
    result.replaceUsesWithIf(replacement, [&](OpOperand &use) {
      return !group.contains(use.getOwner());
    });
  return success();
}

LogicalResult autotune::outlineTensorOps(Block &block, KernelTable &kernels,
                                         Fusion fusion) {
  // Dead ops would count as users.
  eraseDeadOps(block);
  if (fusion >= Fusion::Attention) {
    unshareScores(block);
    pairColumns(block);
    eraseDeadOps(block);
  }
  SmallVector<Operation *> ops(llvm::make_pointer_range(block));
  Origins origins(block);
  DenseSet<Operation *> claimed;
  DenseMap<Operation *, Group> groupsByExit;
  DenseMap<Operation *, SmallVector<Value>> sideResults;
  auto claim = [&](const Group &group) {
    claimed.insert_range(group);
    if (!group.empty())
      groupsByExit[group.back()] = group;
  };
  auto isFree = [&](Operation *op) {
    return isFusible(op) && !claimed.contains(op);
  };
  // Readers must see an update's result, or else the old tensor stays alive.
  for (Operation *op : ops)
    if (isFusible(op) && findUpdatedTensor(op))
      claimed.insert(op);
  for (Operation *op : ops)
    if (fusion >= Fusion::Attention && isFree(op) && isAnchor(op)) {
      SmallVector<Value> statistics;
      Group group =
          findAttention(cast<linalg::GenericOp>(op), claimed, statistics);
      claim(group);
      if (!statistics.empty())
        sideResults[group.back()] = statistics;
    }
  // Each of these may have moved and copied some.
  ops = llvm::to_vector(llvm::make_pointer_range(block));
  for (Operation *op : llvm::reverse(ops))
    if (fusion >= Fusion::RowChains && isFree(op))
      claim(findRowChain(op, claimed, &sideResults[op]));
  auto claimEpilogues = [&](function_ref<Group(linalg::GenericOp)> find) {
    for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block)))
      if (Group group = isFree(op) && isAnchor(op)
                            ? find(cast<linalg::GenericOp>(op))
                            : Group();
          !group.empty()) {
        claim(group);
        sideResults[group.back()] = listSideResults(group);
      }
  };
  bool isWholeProgram = fusion == Fusion::Attention;
  if (isWholeProgram) {
    claimEpilogues(
        [&](linalg::GenericOp op) { return findSpreadEpilogue(op, claimed); });
    pairReductions(block, claimed);
  }
  claimEpilogues([&](linalg::GenericOp op) {
    return findWholeEpilogue(op, claimed, isWholeProgram);
  });
  ops = llvm::to_vector(llvm::make_pointer_range(block));

  // Once a group is a call, those of its ops that nothing else uses are dead,
  // and are erased when the walk reaches them.
  for (Operation *op : llvm::reverse(ops)) {
    if (!op->use_empty() &&
        (isFusible(op) ||
         (isSortOrScatter(op) && !findObstacleWithSymbols(op))) &&
        needsKernel(op)) {
      Group group = groupsByExit.lookup(op);
      group.insert(op);
      if (failed(replaceWithCall(std::move(group), sideResults.lookup(op),
                                 claimed, origins, kernels)))
        return failure();
    }
    if (isOpTriviallyDead(op)) {
      claimed.erase(op);
      op->erase();
    }
  }
  return success();
}

namespace {
struct FuseTensorsPass
    : Step<autotune::impl::FuseTensorsBase<FuseTensorsPass>> {
  LogicalResult run(ModuleOp module) override {
    KernelTable kernels(module);
    // An inner block may take copies of cheap ops from those around it.
    for (Block *block : listHostBlocks(module, isParallelLoop)) {
      addCuts(*block);
      if (failed(outlineTensorOps(*block, kernels, Fusion::Attention)))
        return failure();
      removeCuts(*block);
    }
    AUTOTUNE_COUNT(calls, kernels.getCallCount());
    return success();
  }
};
} // namespace
