//===- Passes.cpp - Reducing rows and using the results -------------------===//

#include "lib/CodeGen/Generators/Rows/Passes.h"

#include "lib/CodeGen/NVGPU/Barriers.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::rows;

Passes::Passes(const KernelStructure &structure, const RowChain &chain,
               const TeamShape &shape, KernelFunction &function)
    : team(shape, function), structure(structure), chain(chain), shape(shape),
      function(function), emit(function.emit), evaluator(function.evaluator),
      domain(function.addressing.getDomain()), finished(team.rows.size()),
      freeScratch(ArrayRef(function.buffers)
                      .drop_front(structure.kernel.getNumArguments() +
                                  structure.kernel.getNumResults())) {
  if (shape.streamed)
    function.stream(shape.streamed);
}

/// The same range of values from each state.
static States slice(ArrayRef<Values> states, size_t first, size_t count) {
  return llvm::map_to_vector(states, [&](const Values &state) {
    return Values(ValueRange(state).slice(first, count));
  });
}

/// The reduction as one that finds the moments of its terms.
static Reduction asMoments(Reduction sum) {
  sum.combiner.kind = Combiner::Kind::Moments;
  return sum;
}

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

Values Passes::repeatForRows(ValueRange state) const {
  Values values;
  for (size_t row = 0; row < team.rows.size(); ++row)
    llvm::append_range(values, state);
  return values;
}

States Passes::unflatten(ValueRange values) const {
  size_t width = values.size() / team.rows.size();
  States states;
  for (; !values.empty(); values = values.drop_front(width))
    states.emplace_back(values.take_front(width));
  return states;
}

Values Passes::loadPart(ArrayRef<Buffer> parts, AffineExpr split,
                        AffineExpr row) {
  AffineExpr offset = domain.simplify(split * domain.getExpr(shape.rows) + row);
  return llvm::map_to_vector(parts, [&](const Buffer &buffer) {
    return function.addressing.load(buffer, offset);
  });
}

void Passes::store(ArrayRef<Buffer> parts, ArrayRef<Values> totals) {
  Int isWriter = team.isWriter();
  for (auto [value, buffer] : llvm::enumerate(parts)) {
    SmallVector<Store> stores;
    for (auto [row, total] : llvm::zip_equal(team.rows, totals))
      stores.push_back({team.split * domain.getExpr(shape.rows) + row.index,
                        total[value], isWriter});
    function.addressing.store(buffer, stores);
  }
}

States Passes::combine(Reducer &reducer, States states) {
  states = team.combine(std::move(states), [&](ValueRange a, ValueRange b) {
    return reducer.merge(a, b);
  });
  if (!shape.isCluster)
    return states;
  ArrayRef<Buffer> parts = freeScratch.take_front(states.front().size());
  freeScratch = freeScratch.drop_front(parts.size());
  store(parts, states);
  syncCluster(emit, /*ordersMemory=*/true);
  for (auto [row, state] : llvm::zip_equal(team.rows, states))
    for (int64_t split = 0; split < shape.splits; ++split) {
      Values part = loadPart(parts, domain.getConstant(split), row.index);
      state = split == 0 ? part : reducer.merge(state, part);
    }
  return states;
}

void Passes::enterRow(size_t row) {
  for (auto &[op, values] : finished[row]) {
    evaluator.finish(op, values);
    evaluator.allowReciprocalOf(op);
  }
}

Values Passes::getIdentity(const Sweep &sweep) {
  Values state;
  for (const auto &[kind, reductions] : sweep) {
    state.append(getReducer(reductions[0])->getIdentity());
    if (kind != Tally::Kind::Plain)
      state.append(getReducer(kind == Tally::Kind::Softmax
                                  ? reductions[1]
                                  : asMoments(reductions[0]))
                       ->getIdentity());
  }
  return state;
}

Values Passes::add(const Tally &tally, ValueRange state, AffineExpr row,
                   ArrayRef<Line> columns) {
  auto addTo = [&](const Reduction &reduction, Values before) {
    return getReducer(reduction)->add(std::move(before), row, columns);
  };
  const Reduction &first = tally.reductions.front();
  if (tally.kind == Tally::Kind::Plain)
    return addTo(first, state);
  Values after = addTo(first, {state[0]});
  if (tally.kind == Tally::Kind::Variance) {
    after.append(addTo(asMoments(first), state.drop_front()));
    return after;
  }
  Value shift = getShift(emit, after[0]);
  evaluator.finish(first.op, shift);
  after.append(
      addTo(tally.reductions[1],
            {rescale(emit, state[1], getShift(emit, state[0]), shift)}));
  return after;
}

Values Passes::merge(const Sweep &sweep, ValueRange a, ValueRange b) {
  Values merged;
  auto mergeNext = [&](const Reduction &reduction) {
    size_t count = Reducer::getStateTypes(reduction).size();
    merged.append(getReducer(reduction)->merge(a.slice(merged.size(), count),
                                               b.slice(merged.size(), count)));
  };
  for (const auto &[kind, reductions] : sweep) {
    mergeNext(reductions[0]);
    if (kind == Tally::Kind::Variance)
      mergeNext(asMoments(reductions[0]));
    if (kind != Tally::Kind::Softmax)
      continue;
    size_t max = merged.size() - 1;
    Value shift = getShift(emit, merged[max]);
    Value first = rescale(emit, a[max + 1], getShift(emit, a[max]), shift),
          second = rescale(emit, b[max + 1], getShift(emit, b[max]), shift);
    merged.push_back(arith::AddFOp::create(emit, first, second));
  }
  return merged;
}

States Passes::reduce(const Sweep &sweep) {
  auto addChunk = [&](ArrayRef<Line> columns, ValueRange before) {
    Values after;
    for (auto [row, line] : llvm::enumerate(team.rows)) {
      enterRow(row);
      for (const Tally &tally : sweep)
        after.append(
            add(tally, before.slice(after.size(), tally.getStateTypes().size()),
                line.index, columns));
    }
    return after;
  };
  return unflatten(forEachChunk(repeatForRows(getIdentity(sweep)), addChunk));
}

void Passes::storeParts(const Sweep &sweep, ArrayRef<Buffer> parts) {
  store(parts, team.combine(reduce(sweep), [&](ValueRange a, ValueRange b) {
    return merge(sweep, a, b);
  }));
}

void Passes::finishParts(const Sweep &sweep, ArrayRef<Buffer> parts) {
  auto addChunk = [&](ArrayRef<Line> columns, Values state) {
    for (const Line &column : columns) {
      Values part = loadPart(parts, column.index, team.rows.front().index);
      state =
          emit.selectEach(column.isInside, merge(sweep, state, part), state);
    }
    return state;
  };
  finish(sweep, {team.forEachChunk(getIdentity(sweep), addChunk)});
}

void Passes::storeTotals(const Reduction &reduction, ArrayRef<Buffer> totals) {
  store(totals, llvm::map_to_vector(finished, [&](const Totals &own) {
          return own.lookup(reduction.op);
        }));
}

void Passes::loadTotals(const Reduction &reduction, ArrayRef<Buffer> totals) {
  for (auto [own, row] : llvm::zip_equal(finished, team.rows))
    own[reduction.op] = loadPart(totals, domain.getConstant(0), row.index);
}

States Passes::finish(const Reduction &reduction, States states) {
  std::unique_ptr<Reducer> reducer = getReducer(reduction);
  states = combine(*reducer, std::move(states));
  for (auto [row, total] : llvm::enumerate(states)) {
    enterRow(row);
    finished[row][reduction.op] =
        reducer->conclude(team.rows[row].index, total);
  }
  return states;
}

/// Each thread moves its part of the second reduction to the first one's total.
void Passes::finish(const Tally &tally, const States &states) {
  const Reduction &first = tally.reductions.front();
  if (tally.kind == Tally::Kind::Plain) {
    finish(first, states);
    return;
  }
  ArithBuilder is(emit, emit.getLoc());
  States moved = finish(first, slice(states, 0, 1));
  for (auto [total, state, own] : llvm::zip_equal(moved, states, finished)) {
    if (tally.kind == Tally::Kind::Softmax) {
      total = {rescale(emit, state[1], getShift(emit, state[0]),
                       own[first.op].front())};
      continue;
    }
    Value columns = arith::ConstantOp::create(
        emit, emit.getFloatAttr(state[0].getType(), double(first.columns)));
    Value offset =
        is.sub(state[1], arith::DivFOp::create(emit, total.front(), columns));
    total = {is.add(state[2], is.mul(is.mul(offset, state[3]), offset))};
  }
  finish(tally.reductions[1], moved);
}

void Passes::finish(const Sweep &sweep, const States &states) {
  size_t first = 0;
  for (const Tally &tally : sweep) {
    size_t count = tally.getStateTypes().size();
    finish(tally, slice(states, std::exchange(first, first + count), count));
  }
}

void Passes::write() {
  ResultWriter results(structure, function);
  // Without a column, this adds the results that have one element for a row.
  auto add = [&](size_t row, AffineExpr column, Int condition) {
    AffineExpr index = team.rows[row].index;
    if (structure.anchor)
      return results.add(chain.reductions.front().getLoops(
                             domain, index, domain.getConstant(0)),
                         condition);
    for (auto [number, result] : llvm::enumerate(chain.results))
      if (result.columns.has_value() == static_cast<bool>(column))
        results.add(number, result.getPosition(domain, index, column),
                    condition);
  };
  if (structure.anchor ||
      llvm::any_of(chain.results,
                   [](const RowChain::Result &each) { return !each.columns; }))
    emit.when(both(team.isWriter(),
                   shape.splits > 1
                       ? function.addressing.materialize(team.split).equals(0)
                       : Int()),
              [&] {
                for (size_t row = 0; row < team.rows.size(); ++row) {
                  enterRow(row);
                  add(row, AffineExpr(), Int());
                }
                results.flush();
              });
  if (!chain.hasColumns())
    return;

  // A vector is stored only if each of its lanes is, so it never crosses the
  // end of the result, whatever its size.
  for (auto [number, result] : llvm::enumerate(chain.results))
    if (shape.hasEdges() && result.columns)
      function.buffers[structure.kernel.getNumArguments() + number].elements =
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
  for (const Sweep &sweep : planSweeps(chain, shape.isResident))
    finish(sweep, reduce(sweep));
  write();
}
