//===- ScoreForm.cpp - The masks and the scale of an attention ------------===//
//
// This follows a score back towards Q K, for as long as each op scales it, adds
// to it or replaces it. It never asks what a mask means, so any mask will do.
//
//===----------------------------------------------------------------------===//

#include "lib/Analysis/ScoreForm.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace autotune;

Scalar autotune::getWeight(const IndexDomain &domain,
                           const Attention &attention, AffineExpr row,
                           AffineExpr key) {
  const Contraction &output = attention.output;
  Indices at = domain.delinearize(
      row, ArrayRef<Size>{output.getBatches(), output.getM()});
  return {domain, attention.outputLoops.anchor, output.lhs.value,
          output.getLoops(domain, at[0], at[1], domain.getConstant(0), key)};
}

std::optional<Scalar> autotune::findExponential(const Scalar &product,
                                                int depth) {
  constexpr int kMaxDepth = 6;
  if (product.getOp<math::ExpOp>())
    return product;
  if (depth == kMaxDepth || !product.getOp<arith::MulFOp>())
    return std::nullopt;
  std::optional<Scalar> left =
      findExponential(product.getOperand(0), depth + 1);
  return left ? left : findExponential(product.getOperand(1), depth + 1);
}

/// Gives f(Q K). A gradient ends f by subtracting the logarithm of a softmax's
/// sum, which is no mask, and is left out.
static Scalar getScore(const IndexDomain &domain, const Attention &attention,
                       AffineExpr row, AffineExpr key) {
  if (attention.softmax)
    return {domain, attention.softmax->max, row, key};
  Scalar weight = getWeight(domain, attention, row, key),
         exponent = findExponential(weight).value_or(weight).getOperand(0);
  return exponent.getOp<arith::SubFOp>() ? exponent.getOperand(0) : exponent;
}

static std::optional<double> findConstant(const Scalar &scalar) {
  APFloat constant(0.0);
  if (!scalar.isConstant(m_ConstantFloat(&constant)))
    return std::nullopt;
  return constant.convertToDouble();
}

static bool isHiding(const Scalar &scalar, double factor) {
  return factor * findConstant(scalar).value_or(0) <= kHiddenScore;
}

/// Whether it is such as `where(visible, 0, -inf)` or `(1 - visible) * -1e9`.
static bool holdsHidingConstant(const Scalar &scalar, double factor) {
  if (scalar.getOp<arith::SelectOp>())
    return isHiding(scalar.getOperand(1), factor) ||
           isHiding(scalar.getOperand(2), factor);
  if (scalar.getOp<arith::MulFOp>())
    return isHiding(scalar.getOperand(0), factor) ||
           isHiding(scalar.getOperand(1), factor);
  return scalar.getOp<arith::AddFOp>() &&
         (holdsHidingConstant(scalar.getOperand(0), factor) ||
          holdsHidingConstant(scalar.getOperand(1), factor));
}

/// Returns the only operand of a scalar op that is computed from Q K.
static std::optional<unsigned> findScoreOperand(const Attention &attention,
                                                linalg::GenericOp parent,
                                                Operation *op) {
  auto isScores = [&](Value source) {
    auto argument = dyn_cast<BlockArgument>(source);
    if (argument && argument.getOwner() == parent.getBody())
      source = parent.getMatchingOpOperand(argument)->get();
    return attention.ops.contains(source.getDefiningOp());
  };
  std::optional<unsigned> found;
  for (OpOperand &operand : op->getOpOperands())
    if (llvm::any_of(getBodySlice(parent, operand.get()), isScores) &&
        std::exchange(found, operand.getOperandNumber()))
      return std::nullopt;
  return found;
}

ScoreForm Attention::analyzeScore(const IndexDomain &domain, AffineExpr row,
                                  AffineExpr key) const {
  ScoreForm form;
  Scalar score = getScore(domain, *this, row, key);
  double factor = 1;
  bool isRounded = false;
  while (score.parent) {
    Operation *op = score.value.getDefiningOp();
    std::optional<unsigned> side =
        isa_and_present<arith::AddFOp, arith::SubFOp, arith::SelectOp,
                        arith::MulFOp, arith::DivFOp>(op)
            ? findScoreOperand(*this, score.parent, op)
            : std::nullopt;
    if (!side || (isa<arith::SelectOp>(op) && *side == 0) ||
        (isa<arith::SubFOp, arith::DivFOp>(op) && *side == 1))
      break;
    Scalar other = score.getOperand((isa<arith::SelectOp>(op) ? 3 : 1) - *side);
    if (isa<arith::AddFOp, arith::SubFOp>(op) ||
        (isa<arith::SelectOp>(op) && isHiding(other, factor))) {
      double own = isa<arith::SubFOp>(op) ? -factor : factor;
      form.terms.insert(
          form.terms.begin(),
          {score.parent, score.indices, op, *side, own,
           isa<arith::SelectOp>(op) || holdsHidingConstant(other, own)});
    } else {
      double constant = findConstant(other).value_or(0);
      if (isa<arith::SelectOp>(op) ||
          !(constant > 0x1p-30 && constant < 0x1p30))
        break;
      factor *= isa<arith::DivFOp>(op) ? 1 / constant : constant;
      isRounded |= !op->getResult(0).getType().isF32();
    }
    isRounded |= score.isRounded;
    score = score.getOperand(*side);
  }
  if (!softmax)
    return form;
  // A mask may also be what the products are added to.
  bool isProduct = score.value == scoresLoops.anchor.getResult(0) &&
                   isAllZeros(scoresLoops.anchor.getOutputs().front());
  form.hasAllTerms = isProduct || score.getOp<math::TanhOp>();
  if (isProduct && !isRounded && !score.isRounded)
    form.scale = factor;
  return form;
}
