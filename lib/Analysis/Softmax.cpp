//===- Softmax.cpp - Softmax and attention, however spelled ---------------===//

#include "autotune/Analysis/Softmax.h"

#include "lib/Analysis/Scalar.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

/// The maximum, if `sum` adds up exp(x - max(x)) from zero.
static std::optional<Reduction> findShift(const IndexDomain &domain,
                                          const Reduction &sum, AffineExpr row,
                                          AffineExpr column) {
  Scalar power(domain, sum, row, column);
  if (!sum.combiner.is<arith::AddFOp>() ||
      !isAllZeros(sum.op.getOutputs().front()) || !power.getOp<math::ExpOp>() ||
      !power.getOperand(0).getOp<arith::SubFOp>())
    return std::nullopt;
  Scalar difference = power.getOperand(0);
  std::optional<Reduction> max = difference.getOperand(1).getReduction(row);
  bool isMax = max && max->combiner.is<arith::MaximumFOp, arith::MaxNumFOp>() &&
               max->hasRowsOf(sum);
  return isMax && Scalar(domain, *max, row, column) == difference.getOperand(0)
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
  constexpr size_t kMaxOps = 64;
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

  bool run() { return matchWeights() && matchScores() && collectOps(); }

private:
  std::optional<Reduction> getReduction(const Scalar &scalar);
  bool matchWeights();
  bool matchScores();
  bool isScore(OpResult read, ArrayRef<AffineExpr> indices) const;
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
  anchors.insert(reduction->op);
  return reduction;
}

bool AttentionMatcher::matchWeights() {
  const Contraction &output = attention.output;
  Scalar weight(
      domain, last, output.lhs.value,
      output.getLoops(domain, batch, query, domain.getConstant(0), key));
  std::optional<Reduction> all;
  if (weight.getOp<arith::SelectOp>()) {
    all = getReduction(weight.getOperand(0));
    if (!all || !weight.getOperand(1).isConstant(m_AnyZeroFloat()))
      return false;
    weight = weight.getOperand(2);
  }
  auto quotient = matchQuotient(weight);
  std::optional<Reduction> sum =
      quotient ? getReduction(quotient->second) : std::nullopt;
  if (!quotient || !sum || Scalar(domain, *sum, row, key) != quotient->first)
    return false;
  std::optional<Reduction> max = findShift(domain, *sum, row, key);
  if (!max)
    return false;
  anchors.insert(max->op);
  attention.max = *max;
  attention.clearsMaskedRows = all.has_value();
  return !all || findsMaskedRows(domain, *all, Scalar(domain, *max, row, key),
                                 row, key);
}

bool AttentionMatcher::isScore(OpResult read,
                               ArrayRef<AffineExpr> indices) const {
  const Contraction &scores = attention.scores, &output = attention.output;
  if (scores.getBatches() != output.getBatches() ||
      scores.getM() != output.getM() || scores.getN() != output.getK())
    return false;
  Indices own = domain.apply(
      attention.scoresLoops.anchor.getIndexingMapsArray().back(),
      scores.getLoops(domain, batch, query, key, domain.getConstant(0)));
  return domain.linearize(own, getSizes(read)) ==
         domain.linearize(indices, getSizes(read));
}

bool AttentionMatcher::matchScores() {
  producers = listProducers(last);
  auto adopt = [&](OpResult read, ArrayRef<AffineExpr> indices) {
    attention.scoresLoops =
        KernelStructure::ofAnchor(cast<GenericOp>(read.getOwner()));
    std::optional<Contraction> product =
        Contraction::match(attention.scoresLoops);
    if (!product)
      return false;
    attention.scores = *product;
    if (!isScore(read, indices))
      attention.scores = transpose(*product);
    return isScore(read, indices);
  };
  // A bias may come from some other anchor, which stays outside.
  bool isFound = false;
  auto visit = [&](OpResult read, ArrayRef<AffineExpr> indices) {
    if (isFound)
      return read.getOwner() != attention.scoresLoops.anchor ||
             isScore(read, indices);
    isFound = adopt(read, indices);
    return true;
  };
  const Reduction &max = attention.max;
  for (int pass = 0; pass < 2; ++pass)
    for (OpOperand *input : max.op.getDpsInputOperands())
      if (failed(forEachAnchorRead(
              domain, input->get(),
              domain.apply(max.op.getMatchingIndexingMap(input),
                           max.getLoops(domain, row, key)),
              producers, visit)))
        return false;
  return isFound;
}

bool AttentionMatcher::collectOps() {
  anchors.insert_range(
      std::array<Operation *, 2>{attention.scoresLoops.anchor, last});
  SmallVector<Operation *> ordered =
      llvm::filter_to_vector(producers, [&](Operation *op) {
        return !isAnchor(op) || anchors.contains(op);
      });
  llvm::sort(ordered,
             [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  attention.ops = findAnchorsAndUsers(ordered);
  if (!llvm::all_of(anchors,
                    [&](Operation *op) { return attention.ops.contains(op); }))
    return false;
  // Nothing else may need the scores: neither a later op, nor V.
  for (Operation *op : attention.ops)
    if (op != last && !llvm::all_of(op->getUsers(), [&](Operation *user) {
          return attention.ops.contains(user);
        }))
      return false;
  SetVector<Value> values = getBodySlice(last, attention.output.rhs.value);
  return llvm::none_of(last->getOpOperands(), [&](OpOperand &operand) {
    return attention.ops.contains(operand.get().getDefiningOp()) &&
           (last.isDpsInit(&operand) ||
            values.contains(last.getMatchingBlockArgument(&operand)));
  });
}

static bool suitsTiles(const Attention &attention) {
  constexpr int64_t kMaxHead = 256, kMinSide = 16, kMaxSide = 1 << 24;
  const Contraction &scores = attention.scores, &output = attention.output;
  Type type = output.rhs.value.getType();
  // In f32, the kernel would leave out a rounding of the softmax to 16 bits.
  bool isF32 = type.isF32() && attention.max.getTerm().getType().isF32() &&
               llvm::all_of(attention.ops, [](Operation *op) {
                 Type own = getElementTypeOrSelf(op->getResult(0));
                 return !own.isF16() && !own.isBF16();
               });
  return (type.isF16() || type.isBF16() || isF32) &&
         scores.lhs.value.getType() == type &&
         scores.rhs.value.getType() == type &&
         !attention.max.getTerm().getType().isF64() &&
         llvm::none_of(std::array{&scores, &output},
                       [](const Contraction *each) {
                         return each->structure->anchor.getRegionOutputArgs()
                             .front()
                             .getType()
                             .isF64();
                       }) &&
         scores.getK().isStatic() && output.getN().isStatic() &&
         std::max(scores.depth, output.columns) <= kMaxHead &&
         output.columns > 1 &&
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
