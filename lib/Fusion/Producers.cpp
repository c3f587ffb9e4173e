//===- Producers.cpp - The ops before a group -----------------------------===//
//
// A producer that only moves data is copied into every group that reads it; one
// that computes goes to its only consumer, or becomes another result of its
// first. Work on constants alone stays in calls of its own, which run once.
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Products.h"

#include "autotune/Analysis/Softmax.h"
#include "lib/Analysis/Remarks.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

/// Bounds the size of a kernel's code.
constexpr unsigned kMaxCopiesOfOp = 4, kMaxCopiesOfLoad = 16;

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

/// Whether the operand is the image of a convolution that is bound by its
/// products. Tensor cores need it in memory, and a copy of its windows would
/// repeat each pixel.
static bool isDeepImage(OpOperand &operand) {
  constexpr int64_t kDeep = 256, kWide = 16;
  auto op = cast<linalg::GenericOp>(operand.getOwner());
  if (!isAnchor(op) ||
      op.getMatchingIndexingMap(&operand).isProjectedPermutation(true))
    return false;
  KernelStructure loops = KernelStructure::ofAnchor(op);
  std::optional<Contraction> product = Contraction::match(loops);
  return product && product->isConvolution() && product->depth >= kDeep &&
         std::min(product->rows, product->columns) >= kWide;
}

static bool areDisjoint(tensor::ExtractSliceOp a, tensor::ExtractSliceOp b) {
  return a.getStaticSizes() == b.getStaticSizes() &&
         a.getStaticStrides() == b.getStaticStrides() &&
         llvm::any_of(
             llvm::zip_equal(a.getStaticOffsets(), b.getStaticOffsets(),
                             a.getStaticSizes(), a.getStaticStrides()),
             [](auto dim) {
               auto [first, second, size, stride] = dim;
               int64_t distance = std::abs(first - second);
               return stride > 0 &&
                      (distance >= size * stride || distance % stride != 0);
             });
}

/// Whether the tensor is read only through a few slices that do not overlap.
static bool isCutApart(Value tensor) {
  SmallVector<tensor::ExtractSliceOp> slices;
  for (Operation *user : tensor.getUsers()) {
    auto slice = dyn_cast<tensor::ExtractSliceOp>(user);
    if (!slice || slice->getNumOperands() > 1 ||
        slices.size() == kMaxCopiesOfOp ||
        !llvm::all_of(slices, std::bind_front(areDisjoint, slice)))
      return false;
    slices.push_back(slice);
  }
  return slices.size() > 1;
}

static int64_t countElements(Value value) {
  return isa<TensorType>(value.getType())
             ? getSizes(value).getProduct().getSample()
             : 1;
}

/// Whether the group's kernel takes the elements of a large result one by one,
/// and so can store another of that shape as it goes.
static bool takesSideResults(const Group &group) {
  // Smaller kernels are better bundled.
  constexpr int64_t kLarge = 1 << 16;
  Operation *exit = group.back();
  if (!isa<linalg::GenericOp>(exit) || isAnchor(exit) ||
      holdsComplex(exit->getResult(0)) ||
      countElements(exit->getResult(0)) < kLarge)
    return false;
  if (llvm::none_of(group, isAnchor))
    return true;
  std::optional<RowChain> chain =
      RowChain::match(group.getArrayRef(), exit->getResults());
  return chain && chain->hasColumns();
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
        runsOnce(origins.isPrecomputed(group.back())),
        allowsSideResults(!runsOnce && takesSideResults(group)) {}

  SmallVector<Value> run() {
    for (Operation *member : group)
      noteReads(member, {});
    for (Operation *member : group)
      inputs.erase(member->getResult(0));
    // A long epilogue must not cost a copy of the weights, and pointwise ops
    // alone are not unrolled far.
    size_t limit = kMaxGroupOps * (llvm::any_of(group, hasFewRows) ? 3
                                   : llvm::any_of(group, isAnchor) ? 1
                                                                   : 4);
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
    return sideResults;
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
    bool needsMemory = false;
    /// Whether an element is wanted at other indices than its own.
    bool isMoved = false;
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
    known.isRepeated |=
        demand.isRepeated || (!isSamePoint && !isCutApart(value));
    known.needsMemory |= demand.needsMemory;
    known.isMoved |= demand.isMoved;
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
      // These may read a key or an index more than once, but not an update.
      read.isRepeated |=
          isSortOrScatter(op) &&
          !(isa<ScatterOp>(op) && operand.getOperandNumber() == 0);
      read.isMoved |=
          !generic || !generic.getMatchingIndexingMap(&operand).isIdentity();
      read.needsMemory |= generic && isDeepImage(operand);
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
      return "the kernel has as many shuffles as it may, or tiles that would "
             "not suit this one";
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

  /// If ops that cost at most `budget` compute a tensor from small ones and at
  /// most one of its own size, gives the fewest bytes that an element then
  /// needs.
  std::optional<int64_t> findSourceBytes(Operation *op, unsigned budget) const {
    constexpr int64_t kSmaller = 8;
    auto generic = dyn_cast<linalg::GenericOp>(op);
    unsigned cost = estimateElementCost(op);
    if (!generic || isAnchor(op) || cost > budget)
      return std::nullopt;
    auto large = llvm::filter_to_vector(generic.getInputs(), [&](Value input) {
      return kSmaller * countElements(input) > countElements(op->getResult(0));
    });
    if (large.empty())
      return 0;
    Value source = large.front();
    if (!llvm::all_equal(large) ||
        countElements(source) > countElements(op->getResult(0)))
      return std::nullopt;
    int64_t bytes = getByteSize(getElementTypeOrSelf(source));
    Operation *producer = skipReshapes(source).getDefiningOp();
    if (!isFusible(producer) || claimed.contains(producer))
      return bytes;
    if (std::optional<int64_t> fewer = findSourceBytes(producer, budget - cost))
      return std::min(bytes, *fewer);
    // Its source would have to be stored in its place.
    return bytes < getByteSize(getElementTypeOrSelf(op->getResult(0)))
               ? std::optional(bytes)
               : std::nullopt;
  }

  /// Whether each user had better compute the op's result than read it.
  bool isCheapToRepeat(Operation *op, unsigned budget) const {
    std::optional<int64_t> source = findSourceBytes(op, budget);
    int64_t own = getByteSize(getElementTypeOrSelf(op->getResult(0)));
    return source && (*source < own || (*source == own && !mustBeStored(op)));
  }

  /// Whether the kernel would compute just the elements of the op's result that
  /// it could store beside its own, in time for all other users.
  bool canBeSideResult(Operation *op, Demand demand) const {
    constexpr size_t kMaxSideResults = 4;
    Value result = op->getResult(0);
    return allowsSideResults && sideResults.size() < kMaxSideResults &&
           !demand.isRepeated && !demand.isMoved && op->getBlock() == block &&
           !holdsComplex(result) &&
           llvm::equal(getSizes(result), getSizes(exit->getResult(0))) &&
           llvm::all_of(
               op->getUsers(),
               [&](Operation *user) {
                 user = block->findAncestorOpInBlock(*user);
                 return exclusive.contains(user) || exit->isBeforeInBlock(user);
               });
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
      if (demand.copies > kMaxCopiesOfLoad ||
          (demand.copies > kMaxCopiesOfOp && !isMove(op) &&
           !isCheapToRepeat(op, 1)))
        return "its user reads it at too many different places";
      bool isShared =
          cost > 0 && !isExclusive &&
          (demand.isRepeated || !isCheapToRepeat(op, kMaxRecomputedCost));
      if (isShared && canBeSideResult(op, demand)) {
        sideResults.push_back(op->getResult(0));
        isExclusive = true;
      } else if (isShared)
        return "its result is also needed elsewhere, so it would be computed "
               "twice";
      if (isa<tensor::ConcatOp>(op) && !isExclusive && mustBeStored(op))
        return "its result is also needed elsewhere, and is faster to read "
               "whole";
      if (demand.needsMemory && (cost > 0 || isa<tensor::ConcatOp>(op)))
        return "a convolution loads its image fastest from memory";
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
  bool runsOnce, allowsSideResults;
  SmallVector<Value> sideResults;
  /// The tensors that members read, and that no member computes.
  DenseSet<Value> inputs;
  DenseMap<Operation *, Demand> demands;
  SmallVector<Operation *> pending;
  /// The producers that were never candidates for joining.
  SetVector<Operation *> apart;
};
} // namespace

SmallVector<Value> autotune::addProducers(Group &group,
                                          const DenseSet<Operation *> &claimed,
                                          const Origins &origins) {
  return ProducerFusion(group, claimed, origins).run();
}
