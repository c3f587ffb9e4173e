//===- Contraction.cpp - Kernels that are matrix products -----------------===//

#include "autotune/Analysis/Contraction.h"

using namespace mlir;
using namespace autotune;

static Value skipWidening(Value value) {
  while (Operation *op = value.getDefiningOp()) {
    if (!isa<arith::ExtFOp, arith::ExtSIOp>(op))
      break;
    value = op->getOperand(0);
  }
  return value;
}

/// Returns the inputs that the body multiplies and adds to its accumulator.
static SmallVector<OpOperand *> matchFactors(linalg::GenericOp op) {
  Block *body = op.getBody();
  Value accumulator = body->getArguments().back();
  Operation *sum = body->back().getOperand(0).getDefiningOp();
  if (!isa_and_present<arith::AddFOp, arith::AddIOp>(sum) ||
      !llvm::is_contained(sum->getOperands(), accumulator))
    return {};
  Operation *product =
      sum->getOperand(sum->getOperand(0) == accumulator).getDefiningOp();
  if (!isa_and_present<arith::MulFOp, arith::MulIOp>(product))
    return {};

  SmallVector<OpOperand *> factors;
  for (Value factor : product->getOperands()) {
    auto argument = dyn_cast<BlockArgument>(skipWidening(factor));
    if (!argument || argument.getOwner() != body || argument == accumulator)
      return {};
    factors.push_back(op.getMatchingOpOperand(argument));
  }
  return factors;
}

std::optional<Contraction>
Contraction::match(const KernelStructure &structure) {
  linalg::GenericOp anchor = structure.anchor;
  if (!anchor || anchor.getNumDpsInits() != 1 || !coversOutputs(anchor))
    return std::nullopt;
  SmallVector<OpOperand *> factors = matchFactors(anchor);
  if (factors.empty())
    return std::nullopt;

  Contraction product{&structure, factors[0], factors[1]};
  bool endsInRow = false;
  for (unsigned loop : structure.parallelLoops) {
    if (structure.extents[loop] == 1)
      continue;
    bool inLhs =
        anchor.getMatchingIndexingMap(factors[0]).isFunctionOfDim(loop);
    bool inRhs =
        anchor.getMatchingIndexingMap(factors[1]).isFunctionOfDim(loop);
    endsInRow = !inRhs;
    (!inRhs  ? product.rowLoops
     : inLhs ? product.batchLoops
             : product.columnLoops)
        .push_back(loop);
  }
  if (endsInRow) {
    std::swap(product.lhs, product.rhs);
    std::swap(product.rowLoops, product.columnLoops);
  }
  product.batches = structure.countPoints(product.batchLoops);
  product.rows = structure.countPoints(product.rowLoops);
  product.columns = structure.countPoints(product.columnLoops);
  product.depth = structure.countPoints(structure.serialLoops);
  return product;
}

Indices Contraction::getLoops(const IndexDomain &domain, AffineExpr batch,
                              AffineExpr row, AffineExpr column,
                              AffineExpr step) const {
  Indices loops(structure->extents.size(), domain.getConstant(0));
  auto spread = [&](AffineExpr position, ArrayRef<unsigned> group) {
    for (auto [loop, index] : llvm::zip_equal(
             group, domain.delinearize(position, structure->getExtents(group))))
      loops[loop] = index;
  };
  spread(batch, batchLoops);
  spread(row, rowLoops);
  spread(column, columnLoops);
  spread(step, structure->serialLoops);
  return loops;
}
