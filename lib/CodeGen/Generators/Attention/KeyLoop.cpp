//===- KeyLoop.cpp - A block's pass over the keys -------------------------===//

#include "lib/CodeGen/Generators/Attention/KeyLoop.h"

#include "lib/CodeGen/NVGPU/Pipelines.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"
#include "lib/CodeGen/NVGPU/Wgmma.h"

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
  SharedTile getQTile() const {
    return {shared, config.q.layout, emit.getI32(0)};
  }
  SharedTile getKTile(Int step) const {
    return {shared, config.k.layout, pipeline.getStage(step)};
  }
  SharedTile getVTile(Int step) const {
    return {shared, config.v.layout,
            pipeline.getStage(step) + config.k.layout.getBytes()};
  }
  Value getFloat(double value) const {
    return arith::ConstantOp::create(
        emit, emit.getF32FloatAttr(static_cast<float>(value)));
  }
  Int getBool(bool value) const { return emit.getInt(value, emit.getI1Type()); }
  AffineExpr getKey(auto step) const {
    return config.grid.getK(function.addressing.getDomain(), tile, step);
  }
  WarpMma getWarpMma(int64_t columns) const {
    return {emit,
            {warp * config.countWarpRows(), emit.getI32(0),
             config.countWarpRows(), columns},
            {config.q.layout.type}};
  }

  void loadKeys(AffineExpr key, Int step);
  RegisterTile multiply(const SharedTile &a, const SharedTile &b) const;
  RegisterTile multiplyAdd(const RegisterTile &a, const SharedTile &b,
                           const RegisterTile &c) const;
  RegisterTile evaluateScores(AffineExpr key, const RegisterTile &products);
  Value hideIfPastEnd(AffineExpr key, Value score) const;
  Value exp(Value x) const;
  RegisterTile exp(const RegisterTile &x) const {
    return x.map([&](Value element) { return exp(element); });
  }
  RegisterTile expAndSumRows(const RegisterTile &x, RegisterTile &totals) const;
  RegisterTile invert(const RegisterTile &totals) const;

  const Config &config;
  KernelFunction &function;
  Emitter &emit;
  SharedMemory shared;
  CpAsyncPipeline pipeline;
  Int warpgroup;
  TileLoader q, k, v;
  Int warp;
  /// These are the first query of the block, and of the warp.
  Coord tile, own;
};
} // namespace

KeyLoop::KeyLoop(const Config &config, KernelFunction &function)
    : config(config), function(function), emit(function.emit), shared(function),
      pipeline(
          emit,
          {config.stages, config.getStageBytes(), config.q.layout.getBytes()},
          {.feedsWgmma = config.usesWgmma}),
      warpgroup(config.usesWgmma ? getWarpgroupIndex(emit) : Int()),
      q(config.q, function, emit.getThreadIndex()),
      k(config.k, function, emit.getThreadIndex()),
      v(config.v, function, emit.getThreadIndex()),
      warp(emit.getThreadIndex() / kWarpThreads),
      tile(TileScheduler(config.grid, function).getTile()),
      own(tile.moveBy(
          function.addressing.addVariable(warp, config.threads / kWarpThreads) *
              config.countWarpRows(),
          0)) {}

void KeyLoop::build() {
  Addressing &addressing = function.addressing;
  const Size &steps = config.grid.steps;
  int64_t ahead = pipeline.getLookahead();
  q.load(tile, addressing.getDomain().getConstant(0), getQTile());
  for (int64_t step = 0; step < ahead; ++step) {
    loadKeys(getKey(step), emit.getI32(step));
    pipeline.commit();
  }

  auto layout =
      RegisterLayout::getAccumulator(config.strips, config.v.layout.sizeMN);
  auto output = RegisterTile::splat(emit, layout, getFloat(0));
  auto total = RegisterTile::splat(emit, layout.getColumnVector(), getFloat(0));
  // Starting from minus infinity would give NaN until the first finite score.
  auto max = RegisterTile::splat(
      emit, total.layout, getFloat(std::numeric_limits<float>::lowest()));

  Int count = config.grid.countSteps(function);
  forEachStep(emit, count, {max, total, output}, [&](Int step) {
    pipeline.wait();
    if (steps.getMax() > ahead)
      emit.when(step < count - ahead, [&] {
        AffineExpr later = addressing.addVariable(step, steps - ahead) + ahead;
        loadKeys(getKey(later), step + ahead);
      });
    pipeline.commit();

    AffineExpr key = getKey(addressing.addVariable(step, steps));
    RegisterTile scores =
        evaluateScores(key, multiply(getQTile(), getKTile(step)));
    RegisterTile newMax = scores.reduceRows<arith::MaxNumFOp>(max)
                              .reduceLanes<arith::MaxNumFOp>();
    RegisterTile rescale = exp(max - newMax);
    total = total * rescale;
    output = output * rescale;
    RegisterTile weights = expAndSumRows(scores - newMax, total);
    output = multiplyAdd(weights, getVTile(step), output);
    max = newMax;
  });

  output = output * invert(total.reduceLanes<arith::AddFOp>());
  // The warps' buffers overwrite tiles that others may still be reading. With
  // fewer steps than were loaded ahead, some are also still being filled.
  if (steps.isAtLeast(ahead))
    gpu::BarrierOp::create(emit);
  else
    pipeline.drain();
  TileWriter(config.output, function, shared)
      .storeByRows(own, output,
                   warp * getStripBytes(config.output, layout.columns));
}

/// The keys are N in the first product, and K in the second.
void KeyLoop::loadKeys(AffineExpr key, Int step) {
  AffineExpr zero = function.addressing.getDomain().getConstant(0);
  k.load(tile.moveBy(0, key), zero, getKTile(step));
  v.load(tile, key, getVTile(step));
}

/// Each warpgroup waits for its own products. The tensor cores stay busy with
/// those of the processor's other warpgroups.
RegisterTile KeyLoop::multiply(const SharedTile &a, const SharedTile &b) const {
  if (!config.usesWgmma) {
    WarpMma mma = getWarpMma(b.layout.sizeMN);
    return mma.multiply(a, b, mma.getZeros());
  }
  WgmmaTile sums = WgmmaTile::getUndefined(emit, 1, b.layout.sizeMN);
  sums.multiplyAsync(a, warpgroup, b, /*accumulates=*/getBool(false));
  sums.wait();
  return sums.read();
}

RegisterTile KeyLoop::multiplyAdd(const RegisterTile &a, const SharedTile &b,
                                  const RegisterTile &c) const {
  RegisterTile rounded = toOperandA(a, b.layout.type);
  if (!config.usesWgmma)
    return getWarpMma(b.layout.sizeMN).multiply(rounded, b, c);
  WgmmaTile sums(c);
  sums.multiplyAsync(rounded, b, /*accumulates=*/getBool(true));
  sums.wait();
  return sums.read();
}

/// Runs the ops between Q K and the softmax, such as a scale or a mask. Past
/// the last key, the score is minus infinity.
RegisterTile KeyLoop::evaluateScores(AffineExpr key,
                                     const RegisterTile &products) {
  const Contraction &product = config.scores.product;
  const Reduction &max = config.attention.max;
  Addressing &addressing = function.addressing;
  TileWriter writer(config.scores, function, shared);
  Coord corner = own.moveBy(0, key);
  const Size &queries = config.grid.shape.m, &keys = config.grid.shape.k;
  // Only the last step can pass the end, so a run-time size is tested only
  // there.
  bool hidesInLastStep = !keys.isStatic() && !keys.isMultipleOf(config.keys);
  RegisterTile scores =
      writer.finish(corner, products).map([&](TileOffset at, Value sum) {
        Coord point = writer.locate(corner, at);
        function.evaluator.finish(product.structure->anchor, sum);
        Indices loops =
            max.getLoops(addressing.getDomain(),
                         point.batch * addressing.getDomain().getExpr(queries) +
                             addressing.clamp(point.row, queries),
                         addressing.clamp(point.column, keys));
        Value score = emit.convertFloat(
            function.evaluator.evaluateInBody(max.op, max.getTerm(), loops),
            emit.getF32Type());
        return hidesInLastStep ? score : hideIfPastEnd(point.column, score);
      });
  if (!hidesInLastStep)
    return scores;
  Int isWhole =
      addressing.materialize(keys) >= addressing.materialize(key) + config.keys;
  scores.registers = emit.choose(
      isWhole, 2, ValueRange(scores.registers).getTypes(), [&](int64_t whole) {
        return scores
            .map([&](TileOffset at, Value score) {
              return whole ? score
                           : hideIfPastEnd(writer.locate(corner, at).column,
                                           score);
            })
            .registers;
      });
  return scores;
}

Value KeyLoop::hideIfPastEnd(AffineExpr key, Value score) const {
  Int isKey = function.addressing.isInRange(key, config.grid.shape.k);
  return emit.select(isKey, score, getFloat(-HUGE_VAL));
}

Value KeyLoop::exp(Value x) const {
  Value power = arith::MulFOp::create(emit, x, getFloat(std::numbers::log2e));
  return LLVM::CallIntrinsicOp::create(
             emit, power.getType(),
             emit.getStringAttr("llvm.nvvm.ex2.approx.ftz"), power)
      .getResult(0);
}

/// Gives exp(x), and adds the thread's share of each of its rows to `totals`.
/// Done one after the other, these make ptxas take more registers.
RegisterTile KeyLoop::expAndSumRows(const RegisterTile &x,
                                    RegisterTile &totals) const {
  return x.map([&](TileOffset at, Value element) {
    Value weight = exp(element), &total = totals[{at.row, 0}];
    total = arith::AddFOp::create(emit, total, weight);
    return weight;
  });
}

/// The total of a row that is wholly masked is zero, and some programs want
/// zeros for it.
RegisterTile KeyLoop::invert(const RegisterTile &totals) const {
  return totals.map([&](Value total) -> Value {
    Value inverse = arith::DivFOp::create(emit, getFloat(1), total);
    if (!config.attention.clearsMaskedRows)
      return inverse;
    Value isMasked = arith::CmpFOp::create(emit, arith::CmpFPredicate::OEQ,
                                           total, getFloat(0));
    return arith::SelectOp::create(emit, isMasked, total, inverse);
  });
}

void attention::buildKeyLoop(const Config &config, KernelFunction &function) {
  KeyLoop(config, function).build();
}
