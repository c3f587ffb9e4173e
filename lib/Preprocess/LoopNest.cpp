//===- LoopNest.cpp - A nest of loops, as a list of statements ------------===//

#include "lib/Preprocess/LoopNest.h"

#include "autotune/Analysis/Combiner.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace autotune;

static bool isMadeIn(Value value, Operation *root) {
  return root->isAncestor(value.getParentBlock()->getParentOp());
}

Value NestLoop::getCounter(ImplicitLocOpBuilder &builder, Value number) const {
  return builder.createOrFold<arith::AddIOp>(
      builder.createOrFold<arith::MulIOp>(
          number, arith::ConstantIndexOp::create(builder, step)),
      start);
}

std::optional<SmallVector<NestLoop>>
autotune::listLoopsAround(Operation *op, Operation *root,
                          ImplicitLocOpBuilder &builder) {
  if (!root->isProperAncestor(op))
    return SmallVector<NestLoop>();
  auto loop = cast<LoopLikeOpInterface>(op->getParentOp());
  std::optional<SmallVector<NestLoop>> loops =
      listLoopsAround(loop, root, builder);
  for (auto [counter, lower, upper, stride] :
       llvm::zip_equal(*loop.getLoopInductionVars(), *loop.getLoopLowerBounds(),
                       *loop.getLoopUpperBounds(), *loop.getLoopSteps())) {
    auto start = cast<Value>(lower), end = cast<Value>(upper);
    int64_t step = getConstantIntValue(stride).value_or(0);
    if (!loops || step < 1 || !counter.getType().isIndex() ||
        isMadeIn(start, root) || isMadeIn(end, root))
      return std::nullopt;
    Value span = builder.createOrFold<arith::SubIOp>(end, start);
    if (!span.getDefiningOp<memref::DimOp>())
      span = builder.createOrFold<arith::MaxSIOp>(
          span, arith::ConstantIndexOp::create(builder, 0));
    loops->push_back(
        {counter, start,
         builder.createOrFold<arith::CeilDivSIOp>(span, cast<Value>(stride)),
         step});
  }
  return loops;
}

namespace {
/// An index, as its value at the first point and its rise along each loop.
struct LinearIndex {
  Value offset;
  SmallVector<int64_t> slopes;
};

class StatementMatcher {
public:
  StatementMatcher(Statement &statement, Operation *root,
                   ImplicitLocOpBuilder &builder)
      : statement(statement), root(root), builder(builder) {}

  std::optional<Place> findPlace(Value memref, ValueRange indices);
  /// Adds the loads and ops that compute `value`.
  bool collect(Value value);

private:
  std::optional<LinearIndex> findIndex(Value index);
  bool matchPrevious(const Place &place);

  Statement &statement;
  Operation *root;
  ImplicitLocOpBuilder &builder;
};
} // namespace

std::optional<LinearIndex> StatementMatcher::findIndex(Value index) {
  LinearIndex linear{index, SmallVector<int64_t>(statement.loops.size())};
  if (!isMadeIn(index, root))
    return linear;
  for (auto [loop, slope] : llvm::zip_equal(statement.loops, linear.slopes))
    if (loop.counter == index) {
      slope = loop.step;
      linear.offset = loop.start;
      return linear;
    }

  Operation *op = index.getDefiningOp();
  if (APInt step; isa_and_present<arith::SubIOp>(op) &&
                  matchPattern(op->getOperand(1), m_ConstantInt(&step))) {
    std::optional<LinearIndex> left = findIndex(op->getOperand(0));
    if (left)
      left->offset = builder.createOrFold<arith::SubIOp>(
          left->offset,
          arith::ConstantIndexOp::create(builder, step.getSExtValue()));
    return left;
  }
  if (!isa_and_present<arith::AddIOp, arith::MulIOp>(op))
    return std::nullopt;
  std::optional<LinearIndex> left = findIndex(op->getOperand(0)),
                             right = findIndex(op->getOperand(1));
  std::optional<int64_t> factor = getConstantIntValue(op->getOperand(1));
  bool isSum = isa<arith::AddIOp>(op);
  if (!left || !right || (!isSum && factor.value_or(-1) < 0))
    return std::nullopt;
  for (auto [slope, a, b] :
       llvm::zip_equal(linear.slopes, left->slopes, right->slopes))
    slope = isSum ? a + b : a * *factor;
  linear.offset =
      isSum ? builder.createOrFold<arith::AddIOp>(left->offset, right->offset)
            : builder.createOrFold<arith::MulIOp>(left->offset, right->offset);
  return linear;
}

std::optional<Place> StatementMatcher::findPlace(Value memref,
                                                 ValueRange indices) {
  if (isMadeIn(memref, root) || !cast<MemRefType>(memref.getType()).isStrided())
    return std::nullopt;
  Place place{memref};
  SmallVector<AffineExpr> exprs;
  for (Value index : indices) {
    std::optional<LinearIndex> linear = findIndex(index);
    if (!linear)
      return std::nullopt;
    AffineExpr &expr = exprs.emplace_back(builder.getAffineConstantExpr(0));
    for (auto [loop, slope] : llvm::enumerate(linear->slopes))
      expr = expr + builder.getAffineDimExpr(loop) * slope;
    place.offsets.push_back(getAsOpFoldResult(linear->offset));
  }
  place.map =
      AffineMap::get(statement.loops.size(), 0, exprs, builder.getContext());
  return place;
}

/// Whether the place is what the statement stored one step earlier, in a loop.
bool StatementMatcher::matchPrevious(const Place &place) {
  const Place &output = statement.output;
  if (statement.scannedLoop || output.map.getNumResults() == 0 ||
      !statement.listSerialLoops().empty())
    return place == statement.previous;
  for (auto [dim, index, offset] :
       llvm::enumerate(output.map.getResults(), output.offsets)) {
    std::optional<int64_t> start = getConstantIntValue(offset);
    auto loop = dyn_cast<AffineDimExpr>(index);
    if (!start || !loop)
      continue;
    Place before = output;
    before.offsets[dim] = builder.getIndexAttr(*start - 1);
    if (before == place) {
      statement.scannedLoop = loop.getPosition();
      statement.previous = place;
      return true;
    }
  }
  return false;
}

bool StatementMatcher::collect(Value value) {
  Operation *op = value.getDefiningOp();
  if (!isMadeIn(value, root) || statement.ops.contains(op))
    return true;
  if (!op)
    return llvm::any_of(statement.loops, [&](const NestLoop &loop) {
      return loop.counter == value;
    });
  if (auto load = dyn_cast<memref::LoadOp>(op)) {
    std::optional<Place> place = findPlace(load.getMemRef(), load.getIndices());
    if (!place)
      return false;
    statement.reads[value] = *place;
    if (place->memref == statement.output.memref && *place != statement.output)
      statement.previousLoads.insert(value);
    // A load in an outer loop would miss what the inner ones store.
    return place->memref != statement.output.memref ||
           ((*place == statement.output || matchPrevious(*place)) &&
            op->getBlock() == statement.store->getBlock());
  }
  if (op->getNumRegions() > 0 ||
      !llvm::all_of(op->getOperands(),
                    [&](Value operand) { return collect(operand); }))
    return false;
  statement.ops.insert(op);
  return true;
}

std::optional<Statement> Statement::match(memref::StoreOp store,
                                          Operation *root,
                                          ImplicitLocOpBuilder &builder) {
  std::optional<SmallVector<NestLoop>> loops =
      listLoopsAround(store, root, builder);
  if (!loops)
    return std::nullopt;
  Statement statement{store, *loops};
  StatementMatcher matcher(statement, root, builder);
  std::optional<Place> output =
      matcher.findPlace(store.getMemRef(), store.getIndices());
  if (!output ||
      !output->map.isProjectedPermutation(/*allowZeroInResults=*/true))
    return std::nullopt;
  statement.output = *output;
  if (!matcher.collect(store.getValue()))
    return std::nullopt;
  // A linalg op takes the extent of each loop from some operand.
  SmallVector<AffineMap> maps{output->map};
  for (const auto &[value, place] : statement.reads)
    maps.push_back(place.map);
  if (!loops->empty() &&
      !inversePermutation(concatAffineMaps(maps, builder.getContext())))
    return std::nullopt;
  return statement;
}

SmallVector<NestLoop> Statement::listSerialLoops() const {
  SmallVector<NestLoop> serial;
  for (auto [position, loop] : llvm::enumerate(loops))
    if (!output.map.isFunctionOfDim(position) || position == scannedLoop)
      serial.push_back(loop);
  return serial;
}

/// The part of the memref that an op with these loops must be given.
static Value createView(ImplicitLocOpBuilder &builder, const Place &place,
                        ArrayRef<NestLoop> loops) {
  SmallVector<OpFoldResult> sizes;
  bool isWhole = true;
  for (auto [dim, index, offset] :
       llvm::enumerate(place.map.getResults(), place.offsets)) {
    Value size = builder.createOrFold<arith::SubIOp>(
        builder.createOrFold<memref::DimOp>(place.memref, dim),
        getValueOrCreateConstantIndexOp(builder, builder.getLoc(), offset));
    if (auto loop = dyn_cast<AffineDimExpr>(index)) {
      Value extent = loops[loop.getPosition()].extent;
      auto read = extent.getDefiningOp<memref::DimOp>();
      isWhole &= isEqualConstantIntOrValue(extent, size) ||
                 (read && read.getSource() == place.memref &&
                  isConstantIntValue(read.getIndex(), int64_t(dim)));
      size = extent;
    }
    isWhole &= isZeroInteger(offset);
    sizes.push_back(isa<AffineConstantExpr>(index) ? builder.getIndexAttr(1)
                                                   : getAsOpFoldResult(size));
    isWhole &= !isa<AffineConstantExpr>(index) || isOneInteger(size);
  }
  if (isWhole)
    return place.memref;
  return memref::SubViewOp::create(
      builder, place.memref, place.offsets, sizes,
      SmallVector<OpFoldResult>(sizes.size(), builder.getIndexAttr(1)));
}

void Statement::includeFirstStep(ImplicitLocOpBuilder &builder) {
  Operation *combiner = store.getValue().getDefiningOp();
  if (!scannedLoop || !findNeutralElement(combiner))
    return;
  SmallVector<int64_t> step(loops.size());
  step[*scannedLoop] = 1;
  Statement longer = *this;
  SmallVector<Place *> places{&longer.output};
  for (auto &[value, place] : longer.reads)
    if (place != previous)
      places.push_back(&place);
  for (Place *place : places)
    for (auto [offset, slope] :
         llvm::zip_equal(place->offsets, place->map.compose(step))) {
      int64_t start = getConstantIntValue(offset).value_or(0);
      if (start < slope)
        return;
      offset = slope == 0 ? offset : builder.getIndexAttr(start - slope);
    }
  NestLoop &loop = longer.loops[*scannedLoop];
  Value one = arith::ConstantIndexOp::create(builder, 1);
  loop.start = builder.createOrFold<arith::SubIOp>(loop.start, one);
  loop.extent = builder.createOrFold<arith::AddIOp>(loop.extent, one);
  longer.skipsFirstStep = true;
  *this = longer;
}

/// Copies a view to a new buffer.
static Value copyView(ImplicitLocOpBuilder &builder, Value view,
                      SmallVectorImpl<Value> &buffers) {
  buffers.push_back(memref::AllocOp::create(
      builder, memref::getMixedSizes(builder, builder.getLoc(), view),
      getElementTypeOrSelf(view)));
  memref::CopyOp::create(builder, view, buffers.back());
  return buffers.back();
}

void Statement::build(ImplicitLocOpBuilder &builder,
                      ArrayRef<const Statement *> followers) const {
  SmallVector<const Statement *> all{this};
  llvm::append_range(all, followers);
  SmallVector<Value> inputs, outputs, buffers;
  SmallVector<AffineMap> maps;
  // A scan's accumulators start as the elements before its first.
  const Place &carried = scannedLoop ? previous : output;
  ArrayRef<const Statement *> streamed =
      ArrayRef(all).drop_front(scannedLoop ? 0 : 1);
  SmallVector<Value> loaded;
  // Once a scan includes its first step, other reads may have that place too.
  auto isCarried = [&](Value value, const Place &place) {
    return scannedLoop ? previousLoads.contains(value) : place == output;
  };
  for (const Statement *each : all)
    for (const auto &[value, place] : each->reads) {
      if (isCarried(value, place) || llvm::is_contained(loaded, value))
        continue;
      Value view = createView(builder, place, loops);
      bool isOverwritten = llvm::any_of(streamed, [&](const Statement *writer) {
        return writer->output.memref == place.memref;
      });
      inputs.push_back(isOverwritten ? copyView(builder, view, buffers) : view);
      maps.push_back(place.map);
      loaded.push_back(value);
    }
  Place start = carried;
  if (scannedLoop)
    start.map =
        start.map.replace(builder.getAffineDimExpr(*scannedLoop),
                          builder.getAffineConstantExpr(0), loops.size(), 0);
  outputs.push_back(createView(builder, start, loops));
  if (scannedLoop)
    outputs.back() = copyView(builder, outputs.back(), buffers);
  maps.push_back(start.map);
  for (const Statement *each : streamed) {
    outputs.push_back(createView(builder, each->output, loops));
    maps.push_back(each->output.map);
  }
  SmallVector<utils::IteratorType> iterators;
  for (size_t position : llvm::seq(loops.size()))
    iterators.push_back(start.map.isFunctionOfDim(position)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);

  auto buildBody = [&](OpBuilder &inner, Location location,
                       ValueRange elements) {
    ImplicitLocOpBuilder body(location, inner);
    IRMapping mapping;
    mapping.map(loaded, elements.take_front(loaded.size()));
    for (auto [position, loop] : llvm::enumerate(loops))
      mapping.map(loop.counter, loop.getCounter(body, linalg::IndexOp::create(
                                                          body, position)));
    SmallVector<Value> stored;
    for (const Statement *each : all) {
      for (const auto &[value, place] : each->reads)
        if (isCarried(value, place))
          mapping.map(value, store->isBeforeInBlock(value.getDefiningOp())
                                 ? stored.front()
                                 : elements[loaded.size()]);
      for (Operation *op : each->ops)
        if (!mapping.contains(op))
          body.clone(*op, mapping);
      stored.push_back(mapping.lookupOrDefault(each->store.getValue()));
    }
    if (skipsFirstStep) {
      Operation *combiner = stored.front().getDefiningOp();
      OpBuilder::InsertionGuard guard(body);
      body.setInsertionPoint(combiner);
      OpOperand &term = combiner->getOpOperand(combiner->getOperand(0) ==
                                               elements[loaded.size()]);
      Value isFirst = arith::CmpIOp::create(
          body, arith::CmpIPredicate::eq,
          linalg::IndexOp::create(body, scannedLoop.value_or(0)),
          arith::ConstantIndexOp::create(body, 0));
      term.set(arith::SelectOp::create(
          body, isFirst,
          arith::ConstantOp::create(body, findNeutralElement(combiner)),
          term.get()));
    }
    if (scannedLoop)
      stored.insert(stored.begin(), Value(stored.front()));
    linalg::YieldOp::create(body, stored);
  };
  linalg::GenericOp::create(builder, inputs, outputs, maps, iterators,
                            buildBody);
  for (Value buffer : buffers)
    memref::DeallocOp::create(builder, buffer);
}
