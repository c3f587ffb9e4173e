//===- Softmax.cpp - Softmax and attention, however spelled ---------------===//

#include "autotune/Analysis/Softmax.h"

#include "lib/Analysis/ScoreForm.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/SetOperations.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

/// Gives x of `condition ? x : neutral`, if `guard` is a choice by the same
/// condition. Without a guard, it gives `scalar` itself.
static std::optional<Scalar> unguard(const Scalar &scalar,
                                     const std::optional<Scalar> &guard,
                                     auto neutral) {
  if (!guard)
    return scalar;
  if (!scalar.getOp<arith::SelectOp>() ||
      !scalar.hasEquivalentOperand(*guard, 0) ||
      !scalar.getOperand(2).isConstant(neutral))
    return std::nullopt;
  return scalar.getOperand(1);
}

/// The maximum, if `sum` adds up exp(x - max(x)) from zero. With a `guard`,
/// both take only the terms for which that holds.
static std::optional<Reduction>
findShift(const IndexDomain &domain, const Reduction &sum, AffineExpr row,
          AffineExpr column, const std::optional<Scalar> &guard = {}) {
  std::optional<Scalar> power =
      unguard(Scalar(domain, sum, row, column), guard, m_AnyZeroFloat());
  if (!sum.combiner.is<arith::AddFOp>() ||
      !isAllZeros(sum.op.getOutputs().front()) || !power ||
      !power->getOp<math::ExpOp>() ||
      !power->getOperand(0).getOp<arith::SubFOp>())
    return std::nullopt;
  Scalar difference = power->getOperand(0);
  std::optional<Reduction> max = difference.getOperand(1).getReduction(row);
  bool isMax = max && max->combiner.is<arith::MaximumFOp, arith::MaxNumFOp>() &&
               max->hasRowsOf(sum);
  return isMax && unguard(Scalar(domain, *max, row, column), guard,
                          m_NegInfFloat()) == difference.getOperand(0)
             ? max
             : std::nullopt;
}

bool autotune::isShiftedSum(const Reduction &max, const Reduction &sum) {
  IndexDomain domain(sum.op.getContext());
  AffineExpr row = domain.addVariable(sum.getRows());
  AffineExpr column = domain.addVariable(sum.getColumns());
  std::optional<Reduction> shift = findShift(domain, sum, row, column);
  if (!shift || shift->op != max.op)
    return false;
  Scalar power(domain, sum, row, column), difference = power.getOperand(0);
  return !power.isRounded && !difference.isRounded &&
         !difference.getOperand(1).isRounded;
}

/// Splits `a / b` or `a * (1 / b)`.
static std::optional<std::pair<Scalar, Scalar>>
matchQuotient(const Scalar &scalar) {
  if (scalar.getOp<arith::DivFOp>())
    return {{scalar.getOperand(0), scalar.getOperand(1)}};
  if (scalar.getOp<arith::MulFOp>())
    for (unsigned side : {0, 1})
      if (Scalar reciprocal = scalar.getOperand(side);
          reciprocal.getOp<arith::DivFOp>() &&
          reciprocal.getOperand(0).isConstant(m_OneFloat()))
        return {{scalar.getOperand(1 - side), reciprocal.getOperand(1)}};
  return std::nullopt;
}

/// Whether `all` says that each of a row of `x` is minus infinity.
static bool findsMaskedRows(const IndexDomain &domain, const Reduction &all,
                            const Scalar &x, AffineExpr row,
                            AffineExpr column) {
  Scalar test(domain, all, row, column);
  auto compare = test.getOp<arith::CmpFOp>();
  Attribute initial = getFillValue(all.op.getOutputs().front());
  return all.combiner.is<arith::AndIOp>() && initial &&
         matchPattern(initial, m_One()) && compare &&
         compare.getPredicate() == arith::CmpFPredicate::OEQ &&
         test.getOperand(0) == x &&
         test.getOperand(1).isConstant(m_NegInfFloat());
}

static Contraction transpose(Contraction product) {
  std::swap(product.lhs, product.rhs);
  std::swap(product.rowLoops, product.columnLoops);
  std::swap(product.rows, product.columns);
  return product;
}

/// The fusible ops of its block that `last` is computed from, nearest first.
static SetVector<Operation *> listProducers(Operation *last) {
  // A mask alone may have dozens.
  constexpr size_t kMaxOps = 256;
  SetVector<Operation *> ops;
  ops.insert(last);
  for (size_t next = 0; next < std::min(ops.size(), kMaxOps); ++next) {
    // A product's factors are of no interest.
    if (next > 0 && isAnchor(ops[next]) &&
        Contraction::match(
            KernelStructure::ofAnchor(cast<GenericOp>(ops[next]))))
      continue;
    for (Value operand : ops[next]->getOperands())
      if (Operation *op = operand.getDefiningOp();
          op && op->getBlock() == last->getBlock() && isFusible(op))
        ops.insert(op);
  }
  return ops;
}

static bool isInFactor(const Multiplicand &factor, GenericOp product,
                       OpOperand &operand) {
  return getBodySlice(product, factor.value)
      .contains(product.getMatchingBlockArgument(&operand));
}

namespace {
class AttentionMatcher {
public:
  explicit AttentionMatcher(Attention &attention)
      : attention(attention), last(attention.outputLoops.anchor),
        domain(last.getContext()),
        batch(domain.addVariable(attention.output.getBatches())),
        query(domain.addVariable(attention.output.getM())),
        key(domain.addVariable(attention.output.getK())),
        row(batch * domain.getExpr(attention.output.getM()) + query) {}

  bool run() {
    Scalar weight = getWeight(domain, attention, row, key);
    return (matchSoftmax(weight) || matchExponential(weight)) &&
           matchProducts() && collectOps();
  }

private:
  std::optional<Reduction> getReduction(const Scalar &scalar);
  bool matchSoftmax(Scalar weight);
  bool matchExponential(const Scalar &weight);
  bool matchProducts();
  bool isScore(const Contraction &product, ArrayRef<AffineExpr> indices) const;
  std::optional<Contraction> adopt(OpResult read, ArrayRef<AffineExpr> indices,
                                   KernelStructure &loops) const;
  bool collectOps();

  Attention &attention;
  GenericOp last;
  IndexDomain domain;
  AffineExpr batch, query, key, row;
  SetVector<Operation *> producers, anchors;
};
} // namespace

std::optional<Reduction> AttentionMatcher::getReduction(const Scalar &scalar) {
  const Contraction &output = attention.output;
  std::optional<Reduction> reduction = scalar.getReduction(row);
  if (!reduction ||
      reduction->getRows() != output.getBatches() * output.getM() ||
      reduction->getColumns() != output.getK())
    return std::nullopt;
  return reduction;
}

bool AttentionMatcher::matchSoftmax(Scalar weight) {
  std::optional<Reduction> all;
  std::optional<Scalar> guard;
  if (weight.getOp<arith::SelectOp>()) {
    bool isGuarded = weight.getOperand(2).isConstant(m_AnyZeroFloat());
    if (isGuarded)
      guard = weight;
    else if (all = getReduction(weight.getOperand(0));
             !all || !weight.getOperand(1).isConstant(m_AnyZeroFloat()))
      return false;
    weight = weight.getOperand(isGuarded ? 1 : 2);
  }
  auto quotient = matchQuotient(weight);
  std::optional<Reduction> sum =
      quotient ? getReduction(quotient->second) : std::nullopt;
  if (!quotient || !sum ||
      unguard(Scalar(domain, *sum, row, key), guard, m_AnyZeroFloat()) !=
          unguard(quotient->first, guard, m_AnyZeroFloat())
              .value_or(quotient->first))
    return false;
  std::optional<Reduction> max = findShift(domain, *sum, row, key, guard);
  if (!max ||
      (all && !findsMaskedRows(domain, *all, Scalar(domain, *max, row, key),
                               row, key)))
    return false;
  anchors.insert_range(std::array<Operation *, 2>{max->op, sum->op});
  if (all)
    anchors.insert(all->op);
  attention.softmax = {*max, *sum, all || guard};
  return true;
}

bool AttentionMatcher::matchExponential(const Scalar &weight) {
  std::optional<Scalar> power = findExponential(weight);
  if (!power)
    return false;
  attention.exponential = power->value.getDefiningOp();
  if (Scalar exponent = power->getOperand(0); exponent.getOp<arith::SubFOp>())
    attention.isTransposed =
        llvm::any_of(exponent.getOperand(1).indices, [&](AffineExpr index) {
          return index.isFunctionOfDim(cast<AffineDimExpr>(key).getPosition());
        });
  return true;
}

/// Whether `indices` of the product's result are those of the query and the
/// key.
bool AttentionMatcher::isScore(const Contraction &product,
                               ArrayRef<AffineExpr> indices) const {
  const Contraction &output = attention.output;
  if (product.getBatches() != output.getBatches() ||
      product.getM() != output.getM() || product.getN() != output.getK())
    return false;
  GenericOp anchor = product.structure->anchor;
  Indices own = domain.apply(
      anchor.getIndexingMapsArray().back(),
      product.getLoops(domain, batch, query, key, domain.getConstant(0)));
  Shape shape = getSizes(anchor.getResult(0));
  return domain.linearize(own, shape) == domain.linearize(indices, shape);
}

/// The product refers to `loops`.
std::optional<Contraction>
AttentionMatcher::adopt(OpResult read, ArrayRef<AffineExpr> indices,
                        KernelStructure &loops) const {
  loops = KernelStructure::ofAnchor(cast<GenericOp>(read.getOwner()));
  if (std::optional<Contraction> product = Contraction::match(loops))
    for (const Contraction &each : {*product, transpose(*product)})
      if (isScore(each, indices))
        return each;
  return std::nullopt;
}

bool AttentionMatcher::matchProducts() {
  producers = listProducers(last);
  std::optional<Contraction> scores, &gate = attention.gate;
  // A bias may come from some other anchor, which stays outside.
  auto visit = [&](OpResult read, ArrayRef<AffineExpr> indices) {
    for (const std::optional<Contraction> *known : {&scores, &gate})
      if (*known && read.getOwner() == (*known)->structure->anchor)
        return isScore(**known, indices);
    if (!scores)
      scores = adopt(read, indices, attention.scoresLoops);
    else if (!gate && !attention.softmax)
      gate = adopt(read, indices, attention.gateLoops);
    return true;
  };
  GenericOp reader = attention.softmax ? attention.softmax->max.op : last;
  Indices loops = attention.softmax
                      ? attention.softmax->max.getLoops(domain, row, key)
                      : attention.output.getLoops(domain, batch, query,
                                                  domain.getConstant(0), key);
  for (int pass = 0; pass < 2; ++pass)
    for (OpOperand *input : reader.getDpsInputOperands())
      if ((attention.softmax ||
           isInFactor(attention.output.lhs, last, *input)) &&
          failed(forEachAnchorRead(
              domain, input->get(),
              domain.apply(reader.getMatchingIndexingMap(input), loops),
              producers, visit)))
        return false;
  attention.scores = scores.value_or(Contraction());
  return scores.has_value();
}

bool AttentionMatcher::collectOps() {
  SmallVector<Operation *, 2> products{attention.scoresLoops.anchor};
  if (attention.gate)
    products.push_back(attention.gateLoops.anchor);
  anchors.insert_range(products);
  anchors.insert(last);
  SmallVector<Operation *> ordered =
      llvm::filter_to_vector(producers, [&](Operation *op) {
        return !isAnchor(op) || anchors.contains(op);
      });
  llvm::sort(ordered,
             [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  attention.ops = findAnchorsAndUsers(ordered);
  auto isOwn = [&](Value value) {
    return attention.ops.contains(value.getDefiningOp());
  };
  if (attention.exponential &&
      !attention.ops.contains(attention.exponential->getParentOp()))
    return false;
  // No factor may be computed from the scores.
  return llvm::set_is_subset(anchors, attention.ops) &&
         llvm::none_of(products,
                       [&](Operation *product) {
                         return llvm::any_of(product->getOperands(), isOwn);
                       }) &&
         llvm::none_of(last->getOpOperands(), [&](OpOperand &operand) {
           return isOwn(operand.get()) &&
                  (last.isDpsInit(&operand) ||
                   isInFactor(attention.output.rhs, last, operand));
         });
}

static bool suitsTiles(const Attention &attention) {
  constexpr int64_t kMaxHead = 256, kMinSide = 16, kMaxSide = 1 << 24;
  const Contraction &scores = attention.scores, &output = attention.output;
  Type type = output.rhs.value.getType(),
       scoreType = attention.softmax
                       ? attention.softmax->max.getTerm().getType()
                       : attention.exponential->getResult(0).getType();
  // In f32, the kernel would leave out a rounding of the softmax to 16 bits.
  bool isF32 = type.isF32() && scoreType.isF32() &&
               llvm::all_of(attention.ops, [](Operation *op) {
                 Type own = getElementTypeOrSelf(op->getResult(0));
                 return !own.isF16() && !own.isBF16();
               });
  auto sumsInF64 = [](const Contraction &product) {
    return product.structure->anchor.getRegionOutputArgs()[0].getType().isF64();
  };
  auto suitsScores = [&](const Contraction &product) {
    return product.lhs.value.getType() == type &&
           product.rhs.value.getType() == type && !sumsInF64(product) &&
           product.getK().isStatic() && product.depth <= kMaxHead;
  };
  return (type.isF16() || type.isBF16() || isF32) && !scoreType.isF64() &&
         (attention.softmax || output.lhs.value.getType() == type) &&
         suitsScores(scores) && suitsScores(attention.gate.value_or(scores)) &&
         !sumsInF64(output) && output.getN().isStatic() && output.columns > 1 &&
         output.columns <= kMaxHead &&
         scores.getN().getConstant().value_or(kMinSide) >= kMinSide &&
         std::max((scores.getBatches() * scores.getM()).getMin(),
                  scores.getN().getMin()) <= kMaxSide;
}

std::unique_ptr<Attention> Attention::match(Operation *last) {
  if (!isAnchor(last))
    return nullptr;
  for (bool isTransposed : {false, true}) {
    auto attention = std::make_unique<Attention>();
    attention->outputLoops = KernelStructure::ofAnchor(cast<GenericOp>(last));
    std::optional<Contraction> output =
        Contraction::match(attention->outputLoops);
    if (!output || output->subtracts)
      return nullptr;
    attention->output = isTransposed ? transpose(*output) : *output;
    if (AttentionMatcher(*attention).run() && suitsTiles(*attention))
      return attention;
  }
  return nullptr;
}

std::unique_ptr<Attention> Attention::match(KernelOp kernel) {
  std::unique_ptr<Attention> attention =
      match(llvm::filter_to_vector(getOps(kernel), isAnchor).back());
  if (attention)
    attention->outputLoops.sideResults = kernel.getNumResults() - 1;
  return attention;
}

bool Attention::isStatistic(Value value) const {
  if (!softmax || !llvm::is_contained({softmax->max.op, softmax->sum.op},
                                      value.getDefiningOp<GenericOp>()))
    return false;
  Attribute initial = getFillValue(softmax->max.op.getOutputs().front());
  return initial && matchPattern(initial, m_NegInfFloat()) &&
         softmax->max.getTerm().getType().isF32() &&
         softmax->sum.getTerm().getType().isF32() &&
         isShiftedSum(softmax->max, softmax->sum);
}
