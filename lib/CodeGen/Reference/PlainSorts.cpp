//===- PlainSorts.cpp - Sorts and scatters as linalg ops ------------------===//
//
// A reference runs on a GPU too, where one thread for a whole row would take
// minutes. So each element of each step here is found by itself.
//
// A sort merges runs of 1, 2, 4 and so on, and an element of a merge is found
// by a binary search. A scatter sorts its updates by their slice, and each
// element then takes those of its own in turn.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Reference/PlainSorts.h"

#include "autotune/Analysis/Fusible.h"
#include "autotune/Dialect/Autotune.h"
#include "lib/Analysis/Pointwise.h"

#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace autotune;

namespace {
/// Arithmetic on indices.
struct Indexer : ArithBuilder {
  explicit Indexer(ImplicitLocOpBuilder &builder)
      : ArithBuilder(builder, builder.getLoc()), builder(builder) {}

  Value constant(int64_t value) {
    return arith::ConstantIndexOp::create(builder, value);
  }
  Value min(Value a, Value b) { return arith::MinSIOp::create(builder, a, b); }
  Value max(Value a, Value b) { return arith::MaxSIOp::create(builder, a, b); }
  Value countBits(Value number);
  Value search(Value low, Value high, Value steps,
               function_ref<Value(Value)> isPast);

  ImplicitLocOpBuilder &builder;
};
} // namespace

Value Indexer::countBits(Value number) {
  if (std::optional<int64_t> known = getConstantIntValue(number))
    return constant(llvm::bit_width(static_cast<uint64_t>(*known)));
  Value zeros = math::CountLeadingZerosOp::create(
      builder,
      arith::IndexCastOp::create(builder, builder.getI64Type(), number));
  return sub(constant(64), arith::IndexCastOp::create(
                               builder, builder.getIndexType(), zeros));
}

/// Returns the first index below `high` that `isPast`, or else `high`. That
/// must take at most `steps` halvings. `isPast` is also asked about `high`.
Value Indexer::search(Value low, Value high, Value steps,
                      function_ref<Value(Value)> isPast) {
  auto halve = [&](OpBuilder &, Location, Value, ValueRange range) {
    Value middle =
        arith::ShRUIOp::create(builder, add(range[0], range[1]), constant(1));
    Value past = isPast(middle);
    scf::YieldOp::create(
        builder, ValueRange{select(past, range[0],
                                   min(add(middle, constant(1)), range[1])),
                            select(past, middle, range[1])});
  };
  return scf::ForOp::create(builder, constant(0), steps, constant(1),
                            ValueRange{low, high}, halve)
      .getResult(0);
}

static Value precedes(ImplicitLocOpBuilder &builder, SortOp op, Value a,
                      Value b) {
  if (op.getDescending())
    std::swap(a, b);
  if (!isa<FloatType>(a.getType()))
    return arith::CmpIOp::create(builder,
                                 op.getIsUnsigned() ? arith::CmpIPredicate::ult
                                                    : arith::CmpIPredicate::slt,
                                 a, b);
  return arith::AndIOp::create(
      builder, arith::CmpFOp::create(builder, arith::CmpFPredicate::ULT, a, b),
      arith::CmpFOp::create(builder, arith::CmpFPredicate::ORD, a, a));
}

/// `order` has the keys' positions, in sorted runs of the length `run`. Returns
/// it with each two merged.
static Value mergeRuns(ImplicitLocOpBuilder &builder, SortOp op, Value order,
                       Value run) {
  unsigned dim = op.getDimension();
  SmallVector<OpFoldResult> sizes =
      tensor::getMixedSizes(builder, op.getLoc(), op.getKeys());
  Value length =
      getValueOrCreateConstantIndexOp(builder, op.getLoc(), sizes[dim]);
  Value steps = Indexer(builder).countBits(run);
  auto find = [&](ImplicitLocOpBuilder &inner, ValueRange, ValueRange at) {
    Indexer is(inner);
    Value zero = is.constant(0), one = is.constant(1);
    auto read = [&](Value tensor, Value index) -> Value {
      SmallVector<Value> indices = at;
      indices[dim] = index;
      return tensor::ExtractOp::create(inner, tensor, indices);
    };
    auto getPosition = [&](Value index) {
      return read(order, is.max(is.min(index, is.sub(length, one)), zero));
    };
    auto overtakes = [&](Value right, Value left) {
      return precedes(inner, op, read(op.getKeys(), getPosition(right)),
                      read(op.getKeys(), getPosition(left)));
    };
    Value rank = arith::RemUIOp::create(inner, at[dim], is.add(run, run));
    Value start = is.sub(at[dim], rank);
    Value middle = is.min(is.add(start, run), length);
    Value end = is.min(is.add(middle, run), length);
    // The elements before this one end at `left` and at `sum - left`.
    Value sum = is.add(at[dim], middle);
    Value left =
        is.search(is.max(start, is.sub(sum, end)), is.min(at[dim], middle),
                  steps, [&](Value index) {
                    return overtakes(is.sub(is.sub(sum, index), one), index);
                  });
    Value right = is.sub(sum, left);
    return getPosition(
        is.select(is.slt(left, middle),
                  is.select(is._and(is.slt(right, end), overtakes(right, left)),
                            right, left),
                  right));
  };
  return createPointwise(builder, sizes, builder.getIndexType(), {}, find);
}

static void expandSort(SortOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Indexer is(builder);
  unsigned dim = op.getDimension();
  SmallVector<OpFoldResult> sizes =
      tensor::getMixedSizes(builder, op.getLoc(), op.getKeys());
  Value order = createPointwise(builder, sizes, builder.getIndexType(), {},
                                [&](ImplicitLocOpBuilder &, ValueRange,
                                    ValueRange at) { return at[dim]; });
  // A kernel's reference has no loops on the host.
  if (std::optional<int64_t> length = getConstantIntValue(sizes[dim])) {
    for (int64_t run = 1; run < *length; run *= 2)
      order = mergeRuns(builder, op, order, is.constant(run));
  } else {
    auto merge = [&](OpBuilder &, Location, Value level, ValueRange before) {
      Value run = arith::ShLIOp::create(builder, is.constant(1), level);
      scf::YieldOp::create(builder, mergeRuns(builder, op, before[0], run));
    };
    order = scf::ForOp::create(builder, is.constant(0),
                               is.countBits(cast<Value>(sizes[dim])),
                               is.constant(1), order, merge)
                .getResult(0);
  }

  if (int64_t count = getShape(op.getValues())[dim];
      ShapedType::isStatic(count))
    sizes[dim] = builder.getIndexAttr(count);
  for (Value result : op->getResults()) {
    Type type = getElementTypeOrSelf(result);
    result.replaceAllUsesWith(createPointwise(
        builder, sizes, type, {},
        [&](ImplicitLocOpBuilder &inner, ValueRange,
            SmallVector<Value> at) -> Value {
          at[dim] = tensor::ExtractOp::create(inner, order, at);
          if (result == op.getValues())
            return tensor::ExtractOp::create(inner, op.getKeys(), at);
          return getValueOrCreateCastToIndexLike(inner, op.getLoc(), type,
                                                 at[dim]);
        }));
  }
  op.erase();
}

static void expandScatter(ScatterOp op) {
  if (hasNoElements(op.getUpdates()) || hasNoElements(op.getDest()))
    return IRRewriter(op).replaceOp(op, op.getDest());
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  auto getSizes = [&](Value tensor) {
    return getValueOrCreateConstantIndexOp(
        builder, op.getLoc(),
        tensor::getMixedSizes(builder, op.getLoc(), tensor));
  };
  SmallVector<Value> batch = getSizes(op.getIndices().front()),
                     whole = getSizes(op.getDest());
  Value count = Indexer(builder).constant(1), slices = count;
  for (Value size : batch)
    count = builder.createOrFold<arith::MulIOp>(count, size);
  for (int64_t dim : op.getDimensions())
    slices = builder.createOrFold<arith::MulIOp>(slices, whole[dim]);
  auto locate = [&](ImplicitLocOpBuilder &inner, Value update) {
    SmallVector<Value> indices = batch;
    for (Value &index : llvm::reverse(indices)) {
      Value size =
          std::exchange(index, arith::RemUIOp::create(inner, update, index));
      update = arith::DivUIOp::create(inner, update, size);
    }
    return indices;
  };

  // An update that is out of range goes to one slice past the last.
  Value targets = createPointwise(
      builder, getAsOpFoldResult(count), builder.getIndexType(), {},
      [&](ImplicitLocOpBuilder &inner, ValueRange, ValueRange at) {
        Indexer is(inner);
        Value slice = is.constant(0);
        Value isInside = arith::ConstantIntOp::create(inner, 1, 1);
        for (auto [indices, dim] :
             llvm::zip_equal(op.getIndices(), op.getDimensions())) {
          Value index = getValueOrCreateCastToIndexLike(
              inner, op.getLoc(), inner.getIndexType(),
              tensor::ExtractOp::create(inner, indices, locate(inner, at[0])));
          slice = is.add(is.mul(slice, whole[dim]), index);
          isInside = is._and(
              isInside, arith::CmpIOp::create(inner, arith::CmpIPredicate::ult,
                                              index, whole[dim]));
        }
        return is.select(isInside, slice, slices);
      });
  auto sort =
      SortOp::create(builder, targets.getType(), targets.getType(), targets,
                     /*dimension=*/0, /*descending=*/false,
                     /*is_unsigned=*/false);
  Value steps = Indexer(builder).countBits(count);
  Value starts = createPointwise(
      builder,
      getAsOpFoldResult(builder.createOrFold<arith::AddIOp>(
          slices, Indexer(builder).constant(1))),
      builder.getIndexType(), {},
      [&](ImplicitLocOpBuilder &inner, ValueRange, ValueRange at) {
        Indexer is(inner);
        return is.search(
            is.constant(0), count, steps, [&](Value index) -> Value {
              index = is.min(index, is.sub(count, is.constant(1)));
              return arith::CmpIOp::create(
                  inner, arith::CmpIPredicate::sge,
                  tensor::ExtractOp::create(inner, sort.getValues(), index),
                  at[0]);
            });
      });

  auto update = [&](ImplicitLocOpBuilder &inner, ValueRange old,
                    ValueRange at) {
    Indexer is(inner);
    Value slice = is.constant(0), one = is.constant(1);
    for (int64_t dim : op.getDimensions())
      slice = is.add(is.mul(slice, whole[dim]), at[dim]);
    auto step = [&](OpBuilder &, Location, Value next, ValueRange before) {
      SmallVector<Value> indices = locate(
          inner, tensor::ExtractOp::create(inner, sort.getPositions(), next));
      for (int64_t dim : op.getSliceDimensions())
        indices.push_back(at[dim]);
      Value term = tensor::ExtractOp::create(inner, op.getUpdates(), indices);
      scf::YieldOp::create(inner, inlineBody(inner, op.getCombiner().front(),
                                             {before[0], term}));
    };
    Value first = tensor::ExtractOp::create(inner, starts, slice);
    Value end = tensor::ExtractOp::create(inner, starts, is.add(slice, one));
    return Value(
        scf::ForOp::create(inner, first, end, one, old, step).getResult(0));
  };
  op.replaceAllUsesWith(createPointwise(
      builder, getAsOpFoldResult(whole), getElementTypeOrSelf(op),
      {{op.getDest(), getDims(op.getContext(), whole.size())}}, update));
  op.erase();
  expandSort(sort);
}

void autotune::expandSortsAndScatters(Operation *root) {
  root->walk([](Operation *op) {
    if (!isSortOrScatter(op) || op->getParentOfType<KernelOp>())
      return;
    if (auto sort = dyn_cast<SortOp>(op))
      expandSort(sort);
    else
      expandScatter(cast<ScatterOp>(op));
  });
}
