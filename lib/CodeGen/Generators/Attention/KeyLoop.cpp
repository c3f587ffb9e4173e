//===- KeyLoop.cpp - A block's pass over the keys -------------------------===//
//
// The scores never leave the registers. For each query, a thread keeps the
// largest score m so far, its share of the sum l of exp(x - m), and its share
// of the output, weighted in the same way:
//
//   for each tile of keys:
//     x = f(Q K);  m' = max(m, x);  p = exp(x - m')
//     l = l exp(m - m') + sum(p);  output = output exp(m - m') + p V
//   store epilogue(output / l)
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Attention/KeyLoop.h"

#include "lib/CodeGen/Generators/Attention/Engine.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

#include <numbers>

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

namespace {
class KeyLoop {
public:
  KeyLoop(const Config &config, KernelFunction &function);
  void build();

private:
  /// `largest` and `totals` have two rows for each strip.
  struct State {
    Values largest, totals, sums;
  };

  template <typename Op>
  Value apply(Value a, Value b) {
    return Op::create(emit, a, b);
  }
  Value getFloat(double value) {
    return arith::ConstantOp::create(
        emit, emit.getF32FloatAttr(static_cast<float>(value)));
  }
  /// Over the four lanes that share a row.
  template <typename Op>
  Value combine(Value value) {
    for (int64_t mask : {1, 2})
      value = apply<Op>(value, emit.shuffleXor(value, mask));
    return value;
  }
  Value exponentiate(Value x, Value shift);
  /// The thread's row that holds the register `index` of strips of `columns`.
  static size_t getRow(size_t index, int64_t columns) {
    return index / (columns / 2) * 2 + index / 2 % 2;
  }

  void load(TileLoader &loader, const Coord &place, AffineExpr depth, Int to);
  void loadStep(AffineExpr key, Int stage);
  Values evaluateScores(AffineExpr key, ValueRange products);
  Values weigh(Values scores, State &state);
  void write(const State &state);

  const Config &config;
  KernelFunction &function;
  Emitter &emit;
  SharedMemory shared;
  std::unique_ptr<Engine> engine;
  TileLoader q, k, v;
  Int warp;
  /// The first query of the block, and of the warp.
  Coord tile, own;
};
} // namespace

KeyLoop::KeyLoop(const Config &config, KernelFunction &function)
    : config(config), function(function), emit(function.emit), shared(function),
      engine(Engine::create(config, emit, shared)),
      q(config.q, function, shared, emit.getThreadIndex()),
      k(config.k, function, shared, emit.getThreadIndex()),
      v(config.v, function, shared, emit.getThreadIndex()),
      warp(emit.getThreadIndex() / kWarpThreads) {
  Addressing &addressing = function.addressing;
  AffineExpr zero = addressing.getDomain().getConstant(0);
  tile = {zero,
          addressing.addVariable(emit.getBlockIndex() / config.tiles,
                                 config.scores.product.batches),
          addressing.addVariable(emit.getBlockIndex() % config.tiles,
                                 config.tiles) *
              config.queries,
          zero};
  own =
      tile.moveBy(addressing.addVariable(warp, config.threads / kWarpThreads) *
                      config.countWarpRows(),
                  0);
}

Value KeyLoop::exponentiate(Value x, Value shift) {
  Value power = apply<arith::MulFOp>(apply<arith::SubFOp>(x, shift),
                                     getFloat(std::numbers::log2e));
  return LLVM::CallIntrinsicOp::create(
             emit, power.getType(),
             emit.getStringAttr("llvm.nvvm.ex2.approx.ftz"), power)
      .getResult(0);
}

void KeyLoop::load(TileLoader &loader, const Coord &place, AffineExpr depth,
                   Int to) {
  loader.copy(place, depth, to);
  loader.deposit(loader.fetch(place, depth), to);
}

void KeyLoop::loadStep(AffineExpr key, Int stage) {
  load(k, tile.moveBy(0, key), tile.column, stage);
  load(v, tile, key, stage + config.k.layout.getBytes());
}

Values KeyLoop::evaluateScores(AffineExpr key, ValueRange products) {
  const Contraction &product = config.scores.product;
  const Reduction &max = config.attention.max;
  Addressing &addressing = function.addressing;
  TileWriter strips(config.scores, function, shared);
  Values scores;
  for (Coord strip = own.moveBy(0, key); !products.empty();
       strip = strip.moveBy(kStripRows, 0)) {
    for (auto [index, finished] : llvm::enumerate(
             strips.finish(strip, products.take_front(config.keys / 2)))) {
      Coord point = strips.locate(strip, static_cast<int64_t>(index));
      function.evaluator.finish(product.structure->anchor, finished);
      Indices loops =
          max.getLoops(addressing.getDomain(),
                       point.batch * product.rows +
                           addressing.clamp(point.row, product.rows),
                       addressing.clamp(point.column, product.columns));
      Value score = emit.convertFloat(
          function.evaluator.evaluateInBody(max.op, max.term, loops),
          emit.getF32Type());
      scores.push_back(
          emit.select(addressing.isInRange(point.column, product.columns),
                      score, getFloat(-HUGE_VAL)));
    }
    products = products.drop_front(config.keys / 2);
  }
  return scores;
}

/// Moves the state to the new maxima, and returns the weights.
Values KeyLoop::weigh(Values scores, State &state) {
  Values before = state.largest, factors;
  for (auto [index, score] : llvm::enumerate(scores)) {
    Value &largest = state.largest[getRow(index, config.keys)];
    largest = apply<arith::MaxNumFOp>(largest, score);
  }
  for (auto [largest, old, total] :
       llvm::zip_equal(state.largest, before, state.totals)) {
    largest = combine<arith::MaxNumFOp>(largest);
    total = apply<arith::MulFOp>(
        total, factors.emplace_back(exponentiate(old, largest)));
  }
  for (auto [index, sum] : llvm::enumerate(state.sums))
    sum = apply<arith::MulFOp>(sum,
                               factors[getRow(index, config.v.layout.sides)]);

  for (auto [index, score] : llvm::enumerate(scores)) {
    size_t row = getRow(index, config.keys);
    Value weight = exponentiate(score, state.largest[row]);
    state.totals[row] = apply<arith::AddFOp>(state.totals[row], weight);
    score = emit.convertFloat(weight, config.v.layout.type);
  }
  return emit.packWords(scores);
}

void KeyLoop::write(const State &state) {
  Values factors;
  for (Value part : state.totals) {
    Value total = combine<arith::AddFOp>(part),
          factor = apply<arith::DivFOp>(getFloat(1), total);
    if (config.attention.clearsMaskedRows)
      factor = arith::SelectOp::create(
          emit,
          arith::CmpFOp::create(emit, arith::CmpFPredicate::OEQ, total,
                                getFloat(0)),
          total, factor);
    factors.push_back(factor);
  }
  int64_t columns = config.v.layout.sides;
  Values sums = state.sums;
  for (auto [index, sum] : llvm::enumerate(sums))
    sum = apply<arith::MulFOp>(sum, factors[getRow(index, columns)]);
  gpu::BarrierOp::create(emit);
  TileWriter(config.output, function, shared)
      .storeByRows({own, columns, kStripRows, sums},
                   warp * getStripBytes(config.output, columns));
}

void KeyLoop::build() {
  int64_t ahead = config.stages - 1, rows = 2 * config.strips;
  auto getStage = [&](Int step) {
    return step % config.stages * config.getStageBytes() +
           config.q.layout.getBytes();
  };
  load(q, tile, tile.column, emit.getI32(0));
  for (int64_t step = 0; step < ahead; ++step) {
    loadStep(tile.column + step * config.keys, getStage(emit.getI32(step)));
    NVVM::CpAsyncCommitGroupOp::create(emit);
  }

  // Starting from minus infinity would give NaN until the first finite score.
  Values carried(rows, getFloat(std::numeric_limits<float>::lowest()));
  carried.append(rows + config.strips * config.v.layout.sides / 2, getFloat(0));
  auto unpack = [&](ValueRange values) {
    return State{values.take_front(rows), values.slice(rows, rows),
                 values.drop_front(2 * rows)};
  };
  auto runStep = [&](Int step, ValueRange before) {
    NVVM::CpAsyncWaitGroupOp::create(emit, ahead - 1);
    engine->publish();
    gpu::BarrierOp::create(emit);
    if (config.steps > ahead)
      emit.when(step < config.steps - ahead, [&] {
        loadStep((function.addressing.addVariable(step, config.steps - ahead) +
                  ahead) *
                     config.keys,
                 getStage(step + ahead));
      });
    NVVM::CpAsyncCommitGroupOp::create(emit);

    State state = unpack(before);
    AffineExpr key =
        function.addressing.addVariable(step, config.steps) * config.keys;
    Values weights = weigh(
        evaluateScores(key, engine->score(emit.getI32(0), getStage(step))),
        state);
    Values next = state.largest;
    next.append(state.totals);
    next.append(engine->accumulate(
        weights, getStage(step) + config.k.layout.getBytes(), state.sums));
    return next;
  };
  write(unpack(emit.loop(emit.getI32(0), config.steps, 1, carried, runStep,
                         Emitter::Unroll::Never)));
}

void attention::buildKeyLoop(const Config &config, KernelFunction &function) {
  KeyLoop(config, function).build();
}
