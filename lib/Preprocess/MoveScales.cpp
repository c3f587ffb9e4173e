//===- MoveScales.cpp - Products that are written with scales -------------===//
//
// Quantized models spell a product of 8-bit numbers as one of f32:
//
//   sum over k of (f32(a[i, k]) s[i]) (f32(b[k, j]) t[k / 128, j])
//
// Tensor cores can take it only once a and b are in sight:
//
//   s[i] sum over k of f32(a[i, k]) (f32(b[k, j]) t[k / 128, j])
//
//===----------------------------------------------------------------------===//

#include "lib/Preprocess/Preprocess.h"

#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/Numerics.h"
#include "lib/Analysis/Pointwise.h"
#include "lib/Preprocess/Passes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/Matchers.h"

namespace autotune {
#define GEN_PASS_DEF_MOVESCALES
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

namespace {
/// One of the numbers that a term is the product of: a scalar, or an element of
/// a tensor at some function of the sum's loops.
struct Multiplier {
  bool dependsOn(unsigned loop) const {
    return llvm::any_of(
        indices, [&](AffineExpr index) { return index.isFunctionOfDim(loop); });
  }

  Value source;
  Indices indices;
  bool isUnsigned = false;
};

class ScaleMover {
public:
  explicit ScaleMover(GenericOp op)
      : op(op), nest(KernelStructure::ofAnchor(op)), domain(op.getContext()),
        loops(domain.addVariables(nest.sizes)),
        type(op.getRegionOutputArgs().front().getType()) {}

  bool match();
  void rewrite();

private:
  bool splitScalar(GenericOp parent, Value value, ArrayRef<AffineExpr> point,
                   bool isUnsigned);
  void splitElement(const Multiplier &element);
  bool hasLoopsOf(const Multiplier &a, const Multiplier &b) const {
    return llvm::all_of(nest.parallelLoops, [&](unsigned loop) {
      return a.dependsOn(loop) || !b.dependsOn(loop);
    });
  }
  bool sortMultipliers();
  SmallVector<AffineMap> getMaps() const;
  Value multiply(OpBuilder &builder, ArrayRef<Multiplier> group,
                 ValueRange elements) const;

  mutable GenericOp op;
  KernelStructure nest;
  IndexDomain domain;
  Indices loops;
  Type type;
  SmallVector<Multiplier> all;
  /// Each side has a factor, and then its scales that vary along the sum.
  SmallVector<SmallVector<Multiplier>, 2> sides;
  SmallVector<Multiplier> outside;
};
} // namespace

/// Adds the multipliers of a value in the body of `parent`. Fails if it is
/// anything but their product.
bool ScaleMover::splitScalar(GenericOp parent, Value value,
                             ArrayRef<AffineExpr> point, bool isUnsigned) {
  constexpr size_t kMaxMultipliers = 8;
  if (all.size() >= kMaxMultipliers)
    return false;
  if (value.getParentBlock() != parent.getBody()) {
    all.push_back({value, {}, isUnsigned});
    return true;
  }
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    OpOperand *input = parent.getMatchingOpOperand(argument);
    splitElement({input->get(),
                  domain.apply(parent.getMatchingIndexingMap(input), point),
                  isUnsigned});
    return parent.isDpsInput(input);
  }
  Operation *source = value.getDefiningOp();
  bool isConversion =
      isa<arith::SIToFPOp, arith::UIToFPOp>(source) &&
      !isMinifloat(value.getType()) &&
      source->getOperand(0).getType().getIntOrFloatBitWidth() <= 8;
  return (isConversion || isa<arith::ExtFOp>(source) ||
          (isa<arith::MulFOp>(source) && value.getType() == type)) &&
         llvm::all_of(source->getOperands(), [&](Value operand) {
           return splitScalar(parent, operand, point,
                              isa<arith::UIToFPOp>(source));
         });
}

void ScaleMover::splitElement(const Multiplier &element) {
  Operation *source = element.source.getDefiningOp();
  if (!isa<TensorType>(element.source.getType()) || !isFusible(source))
    return all.push_back(element);
  if (isReshape(source))
    return splitElement(
        {source->getOperand(0),
         getOperandIndices(domain, source->getOpOperand(0), element.indices),
         element.isUnsigned});
  size_t count = all.size();
  if (auto parent = dyn_cast<GenericOp>(source);
      parent && !isAnchor(parent) &&
      getElementTypeOrSelf(element.source) == type &&
      splitScalar(
          parent, parent.getBody()->back().getOperand(0),
          getLoopsAt(domain, *parent.getDpsInitOperand(0), element.indices),
          /*isUnsigned=*/false))
    return;
  all.truncate(count);
  all.push_back(element);
}

/// The two factors are those that change with each term.
bool ScaleMover::sortMultipliers() {
  SmallVector<Multiplier> ofBlocks;
  for (const Multiplier &each : all) {
    if (llvm::any_of(each.indices, [&](AffineExpr index) {
          return domain.decompose(index).getCoefficient(
                     loops[nest.serialLoops.back()]) != 0;
        }))
      sides.push_back({each});
    else if (llvm::any_of(nest.serialLoops,
                          [&](unsigned loop) { return each.dependsOn(loop); }))
      ofBlocks.push_back(each);
    else
      outside.push_back(each);
  }
  // With the same loops on both sides, it is no product of matrices.
  if (sides.size() != 2 || (hasLoopsOf(sides[0][0], sides[1][0]) &&
                            hasLoopsOf(sides[1][0], sides[0][0])))
    return false;
  return llvm::all_of(ofBlocks, [&](const Multiplier &scale) {
    auto *side = llvm::find_if(
        sides, [&](const auto &own) { return hasLoopsOf(own.front(), scale); });
    if (side != sides.end())
      side->push_back(scale);
    return side != sides.end();
  });
}

SmallVector<AffineMap> ScaleMover::getMaps() const {
  SmallVector<AffineMap> maps;
  for (const Multiplier &each :
       llvm::concat<const Multiplier>(sides[0], sides[1]))
    maps.push_back(
        AffineMap::get(loops.size(), 0, each.indices, op.getContext()));
  maps.push_back(op.getIndexingMapsArray().back());
  return maps;
}

bool ScaleMover::match() {
  Value accumulator = op.getRegionOutputArgs().front();
  auto sum = op.getBody()->back().getOperand(0).getDefiningOp<arith::AddFOp>();
  if (!sum || !(type.isF32() || type.isF64()) || op.getNumResults() != 1 ||
      nest.serialLoops.empty() || !coversOutputs(op) ||
      !llvm::is_contained(sum->getOperands(), accumulator) ||
      !splitScalar(op, sum.getOperand(sum.getLhs() == accumulator), loops,
                   /*isUnsigned=*/false) ||
      !sortMultipliers())
    return false;
  // No indexing map can divide by a size that is known only at run time.
  bool hasSymbols = false;
  for (const Multiplier &each : all)
    for (AffineExpr index : each.indices)
      index.walk(
          [&](AffineExpr part) { hasSymbols |= isa<AffineSymbolExpr>(part); });
  if (hasSymbols ||
      !inversePermutation(concatAffineMaps(getMaps(), op.getContext())))
    return false;

  std::optional<Contraction> product = Contraction::match(nest);
  if (!product || product->batchLoops.size() == nest.parallelLoops.size())
    return true;
  // Without their scales, two wider factors might overflow.
  auto [least, most] =
      std::minmax({getStorageBits(getElementTypeOrSelf(sides[0][0].source)),
                   getStorageBits(getElementTypeOrSelf(sides[1][0].source))});
  return least == 8 && most <= 16 &&
         (product->lhs.getType() == type || product->rhs.getType() == type);
}

Value ScaleMover::multiply(OpBuilder &builder, ArrayRef<Multiplier> group,
                           ValueRange elements) const {
  Value product;
  for (size_t index : llvm::reverse(llvm::seq(group.size()))) {
    Value wide = convertScalarToDtype(builder, op.getLoc(), elements[index],
                                      type, group[index].isUnsigned);
    product = product
                  ? arith::MulFOp::create(builder, op.getLoc(), wide, product)
                  : wide;
  }
  return product;
}

void ScaleMover::rewrite() {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value initial = op.getOutputs().front();
  bool addsLater = !outside.empty() && !isAllZeros(initial);
  auto map = [&](ArrayRef<MappedInput> inputs, ElementBuilder body) {
    Value empty = createEmptyLike(builder, initial);
    return createPointwise(builder,
                           tensor::getMixedSizes(builder, op.getLoc(), empty),
                           type, inputs, body);
  };
  Value start = initial;
  if (addsLater)
    start =
        map({{arith::ConstantOp::create(builder, builder.getZeroAttr(type))}},
            nullptr);

  SmallVector<Value> inputs;
  for (const Multiplier &each :
       llvm::concat<const Multiplier>(sides[0], sides[1]))
    inputs.push_back(each.source);
  auto step = [&](OpBuilder &body, Location location, ValueRange elements) {
    Value lhs = multiply(body, sides[0], elements),
          rhs = multiply(body, sides[1], elements.drop_front(sides[0].size()));
    auto term = arith::MulFOp::create(body, location, lhs, rhs);
    if (isMarkedTf32(op))
      term->setAttr(kTf32AttrName, body.getUnitAttr());
    linalg::YieldOp::create(
        body, location,
        Value(arith::AddFOp::create(body, location, elements.back(), term)));
  };
  Value result = GenericOp::create(builder, start.getType(), inputs, start,
                                   getMaps(), op.getIteratorTypesArray(), step)
                     .getResult(0);

  if (!outside.empty()) {
    IndexDomain ofResult(op.getContext());
    Indices position = ofResult.addVariables(getSizes(initial));
    Indices point = getLoopsAt(ofResult, *op.getDpsInitOperand(0), position);
    SmallVector<MappedInput> reads;
    for (const Multiplier &each : outside)
      reads.push_back({each.source,
                       llvm::map_to_vector(each.indices, [&](AffineExpr index) {
                         return index.replaceDims(point);
                       })});
    reads.push_back({result, {position.begin(), position.end()}});
    if (addsLater)
      reads.push_back({initial, reads.back().indices});
    result =
        map(reads,
            [&](ImplicitLocOpBuilder &body, ValueRange elements,
                ValueRange) -> Value {
              Value scaled =
                  arith::MulFOp::create(body, elements[outside.size()],
                                        multiply(body, outside, elements));
              return addsLater
                         ? arith::AddFOp::create(body, elements.back(), scaled)
                         : scaled;
            });
  }
  IRRewriter(op).replaceOp(op, result);
}

static bool moveScales(GenericOp op) {
  if (!isFusible(op) || !isAnchor(op))
    return false;
  ScaleMover mover(op);
  if (!mover.match())
    return false;
  mover.rewrite();
  return true;
}

namespace {
struct MoveScalesPass : Step<autotune::impl::MoveScalesBase<MoveScalesPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t count = 0;
    for (Block *block : listHostBlocks(module, isParallelLoop))
      count += llvm::count_if(llvm::to_vector(block->getOps<GenericOp>()),
                              moveScales);
    AUTOTUNE_COUNT(sumsRewritten, count);
    return success();
  }
};
} // namespace
