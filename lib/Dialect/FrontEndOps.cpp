//===- FrontEndOps.cpp - Scans, scatters and sorts ------------------------===//

#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

static LogicalResult verifyDimension(Operation *op, int64_t dimension,
                                     Value tensor) {
  int64_t rank = cast<TensorType>(tensor.getType()).getRank();
  if (dimension < 0 || dimension >= rank)
    return op->emitOpError("names dimension ")
           << dimension << " of a tensor of rank " << rank;
  return success();
}

/// A combiner takes two tuples of the results' elements, and gives one.
static LogicalResult verifyCombiner(Operation *op) {
  SmallVector<Type> elements = llvm::map_to_vector(
      op->getResults(), [](Value each) { return getElementTypeOrSelf(each); });
  Block &body = op->getRegion(0).front();
  auto yield = body.empty() ? YieldOp() : dyn_cast<YieldOp>(body.back());
  if (!yield || !llvm::equal(yield.getOperandTypes(), elements) ||
      !llvm::equal(body.getArgumentTypes(),
                   llvm::concat<Type>(elements, elements)))
    return op->emitOpError("needs a region that takes (")
           << elements << ") twice, and gives that to an autotune.yield";
  for (Operation &each : body)
    if (!isMemoryEffectFree(&each))
      return each.emitOpError("has side effects, so cannot be in a combiner");
  return success();
}

LogicalResult ScanOp::verify() {
  if (getInputs().empty() || failed(verifyCompatibleShapes(getOperandTypes())))
    return emitOpError("needs one or more inputs of one shape");
  if (failed(
          verifyDimension(*this, getDimensionAttr().getInt(), getOperand(0))))
    return failure();
  return verifyCombiner(*this);
}

SmallVector<int64_t> ScatterOp::getSliceDimensions() {
  return llvm::filter_to_vector(
      llvm::seq(getType().getRank()),
      [&](int64_t dim) { return !llvm::is_contained(getDimensions(), dim); });
}

LogicalResult ScatterOp::verify() {
  if (getIndices().empty() || getIndices().size() != getDimensions().size() ||
      failed(verifyCompatibleShapes(getIndices().getTypes())))
    return emitOpError("needs a tensor of indices for each of its dimensions, "
                       "all of one shape");
  for (int64_t dim : getDimensions()) {
    if (failed(verifyDimension(*this, dim, getDest())))
      return failure();
    if (llvm::count(getDimensions(), dim) > 1)
      return emitOpError("names dimension ") << dim << " twice";
  }
  SmallVector<int64_t> shape(
      cast<TensorType>(getIndices().front().getType()).getShape());
  for (int64_t dim : getSliceDimensions())
    shape.push_back(getType().getDimSize(dim));
  if (failed(verifyCompatibleShape(shape, getUpdates().getType().getShape())))
    return emitOpError("needs updates of the type ")
           << getType().clone(shape)
           << ", with the dimensions of the indices and then those of a slice";
  return verifyCombiner(*this);
}

LogicalResult SortOp::verify() {
  int64_t dim = getDimensionAttr().getInt();
  if (failed(verifyDimension(*this, dim, getKeys())))
    return failure();
  SmallVector<int64_t> shape(getKeys().getType().getShape());
  ArrayRef<int64_t> sorted = getValues().getType().getShape();
  if (sorted.size() == shape.size() && ShapedType::isStatic(sorted[dim]) &&
      (ShapedType::isDynamic(shape[dim]) || sorted[dim] < shape[dim]))
    shape[dim] = sorted[dim];
  if (shape != sorted)
    return emitOpError("must give the shape of its keys, or one that is "
                       "shorter in dimension ")
           << dim;
  return success();
}

/// Front ends write a top-k as a sort of which only the start is used.
LogicalResult SortOp::canonicalize(SortOp op, PatternRewriter &rewriter) {
  unsigned dim = op.getDimension();
  int64_t count = 0;
  for (Operation *user : op->getUsers()) {
    auto slice = dyn_cast<tensor::ExtractSliceOp>(user);
    if (!slice || slice.isDynamicOffset(dim) || slice.isDynamicSize(dim) ||
        slice.getStaticStrides()[dim] != 1)
      return failure();
    count =
        std::max(count, slice.getStaticOffset(dim) + slice.getStaticSize(dim));
  }
  SmallVector<int64_t> shape(op.getValues().getType().getShape());
  if (count == 0 || (ShapedType::isStatic(shape[dim]) && count >= shape[dim]))
    return failure();
  shape[dim] = count;
  for (Operation *user : op->getUsers())
    rewriter.modifyOpInPlace(user, [] {});
  rewriter.modifyOpInPlace(op, [&] {
    for (Value result : op->getResults())
      result.setType(cast<TensorType>(result.getType()).clone(shape));
  });
  return success();
}
