//===- PlainGathers.cpp - Gathers that are ordinary reads -----------------===//
//
// A front end that does not know whether a dynamic dimension is broadcast reads
// `x[size == 1 ? 0 : i]`. Once that size is known to be the extent of the loop,
// this is `x[i]`, which matmuls and attention can see through. A flip, written
// as `x[n - 1 - i]`, is an indexing map too.
//
//===----------------------------------------------------------------------===//

#include "lib/Preprocess/PlainGathers.h"

#include "lib/Preprocess/ScalarSizes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace autotune;

static std::optional<Size> getSize(Value index) {
  std::optional<Size> size = findSize(index);
  return size || !index.getDefiningOp() ? size
                                        : foldToSize(index.getDefiningOp());
}

/// Strips from an index the ops that change nothing if it is below `size`.
static Value stripGuards(Value index, const Size &size) {
  while (Operation *op = index.getDefiningOp()) {
    auto select = dyn_cast<arith::SelectOp>(op);
    auto test =
        select ? select.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
    if (test && test.getPredicate() == arith::CmpIPredicate::eq &&
        getSize(test.getLhs()) == size &&
        matchPattern(test.getRhs(), m_One()) &&
        matchPattern(select.getTrueValue(), m_Zero()))
      index = select.getFalseValue();
    else if ((isa<arith::MaxSIOp>(op) &&
              matchPattern(op->getOperand(1), m_Zero())) ||
             (isa<arith::MinSIOp>(op) &&
              getSize(op->getOperand(1)) == size - 1))
      index = op->getOperand(0);
    else
      break;
  }
  return index;
}

/// Returns null unless the index is a sum of multiples of loops and a constant.
static AffineExpr findExpr(Value index) {
  if (auto loop = index.getDefiningOp<linalg::IndexOp>())
    return getAffineDimExpr(loop.getDim(), index.getContext());
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return getAffineConstantExpr(*constant, index.getContext());
  Operation *op = index.getDefiningOp();
  if (!isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return {};
  AffineExpr left = findExpr(op->getOperand(0)),
             right = findExpr(op->getOperand(1));
  if (!left || !right)
    return {};
  if (isa<arith::MulIOp>(op))
    return isa<AffineConstantExpr>(right) ? left * right : AffineExpr();
  return isa<arith::AddIOp>(op) ? left + right : left - right;
}

/// Returns null unless each index is affine and in range. A loop by itself must
/// have the size of its dimension, since that is how linalg finds its extent.
static AffineMap findMap(tensor::ExtractOp gather, linalg::GenericOp op) {
  std::optional<Shape> sizes = findSizes(gather.getTensor());
  if (!sizes ||
      op->isAncestor(gather.getTensor().getParentRegion()->getParentOp()))
    return {};
  Shape extents = getLoopSizes(op);
  IndexDomain domain(op.getContext());
  domain.addVariables(extents);
  SmallVector<AffineExpr> results;
  for (auto [index, size] : llvm::zip_equal(gather.getIndices(), *sizes)) {
    AffineExpr expr = findExpr(stripGuards(index, size));
    auto loop = dyn_cast_if_present<AffineDimExpr>(expr);
    if (loop && extents[loop.getPosition()] == size)
      results.push_back(loop);
    else if (size == 1)
      results.push_back(domain.getConstant(0));
    else if (expr && !loop && size.isStatic() && domain.isWithin(expr, size))
      results.push_back(expr);
    else
      return {};
  }
  return AffineMap::get(op.getNumLoops(), 0, results, op.getContext());
}

void autotune::replaceWithInput(linalg::GenericOp op, tensor::ExtractOp gather,
                                AffineMap map) {
  unsigned position = op.getInputs().size();
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps.insert(maps.begin() + position, map);
  op.getInputsMutable().append(gather.getTensor());
  op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
  gather.replaceAllUsesWith(op.getBody()->insertArgument(
      position, gather.getType(), gather.getLoc()));
  gather.erase();
}

void autotune::raisePlainGathers(linalg::GenericOp op) {
  Block *body = op.getBody();
  for (auto gather : llvm::to_vector(body->getOps<tensor::ExtractOp>()))
    if (AffineMap map = gather.use_empty() ? AffineMap() : findMap(gather, op))
      replaceWithInput(op, gather, map);
  eraseDeadOps(*body);
}
