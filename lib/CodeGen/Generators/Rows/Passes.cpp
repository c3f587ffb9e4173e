//===- Passes.cpp - Reducing rows and using the results -------------------===//

#include "lib/CodeGen/Generators/Rows/Passes.h"

#include "autotune/Analysis/Softmax.h"
#include "lib/CodeGen/Generators/Rows/Reducer.h"
#include "lib/CodeGen/NVGPU/Barriers.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::rows;

namespace {
/// A state for each of a thread's rows.
using States = SmallVector<Values>;

class Passes {
public:
  Passes(const KernelStructure &structure, const RowChain &chain,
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

  void run();
  /// The team's totals, without the reduction's initial values.
  States reduce(const Reduction &reduction);
  /// The same from `parts`, which have a column for each split.
  States reduceParts(const Reduction &reduction, ArrayRef<Buffer> parts);
  void finish(const Reduction &reduction, ArrayRef<Values> totals);
  void write();
  /// Stores the team's totals in its column of `parts`.
  void storeParts(ArrayRef<Buffer> parts, ArrayRef<Values> totals);

  Team team;

private:
  Values forEachChunk(ValueRange carried, ChunkBody body);
  void loadWholeVectors(ArrayRef<Line> columns);
  std::unique_ptr<Reducer> getReducer(const Reduction &reduction) {
    return Reducer::create(reduction, shape, function);
  }
  States combine(Reducer &reducer, States states);
  Values loadPart(ArrayRef<Buffer> parts, AffineExpr split, AffineExpr row);
  States unflatten(ValueRange values) const;
  Values repeatForRows(ValueRange state) const;
  void enterRow(size_t row);
  bool canMerge(const Reduction &max, const Reduction &sum) const;
  void reduceOnline(const Reduction &max, const Reduction &sum);
  void reduceVariance(const Reduction &sum, const Reduction &squares);

  const KernelStructure &structure;
  const RowChain &chain;
  const TeamShape &shape;
  KernelFunction &function;
  Emitter &emit;
  Evaluator &evaluator;
  const IndexDomain &domain;
  /// For each of the thread's rows, the results of the reductions so far.
  SmallVector<SmallVector<std::pair<linalg::GenericOp, Values>>> finished;
  /// A cluster takes a buffer for each value that it combines.
  ArrayRef<Buffer> freeScratch;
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

void Passes::storeParts(ArrayRef<Buffer> parts, ArrayRef<Values> totals) {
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
  storeParts(parts, states);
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

States Passes::reduce(const Reduction &reduction) {
  std::unique_ptr<Reducer> reducer = getReducer(reduction);
  auto add = [&](ArrayRef<Line> columns, ValueRange before) {
    Values after;
    for (auto [row, state] : llvm::enumerate(unflatten(before))) {
      enterRow(row);
      after.append(reducer->add(state, team.rows[row].index, columns));
    }
    return after;
  };
  return combine(*reducer, unflatten(forEachChunk(
                               repeatForRows(reducer->getIdentity()), add)));
}

States Passes::reduceParts(const Reduction &reduction, ArrayRef<Buffer> parts) {
  std::unique_ptr<Reducer> reducer = getReducer(reduction);
  auto add = [&](ArrayRef<Line> columns, Values state) {
    for (const Line &column : columns) {
      Values part = loadPart(parts, column.index, team.rows.front().index);
      state =
          emit.selectEach(column.isInside, reducer->merge(state, part), state);
    }
    return state;
  };
  return combine(*reducer, {team.forEachChunk(reducer->getIdentity(), add)});
}

void Passes::finish(const Reduction &reduction, ArrayRef<Values> totals) {
  for (auto [row, total] : llvm::enumerate(totals)) {
    enterRow(row);
    finished[row].emplace_back(reduction.op, getReducer(reduction)->conclude(
                                                 team.rows[row].index, total));
  }
}

/// In a narrower type, x - max would round otherwise with each provisional max.
bool Passes::canMerge(const Reduction &max, const Reduction &sum) const {
  Type type = max.getTerm().getType();
  return !shape.isResident && isShiftedSum(max, sum) &&
         type == sum.getTerm().getType() && type.getIntOrFloatBitWidth() >= 32;
}

/// Keeps the sum of exp(x - m) for the largest m so far, and rescales it as m
/// grows. A row that does not fit in registers is thus read once less.
void Passes::reduceOnline(const Reduction &max, const Reduction &sum) {
  size_t count = team.rows.size();
  std::unique_ptr<Reducer> maxima = getReducer(max), sums = getReducer(sum);
  Values carried = repeatForRows(maxima->getIdentity());
  carried.append(repeatForRows(sums->getIdentity()));
  carried = forEachChunk(carried, [&](ArrayRef<Line> columns, Values state) {
    for (size_t row = 0; row < count; ++row) {
      enterRow(row);
      AffineExpr index = team.rows[row].index;
      Value before = getShift(emit, state[row]);
      state[row] = maxima->add({state[row]}, index, columns).front();
      Value shift = getShift(emit, state[row]);
      evaluator.finish(max.op, shift);
      state[count + row] =
          sums->add({rescale(emit, state[count + row], before, shift)}, index,
                    columns)
              .front();
    }
    return state;
  });

  finish(max,
         combine(*maxima, unflatten(ValueRange(carried).take_front(count))));
  States totals;
  for (size_t row = 0; row < count; ++row)
    totals.push_back(
        {rescale(emit, carried[count + row], getShift(emit, carried[row]),
                 finished[row].back().second.front())});
  finish(sum, combine(*sums, totals));
}

/// Each thread finds the squares around its own mean, and moves them to the
/// row's once that is known. This also saves a pass.
void Passes::reduceVariance(const Reduction &sum, const Reduction &squares) {
  Reduction welford = sum;
  welford.combiner.kind = Combiner::Kind::Moments;
  std::unique_ptr<Reducer> sums = getReducer(sum),
                           moments = getReducer(welford);
  Values identity = sums->getIdentity();
  identity.append(moments->getIdentity());
  auto add = [&](ArrayRef<Line> columns, ValueRange before) {
    Values after;
    for (auto [row, state] : llvm::enumerate(unflatten(before))) {
      enterRow(row);
      AffineExpr index = team.rows[row].index;
      after.append(sums->add({state.front()}, index, columns));
      after.append(
          moments->add(Values(llvm::drop_begin(state)), index, columns));
    }
    return after;
  };
  States states = unflatten(forEachChunk(repeatForRows(identity), add));
  States totals =
      combine(*sums, llvm::map_to_vector(states, [](const Values &state) {
        return Values{state.front()};
      }));
  finish(sum, totals);

  ArithBuilder is(emit, emit.getLoc());
  Value columns = arith::ConstantOp::create(
      emit, emit.getFloatAttr(identity.front().getType(), double(sum.columns)));
  for (auto [state, total] : llvm::zip_equal(states, totals)) {
    Value offset =
        is.sub(state[1], arith::DivFOp::create(emit, total.front(), columns));
    state = {is.add(state[2], is.mul(is.mul(offset, state[3]), offset))};
  }
  finish(squares, combine(*getReducer(squares), states));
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
                   shape.isCluster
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
  for (ArrayRef<Reduction> rest = chain.reductions; !rest.empty();) {
    const Reduction &next = rest.consume_front();
    if (!rest.empty() && canMerge(next, rest.front()))
      reduceOnline(next, rest.consume_front());
    else if (!rest.empty() && !shape.isResident &&
             isVariance(next, rest.front()))
      reduceVariance(next, rest.consume_front());
    else
      finish(next, reduce(next));
  }
  write();
}

int64_t rows::getSharedBytes(const RowChain &chain, const TeamShape &shape) {
  int64_t values = 0;
  for (const Reduction &reduction : chain.reductions)
    values += std::ssize(Reducer::getStateTypes(reduction));
  return values * shape.getSharedBytes();
}

static Launch getLaunch(const TeamShape &shape, const RowChain &chain,
                        StringRef suffix = "") {
  Launch launch{suffix.str()};
  launch.setBlocks(shape.countBlocks());
  launch.block[0] = shape.threads * shape.teams;
  launch.sharedBytes = getSharedBytes(chain, shape);
  if (shape.isCluster)
    launch.cluster = shape.splits;
  return launch;
}

void rows::addRowLaunches(const KernelStructure &structure,
                          const RowChain &chain, const TeamShape &shape,
                          CandidateBuilder &candidate) {
  size_t parts = 0;
  for (const Reduction &reduction : chain.reductions)
    for (Type type : shape.splits > 1 ? Reducer::getStateTypes(reduction)
                                      : SmallVector<Type>()) {
      candidate.addScratch(type, shape.splits * shape.rows);
      ++parts;
    }
  if (shape.splits == 1 || shape.isCluster)
    return candidate.addLaunch(
        getLaunch(shape, chain), [&](KernelFunction &function) {
          branchOnLength(shape, function, [&](const TeamShape &arm) {
            Passes(structure, chain, arm, function).run();
          });
        });

  const Reduction &reduction = chain.reductions.front();
  candidate.addLaunch(getLaunch(shape, chain), [&](KernelFunction &function) {
    branchOnLength(shape, function, [&](const TeamShape &arm) {
      Passes passes(structure, chain, arm, function);
      passes.storeParts(ArrayRef(function.buffers).take_back(parts),
                        passes.reduce(reduction));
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
      getLaunch(last, chain, "_finish"), [&](KernelFunction &function) {
        Passes passes(structure, chain, last, function);
        passes.finish(
            reduction,
            passes.reduceParts(reduction,
                               ArrayRef(function.buffers).take_back(parts)));
        passes.write();
      });
}
