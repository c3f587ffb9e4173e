//===- PlainGathers.cpp - Gathers that are ordinary reads -----------------===//
//
// A front end that does not know whether a dynamic dimension is broadcast reads
// `x[size == 1 ? 0 : i]`. Once that size is known to be the extent of the loop,
// this is `x[i]`, which matmuls and attention can see through.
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

/// Returns null unless each index is a loop of its dimension's size, or the
/// only one of a dimension of one.
static AffineMap findMap(tensor::ExtractOp gather, linalg::GenericOp op) {
  std::optional<Shape> sizes = findSizes(gather.getTensor());
  if (!sizes)
    return {};
  Shape extents = getLoopSizes(op);
  SmallVector<AffineExpr> results;
  for (auto [index, size] : llvm::zip_equal(gather.getIndices(), *sizes)) {
    Value plain = stripGuards(index, size);
    if (auto loop = plain.getDefiningOp<linalg::IndexOp>();
        loop && extents[loop.getDim()] == size)
      results.push_back(getAffineDimExpr(loop.getDim(), op.getContext()));
    else if (size == 1 && matchPattern(plain, m_Zero()))
      results.push_back(getAffineConstantExpr(0, op.getContext()));
    else
      return {};
  }
  return AffineMap::get(op.getNumLoops(), 0, results, op.getContext());
}

void autotune::raisePlainGathers(linalg::GenericOp op) {
  Block *body = op.getBody();
  for (auto gather : llvm::to_vector(body->getOps<tensor::ExtractOp>())) {
    AffineMap map = findMap(gather, op);
    if (!map)
      continue;
    unsigned position = op.getInputs().size();
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    maps.insert(maps.begin() + position, map);
    op.getInputsMutable().append(gather.getTensor());
    op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
    gather.replaceAllUsesWith(
        body->insertArgument(position, gather.getType(), gather.getLoc()));
  }
  for (Operation &each : llvm::make_early_inc_range(llvm::reverse(*body)))
    if (isOpTriviallyDead(&each))
      each.erase();
}
