//===- Irregular.cpp - Importing scans and scatters -----------------------===//

#include "lib/Import/Irregular.h"

#include "autotune/Analysis/Combiner.h"
#include "autotune/Analysis/Fusible.h"
#include "lib/Analysis/Pointwise.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace autotune;

static void replaceWithOverwrite(Operation *op, Value updates, Value dest,
                                 ValueRange indices,
                                 ArrayRef<int64_t> dimensions) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  auto scatter = ScatterOp::create(builder, dest.getType(), updates, dest,
                                   indices, dimensions);
  Type type = getElementTypeOrSelf(dest);
  Block *body = builder.createBlock(&scatter.getCombiner(), {}, {type, type},
                                    {op->getLoc(), op->getLoc()});
  autotune::YieldOp::create(builder, body->getArgument(1));
  IRRewriter rewriter(op);
  rewriter.replaceOp(op,
                     rewriter.createOrFold<tensor::CastOp>(
                         op->getLoc(), op->getResult(0).getType(), scatter));
}

static void importTensorScatter(tensor::ScatterOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  SmallVector<OpFoldResult> sizes =
      tensor::getMixedSizes(builder, op.getLoc(), op.getIndices());
  sizes.pop_back();
  SmallVector<AffineExpr> point = getDims(op.getContext(), sizes.size());
  SmallVector<Value> indices;
  for (int64_t column : llvm::seq(std::ssize(op.getScatterDims()))) {
    MappedInput input{op.getIndices(), point};
    input.indices.push_back(builder.getAffineConstantExpr(column));
    indices.push_back(createPointwise(
        builder, sizes, getElementTypeOrSelf(op.getIndices()), input));
  }

  // The source may keep a dimension of one for each that is scattered.
  Value updates = op.getSource();
  if (getShape(updates).size() == sizes.size() + getShape(op).size()) {
    for (int64_t dim : llvm::seq(op.getType().getRank())) {
      if (llvm::is_contained(op.getScatterDims(), dim)) {
        point.push_back(builder.getAffineConstantExpr(0));
        continue;
      }
      point.push_back(builder.getAffineDimExpr(sizes.size()));
      sizes.push_back(
          tensor::getMixedSize(builder, op.getLoc(), op.getDest(), dim));
    }
    updates = createPointwise(builder, sizes, getElementTypeOrSelf(updates),
                              {{updates, point}});
  }
  replaceWithOverwrite(op, updates, op.getDest(), indices, op.getScatterDims());
}

/// Each batch has indices of its own, so the batch is an index too.
static void importTosaScatter(tosa::ScatterOp op) {
  if (!llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value batches = createPointwise(
      builder, tensor::getMixedSizes(builder, op.getLoc(), op.getIndices()),
      builder.getIndexType(), {},
      [](ImplicitLocOpBuilder &, ValueRange, ValueRange at) { return at[0]; });
  replaceWithOverwrite(op, op.getInput(), op.getValuesIn(),
                       {batches, op.getIndices()}, {0, 1});
}

void autotune::importScatter(Operation *op) {
  if (auto scatter = dyn_cast<tensor::ScatterOp>(op))
    importTensorScatter(scatter);
  else if (auto batched = dyn_cast<tosa::ScatterOp>(op))
    importTosaScatter(batched);
}

/// The neutral elements, if each result is one `arith` op on its own two.
static SmallVector<TypedAttr> findNeutralElements(Block &combiner) {
  SmallVector<TypedAttr> neutrals;
  for (auto [position, result] :
       llvm::enumerate(combiner.back().getOperands())) {
    Operation *step = result.getDefiningOp();
    TypedAttr neutral =
        step && step->getNumOperands() == 2 && !result.getType().isIndex()
            ? findNeutralElement(step)
            : TypedAttr();
    if (!neutral || !std::ranges::is_permutation(
                        llvm::to_vector(step->getOperands()),
                        std::array<Value, 2>{
                            combiner.getArgument(position),
                            combiner.getArgument(
                                position + combiner.getNumArguments() / 2)}))
      return {};
    neutrals.push_back(neutral);
  }
  return neutrals;
}

/// A combiner without a neutral element gets one more value, which says whether
/// its elements include the row's first. Those then replace the accumulators.
void autotune::lowerScan(ScanOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  size_t count = op.getNumResults();
  unsigned dim = op.getDimension();
  SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(builder, op.getLoc(),
                                                          op.getOperand(0)),
                            rowSizes = sizes;
  rowSizes.erase(rowSizes.begin() + dim);
  SmallVector<Value> inputs = op.getInputs(), outputs;
  SmallVector<TypedAttr> initial =
      findNeutralElements(op.getCombiner().front());
  bool marksFirst = initial.empty();
  if (marksFirst) {
    inputs.push_back(createPointwise(
        builder, sizes, builder.getI1Type(), {},
        [&](ImplicitLocOpBuilder &inner, ValueRange, ValueRange at) -> Value {
          return arith::CmpIOp::create(
              inner, arith::CmpIPredicate::eq, at[dim],
              arith::ConstantIndexOp::create(inner, 0));
        }));
    for (Value input : inputs)
      initial.push_back(builder.getZeroAttr(getElementTypeOrSelf(input)));
  }
  for (TypedAttr value : initial)
    outputs.push_back(
        linalg::FillOp::create(
            builder, Value(arith::ConstantOp::create(builder, value)),
            Value(tensor::EmptyOp::create(builder, rowSizes, value.getType())))
            .getResult(0));
  for (Value input : op.getInputs())
    outputs.push_back(
        tensor::EmptyOp::create(builder, sizes, getElementTypeOrSelf(input)));

  AffineMap whole = builder.getMultiDimIdentityMap(sizes.size());
  SmallVector<AffineMap> maps(inputs.size(), whole);
  maps.append(inputs.size(), whole.dropResult(dim));
  maps.append(count, whole);
  SmallVector<utils::IteratorType> iterators(sizes.size(),
                                             utils::IteratorType::parallel);
  iterators[dim] = utils::IteratorType::reduction;
  auto body = [&](OpBuilder &nested, Location location, ValueRange elements) {
    ImplicitLocOpBuilder inner(location, nested);
    ValueRange later = elements.take_front(inputs.size()),
               earlier = elements.slice(inputs.size(), inputs.size());
    SmallVector<Value> both = earlier.take_front(count);
    llvm::append_range(both, later.take_front(count));
    SmallVector<Value> next = inlineBody(inner, op.getCombiner().front(), both);
    if (marksFirst) {
      for (auto [value, term] : llvm::zip(next, later))
        value = arith::SelectOp::create(inner, later.back(), term, value);
      next.push_back(arith::OrIOp::create(inner, earlier.back(), later.back()));
    }
    next.append(llvm::to_vector(ArrayRef(next).take_front(count)));
    linalg::YieldOp::create(inner, next);
  };
  auto generic =
      linalg::GenericOp::create(builder, ValueRange(outputs).getTypes(), inputs,
                                outputs, maps, iterators, body);
  if (marksFirst)
    generic->setAttr(kAssociativeAttrName, builder.getUnitAttr());
  for (auto [result, scanned] :
       llvm::zip_equal(op.getResults(), generic.getResults().take_back(count)))
    result.replaceAllUsesWith(
        builder.createOrFold<tensor::CastOp>(result.getType(), scanned));
  op.erase();
}
