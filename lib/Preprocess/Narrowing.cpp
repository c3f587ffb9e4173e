//===- Narrowing.cpp - Showing ops what they really read ------------------===//
//
// Front ends widen tensors, scale them and broadcast them in ops of their own.
// Moved into the ops that use them, these cost no memory, and show which
// products have factors that tensor cores take.
//
//===----------------------------------------------------------------------===//

#include "lib/Preprocess/Preprocess.h"

#include "autotune/Analysis/Contraction.h"
#include "lib/Preprocess/Passes.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace autotune {
#define GEN_PASS_DEF_NARROWOPERANDS
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

namespace {
/// A generic that extends its input, and multiplies it by `scale` if there is
/// one.
struct Widening {
  GenericOp op;
  OpOperand *input;
  Operation *extension;
  std::optional<double> scale;
};
} // namespace

/// A constant near enough to one that a sum has about the same range without
/// it.
static std::optional<double> matchScale(Value value) {
  constexpr double kLimit = 256;
  if (auto rounding = value.getDefiningOp<arith::TruncFOp>();
      rounding && rounding.getType().isF32() && !rounding.getRoundingmode())
    value = rounding.getIn();
  FloatAttr constant;
  if (!matchPattern(value, m_Constant(&constant)))
    return std::nullopt;
  double size = std::abs(constant.getValueAsDouble());
  return size >= 1 / kLimit && size <= kLimit
             ? std::optional(constant.getValueAsDouble())
             : std::nullopt;
}

static std::optional<Widening> matchWidening(Value tensor, bool mayScale) {
  auto op = tensor.getDefiningOp<GenericOp>();
  if (!op || findObstacleWithSymbols(op) || isAnchor(op))
    return std::nullopt;
  Value value = op.getBody()->back().getOperand(0);
  std::optional<double> scale;
  if (auto product = value.getDefiningOp<arith::MulFOp>();
      product && mayScale) {
    unsigned side = matchScale(product.getRhs()).has_value();
    scale = matchScale(product.getOperand(side));
    value = product.getOperand(1 - side);
    if (!scale)
      return std::nullopt;
  }
  Value narrow = value;
  while (auto widening = narrow.getDefiningOp<arith::ExtFOp>())
    narrow = widening.getIn();
  if (isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(narrow.getDefiningOp()))
    narrow = narrow.getDefiningOp()->getOperand(0);
  auto argument = dyn_cast<BlockArgument>(narrow);
  if (narrow == value || !argument || argument.getOwner() != op.getBody() ||
      argument.getArgNumber() >= op.getNumDpsInputs() ||
      !isa<TensorType>(op.getMatchingOpOperand(argument)->get().getType()))
    return std::nullopt;
  return Widening{op, op.getMatchingOpOperand(argument), value.getDefiningOp(),
                  scale};
}

/// Looks through reshapes.
static Value getUnshaped(Value tensor) {
  while (tensor.getDefiningOp() && isReshape(tensor.getDefiningOp()) &&
         !findObstacleWithSymbols(tensor.getDefiningOp()))
    tensor = tensor.getDefiningOp()->getOperand(0);
  return tensor;
}

static GenericOp
createPointwise(OpBuilder &builder, Location location, Value input, Value empty,
                ArrayRef<AffineMap> maps,
                function_ref<Value(OpBuilder &, Value)> compute) {
  SmallVector kinds(maps.front().getNumDims(), utils::IteratorType::parallel);
  return GenericOp::create(
      builder, location, empty.getType(), input, empty, maps, kinds,
      [&](OpBuilder &nested, Location, ValueRange arguments) {
        linalg::YieldOp::create(nested, location,
                                compute(nested, arguments.front()));
      });
}

/// `tensor`, which is the widening's result or a reshape of it, before it is
/// widened.
static Value rebuildNarrow(OpBuilder &builder, Value tensor,
                           Widening widening) {
  Value source = widening.input->get();
  ShapedType type =
      cast<ShapedType>(tensor.getType()).clone(getElementTypeOrSelf(source));
  if (Operation *reshape = tensor.getDefiningOp(); reshape != widening.op) {
    SmallVector<Value> operands = reshape->getOperands();
    operands.front() = rebuildNarrow(builder, operands.front(), widening);
    return mlir::clone(builder, reshape, type, operands)->getResult(0);
  }
  std::array maps{widening.op.getMatchingIndexingMap(widening.input),
                  widening.op.getIndexingMapsArray().back()};
  if (maps[0] == maps[1] && source.getType() == type)
    return source;
  return createPointwise(
             builder, widening.op.getLoc(), source,
             createEmptyLike(builder, tensor, type.getElementType()), maps,
             [](OpBuilder &, Value element) { return element; })
      .getResult(0);
}

static void narrowInput(OpOperand &input, const Widening &widening) {
  auto op = cast<GenericOp>(input.getOwner());
  OpBuilder builder(op);
  input.set(rebuildNarrow(builder, input.get(), widening));
  BlockArgument argument = op.getMatchingBlockArgument(&input);
  builder.setInsertionPointToStart(op.getBody());
  Operation *wide =
      mlir::clone(builder, widening.extension, argument.getType(), argument);
  argument.replaceAllUsesExcept(wide->getResult(0), wide);
  argument.setType(getElementTypeOrSelf(input.get()));
}

static void scaleResult(GenericOp op, double scale) {
  OpBuilder builder(op->getBlock(), std::next(op->getIterator()));
  auto type = cast<ShapedType>(op.getResult(0).getType());
  AffineMap each = builder.getMultiDimIdentityMap(type.getRank());
  GenericOp scaled =
      createPointwise(builder, op.getLoc(), op.getResult(0),
                      createEmptyLike(builder, op.getResult(0)), {each, each},
                      [&](OpBuilder &nested, Value element) {
                        return arith::MulFOp::create(
                            nested, op.getLoc(), element,
                            arith::ConstantOp::create(
                                nested, op.getLoc(),
                                nested.getFloatAttr(element.getType(), scale)));
                      });
  op.getResult(0).replaceAllUsesExcept(scaled.getResult(0), scaled);
}

/// Whether the input is a factor of a sum from zero, which a scale can leave.
static bool isLinearIn(OpOperand &input) {
  auto op = cast<GenericOp>(input.getOwner());
  BlockArgument argument = op.getMatchingBlockArgument(&input);
  if (!isAnchor(op) || !argument.hasOneUse() ||
      !isAllZeros(op.getOutputs().front()) ||
      argument.getType() != op.getRegionOutputArgs().front().getType())
    return false;
  KernelStructure structure = KernelStructure::ofAnchor(op);
  std::optional<Contraction> product = Contraction::match(structure);
  return product &&
         (product->lhs.value == argument || product->rhs.value == argument);
}

/// A factor that is the same for a whole batch makes the batch more rows.
static void absorbBroadcast(OpOperand &input) {
  auto op = cast<GenericOp>(input.getOwner());
  auto broadcast = input.get().getDefiningOp<GenericOp>();
  OpOperand *source = broadcast && !findObstacleWithSymbols(broadcast)
                          ? getMovedOperand(broadcast)
                          : nullptr;
  if (!source || !isa<TensorType>(source->get().getType()) ||
      isVisitedOnce(*source))
    return;
  AffineMap toLoops =
      inversePermutation(broadcast.getIndexingMapsArray().back());
  if (!toLoops)
    return;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  AffineMap &map = maps[input.getOperandNumber()];
  if (!map.isProjectedPermutation())
    return;
  map = broadcast.getMatchingIndexingMap(source).compose(toLoops).compose(map);
  if (!inversePermutation(concatAffineMaps(maps, op.getContext())))
    return;
  op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
  input.set(source->get());
}

/// An argmax whose index is not used is a plain maximum.
static void dropUnusedResults(Block &block) {
  SmallVector<Operation *> ops;
  for (auto op : block.getOps<GenericOp>())
    if (op.getNumResults() > 1 && !op->use_empty() &&
        !op->hasAttr(kAssociativeAttrName) &&
        llvm::any_of(op.getResults(), std::mem_fn(&Value::use_empty)))
      ops.push_back(op);
  if (ops.empty())
    return;
  RewritePatternSet patterns(ops.front()->getContext());
  linalg::populateEraseUnusedOperandsAndResultsPatterns(patterns);
  GreedyRewriteConfig config;
  config.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
      .setScope(block.getParent());
  (void)applyOpPatternsGreedily(ops, std::move(patterns), config);
}

/// Returns how many operands it narrowed.
static int64_t narrowOperands(Block &block) {
  int64_t count = 0;
  dropUnusedResults(block);
  for (GenericOp op : llvm::to_vector(block.getOps<GenericOp>())) {
    // An associative op's inputs must stay paired with its accumulators.
    if (!isFusible(op) || op->hasAttr(kAssociativeAttrName))
      continue;
    double scale = 1;
    for (OpOperand *input : op.getDpsInputOperands()) {
      if (isAnchor(op))
        absorbBroadcast(*input);
      std::optional<Widening> widening =
          matchWidening(getUnshaped(input->get()), isLinearIn(*input));
      if (!widening)
        continue;
      narrowInput(*input, *widening);
      ++count;
      scale *= widening->scale.value_or(1);
    }
    if (scale != 1)
      scaleResult(op, scale);
  }
  return count;
}

namespace {
struct NarrowOperandsPass
    : Step<autotune::impl::NarrowOperandsBase<NarrowOperandsPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t count = 0;
    for (Block *block : listHostBlocks(module, isParallelLoop))
      count += narrowOperands(*block);
    AUTOTUNE_COUNT(operandsNarrowed, count);
    return success();
  }
};
} // namespace
