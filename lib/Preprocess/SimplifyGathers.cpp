//===- SimplifyGathers.cpp - Gathers that need not cut a kernel -----------===//
//
// A gather may read any element, so what it reads must be in memory, and a
// chain of reductions ends there. Two sorts can be avoided:
//
// - PyTorch writes a strided view as a gather by constant tables of indices, as
// in
//   its group norm. That becomes an indexing map.
// - A loss picks one element from each row of a log-softmax. That computes the
//   one element instead, from a gather of the logits.
//
// Indices that are counted twice are also shared here, so that two products
// are seen to pick their weights alike.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/KernelStructure.h"
#include "lib/Analysis/HostOps.h"
#include "lib/Analysis/Pointwise.h"
#include "lib/Preprocess/Passes.h"
#include "lib/Preprocess/PlainGathers.h"
#include "lib/Preprocess/Preprocess.h"

#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"

namespace autotune {
#define GEN_PASS_DEF_SIMPLIFYGATHERS
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

/// The constant that an element of a body comes from, if the op reads it in
/// order.
static DenseIntElementsAttr findTable(GenericOp op, Value element) {
  auto argument = dyn_cast<BlockArgument>(element);
  Attribute table;
  if (!argument || argument.getOwner() != op.getBody())
    return {};
  OpOperand *input = op.getMatchingOpOperand(argument);
  if (!op.isDpsInput(input) || !op.getMatchingIndexingMap(input).isIdentity() ||
      !matchPattern(input->get(), m_Constant(&table)))
    return {};
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(table))
    if (bool isSplat = false; DenseElementsAttr::isValidRawBuffer(
            resource.getType(), resource.getData(), isSplat))
      table = DenseElementsAttr::getFromRawBuffer(resource.getType(),
                                                  resource.getData());
  return dyn_cast<DenseIntElementsAttr>(table);
}

/// The value of an index at each point of the op's loops, if it is computed
/// from one table.
static std::optional<std::vector<int64_t>> tabulate(GenericOp op, Value index) {
  Value source;
  DenseIntElementsAttr table;
  auto evaluate = [&](int64_t entry) {
    return foldInteger(index, [&](Value leaf) -> std::optional<int64_t> {
      if (!source) {
        table = findTable(op, leaf);
        source = table ? leaf : Value();
      }
      return leaf == source ? std::optional(entry) : std::nullopt;
    });
  };
  std::optional<int64_t> constant = evaluate(0);
  if (!constant)
    return std::nullopt;
  std::vector<int64_t> values(llvm::product_of(op.getStaticLoopRanges()),
                              *constant);
  if (!source)
    return values;
  std::map<int64_t, std::optional<int64_t>> known;
  for (auto [value, entry] : llvm::zip_equal(values, table)) {
    auto [found, isNew] = known.try_emplace(entry.getSExtValue());
    std::optional<int64_t> &result = found->second;
    if (isNew)
      result = evaluate(found->first);
    if (!result)
      return std::nullopt;
    value = *result;
  }
  return values;
}

/// Returns the map of a gather whose offset rises evenly along each loop.
static AffineMap findStridedView(GenericOp op, tensor::ExtractOp gather) {
  constexpr int64_t kMaxPoints = 1 << 18;
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  if (op.hasDynamicShape() || !gather.getTensor().getType().hasStaticShape() ||
      llvm::product_of(extents) > kMaxPoints ||
      llvm::none_of(op.getRegionInputArgs(),
                    [&](Value each) { return findTable(op, each); }))
    return {};
  std::vector<int64_t> offsets(llvm::product_of(extents));
  for (auto [index, size] :
       llvm::zip_equal(gather.getIndices(), getShape(gather.getTensor()))) {
    std::optional<std::vector<int64_t>> values = tabulate(op, index);
    if (!values)
      return {};
    for (auto [offset, value] : llvm::zip_equal(offsets, *values))
      offset = offset * size + value;
  }
  IndexDomain domain(op.getContext());
  AffineExpr expr = domain.getConstant(offsets.front());
  SmallVector<int64_t> steps = computeStrides(extents), strides;
  for (auto [loop, extent, step] :
       llvm::zip_equal(domain.addVariables(extents), extents, steps)) {
    strides.push_back(extent > 1 ? offsets[step] - offsets.front() : 0);
    expr = expr + loop * strides.back();
  }
  for (auto [point, offset] : llvm::enumerate(offsets))
    if (offset !=
        offsets.front() +
            linearize(delinearize(static_cast<int64_t>(point), steps), strides))
      return {};
  return AffineMap::get(
      extents.size(), 0,
      domain.delinearize(domain.simplify(expr), getSizes(gather.getTensor())),
      op.getContext());
}

/// Whether gathering from the producer's inputs leaves less to do. If others
/// use it too, they must be able to compute it from no more bytes than it has.
static bool isWorthSinking(GenericOp op, GenericOp producer) {
  if (!isFusible(producer) || isAnchor(producer) ||
      producer.hasIndexSemantics() || producer->getBlock() != op->getBlock() ||
      producer.getInputs().empty())
    return false;
  Value result = producer.getResult(0);
  Size elements = getSizes(result).getProduct();
  if (4 * getLoopSizes(op).getProduct().getSample() > elements.getSample())
    return false;
  auto isOwn = [&](Operation *user) { return op->isAncestor(user); };
  if (llvm::all_of(result.getUsers(), isOwn))
    return true;
  int64_t bits = 0;
  for (Value input : producer.getInputs())
    if (isa<TensorType>(input.getType()) &&
        getSizes(input).getProduct() == elements)
      bits += getStorageBits(getElementTypeOrSelf(input));
  return estimateElementCost(producer) <= 2 && bits > 0 &&
         bits <= getStorageBits(getElementTypeOrSelf(result)) &&
         llvm::all_of(result.getUsers(), [&](Operation *user) {
           return isOwn(user) || isFusible(user);
         });
}

static void sinkIntoProducer(tensor::ExtractOp gather, GenericOp producer) {
  ImplicitLocOpBuilder builder(gather.getLoc(), gather);
  SmallVector<Value> loops(producer.getNumLoops(),
                           arith::ConstantIndexOp::create(builder, 0));
  for (auto [expr, index] :
       llvm::zip_equal(producer.getIndexingMapsArray().back().getResults(),
                       gather.getIndices()))
    if (auto loop = dyn_cast<AffineDimExpr>(expr))
      loops[loop.getPosition()] = index;
  SmallVector<Value> elements;
  for (OpOperand &operand : producer->getOpOperands())
    elements.push_back(
        isa<TensorType>(operand.get().getType())
            ? tensor::ExtractOp::create(
                  builder, operand.get(),
                  *affine::expandAffineMap(
                      builder, gather.getLoc(),
                      producer.getMatchingIndexingMap(&operand), loops))
            : operand.get());
  IRRewriter(gather).replaceOp(
      gather, inlineBody(builder, *producer.getBody(), elements));
}

/// Returns how many gathers it has replaced.
static int64_t simplifyGathers(GenericOp op) {
  constexpr int64_t kMaxRewrites = 32;
  auto rewrite = [&](tensor::ExtractOp gather) {
    if (AffineMap map = findStridedView(op, gather)) {
      replaceWithInput(op, gather, map);
      return true;
    }
    auto producer = gather.getTensor().getDefiningOp<GenericOp>();
    if (!producer || !isWorthSinking(op, producer))
      return false;
    sinkIntoProducer(gather, producer);
    raisePlainGathers(op);
    if (producer->use_empty())
      producer.erase();
    return true;
  };
  int64_t count = 0;
  while (
      count < kMaxRewrites &&
      llvm::any_of(llvm::to_vector(op.getBody()->getOps<tensor::ExtractOp>()),
                   rewrite))
    ++count;
  if (count > 0)
    normalize(op);
  return count;
}

static bool readsNoTensor(Operation *op) {
  auto generic = dyn_cast_if_present<GenericOp>(op);
  return isa_and_present<tensor::EmptyOp, arith::ConstantOp>(op) ||
         (generic && llvm::none_of(generic.getInputs().getTypes(),
                                   llvm::IsaPred<ShapedType>));
}

/// Each may have its own copy of a fill.
static bool areEquivalent(Operation *a, Operation *b) {
  DenseMap<Value, Value> inner;
  auto match = [&](Value x, Value y) {
    Operation *first = x.getDefiningOp(), *second = y.getDefiningOp();
    return success(
        x == y || inner.lookup(x) == y ||
        (readsNoTensor(first) && second && areEquivalent(first, second)));
  };
  return OperationEquivalence::isEquivalentTo(
      a, b, match, [&](Value x, Value y) { inner[x] = y; },
      OperationEquivalence::IgnoreLocations);
}

/// Floats are left apart, since each copy may fuse with its own users.
static void shareCounts(Block &block) {
  DenseMap<Value, SmallVector<GenericOp>> byInput;
  for (GenericOp op : llvm::make_early_inc_range(block.getOps<GenericOp>())) {
    if (!isFusible(op) || op.getNumReductionLoops() == 0 ||
        op.getNumDpsInputs() == 0 || op.getNumResults() != 1 ||
        !cast<ShapedType>(op.getType(0)).getElementType().isIntOrIndex())
      continue;
    SmallVector<GenericOp> &earlier = byInput[op.getInputs().front()];
    auto *same = llvm::find_if(
        earlier, [&](GenericOp each) { return areEquivalent(each, op); });
    if (same == earlier.end())
      earlier.push_back(op);
    else
      IRRewriter(op).replaceOp(op, *same);
  }
}

namespace {
struct SimplifyGathersPass
    : Step<autotune::impl::SimplifyGathersBase<SimplifyGathersPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t count = 0;
    for (Block *block : listHostBlocks(module, isParallelLoop)) {
      shareCounts(*block);
      for (GenericOp op :
           llvm::filter_to_vector(block->getOps<GenericOp>(), isFusible))
        count += simplifyGathers(op);
    }
    AUTOTUNE_COUNT(gathers, count);
    return success();
  }
};
} // namespace
