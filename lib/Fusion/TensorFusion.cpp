//===- TensorFusion.cpp - Grouping ops on tensors -------------------------===//
//
// First attentions and chains of reductions claim their ops, and then each
// other anchor, in program order, claims its epilogue. Then, last to first,
// each such group and each op that is still needed pulls in its producers and
// becomes a call.
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Groups.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/Reduction.h"
#include "lib/Analysis/Aliases.h"
#include "lib/Fusion/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace autotune {
#define GEN_PASS_DEF_FUSETENSORS
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

bool autotune::isUsedOnlyBy(Operation *op, const Group &group) {
  return llvm::all_of(op->getUsers(), [&](Operation *user) {
    return group.contains(op->getBlock()->findAncestorOpInBlock(*user));
  });
}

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

/// Whether the tensor will be a dense buffer that never changes: an argument
/// that is only read, or a kernel's own result.
static bool isSettled(Value tensor) {
  tensor = skipReshapes(tensor);
  if (auto argument = dyn_cast<BlockArgument>(tensor))
    return argument.getOwner()->isEntryBlock() && !isWritableTensor(argument);
  return tensor.getDefiningOp<linalg::GenericOp>() &&
         isFusible(tensor.getDefiningOp());
}

/// Whether the slice is one run of such a buffer's elements, which starts where
/// a kernel's operand may.
static bool canBeView(tensor::ExtractSliceOp slice) {
  RankedTensorType whole = slice.getSourceType();
  return slice->getNumOperands() == 1 && whole.hasStaticShape() &&
         isSettled(slice.getSource()) &&
         isAlignedRun(memref::SubViewOp::inferResultType(
             MemRefType::get(whole.getShape(), whole.getElementType()),
             slice.getStaticOffsets(), slice.getStaticSizes(),
             slice.getStaticStrides()));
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
  results.append(addProducers(group, claimed, origins));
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
  if ((origins.isPrecomputed(exit) || origins.isSmallTable(exit)) &&
      results.size() == 1 && feedsOnlyKernels(exit))
    call->setAttr(kOnceAttrName, builder.getUnitAttr());
  else if (exit->hasAttr(kRelayoutAttrName))
    call->setAttr(kRelayoutAttrName, builder.getUnitAttr());
  for (auto [result, replacement] : llvm::zip_equal(results, call.getResults()))
    result.replaceUsesWithIf(replacement, [&](OpOperand &use) {
      return !group.contains(use.getOwner());
    });
  return success();
}

namespace {
/// Holds the groups that have claimed ops of a block.
class Grouping {
public:
  explicit Grouping(Block &block) : block(block), origins(block) {}

  void claimUpdates();
  void claimSteps();
  void claimAttentions();
  void claimRowChains();
  void claimEpilogues(function_ref<Group(linalg::GenericOp)> find);
  void claimPiecesOfConcats();
  LogicalResult outline(KernelTable &kernels);

  DenseSet<Operation *> claimed;

private:
  /// Each claim may move and copy some.
  SmallVector<Operation *> listOps() const {
    return llvm::to_vector(llvm::make_pointer_range(block));
  }
  bool isFree(Operation *op) const {
    return isFusible(op) && !claimed.contains(op);
  }
  void claim(const Group &group, ArrayRef<Value> others);
  bool canBeWrittenInPlace(Value piece) const;

  Block &block;
  Origins origins;
  /// The slices that kernels get as views.
  DenseSet<Operation *> steps;
  DenseMap<Operation *, Group> groupsByExit;
  DenseMap<Operation *, SmallVector<Value>> sideResults;
};
} // namespace

void Grouping::claim(const Group &group, ArrayRef<Value> others) {
  if (group.empty())
    return;
  claimed.insert_range(group);
  groupsByExit[group.back()] = group;
  sideResults[group.back()].assign(others);
}

/// Readers must see an update's result, or else the old tensor stays alive.
void Grouping::claimUpdates() {
  for (Operation *op : listOps())
    if (isFusible(op) && findUpdatedTensor(op))
      claimed.insert(op);
}

/// An unrolled loop reads `x[0]`, `x[1]` and so on. With the offset inside it,
/// each step would have its own kernel. Steps without an anchor fuse with each
/// other instead.
void Grouping::claimSteps() {
  constexpr int64_t kManySteps = 8;
  if (!isa<func::FuncOp>(block.getParentOp()))
    return;
  DenseMap<std::pair<Value, Type>, SmallVector<Operation *>> alike;
  for (auto slice : block.getOps<tensor::ExtractSliceOp>())
    if (isFree(slice) && canBeView(slice) && !origins.isPrecomputed(slice))
      alike[{slice.getSource(), slice.getType()}].push_back(slice);
  int64_t anchors = llvm::count_if(listOps(), isAnchor);
  for (ArrayRef<Operation *> slices : llvm::make_second_range(alike))
    if (std::ssize(slices) >= kManySteps && std::ssize(slices) <= anchors + 1)
      steps.insert_range(slices);
  claimed.insert_range(steps);
}

void Grouping::claimAttentions() {
  for (Operation *op : listOps())
    if (isFree(op) && isAnchor(op)) {
      SmallVector<Value> statistics;
      Group group =
          findAttention(cast<linalg::GenericOp>(op), claimed, statistics);
      claim(group, statistics);
    }
}

void Grouping::claimRowChains() {
  SmallVector<Operation *> ops = listOps();
  for (Operation *op : llvm::reverse(ops))
    if (isFree(op)) {
      SmallVector<Value> others;
      Group group = findRowChain(op, claimed, &others);
      claim(group, others);
    }
}

void Grouping::claimEpilogues(function_ref<Group(linalg::GenericOp)> find) {
  for (Operation *op : listOps())
    if (isFree(op) && isAnchor(op))
      if (Group group = find(cast<linalg::GenericOp>(op)); !group.empty())
        claim(group, listSideResults(group));
}

/// Whether the piece of a concat is all that one anchor's epilogue gives.
bool Grouping::canBeWrittenInPlace(Value piece) const {
  Operation *exit = piece.getDefiningOp();
  Group group = groupsByExit.lookup(exit);
  if (llvm::count_if(group, isAnchor) != 1 || !exit->hasOneUse() ||
      !sideResults.lookup(exit).empty() || !isAnchor(group.front()))
    return false;
  auto anchor = cast<linalg::GenericOp>(group.front());
  return (coversOutputs(anchor) || Scan::match(anchor)) &&
         findEpilogue(anchor, {}).contains(exit) && !holdsComplex(piece);
}

/// Whether the pieces could be stored only two bytes at a time.
static bool misalignsPieces(tensor::ConcatOp concat) {
  constexpr int64_t kVector = 8;
  return std::cmp_equal(concat.getDim() + 1, concat.getRank()) &&
         getByteSize(concat.getType().getElementType()) < 4 &&
         llvm::any_of(
             concat.getInputs(),
             [](Value piece) { return getShape(piece).back() % kVector != 0; });
}

/// If that saves most of a large copy, each piece is computed where it belongs.
void Grouping::claimPiecesOfConcats() {
  constexpr int64_t kLarge = 1 << 18, kMaxPieces = 8;
  for (auto concat : llvm::to_vector(block.getOps<tensor::ConcatOp>())) {
    if (!isFree(concat) || hasDynamicSizes(concat) || !mustBeStored(concat) ||
        concat->getNumOperands() > kMaxPieces || misalignsPieces(concat) ||
        llvm::any_of(concat.getInputs(), hasNoElements))
      continue;
    auto direct = llvm::filter_to_vector(concat.getInputs(), [&](Value piece) {
      return canBeWrittenInPlace(piece);
    });
    int64_t saved = 0;
    for (Value piece : direct)
      saved += llvm::product_of(getShape(piece));
    if (saved < kLarge || 2 * saved < concat.getType().getNumElements())
      continue;
    for (tensor::InsertSliceOp update : splitIntoUpdates(concat)) {
      Group group;
      if (llvm::is_contained(direct, update.getSource()))
        group = groupsByExit.lookup(update.getSource().getDefiningOp());
      group.insert(update);
      claim(group, {});
    }
  }
}

/// Once a group is a call, those of its ops that nothing else uses are dead,
/// and are erased when the walk reaches them.
LogicalResult Grouping::outline(KernelTable &kernels) {
  SmallVector<Operation *> ops = listOps();
  for (Operation *op : llvm::reverse(ops)) {
    if (!op->use_empty() &&
        (isFusible(op) ||
         (isSortOrScatter(op) && !findObstacleWithSymbols(op))) &&
        needsKernel(op) && !(steps.contains(op) && feedsOnlyKernels(op))) {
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

/// A result that is only transposed and transposed back needs no kernel.
static void skipRoundTrips(Block &block) {
  if (!block.mightHaveTerminator())
    return;
  for (OpOperand &result : block.getTerminator()->getOpOperands()) {
    auto last = result.get().getDefiningOp<linalg::GenericOp>();
    auto first =
        isMove(last)
            ? getMovedOperand(last)->get().getDefiningOp<linalg::GenericOp>()
            : nullptr;
    if (!isMove(first))
      continue;
    Value source = getMovedOperand(first)->get();
    if (source.getType() != result.get().getType() ||
        !isFusible(source.getDefiningOp()) ||
        !llvm::equal(getSizes(source), getSizes(result.get())))
      continue;
    IndexDomain domain(source.getContext());
    Indices own = domain.addVariables(getSizes(source));
    Indices read = getOperandIndices(
        domain, *getMovedOperand(first),
        getOperandIndices(domain, *getMovedOperand(last), own));
    if (domain.linearize(read, getSizes(source)) ==
        domain.linearize(own, getSizes(source)))
      result.set(source);
  }
}

LogicalResult autotune::outlineTensorOps(Block &block, KernelTable &kernels,
                                         Fusion fusion) {
  bool fusesAll = fusion == Fusion::Attention;
  skipRoundTrips(block);
  // Dead ops would count as users.
  eraseDeadOps(block);
  if (fusesAll) {
    unshareScores(block);
    pairColumns(block);
    eraseDeadOps(block);
  }
  Grouping groups(block);
  groups.claimUpdates();
  if (fusesAll) {
    groups.claimSteps();
    groups.claimAttentions();
  }
  if (fusion >= Fusion::RowChains)
    groups.claimRowChains();
  if (fusesAll) {
    unrollShortReductions(block, groups.claimed);
    groups.claimEpilogues([&](linalg::GenericOp op) {
      return findSpreadEpilogue(op, groups.claimed);
    });
    pairReductions(block, groups.claimed);
  }
  groups.claimEpilogues([&](linalg::GenericOp op) {
    return findWholeEpilogue(op, groups.claimed, fusesAll);
  });
  if (fusesAll)
    groups.claimPiecesOfConcats();
  return groups.outline(kernels);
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
