//===- ScatterProblem.cpp - Where a scatter's updates go ------------------===//

#include "lib/CodeGen/Core/ScatterProblem.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace autotune;

ScatterProblem::ScatterProblem(ScatterOp op)
    : op(op), batchSizes(getSizes(op.getIndices().front())) {
  Shape sizes = getSizes(op);
  for (int64_t dim : op.getDimensions())
    indexedSizes.push_back(sizes[dim]);
  for (int64_t dim : op.getSliceDimensions())
    sliceSizes.push_back(sizes[dim]);
  updates = batchSizes.getProduct();
  slices = indexedSizes.getProduct();
}

Operation *ScatterProblem::findStep() const {
  Block &body = op.getCombiner().front();
  Operation *step = body.back().getOperand(0).getDefiningOp();
  return step && std::ranges::is_permutation(
                     llvm::to_vector(step->getOperands()),
                     llvm::to_vector(ValueRange(body.getArguments())))
             ? step
             : nullptr;
}

TypedAttr ScatterProblem::findIdentity() const {
  Operation *step = findStep();
  Type type = getElementTypeOrSelf(op);
  if (!step || isMinifloat(type))
    return {};
  // A positive zero would change a negative one.
  return isa<arith::AddFOp>(step) ? FloatAttr::get(type, -0.0)
                                  : findNeutralElement(step);
}

Int ScatterProblem::getTarget(KernelFunction &function,
                              AffineExpr update) const {
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  Indices position = addressing.getDomain().delinearize(update, batchSizes);
  Int slice = emit.getInt(0, addressing.getIndexType()), isInside;
  for (auto [indices, size] : llvm::zip_equal(op.getIndices(), indexedSizes)) {
    Int index = emit.wrap(getValueOrCreateCastToIndexLike(
        emit, emit.getLoc(), emit.getI64Type(),
        function.evaluator.evaluate(indices, position)));
    Int extent = addressing.materialize(size);
    Int fits = (index >= 0) & (index < extent.to(emit.getI64Type()));
    isInside = both(isInside, fits);
    slice = slice * extent +
            emit.wrap(emit.select(fits, index, emit.getZero(emit.getI64Type())))
                .to(addressing.getIndexType());
  }
  return emit.wrap(
      emit.select(isInside, slice, addressing.materialize(slices)));
}

AffineExpr ScatterProblem::getUpdate(const IndexDomain &domain,
                                     ArrayRef<AffineExpr> position) const {
  return domain.linearize(position.take_front(batchSizes.size()), batchSizes);
}

Indices ScatterProblem::getElement(const IndexDomain &domain, AffineExpr slice,
                                   ArrayRef<AffineExpr> position) const {
  Indices indices(op.getType().getRank());
  for (auto [dim, index] : llvm::zip_equal(
           op.getDimensions(), domain.delinearize(slice, indexedSizes)))
    indices[dim] = index;
  for (auto [dim, index] : llvm::zip_equal(
           op.getSliceDimensions(), position.drop_front(batchSizes.size())))
    indices[dim] = index;
  return indices;
}

Value ScatterProblem::getTerm(KernelFunction &function, AffineExpr update,
                              ArrayRef<AffineExpr> indices) const {
  Indices position =
      function.addressing.getDomain().delinearize(update, batchSizes);
  for (int64_t dim : op.getSliceDimensions())
    position.push_back(indices[dim]);
  return function.evaluator.evaluate(op.getUpdates(), position);
}
