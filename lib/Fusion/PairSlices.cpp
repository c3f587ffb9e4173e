//===- PairSlices.cpp - A product whose halves meet -----------------------===//
//
// Models often keep a gate's weights beside the others, and cut the result in
// two. The halves become products of their own, which can then be paired:
//
//   a, b = split(x W);  silu(a) b   ->   silu(x W[:, :n]) (x W[:, n:])
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Products.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

namespace {
/// Computes some of a chain's columns by themselves.
class ColumnSlicer {
public:
  explicit ColumnSlicer(tensor::ExtractSliceOp slice)
      : builder(slice.getLoc(), slice), offset(slice.getStaticOffsets().back()),
        count(slice.getStaticSizes().back()),
        stride(slice.getStaticStrides().back()) {}

  /// Returns the copies of the chain's ops.
  SmallVector<GenericOp> copy(const ProductChain &chain);
  Value reshape(Operation *op, Value source);

private:
  Value slice(Value tensor, unsigned dim);
  void sliceTables(GenericOp op, GenericOp copy, unsigned column);

  ImplicitLocOpBuilder builder;
  int64_t offset, count, stride;
};
} // namespace

Value ColumnSlicer::slice(Value tensor, unsigned dim) {
  SmallVector<OpFoldResult> sizes = createSizes(builder, tensor),
                            offsets(sizes.size(), builder.getIndexAttr(0)),
                            strides(sizes.size(), builder.getIndexAttr(1));
  offsets[dim] = builder.getIndexAttr(offset);
  sizes[dim] = builder.getIndexAttr(count);
  strides[dim] = builder.getIndexAttr(stride);
  return tensor::ExtractSliceOp::create(builder, tensor, offsets, sizes,
                                        strides);
}

/// Whether the body uses the loop for nothing but plain indices of gathers.
static bool onlyGathersAlong(GenericOp op, unsigned loop) {
  SmallVector<Value> pending(op.getBody()->back().getOperands());
  DenseSet<Value> seen;
  while (!pending.empty()) {
    Operation *each = pending.pop_back_val().getDefiningOp();
    if (!each || each->getBlock() != op.getBody())
      continue;
    if (auto counter = dyn_cast<linalg::IndexOp>(each);
        each->getNumRegions() > 0 || (counter && counter.getDim() == loop))
      return false;
    for (OpOperand &operand : each->getOpOperands())
      if ((!isa<tensor::ExtractOp>(each) || operand.getOperandNumber() == 0 ||
           findPlainLoop(op, operand.get(),
                         getSizes(each->getOperand(
                             0))[operand.getOperandNumber() - 1]) != loop) &&
          seen.insert(operand.get()).second)
        pending.push_back(operand.get());
  }
  return true;
}

void ColumnSlicer::sliceTables(GenericOp op, GenericOp copy, unsigned column) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(copy);
  for (auto [read, own] :
       llvm::zip_equal(op.getBody()->getOps<tensor::ExtractOp>(),
                       copy.getBody()->getOps<tensor::ExtractOp>()))
    for (auto [dim, size] : llvm::enumerate(getSizes(read.getTensor())))
      if (findPlainLoop(op, read.getIndices()[dim], size) == column) {
        own.getTensorMutable().assign(slice(own.getTensor(), dim));
        OpBuilder inside(own);
        own.getIndicesMutable()[dim].assign(
            linalg::IndexOp::create(inside, own.getLoc(), column));
      }
  eraseDeadOps(*copy.getBody());
}

SmallVector<GenericOp> ColumnSlicer::copy(const ProductChain &chain) {
  SmallVector<GenericOp> copies;
  Value previous;
  for (auto [op, column] : chain) {
    SmallVector<Value> operands(op->getOperands());
    for (OpOperand &operand : op->getOpOperands()) {
      Value &value = operands[operand.getOperandNumber()];
      if (value == previous)
        value = copies.back().getResult(0);
      else if (op.getMatchingIndexingMap(&operand).isFunctionOfDim(column))
        value = slice(value, *findDimension(operand, column));
    }
    copies.push_back(
        mlir::clone(builder, op, operands.back().getType(), operands));
    sliceTables(op, copies.back(), column);
    previous = op.getResult(0);
  }
  return copies;
}

Value ColumnSlicer::reshape(Operation *op, Value source) {
  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(op))
    return tensor::CollapseShapeOp::create(builder, source,
                                           collapse.getReassociationIndices());
  auto expand = cast<tensor::ExpandShapeOp>(op);
  SmallVector<OpFoldResult> sizes = expand.getMixedOutputShape();
  sizes.back() = builder.getIndexAttr(count);
  return tensor::ExpandShapeOp::create(
      builder, expand.getType().clone(decomposeMixedValues(sizes).first),
      source, expand.getReassociationIndices(), sizes);
}

/// Whether the op takes half of its source's last dimension, and all else.
static bool takesHalf(Operation *op) {
  auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
  if (!slice || !isFusible(op) || slice.getDroppedDims().any() ||
      ShapedType::isDynamic(slice.getStaticOffsets().back()) ||
      slice.getStaticStrides().back() < 1)
    return false;
  Shape sizes = getSizes(slice);
  sizes.back() = sizes.back() * 2;
  return llvm::equal(sizes, getSizes(slice.getSource())) &&
         llvm::all_of(slice.getStaticStrides().drop_back(),
                      [](int64_t stride) { return stride == 1; });
}

bool autotune::pairSlices(const Product &product) {
  std::optional<ProductChain> chain = ProductChain::match(product);
  if (!chain || !onlyGathersAlong(product.op, product.column))
    return false;
  Value whole = chain->getResult();
  auto [last, column] = chain->back();
  if (findDimension(*last.getDpsInitOperand(0), column) !=
      getShape(whole).size() - 1)
    return false;
  SmallVector<Operation *> reshapes;
  while (whole.hasOneUse() && isReshape(*whole.user_begin())) {
    Value next = reshapes.emplace_back(*whole.user_begin())->getResult(0);
    if (getShape(next).empty() ||
        getShape(next).back() != getShape(whole).back())
      return false;
    whole = next;
  }
  SmallVector<Operation *> slices(whole.getUsers());
  if (slices.size() != 2 || !llvm::all_of(slices, [&](Operation *op) {
        return takesHalf(op) && op->getBlock() == last->getBlock();
      }))
    return false;
  llvm::sort(slices, std::mem_fn(&Operation::isBeforeInBlock));

  SmallVector<GenericOp> products;
  SmallVector<Value> halves;
  for (Operation *slice : slices) {
    ColumnSlicer slicer(cast<tensor::ExtractSliceOp>(slice));
    SmallVector<GenericOp> copies = slicer.copy(*chain);
    products.push_back(copies.front());
    Value &half = halves.emplace_back(copies.back().getResult(0));
    for (Operation *op : reshapes)
      half = slicer.reshape(op, half);
    slice->getResult(0).replaceAllUsesWith(half);
  }
  if (pairProducts(products[0], products[1]))
    return true;
  for (auto [half, slice] : llvm::zip_equal(halves, slices))
    half.replaceAllUsesWith(slice->getResult(0));
  return false;
}
