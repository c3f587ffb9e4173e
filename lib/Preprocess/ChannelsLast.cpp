//===- ChannelsLast.cpp - Running NCHW graphs as NHWC ---------------------===//
//
// Vectors and tensor cores want an image's channels next to each other. So a
// convolution writes its result that way if it has constant filters or reads
// such an image, and so does each op after it that keeps the channels. Other
// ops read a transposition of that, which fuses into their indexing.
//
//===----------------------------------------------------------------------===//

#include "lib/Preprocess/Preprocess.h"

#include "autotune/Analysis/Reduction.h"
#include "autotune/Analysis/Sizes.h"
#include "lib/Preprocess/Passes.h"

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

constexpr std::array<int64_t, 4> kToChannelsLast{0, 2, 3, 1},
    kToChannelsFirst{0, 3, 1, 2};

static bool isWindow(AffineExpr index) {
  return index.getKind() == AffineExprKind::Add;
}

static bool isConstant(Value tensor) {
  while (tensor.getDefiningOp() && isReshape(tensor.getDefiningOp()))
    tensor = tensor.getDefiningOp()->getOperand(0);
  return matchPattern(tensor, m_Constant());
}

/// Whether the op slides filters over the last two dimensions of an
/// image. Its inputs are those two, in that order.
static bool isChannelsFirstConvolution(GenericOp op) {
  if (op.getNumDpsInputs() != 2 || !isAnchor(op))
    return false;
  ArrayRef<AffineExpr> image = op.getIndexingMapsArray().front().getResults();
  return image.size() == 4 && !isWindow(image[1]) && isWindow(image[2]) &&
         isWindow(image[3]) &&
         op.getIndexingMapsArray()[1].getNumResults() >= 3;
}

namespace {
class Relayout {
public:
  explicit Relayout(MLIRContext *context) : rewriter(context) {}

  void visit(Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto generic = dyn_cast<GenericOp>(op))
      visitGeneric(generic);
    else if (auto pad = dyn_cast<tensor::PadOp>(op);
             pad && channelsLast.contains(pad.getSource()))
      visitPad(pad);
  }

private:
  Value transpose(Value tensor, ArrayRef<int64_t> order);
  void permute(OpOperand &operand, Value tensor, ArrayRef<int64_t> order);
  void permuteResult(Operation *op);
  void putChannelsInnermost(GenericOp op);
  void visitGeneric(GenericOp op);
  void visitPad(tensor::PadOp op);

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
  result.setType(
      type.clone(applyPermutation(type.getShape(), kToChannelsLast)));
  rewriter.setInsertionPointAfter(op);
  Value original = transpose(result, kToChannelsFirst);
  result.replaceAllUsesExcept(original, original.getDefiningOp());
  channelsLast[original] = result;
}

/// Orders the filters and the loops so that the channels are summed first.
void Relayout::putChannelsInnermost(GenericOp op) {
  OpOperand &filters = op->getOpOperand(1);
  ArrayRef<int64_t> shape = getShape(filters.get());
  if (llvm::count(shape.take_back(2), 1) < 2) {
    auto order = llvm::to_vector(llvm::seq<int64_t>(std::ssize(shape)));
    std::rotate(order.end() - 3, order.end() - 2, order.end());
    permute(filters, transpose(filters.get(), order), order);
    filters.get().getDefiningOp()->setAttr(kRelayoutAttrName,
                                           rewriter.getUnitAttr());
  }
  auto loops = llvm::to_vector(llvm::seq(op.getNumLoops()));
  AffineExpr channel = op.getIndexingMapsArray().front().getResults().back();
  std::ranges::stable_partition(
      loops, [&](unsigned loop) { return !channel.isFunctionOfDim(loop); });
  (void)linalg::interchangeGenericOp(rewriter, op, loops);
}

void Relayout::visitGeneric(GenericOp op) {
  if (op.getNumResults() != 1 || getShape(op.getResult(0)).size() != 4 ||
      !coversOutputs(op))
    return;
  AffineExpr channel = op.getIndexingMapsArray().back().getResult(1);
  if (OpOperand *source = getMovedOperand(op);
      source && isVisitedOnce(*source) &&
      !channelsLast.contains(source->get()) &&
      llvm::equal(
          op.getMatchingIndexingMap(source).getResults(),
          applyPermutation(op.getIndexingMapsArray().back().getResults(),
                           kToChannelsLast))) {
    channelsLast[op.getResult(0)] = source->get();
    return;
  }
  bool isConvolution = isChannelsFirstConvolution(op);
  bool sumsChannelsLast =
      isConvolution && channelsLast.contains(op.getInputs().front());
  if (!sumsChannelsLast && !(isConvolution && isConstant(op.getInputs()[1])) &&
      llvm::none_of(op->getOpOperands(), [&](OpOperand &operand) {
        return channelsLast.contains(operand.get()) &&
               op.getMatchingIndexingMap(&operand).getResult(1) == channel;
      }))
    return;

  for (OpOperand &operand : op->getOpOperands())
    if (Value tensor = channelsLast.lookup(operand.get()))
      permute(operand, tensor, kToChannelsLast);
    else if (op.isDpsInit(&operand))
      permute(operand, transpose(operand.get(), kToChannelsLast),
              kToChannelsLast);
  permuteResult(op);
  rewriter.setInsertionPoint(op);
  if (std::optional<Reduction> sum = Reduction::match(op);
      sumsChannelsLast && sum && sum->combiner.kind == Combiner::Kind::Separate)
    putChannelsInnermost(op);
}

void Relayout::visitPad(tensor::PadOp op) {
  op.getSourceMutable().assign(channelsLast.lookup(op.getSource()));
  auto permute = [](ArrayRef<OpFoldResult> widths,
                    MutableOperandRange operands) {
    auto [numbers, values] =
        decomposeMixedValues(applyPermutation(widths, kToChannelsLast));
    operands.assign(values);
    return numbers;
  };
  op.setStaticLow(permute(op.getMixedLowPad(), op.getLowMutable()));
  op.setStaticHigh(permute(op.getMixedHighPad(), op.getHighMutable()));
  permuteResult(op);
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
