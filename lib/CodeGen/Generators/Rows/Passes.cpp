//===- Passes.cpp - Reducing rows and using the results -------------------===//

#include "lib/CodeGen/Generators/Rows/Passes.h"

#include "autotune/Analysis/Softmax.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::rows;

namespace {
class Passes {
public:
  Passes(const KernelStructure &structure, const RowChain &chain,
         const TeamShape &shape, KernelFunction &function)
      : team(shape, function), structure(structure), chain(chain), shape(shape),
        function(function), emit(function.emit), evaluator(function.evaluator),
        domain(function.addressing.getDomain()), finished(team.rows.size()) {}

  void run();
  /// The team's totals, without the reduction's initial values.
  Values reduce(const Reduction &reduction);
  /// The same from `parts`, which has a column for each split.
  Values reduceParts(const Reduction &reduction, const Buffer &parts);
  void finish(const Reduction &reduction, ValueRange totals);
  void write();

  Team team;

private:
  Values forEachChunk(ValueRange carried, ChunkBody body);
  void loadWholeVectors(ArrayRef<Line> columns);
  Values getIdentities(const Reduction &reduction);
  Value apply(const Reduction &reduction, Value a, Value b);
  Values combine(const Reduction &reduction, ValueRange values) {
    return team.combine(
        values, [&](Value a, Value b) { return apply(reduction, a, b); });
  }
  void enterRow(size_t row);
  Value accumulate(const Reduction &reduction, size_t row,
                   ArrayRef<Line> columns, Value total);
  bool canMerge(const Reduction &max, const Reduction &sum) const;
  void reduceOnline(const Reduction &max, const Reduction &sum);

  const KernelStructure &structure;
  const RowChain &chain;
  const TeamShape &shape;
  KernelFunction &function;
  Emitter &emit;
  Evaluator &evaluator;
  const IndexDomain &domain;
  /// For each of the thread's rows, the results of the reductions so far.
  SmallVector<SmallVector<std::pair<linalg::GenericOp, Value>>> finished;
};
} // namespace

Values Passes::forEachChunk(ValueRange carried, ChunkBody body) {
  return team.forEachChunk(carried,
                           [&](ArrayRef<Line> columns, ValueRange before) {
                             if (shape.hasEdges())
                               loadWholeVectors(columns);
                             return body(columns, before);
                           });
}

/// `Addressing` does not load a vector that may cross the end of an array.
/// Those of a row do not, so this loads them, and the evaluator finds them
/// later.
void Passes::loadWholeVectors(ArrayRef<Line> columns) {
  AffineExpr start = team.rows.front().index * domain.getExpr(shape.columns);
  for (auto [argument, buffer] :
       llvm::zip_first(structure.kernel.getArguments(), function.buffers)) {
    if (!buffer.elementType ||
        getSizes(argument).getProduct() != shape.rows * shape.columns)
      continue;
    evaluator.bind(argument,
                   Buffer{buffer.pointer, buffer.elementType, shape.vector});
    for (const Line &column : columns)
      evaluator.evaluate(argument, domain.delinearize(start + column.index,
                                                      getSizes(argument)));
    evaluator.bind(argument, buffer);
  }
}

Values Passes::getIdentities(const Reduction &reduction) {
  TypedAttr neutral =
      arith::getNeutralElement(reduction.combiner).value_or(TypedAttr());
  return Values(team.rows.size(),
                emit.convertFloat(arith::ConstantOp::create(emit, neutral),
                                  getAccumulatorType(reduction.op, 0)));
}

Value Passes::apply(const Reduction &reduction, Value a, Value b) {
  return mlir::clone(emit, reduction.combiner, a.getType(), {a, b})
      ->getResult(0);
}

void Passes::enterRow(size_t row) {
  for (auto [op, value] : finished[row])
    evaluator.finish(op, value);
}

Value Passes::accumulate(const Reduction &reduction, size_t row,
                         ArrayRef<Line> columns, Value total) {
  for (const Line &column : columns) {
    Value next = evaluator
                     .step(reduction.op,
                           reduction.getLoops(domain, team.rows[row].index,
                                              column.index),
                           total)
                     .front();
    total = emit.select(column.isInside, next, total);
  }
  return total;
}

Values Passes::reduce(const Reduction &reduction) {
  return combine(
      reduction,
      forEachChunk(getIdentities(reduction),
                   [&](ArrayRef<Line> columns, Values totals) {
                     for (auto [row, total] : llvm::enumerate(totals)) {
                       enterRow(row);
                       total = accumulate(reduction, row, columns, total);
                     }
                     return totals;
                   }));
}

Values Passes::reduceParts(const Reduction &reduction, const Buffer &parts) {
  return combine(
      reduction,
      team.forEachChunk(
          getIdentities(reduction), [&](ArrayRef<Line> columns, Values totals) {
            for (auto [row, total] : llvm::zip_equal(team.rows, totals))
              for (const Line &column : columns) {
                Value part = function.addressing.load(
                    parts,
                    domain.simplify(column.index * domain.getExpr(shape.rows) +
                                    row.index));
                total = emit.select(column.isInside,
                                    apply(reduction, total, part), total);
              }
            return totals;
          }));
}

void Passes::finish(const Reduction &reduction, ValueRange totals) {
  for (auto [row, total] : llvm::enumerate(totals)) {
    enterRow(row);
    Value initial = evaluator
                        .start(reduction.op,
                               reduction.getLoops(domain, team.rows[row].index,
                                                  domain.getConstant(0)))
                        .front();
    finished[row].emplace_back(reduction.op, apply(reduction, initial, total));
  }
}

/// In a narrower type, x - max would round otherwise with each provisional max.
bool Passes::canMerge(const Reduction &max, const Reduction &sum) const {
  Type type = max.term.getType();
  return !shape.isResident && isShiftedSum(max, sum) &&
         type == sum.term.getType() && type.getIntOrFloatBitWidth() >= 32;
}

/// Keeps the sum of exp(x - m) for the largest m so far, and rescales it as m
/// grows. A row that does not fit in registers is thus read once less.
void Passes::reduceOnline(const Reduction &max, const Reduction &sum) {
  size_t count = team.rows.size();
  auto type = cast<FloatType>(max.term.getType());
  Value lowest = arith::ConstantFloatOp::create(
      emit, type,
      APFloat::getLargest(type.getFloatSemantics(), /*Negative=*/true));
  // Minus infinity would give NaN before the first finite element.
  auto getShift = [&](Value largest) -> Value {
    return arith::MaxNumFOp::create(emit, largest, lowest);
  };
  auto rescale = [&](Value total, Value from, Value to) -> Value {
    return arith::MulFOp::create(
        emit, total,
        math::ExpOp::create(emit, arith::SubFOp::create(emit, from, to)));
  };
  Values carried = getIdentities(max);
  carried.append(getIdentities(sum));
  carried = forEachChunk(carried, [&](ArrayRef<Line> columns, Values state) {
    for (size_t row = 0; row < count; ++row) {
      enterRow(row);
      Value before = getShift(state[row]);
      state[row] = accumulate(max, row, columns, state[row]);
      Value shift = getShift(state[row]);
      evaluator.finish(max.op, shift);
      state[count + row] = accumulate(
          sum, row, columns, rescale(state[count + row], before, shift));
    }
    return state;
  });

  finish(max, combine(max, ValueRange(carried).take_front(count)));
  Values totals;
  for (size_t row = 0; row < count; ++row)
    totals.push_back(rescale(carried[count + row], getShift(carried[row]),
                             finished[row].back().second));
  finish(sum, combine(sum, totals));
}

void Passes::write() {
  ResultWriter results(structure, function);
  auto add = [&](size_t row, AffineExpr column, Int condition) {
    AffineExpr index = team.rows[row].index;
    results.add(structure.anchor
                    ? chain.reductions.front().getLoops(domain, index, column)
                    : chain.getPosition(domain, index, column),
                condition);
  };
  if (!chain.hasColumns)
    return emit.when(team.isWriter(), [&] {
      for (size_t row = 0; row < team.rows.size(); ++row) {
        enterRow(row);
        add(row, domain.getConstant(0), Int());
      }
      results.flush();
    });
  // A vector is stored only if each of its lanes is, so it never crosses the
  // end of the result, whatever its size.
  if (shape.hasEdges())
    function.buffers[structure.kernel.getNumArguments()].elements =
        shape.vector;
  emit.when(team.rows.front().isInside, [&] {
    forEachChunk({}, [&](ArrayRef<Line> columns, ValueRange) {
      for (size_t row = 0; row < team.rows.size(); ++row) {
        enterRow(row);
        for (auto [count, column] : llvm::enumerate(columns)) {
          add(row, column.index, column.isInside);
          // Results that wait for their store take registers.
          if (!shape.isColumnMajor && count % 16 == 15)
            results.flush();
        }
      }
      results.flush();
      return Values();
    });
  });
}

void Passes::run() {
  for (ArrayRef<Reduction> rest = chain.reductions; !rest.empty();) {
    const Reduction &next = rest.consume_front();
    if (!rest.empty() && canMerge(next, rest.front()))
      reduceOnline(next, rest.consume_front());
    else
      finish(next, reduce(next));
  }
  write();
}

static Launch getLaunch(const TeamShape &shape, size_t reductions,
                        StringRef suffix = "") {
  Launch launch{suffix.str()};
  launch.setBlocks(shape.countBlocks());
  launch.block[0] = shape.threads * shape.teams;
  launch.sharedBytes = reductions * shape.getSharedBytes();
  return launch;
}

void rows::addRowLaunches(const KernelStructure &structure,
                          const RowChain &chain, const TeamShape &shape,
                          CandidateBuilder &candidate) {
  if (shape.splits == 1)
    return candidate.addLaunch(
        getLaunch(shape, chain.reductions.size()),
        [&](KernelFunction &function) {
          branchOnLength(shape, function, [&](const TeamShape &arm) {
            Passes(structure, chain, arm, function).run();
          });
        });

  const Reduction &reduction = chain.reductions.front();
  unsigned parts = candidate.addScratch(getAccumulatorType(reduction.op, 0),
                                        shape.splits * shape.rows);
  candidate.addLaunch(getLaunch(shape, 1), [&](KernelFunction &function) {
    AffineExpr rows = function.addressing.getDomain().getExpr(shape.rows);
    branchOnLength(shape, function, [&](const TeamShape &arm) {
      Passes passes(structure, chain, arm, function);
      SmallVector<Store> stores;
      Values totals = passes.reduce(reduction);
      Int isWriter = passes.team.isWriter();
      for (auto [row, total] : llvm::zip_equal(passes.team.rows, totals))
        stores.push_back(
            {passes.team.split * rows + row.index, total, isWriter});
      function.addressing.store(function.buffers[parts], stores);
    });
  });

  TeamShape last{
      .rows = shape.rows,
      .columns = shape.splits,
      .isColumnMajor = true,
      .vector = 1,
      .threads = static_cast<int64_t>(std::min<uint64_t>(
          llvm::PowerOf2Ceil(llvm::divideCeil(shape.splits, 4)), 32))};
  last.teams = std::max<int64_t>(8, 64 / last.threads);
  last.unroll = std::min<int64_t>(last.countTrips().getMax(), 16);
  candidate.addLaunch(
      getLaunch(last, 1, "_finish"), [&](KernelFunction &function) {
        Passes passes(structure, chain, last, function);
        passes.finish(reduction,
                      passes.reduceParts(reduction, function.buffers[parts]));
        passes.write();
      });
}
