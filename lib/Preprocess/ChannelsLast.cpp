//===- ChannelsLast.cpp - Running NCHW graphs as NHWC ---------------------===//
//
// Vectors and tensor cores want an image's channels next to each other. So a
// convolution writes its result that way, and so does each op after it that
// keeps the channels. Other ops read a transposition of that, which fuses into
// their indexing. An image that is not yet that way is transposed ahead, since
// a window reads each of its elements many times.
//
//===----------------------------------------------------------------------===//

#include "lib/Preprocess/Preprocess.h"

#include "autotune/Analysis/Reduction.h"
#include "autotune/Analysis/Sizes.h"
#include "lib/Preprocess/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace autotune {
#define GEN_PASS_DEF_CHANNELSLAST
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

using Order = SmallVector<int64_t>;

/// With fewer channels, a pixel is no whole vector of 16-bit elements.
constexpr int64_t kVectorChannels = 8;

static Order toChannelsLast(Value tensor) {
  Order order =
      llvm::to_vector(llvm::seq<int64_t>(std::ssize(getShape(tensor))));
  std::rotate(order.begin() + 1, order.begin() + 2, order.end());
  return order;
}

static bool isWindow(AffineExpr index) {
  return index.getKind() == AffineExprKind::Add;
}

static bool isConstant(Value tensor) {
  tensor = skipReshapes(tensor);
  return matchPattern(tensor, m_Constant());
}

/// Whether the op slides filters over all but the first two dimensions of an
/// image. Its inputs are those two, in that order.
static bool isChannelsFirstConvolution(GenericOp op) {
  if (!op || op.getNumDpsInputs() != 2 || !isAnchor(op))
    return false;
  ArrayRef<AffineExpr> image = op.getIndexingMapsArray().front().getResults();
  return image.size() == getShape(op.getResult(0)).size() &&
         !isWindow(image[1]) && llvm::all_of(image.drop_front(2), isWindow) &&
         op.getIndexingMapsArray()[1].getNumResults() + 1 >= image.size();
}

/// Whether each filter spans all the channels, and several pixels.
static bool hasWholeFilters(GenericOp op) {
  ArrayRef<int64_t> filters = getShape(op.getInputs()[1]);
  return filters.size() == getShape(op.getResult(0)).size() &&
         llvm::any_of(filters.drop_front(2),
                      [](int64_t size) { return size != 1; });
}

static bool hasVectorChannels(Value image) {
  return getSizes(image)[1].isMultipleOf(kVectorChannels);
}

/// The tensor that `op` gives with its channels moved to the front, or null.
static Value findTransposedImage(Operation *op) {
  auto generic = dyn_cast_if_present<GenericOp>(op);
  OpOperand *source = generic && isFusible(op) ? getMovedOperand(op) : nullptr;
  return source && isVisitedOnce(*source) &&
                 llvm::equal(
                     generic.getMatchingIndexingMap(source).getResults(),
                     applyPermutation(
                         generic.getIndexingMapsArray().back().getResults(),
                         toChannelsLast(op->getResult(0))))
             ? source->get()
             : Value();
}

/// Whether the op puts an image into a larger one that is all one constant.
static bool isPadding(Operation *op) {
  auto insert = dyn_cast_if_present<tensor::InsertSliceOp>(op);
  return isFusible(op) &&
         (isa<tensor::PadOp>(op) || (insert && insert.getDroppedDims().none() &&
                                     getFillValue(insert.getDest())));
}

/// Whether neighbours in memory are in different images. Such is a filter's
/// gradient over images whose channels are last, since those count as its
/// batch.
static bool hasBatchLast(Value image) {
  while (isPadding(image.getDefiningOp()))
    image = image.getDefiningOp()->getOperand(0);
  if (!hasVectorChannels(image) ||
      !getSizes(image).front().isMultipleOf(kVectorChannels))
    return false;
  IndexDomain domain(image.getContext());
  Indices point = domain.addVariables(getSizes(image));
  AffineExpr batch = point.front();
  while (isFusible(image.getDefiningOp()))
    if (OpOperand *source = getMovedOperand(image.getDefiningOp());
        source && isa<TensorType>(source->get().getType())) {
      point = getOperandIndices(domain, *source, point);
      image = source->get();
    } else {
      break;
    }
  return !point.empty() && point.back() == batch;
}

/// Whether the op is faster on an image whose channels come first: it returns
/// the image, or normalizes its groups of channels or its rows of pixels.
static bool wantsChannelsFirst(OpOperand &use) {
  Operation *user = use.getOwner();
  auto op = dyn_cast<GenericOp>(user);
  if (!op)
    return isReshape(user) || isa<func::ReturnOp>(user);
  ArrayRef<AffineExpr> image = op.getMatchingIndexingMap(&use).getResults();
  auto isKept = [&](AffineExpr index) {
    return llvm::is_contained(op.getIndexingMapsArray().back().getResults(),
                              index);
  };
  return image.size() > 3 && isVisitedOnce(use) && !isKept(image.back()) &&
         llvm::all_of(image.drop_back(), isKept);
}

static bool reachesConvolution(Value tensor) {
  SetVector<Operation *> reached(llvm::from_range, tensor.getUsers());
  for (size_t next = 0; next < reached.size(); ++next) {
    if (isChannelsFirstConvolution(dyn_cast<GenericOp>(reached[next])))
      return true;
    reached.insert_range(reached[next]->getUsers());
  }
  return false;
}

/// Whether an image is better transposed back at once, which the epilogue of
/// its convolution does for free.
static bool staysChannelsFirst(Value tensor) {
  if (reachesConvolution(tensor))
    return false;
  SetVector<Value> reached;
  reached.insert(tensor);
  for (size_t next = 0; next < reached.size(); ++next)
    for (OpOperand &use : reached[next].getUses()) {
      if (wantsChannelsFirst(use))
        return true;
      auto op = dyn_cast<GenericOp>(use.getOwner());
      if (isa<tensor::ConcatOp>(use.getOwner()) ||
          (op && !isAnchor(op) &&
           op.getMatchingIndexingMap(&use) == op.getIndexingMapsArray().back()))
        reached.insert_range(use.getOwner()->getResults());
    }
  return false;
}

namespace {
class Relayout {
public:
  explicit Relayout(MLIRContext *context) : rewriter(context) {}

  void visit(Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto generic = dyn_cast<GenericOp>(op))
      visitGeneric(generic);
    else if (isPadding(op) && channelsLast.contains(op->getOperand(0)))
      visitPadding(op);
    else if (auto concat = dyn_cast<tensor::ConcatOp>(op))
      visitConcat(concat);
  }

private:
  Value transpose(Value tensor, ArrayRef<int64_t> order);
  void permute(OpOperand &operand, Value tensor, ArrayRef<int64_t> order);
  void permuteResult(Operation *op);
  void putChannelsInnermost(GenericOp op);
  void visitGeneric(GenericOp op);
  void visitPadding(Operation *op);
  void visitConcat(tensor::ConcatOp concat);
  void transposeAhead(OpOperand &image);

  IRRewriter rewriter;
  /// For each tensor that is a transposition back, what it transposes.
  DenseMap<Value, Value> channelsLast;
};
} // namespace

Value Relayout::transpose(Value tensor, ArrayRef<int64_t> order) {
  auto type = cast<RankedTensorType>(tensor.getType());
  Shape sizes = getSizes(tensor);
  sizes.assign(applyPermutation(ArrayRef<Size>(sizes), order));
  Value empty =
      createEmpty(rewriter, tensor.getLoc(),
                  type.clone(applyPermutation(type.getShape(), order)), sizes);
  if (tensor.getDefiningOp<tensor::EmptyOp>())
    return empty;
  return normalize(linalg::TransposeOp::create(rewriter, tensor.getLoc(),
                                               tensor, empty, order))
      ->getResult(0);
}

/// Makes a generic use `tensor`, which is its operand in another `order`.
void Relayout::permute(OpOperand &operand, Value tensor,
                       ArrayRef<int64_t> order) {
  auto op = cast<GenericOp>(operand.getOwner());
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  AffineMap &map = maps[operand.getOperandNumber()];
  map = AffineMap::get(map.getNumDims(), 0,
                       applyPermutation(map.getResults(), order),
                       map.getContext());
  op.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  operand.set(tensor);
}

void Relayout::permuteResult(Operation *op) {
  Value result = op->getResult(0);
  auto type = cast<RankedTensorType>(result.getType());
  Order order = toChannelsLast(result);
  result.setType(type.clone(applyPermutation(type.getShape(), order)));
  rewriter.setInsertionPointAfter(op);
  Value original = transpose(result, invertPermutationVector(order));
  result.replaceAllUsesExcept(original, original.getDefiningOp());
  channelsLast[original] = result;
}

/// Orders the filters and the loops so that the channels are summed first.
void Relayout::putChannelsInnermost(GenericOp op) {
  OpOperand &filters = op->getOpOperand(1);
  ArrayRef<int64_t> shape = getShape(filters.get());
  auto window = std::ssize(getShape(op.getResult(0))) - 2;
  AffineExpr channel = op.getIndexingMapsArray().front().getResults().back();
  if (llvm::count(shape.take_back(window), 1) < window &&
      op.getMatchingIndexingMap(&filters).getResults().back() != channel) {
    auto order = llvm::to_vector(llvm::seq<int64_t>(std::ssize(shape)));
    std::rotate(order.end() - window - 1, order.end() - window, order.end());
    Value stored = std::ssize(shape) == window + 2
                       ? findTransposedImage(filters.get().getDefiningOp())
                       : Value();
    permute(filters, stored ? stored : transpose(filters.get(), order), order);
    if (!stored)
      filters.get().getDefiningOp()->setAttr(kRelayoutAttrName,
                                             rewriter.getUnitAttr());
  }
  auto loops = llvm::to_vector(llvm::seq(op.getNumLoops()));
  std::ranges::stable_partition(
      loops, [&](unsigned loop) { return !channel.isFunctionOfDim(loop); });
  (void)linalg::interchangeGenericOp(rewriter, op, loops);
}

/// Gives an image a copy with its channels last, for later convolutions too.
/// Padding stays after that, where it fuses into the convolution.
void Relayout::transposeAhead(OpOperand &image) {
  Value tensor = image.get();
  Operation *producer = tensor.getDefiningOp();
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(image.getOwner());
  if (channelsLast.contains(tensor))
    return;
  if (Value source = findTransposedImage(producer)) {
    channelsLast[tensor] = source;
  } else if (isPadding(producer) &&
             producer->getBlock() == image.getOwner()->getBlock()) {
    transposeAhead(producer->getOpOperand(0));
    visitPadding(producer);
  } else {
    Value copy = transpose(tensor, toChannelsLast(tensor));
    copy.getDefiningOp()->setAttr(kRelayoutAttrName, rewriter.getUnitAttr());
    image.set(transpose(copy, invertPermutationVector(toChannelsLast(tensor))));
    channelsLast[image.get()] = copy;
    for (OpOperand &use : llvm::make_early_inc_range(tensor.getUses()))
      if (Operation *user = use.getOwner();
          user->getBlock() == copy.getParentBlock() &&
          image.getOwner()->isBeforeInBlock(user) &&
          (isPadding(user) ||
           isChannelsFirstConvolution(dyn_cast<GenericOp>(user))) &&
          use.getOperandNumber() == 0)
        use.set(image.get());
  }
}

void Relayout::visitGeneric(GenericOp op) {
  size_t rank = op.getNumResults() == 1 ? getShape(op.getResult(0)).size() : 0;
  if (rank < 3 || rank > 5 || !coversOutputs(op))
    return;
  AffineExpr channel = op.getIndexingMapsArray().back().getResult(1);
  // In another rank, such a transposition is seldom that of an image.
  if (Value source = rank == 4 ? findTransposedImage(op) : Value();
      source && !channelsLast.contains(source)) {
    channelsLast[op.getResult(0)] = source;
    return;
  }
  bool isConvolution = isChannelsFirstConvolution(op);
  if (isConvolution && hasBatchLast(op.getInputs().front()))
    return;
  bool slides = isConvolution && hasWholeFilters(op);
  if (slides && hasVectorChannels(op.getInputs().front()))
    transposeAhead(op->getOpOperand(0));
  bool sumsChannelsLast =
      isConvolution && channelsLast.contains(op.getInputs().front());
  if (!sumsChannelsLast && !(isConvolution && isConstant(op.getInputs()[1])) &&
      !(slides && hasVectorChannels(op.getResult(0))) &&
      llvm::none_of(op->getOpOperands(), [&](OpOperand &operand) {
        return channelsLast.contains(operand.get()) &&
               getShape(operand.get()).size() == rank &&
               op.getMatchingIndexingMap(&operand).getResult(1) == channel;
      }))
    return;

  for (OpOperand &operand : op->getOpOperands())
    if (Value tensor = channelsLast.lookup(operand.get()))
      permute(operand, tensor, toChannelsLast(tensor));
    else if (op.isDpsInit(&operand))
      permute(operand, transpose(operand.get(), toChannelsLast(operand.get())),
              toChannelsLast(operand.get()));
  bool isLast = isConvolution && staysChannelsFirst(op.getResult(0));
  permuteResult(op);
  if (isLast)
    channelsLast.erase(op->user_begin()->getResult(0));
  rewriter.setInsertionPoint(op);
  if (std::optional<Reduction> sum = Reduction::match(op);
      sumsChannelsLast && sum && sum->combiner.kind == Combiner::Kind::Separate)
    putChannelsInnermost(op);
}

void Relayout::visitPadding(Operation *op) {
  Order order = toChannelsLast(op->getResult(0));
  op->setOperand(0, channelsLast.lookup(op->getOperand(0)));
  auto permute = [&](ArrayRef<OpFoldResult> widths,
                     MutableOperandRange operands) {
    auto [numbers, values] =
        decomposeMixedValues(applyPermutation(widths, order));
    operands.assign(values);
    return numbers;
  };
  if (auto pad = dyn_cast<tensor::PadOp>(op)) {
    pad.setStaticLow(permute(pad.getMixedLowPad(), pad.getLowMutable()));
    pad.setStaticHigh(permute(pad.getMixedHighPad(), pad.getHighMutable()));
  } else {
    auto insert = cast<tensor::InsertSliceOp>(op);
    rewriter.setInsertionPoint(op);
    insert.getDestMutable().assign(transpose(insert.getDest(), order));
    insert.setStaticOffsets(
        permute(insert.getMixedOffsets(), insert.getOffsetsMutable()));
    insert.setStaticSizes(
        permute(insert.getMixedSizes(), insert.getSizesMutable()));
    insert.setStaticStrides(
        permute(insert.getMixedStrides(), insert.getStridesMutable()));
  }
  permuteResult(op);
}

/// One that is returned would cost a transposition more.
void Relayout::visitConcat(tensor::ConcatOp concat) {
  if (staysChannelsFirst(concat) ||
      !llvm::all_of(concat.getInputs(),
                    [&](Value piece) { return channelsLast.contains(piece); }))
    return;
  Order order = toChannelsLast(concat);
  for (OpOperand &piece : concat->getOpOperands())
    piece.set(channelsLast.at(piece.get()));
  concat.setDim(llvm::find(order, concat.getDim()) - order.begin());
  permuteResult(concat);
}

namespace {
struct ChannelsLastPass
    : Step<autotune::impl::ChannelsLastBase<ChannelsLastPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t before = countOps<linalg::LinalgOp>(module);
    for (Block *block : listHostBlocks(module, isParallelLoop)) {
      Relayout relayout(&getContext());
      for (Operation *op :
           llvm::filter_to_vector(llvm::make_pointer_range(*block), isFusible))
        relayout.visit(op);
    }
    AUTOTUNE_COUNT(opsAdded, countOps<linalg::LinalgOp>(module) - before);
    return success();
  }
};
} // namespace
