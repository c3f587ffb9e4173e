//===- RowSample.cpp - A reference for some of an attention's rows --------===//
//
// The scores of a long attention take seconds, and may not fit in memory. Its
// queries are independent, so the reference can take a sample of them: evenly
// spaced ones of each sequence, from its first to its last.
//
//   queries of a sequence   x . . x . . x . x . . x
//   slots                   0     1     2   3     4
//
// Each op on the scores keeps its body, and gets a loop over the slots in place
// of its loops over the queries.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Reference/RowSample.h"

#include "autotune/Analysis/Softmax.h"
#include "lib/CodeGen/Reference/Slack.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;
using namespace autotune;
using linalg::GenericOp;

namespace {
/// Says which rows have a slot.
struct Spacing {
  AffineExpr getRow(AffineExpr slot) const {
    return slot.floorDiv(kept) * length +
           (slot % kept * (length - 1)).floorDiv(kept - 1);
  }
  /// A row that has no slot gets the next one.
  AffineExpr getSlot(AffineExpr row) const {
    return row.floorDiv(length) * kept +
           (row % length * (kept - 1)).ceilDiv(length - 1);
  }

  /// Each sequence has this many rows, and this many slots.
  int64_t length, kept;
};

class RowSampler {
public:
  RowSampler(const Attention &attention, int64_t rows, Spacing spacing)
      : attention(attention), rows(rows), spacing(spacing),
        builder(attention.ops.back()->getLoc(), attention.ops.back()) {}

  void markOtherRows(OpOperand &result);
  void replaceAnchor(GenericOp anchor);

private:
  SmallVector<unsigned> getResultLoops(GenericOp op) const;
  std::pair<AffineExpr, AffineExpr> locate(const IndexDomain &domain,
                                           GenericOp op,
                                           ArrayRef<AffineExpr> element) const;
  Value sampleScores(Value tensor);
  Value sample(GenericOp op);
  GenericOp createGeneric(ValueRange inputs, ArrayRef<AffineMap> maps,
                          Value output, size_t loops);
  Value gather(Value source, AffineMap map, ArrayRef<int64_t> shape);

  const Attention &attention;
  int64_t rows;
  Spacing spacing;
  ImplicitLocOpBuilder builder;
  DenseMap<Value, Value> samples;
};
} // namespace

/// Gives the op's parallel loops, with those over the rows first.
SmallVector<unsigned> RowSampler::getResultLoops(GenericOp op) const {
  const Contraction &output = attention.output;
  if (op != attention.outputLoops.anchor)
    return getParallelLoops(op);
  return llvm::to_vector(llvm::concat<const unsigned>(
      output.batchLoops, output.rowLoops, output.columnLoops));
}

/// Gives the row and the column of an element of the op's result.
std::pair<AffineExpr, AffineExpr>
RowSampler::locate(const IndexDomain &domain, GenericOp op,
                   ArrayRef<AffineExpr> element) const {
  SmallVector<unsigned> order = getResultLoops(op);
  Indices loops = getLoopsAt(domain, *op.getDpsInitOperand(0), element);
  Shape sizes = KernelStructure::ofAnchor(op).getSizes(order);
  Indices place = domain.delinearize(
      domain.linearize(llvm::map_to_vector(
                           order, [&](unsigned loop) { return loops[loop]; }),
                       sizes),
      {rows, sizes.getProduct().getSample() / rows});
  return {place[0], place[1]};
}

/// Its first loops are the dimensions of `output`, and it has no body yet.
GenericOp RowSampler::createGeneric(ValueRange inputs, ArrayRef<AffineMap> maps,
                                    Value output, size_t loops) {
  size_t rank = getShape(output).size();
  SmallVector<AffineMap> all(maps);
  all.push_back(builder.getMultiDimIdentityMap(loops).getMajorSubMap(rank));
  SmallVector<utils::IteratorType> kinds(rank, utils::IteratorType::parallel);
  kinds.resize(loops, utils::IteratorType::reduction);
  return GenericOp::create(builder, output.getType(), inputs, output, all,
                           kinds);
}

Value RowSampler::gather(Value source, AffineMap map, ArrayRef<int64_t> shape) {
  Type type = getElementTypeOrSelf(source);
  GenericOp copy = createGeneric(
      source, map, tensor::EmptyOp::create(builder, shape, type), shape.size());
  OpBuilder::InsertionGuard guard(builder);
  Block *body = builder.createBlock(&copy.getRegion(), {}, {type, type},
                                    {builder.getLoc(), builder.getLoc()});
  linalg::YieldOp::create(builder, body->getArgument(0));
  return copy.getResult(0);
}

/// Returns null unless a generic computes the tensor, and it is as large as the
/// scores.
Value RowSampler::sampleScores(Value tensor) {
  tensor = skipReshapes(tensor);
  auto op = tensor.getDefiningOp<GenericOp>();
  if (!op || op.getNumResults() != 1 || !coversOutputs(op) ||
      getSizes(tensor).getProduct() != rows * attention.output.depth)
    return {};
  if (!samples.contains(tensor)) {
    Value sampled = sample(op);
    samples[tensor] = sampled;
  }
  return samples.at(tensor);
}

/// Gives a matrix that has, for each slot, its row of the op's result.
Value RowSampler::sample(GenericOp op) {
  KernelStructure nest = KernelStructure::ofAnchor(op);
  SmallVector<unsigned> order = getResultLoops(op);
  int64_t width = nest.countPoints(order) / rows, keys = attention.output.depth;
  IndexDomain domain(op.getContext());
  AffineExpr row = domain.addVariable(rows), column = domain.addVariable(width);
  Indices loops(op.getNumLoops(), domain.getConstant(0));
  for (auto [loop, index] :
       llvm::zip_equal(order, domain.delinearize(row * width + column,
                                                 nest.getSizes(order))))
    loops[loop] = index;
  size_t count = 2;
  for (unsigned loop : nest.serialLoops)
    if (nest.extents[loop] > 1) {
      loops[loop] = domain.addVariable(nest.sizes[loop]);
      ++count;
    }

  // In the new op, the variable `row` is the slot.
  auto toSlots = [&](ArrayRef<AffineExpr> indices, size_t dims) {
    return AffineMap::get(dims, 0, indices, op.getContext())
        .replace(row, spacing.getRow(row), dims, 0);
  };
  auto read = [&](OpOperand &operand, size_t dims) {
    Indices indices = domain.apply(op.getMatchingIndexingMap(&operand), loops);
    Value source = operand.get();
    if (isa<TensorType>(source.getType())) {
      AffineExpr offset = domain.linearize(indices, getSizes(source));
      AffineExpr key = domain.simplify(offset - row * keys);
      if (Value sampled = domain.isWithin(key, keys) && !key.isFunctionOfDim(0)
                              ? sampleScores(source)
                              : Value())
        return std::pair(sampled,
                         AffineMap::get(dims, 0, {row, key}, op.getContext()));
    }
    return std::pair(source, toSlots(indices, dims));
  };
  SmallVector<Value> inputs;
  SmallVector<AffineMap> maps;
  for (OpOperand *input : op.getDpsInputOperands())
    std::tie(inputs.emplace_back(), maps.emplace_back()) = read(*input, count);
  std::array shape{rows / spacing.length * spacing.kept, width};
  OpOperand &init = *op.getDpsInitOperand(0);
  Value output =
      tensor::EmptyOp::create(builder, shape, getElementTypeOrSelf(init.get()));
  if (isRead(init)) {
    auto [source, map] = read(init, 2);
    output = gather(source, map, shape);
  }

  GenericOp sampled = createGeneric(inputs, maps, output, count);
  IRMapping mapping;
  op.getRegion().cloneInto(&sampled.getRegion(), mapping);
  sampled.walk([&](linalg::IndexOp index) {
    IRRewriter rewriter(index);
    SmallVector<Value> point;
    for (size_t loop : llvm::seq(count))
      point.push_back(linalg::IndexOp::create(rewriter, index.getLoc(), loop));
    rewriter.replaceOpWithNewOp<affine::AffineApplyOp>(
        index, toSlots(loops[index.getDim()], count), point);
  });
  return sampled.getResult(0);
}

/// The rows that have no slot get those of a neighbour.
void RowSampler::replaceAnchor(GenericOp anchor) {
  builder.setInsertionPoint(anchor);
  Value result = anchor.getResult(0);
  IndexDomain domain(anchor.getContext());
  Indices element = domain.addVariables(getSizes(result));
  auto [row, column] = locate(domain, anchor, element);
  result.replaceAllUsesWith(
      gather(sample(anchor),
             AffineMap::get(element.size(), 0, {spacing.getSlot(row), column},
                            anchor.getContext()),
             getShape(result)));
}

void RowSampler::markOtherRows(OpOperand &result) {
  builder.setInsertionPoint(result.getOwner());
  Value whole = result.get();
  IndexDomain domain(whole.getContext());
  Indices element = domain.addVariables(getSizes(whole));
  SetVector<Operation *> ops(llvm::from_range,
                             llvm::make_pointer_range(*whole.getParentBlock()));
  AffineExpr row;
  (void)forEachAnchorRead(
      domain, whole, element, ops,
      [&](OpResult read, ArrayRef<AffineExpr> indices) {
        row = locate(domain, cast<GenericOp>(read.getOwner()), indices).first;
        return true;
      });
  auto copy = gather(whole, builder.getMultiDimIdentityMap(element.size()),
                     getShape(whole))
                  .getDefiningOp<GenericOp>();
  result.set(copy.getResult(0));

  Operation *yield = copy.getBody()->getTerminator();
  builder.setInsertionPoint(yield);
  SmallVector<Value> point;
  for (size_t loop : llvm::seq(element.size()))
    point.push_back(linalg::IndexOp::create(builder, loop));
  Value distance = affine::AffineApplyOp::create(
      builder,
      AffineMap::get(point.size(), 0,
                     spacing.getRow(spacing.getSlot(row)) - row),
      point);
  Value isKept =
      arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, distance,
                            arith::ConstantIndexOp::create(builder, 0));
  auto constant = [&](double value) {
    return arith::ConstantOp::create(
        builder, builder.getFloatAttr(getElementTypeOrSelf(whole), value));
  };
  auto unbounded = arith::NegFOp::create(builder, constant(1));
  Slack{.result = HUGE_VAL}.attachTo(unbounded);
  yield->setOperand(
      0, arith::SelectOp::create(
             builder, isKept, yield->getOperand(0),
             arith::AddFOp::create(builder, unbounded, constant(NAN))));
}

double autotune::sampleRows(func::FuncOp function, int64_t maxScores) {
  constexpr int64_t kFewestKept = 8;
  SmallVector<Operation *> anchors = llvm::filter_to_vector(
      llvm::make_pointer_range(function.front()), isAnchor);
  // At the edge of a range, a loop may be empty, which no analysis expects.
  if (llvm::any_of(anchors, [](Operation *anchor) {
        return llvm::is_contained(cast<GenericOp>(anchor).getStaticLoopRanges(),
                                  0);
      }))
    return 1;
  std::unique_ptr<Attention> attention = Attention::match(anchors.back());
  auto results = function.getOps<bufferization::MaterializeInDestinationOp>();
  if (!attention || !llvm::all_of(results, [](auto result) {
        return isa<FloatType>(getElementTypeOrSelf(result.getSource()));
      }))
    return 1;
  const Contraction &output = attention->output;
  int64_t rows = output.batches * output.rows;
  if (rows * output.depth <= maxScores)
    return 1;
  // An odd step meets every row of a tile in turn.
  int64_t step = llvm::divideCeilSigned(rows * output.depth, maxScores) | 1;
  int64_t length = output.rowLoops.empty()
                       ? 1
                       : attention->outputLoops.extents[output.rowLoops.back()];
  if (length < kFewestKept * step)
    length = rows;
  if (length < kFewestKept * step)
    return 1;
  Spacing spacing{length, (length - 1) / step + 2};

  RowSampler sampler(*attention, rows, spacing);
  for (auto result : results)
    sampler.markOtherRows(result.getSourceMutable());
  for (Operation *anchor : anchors)
    if (anchor != attention->scoresLoops.anchor &&
        anchor != attention->gateLoops.anchor)
      sampler.replaceAnchor(cast<GenericOp>(anchor));
  eraseDeadOps(function.front());
  return double(spacing.kept) / double(length);
}
