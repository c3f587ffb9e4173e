//===- Scalar.cpp - Tracing one element back through ops ------------------===//

#include "lib/Analysis/Scalar.h"

#include "autotune/Analysis/Sizes.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

Scalar::Scalar(const IndexDomain &domain, GenericOp parent, Value value,
               Indices indices)
    : parent(parent), value(value), indices(std::move(indices)),
      domain(&domain) {
  while (stepBack()) {
  }
}

std::optional<Reduction> Scalar::getReduction(AffineExpr row) const {
  std::optional<Reduction> reduction =
      parent || !value.getDefiningOp() ||
              findObstacleWithSymbols(value.getDefiningOp())
          ? std::nullopt
          : Reduction::match(value.getDefiningOp());
  return reduction && reduction->getOffset(*domain, row) == getOffset()
             ? reduction
             : std::nullopt;
}

bool Scalar::hasEquivalentOperand(const Scalar &other, unsigned index,
                                  int depth) const {
  constexpr int kMaxDepth = 10;
  Scalar a = getOperand(index), b = other.getOperand(index);
  if (a.isRounded != b.isRounded)
    return false;
  // Other bodies may end up in another kernel.
  if (a == b || a.parent != parent || b.parent != other.parent)
    return a == b;
  // A kernel has a copy of constants and sizes for each use.
  if (Attribute x, y; a.isConstant(m_Constant(&x)))
    return b.isConstant(m_Constant(&y)) && x == y;
  if (!parent.getRegion().isAncestor(a.value.getParentRegion()))
    return a.value == b.value ||
           (findSize(a.value) && findSize(a.value) == findSize(b.value));

  Operation *op = a.value.getDefiningOp(), *twin = b.value.getDefiningOp();
  if (auto counter = dyn_cast<linalg::IndexOp>(op)) {
    auto own = dyn_cast_if_present<linalg::IndexOp>(twin);
    return own && a.indices[counter.getDim()] == b.indices[own.getDim()];
  }
  return depth < kMaxDepth && twin && op->getNumRegions() == 0 &&
         op->getNumResults() == 1 &&
         OperationEquivalence::isEquivalentTo(
             op, twin, OperationEquivalence::ignoreValueEquivalence, nullptr,
             OperationEquivalence::IgnoreLocations) &&
         llvm::all_of(
             llvm::seq(op->getNumOperands()),
             [&](unsigned each) {
               return a.hasEquivalentOperand(b, each, depth + 1);
             });
}

AffineExpr Scalar::getOffset() const {
  return domain->linearize(indices,
                           parent ? getLoopSizes(parent) : getSizes(value));
}

bool Scalar::stepBack() {
  Operation *op = value.getDefiningOp();
  if (parent) {
    // A directed rounding is a bias, which no other order of work would have.
    auto rounding = dyn_cast_if_present<arith::TruncFOp>(op);
    if (rounding ? !rounding.getRoundingmode()
                 : isa_and_present<arith::ExtFOp>(op)) {
      isRounded |= rounding != nullptr;
      value = op->getOperand(0);
      return true;
    }
    if (op || value.getParentBlock() != parent.getBody())
      return false;
    OpOperand *operand =
        parent.getMatchingOpOperand(cast<BlockArgument>(value));
    value = operand->get();
    if (isa<TensorType>(value.getType()))
      indices = domain->apply(
          std::exchange(parent, {}).getMatchingIndexingMap(operand), indices);
    return true;
  }
  if (!op || !(isReshape(op) || isa<GenericOp>(op)) ||
      findObstacleWithSymbols(op) || isAnchor(op))
    return false;
  parent = dyn_cast<GenericOp>(op);
  indices = parent ? getLoopsAt(*domain, *parent.getDpsInitOperand(0), indices)
                   : getOperandIndices(*domain, op->getOpOperand(0), indices);
  value = parent ? parent.getBody()->back().getOperand(0) : op->getOperand(0);
  return true;
}
