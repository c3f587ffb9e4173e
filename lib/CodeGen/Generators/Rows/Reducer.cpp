//===- Reducer.cpp - A thread's part of one reduction ---------------------===//

#include "lib/CodeGen/Generators/Rows/Reducer.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::rows;

Value rows::getShift(Emitter &emit, Value max) {
  auto type = cast<FloatType>(max.getType());
  return arith::MaxNumFOp::create(
      emit, max,
      arith::ConstantFloatOp::create(
          emit, type,
          APFloat::getLargest(type.getFloatSemantics(), /*Negative=*/true)));
}

Value rows::rescale(Emitter &emit, Value sum, Value from, Value to) {
  return arith::MulFOp::create(
      emit, sum,
      math::ExpOp::create(emit, arith::SubFOp::create(emit, from, to)));
}

SmallVector<Type> Reducer::getStateTypes(const Reduction &reduction) {
  Builder builder(reduction.op);
  Type term = reduction.getTerm().getType();
  switch (reduction.combiner.kind) {
  case Combiner::Kind::Selection:
    return {getWorkingType(term),
            builder.getIntegerType(
                reduction.getColumns().getMax() < kMaxNarrowIndex ? 32 : 64)};
  case Combiner::Kind::Moments:
    return {term, term, term};
  default:
    return llvm::map_to_vector(
        reduction.combiner.outputs, [&](unsigned output) {
          return getAccumulatorType(reduction.op, output);
        });
  }
}

namespace {
class ReducerBase : public Reducer {
public:
  ReducerBase(const Reduction &reduction, const TeamShape &shape,
              KernelFunction &function)
      : reduction(reduction), combiner(reduction.combiner), shape(shape),
        emit(function.emit), addressing(function.addressing),
        evaluator(function.evaluator), types(getStateTypes(reduction)) {}

protected:
  Indices getLoops(AffineExpr row, AffineExpr column) const {
    return reduction.getLoops(addressing.getDomain(), row, column);
  }
  Values start(AffineExpr row) {
    return evaluator.start(
        reduction.op, getLoops(row, addressing.getDomain().getConstant(0)));
  }
  Value getTerm(AffineExpr row, const Line &column) {
    return emit.convertFloat(
        evaluator.evaluateInBody(reduction.op, reduction.getTerm(),
                                 getLoops(row, column.index)),
        types.front());
  }
  Value getFloat(double value) {
    return arith::ConstantOp::create(emit,
                                     emit.getFloatAttr(types.front(), value));
  }
  template <typename Op, typename... Operands>
  Value make(Operands... operands) {
    return Op::create(emit, operands...);
  }

  const Reduction &reduction;
  const Combiner &combiner;
  const TeamShape &shape;
  Emitter &emit;
  Addressing &addressing;
  Evaluator &evaluator;
  SmallVector<Type> types;
};

/// The state is the op's accumulators.
struct SeparateReducer final : ReducerBase {
  using ReducerBase::ReducerBase;

  Values getIdentity() override {
    return evaluator.getIdentity(reduction.op, combiner);
  }
  Values add(Values state, AffineExpr row, ArrayRef<Line> columns) override {
    for (const Line &column : columns)
      state = emit.selectEach(
          column.isInside,
          evaluator.step(reduction.op, getLoops(row, column.index), state),
          state);
    return state;
  }
  Values merge(ValueRange a, ValueRange b) override {
    return evaluator.join(reduction.op, combiner, a, b);
  }
  Values conclude(AffineExpr row, ValueRange state) override {
    return merge(start(row), state);
  }
};

/// The state is the best key, which is NaN if any was, and its column. The op's
/// own body then runs on that column alone.
class SelectionReducer final : public ReducerBase {
public:
  using ReducerBase::ReducerBase;

  Values getIdentity() override {
    return {
        arith::getIdentityValue(getExtremum(), types[0], emit, emit.getLoc()),
        emit.getZero(types[1])};
  }
  Values add(Values state, AffineExpr row, ArrayRef<Line> columns) override;
  Values merge(ValueRange a, ValueRange b) override {
    Int isLater = emit.wrap(a[1]) < emit.wrap(b[1]);
    return take(
        a, b,
        emit.wrap(emit.select(
            combiner.takesLast ? isLater : emit.wrap(b[1]) < emit.wrap(a[1]),
            beats(b[0], a[0], true), beats(b[0], a[0], false))));
  }
  Values conclude(AffineExpr row, ValueRange state) override;

private:
  arith::AtomicRMWKind getExtremum() const;
  Int beats(Value key, Value best, bool orTies);
  Values take(ValueRange a, ValueRange b, Int takesB) {
    return {
        arith::getReductionOp(getExtremum(), emit, emit.getLoc(), a[0], b[0]),
        emit.select(takesB, b[1], a[1])};
  }
};

/// The state is a mean, the sum of squared deviations from it, and a count.
/// Each chunk of columns is summed twice, which saves a division for each.
struct MomentsReducer final : ReducerBase {
  using ReducerBase::ReducerBase;

  Values getIdentity() override { return Values(3, getFloat(0)); }
  Values add(Values state, AffineExpr row, ArrayRef<Line> columns) override;
  Values merge(ValueRange a, ValueRange b) override;
  Values conclude(AffineExpr row, ValueRange state) override;
};

/// The state is a maximum, and a sum of exponentials that is shifted by it.
struct LogSumExpReducer final : ReducerBase {
  using ReducerBase::ReducerBase;

  Values getIdentity() override { return {getFloat(-HUGE_VAL), getFloat(0)}; }
  Values add(Values state, AffineExpr row, ArrayRef<Line> columns) override;
  Values merge(ValueRange a, ValueRange b) override;
  Values conclude(AffineExpr row, ValueRange state) override;
};
} // namespace

arith::AtomicRMWKind SelectionReducer::getExtremum() const {
  using enum arith::AtomicRMWKind;
  if (isa<FloatType>(types[0]))
    return combiner.takesGreatest ? maximumf : minimumf;
  if (combiner.isUnsigned)
    return combiner.takesGreatest ? maxu : minu;
  return combiner.takesGreatest ? maxs : mins;
}

Int SelectionReducer::beats(Value key, Value best, bool orTies) {
  if (!combiner.takesGreatest)
    std::swap(key, best);
  if (isa<FloatType>(key.getType()))
    return emit.wrap(make<arith::CmpFOp>(orTies ? arith::CmpFPredicate::OGE
                                                : arith::CmpFPredicate::OGT,
                                         key, best));
  using enum arith::CmpIPredicate;
  arith::CmpIPredicate isGreater = combiner.isUnsigned ? ugt : sgt,
                       isAtLeast = combiner.isUnsigned ? uge : sge;
  return emit.wrap(
      make<arith::CmpIOp>(orTies ? isAtLeast : isGreater, key, best));
}

/// A thread meets its columns in order, other than those of a row's edges.
Values SelectionReducer::add(Values state, AffineExpr row,
                             ArrayRef<Line> columns) {
  for (const Line &column : columns) {
    Values own{getTerm(row, column),
               addressing.materialize(column.index).to(types[1])};
    state = emit.selectEach(
        column.isInside,
        shape.hasEdges()
            ? merge(state, own)
            : take(state, own, beats(own[0], state[0], combiner.takesLast)),
        state);
  }
  return state;
}

Values SelectionReducer::conclude(AffineExpr row, ValueRange state) {
  Values initial = start(row);
  unsigned key = combiner.outputs.front();
  auto step = [&](Int column, ValueRange before) {
    return evaluator.step(
        reduction.op,
        getLoops(row, addressing.addVariable(column, reduction.getColumns())),
        before);
  };
  Int best = emit.wrap(state[1]);
  if (!isa<FloatType>(types[0]))
    return step(best, initial);

  // What a NaN does depends on the order, so such a row is taken again in
  // order.
  Int hasNan =
      emit.wrap(make<arith::CmpFOp>(arith::CmpFPredicate::UNO, state[0],
                                    emit.convertFloat(initial[key], types[0])));
  Int length = addressing.materialize(reduction.getColumns()).to(types[1]);
  Values result =
      emit.loop(emit.wrap(emit.select(hasNan, emit.getZero(types[1]), best)),
                emit.wrap(emit.select(hasNan, length, best + 1)), 1, initial,
                step, Emitter::Unroll::Never);
  // These two put the zeros in order, which a comparison does not.
  if (Operation *update =
          reduction.op.getBody()->back().getOperand(key).getDefiningOp();
      isa<arith::MaximumFOp, arith::MinimumFOp>(update))
    result[key] =
        mlir::clone(
            emit, update, result[key].getType(),
            {result[key], emit.convertFloat(state[0], result[key].getType())})
            ->getResult(0);
  return result;
}

Values MomentsReducer::add(Values state, AffineExpr row,
                           ArrayRef<Line> columns) {
  auto sum = [&](function_ref<Value(const Line &)> get) {
    Value total = getFloat(0);
    for (const Line &column : columns)
      total = emit.select(column.isInside,
                          make<arith::AddFOp>(total, get(column)), total);
    return total;
  };
  Value count = sum([&](const Line &) { return getFloat(1); });
  Value mean = make<arith::DivFOp>(
      sum([&](const Line &column) { return getTerm(row, column); }),
      make<arith::MaxNumFOp>(count, getFloat(1)));
  Value squares = sum([&](const Line &column) {
    Value offset = make<arith::SubFOp>(getTerm(row, column), mean);
    return make<arith::MulFOp>(offset, offset);
  });
  return merge(state, Values{mean, squares, count});
}

Values MomentsReducer::merge(ValueRange a, ValueRange b) {
  ArithBuilder is(emit, emit.getLoc());
  Value count = is.add(a[2], b[2]), offset = is.sub(b[0], a[0]);
  Value move = is.mul(
      offset,
      make<arith::DivFOp>(b[2], make<arith::MaxNumFOp>(count, getFloat(1))));
  return {is.add(a[0], move),
          is.add(is.add(a[1], b[1]), is.mul(is.mul(move, a[2]), offset)),
          count};
}

Values MomentsReducer::conclude(AffineExpr row, ValueRange state) {
  Values result = start(row);
  ArrayRef<unsigned> outputs = combiner.outputs;
  auto convert = [&](Value value, Type type) {
    if (value.getType().isIndex() || type.isIndex())
      value = emit.wrap(value).to(emit.getI64Type());
    return type.isIndex()
               ? Value(emit.wrap(value).to(type))
               : convertScalarToDtype(emit, emit.getLoc(), value, type,
                                      /*isUnsignedCast=*/false);
  };
  Value before = getFloat(0);
  if (outputs.size() == 3) {
    Value &count = result[outputs[2]];
    before = convert(count, types[2]);
    count =
        ArithBuilder(emit, emit.getLoc())
            .add(count, convert(addressing.materialize(reduction.getColumns()),
                                count.getType()));
  }
  Values total =
      merge(Values{result[outputs[0]], result[outputs[1]], before}, state);
  result[outputs[0]] = total[0];
  result[outputs[1]] = total[1];
  return result;
}

Values LogSumExpReducer::add(Values state, AffineExpr row,
                             ArrayRef<Line> columns) {
  Value max = state[0];
  for (const Line &column : columns)
    max = emit.select(column.isInside,
                      make<arith::MaximumFOp>(max, getTerm(row, column)), max);
  Value shift = getShift(emit, max);
  Value sum = rescale(emit, state[1], getShift(emit, state[0]), shift);
  for (const Line &column : columns) {
    Value power =
        make<math::ExpOp>(make<arith::SubFOp>(getTerm(row, column), shift));
    sum = emit.select(column.isInside, make<arith::AddFOp>(sum, power), sum);
  }
  return {max, sum};
}

Values LogSumExpReducer::merge(ValueRange a, ValueRange b) {
  Value max = make<arith::MaximumFOp>(a[0], b[0]), shift = getShift(emit, max);
  return {max, make<arith::AddFOp>(rescale(emit, a[1], a[0], shift),
                                   rescale(emit, b[1], b[0], shift))};
}

Values LogSumExpReducer::conclude(AffineExpr row, ValueRange state) {
  Values result = start(row);
  Value &max = result[combiner.outputs[0]], &sum = result[combiner.outputs[1]];
  Values total = merge(Values{max, sum}, state);
  max = total[0];
  sum = total[1];
  return result;
}

std::unique_ptr<Reducer> Reducer::create(const Reduction &reduction,
                                         const TeamShape &shape,
                                         KernelFunction &function) {
  switch (reduction.combiner.kind) {
  case Combiner::Kind::Selection:
    return std::make_unique<SelectionReducer>(reduction, shape, function);
  case Combiner::Kind::Moments:
    return std::make_unique<MomentsReducer>(reduction, shape, function);
  case Combiner::Kind::LogSumExp:
    return std::make_unique<LogSumExpReducer>(reduction, shape, function);
  default:
    return std::make_unique<SeparateReducer>(reduction, shape, function);
  }
}
