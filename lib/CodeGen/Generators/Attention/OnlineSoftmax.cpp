//===- OnlineSoftmax.cpp - A softmax over tiles of keys -------------------===//
//
//   S = f(Q K);  m' = max(m, rowmax(S));  P = exp(S - m')
//   l = l exp(m - m') + rowsum(P)
//
// With small heads this takes as long as the products do. So a tile without
// masks whose f is only a scale spends four instructions on each score: a
// maximum, one multiply-add, an exponential and a sum.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Attention/OnlineSoftmax.h"

#include <numbers>

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

using std::numbers::log2e;

/// The total of a row that is wholly masked is zero. The program's own maximum
/// is then minus infinity and its sum NaN, but some want zeros for the output.
Value attention::concludeQuery(KernelFunction &function, const Problem &problem,
                               const Coord &query, Value max, Value total,
                               Int isFirst) {
  using enum arith::CmpFPredicate;
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  const Attention::Softmax &softmax = *problem.attention->softmax;
  auto compare = [&](arith::CmpFPredicate predicate, Value a, double b) {
    return emit.wrap(arith::CmpFOp::create(emit, predicate, a, emit.getF32(b)));
  };
  Int isMasked = compare(OEQ, total, 0);
  KernelOp kernel = problem.structure.kernel;
  for (unsigned result : llvm::seq(1U, kernel.getNumResults())) {
    bool isMax =
        kernel.getReturnedValues()[result] == softmax.max.op.getResult(0);
    Value statistic = emit.select(
        isMasked, emit.getF32(isMax ? -HUGE_VAL : NAN), isMax ? max : total);
    // The running maximum has passed over any NaN.
    if (isMax && softmax.max.combiner.is<arith::MaximumFOp>())
      statistic =
          emit.select(compare(UNO, total, 0) & compare(OLT, max, HUGE_VAL),
                      total, statistic);
    addressing.store(function.buffers[kernel.getNumArguments() + result],
                     {{(isMax ? softmax.max : softmax.sum)
                           .getOffset(addressing.getDomain(),
                                      problem.getRow(function, query)),
                       statistic,
                       both(isFirst, addressing.isInRange(
                                         query.row, problem.getQueries()))}});
  }
  Value inverse = arith::DivFOp::create(emit, emit.getF32(1), total);
  return softmax.clearsMaskedRows ? emit.select(isMasked, total, inverse)
                                  : inverse;
}

static RegisterTile times(const RegisterTile &tile, double factor) {
  Emitter &emit = tile.getEmitter();
  return tile * RegisterTile::splat(emit, tile.layout, emit.getF32(factor));
}

/// Starting from minus infinity would give NaN until the first finite score.
OnlineSoftmax::OnlineSoftmax(const Tiles &tiles, KernelFunction &function,
                             const SharedMemory &shared, int64_t strips)
    : Weighting(tiles, function, shared),
      max(RegisterTile::splat(
          function.emit,
          RegisterLayout::getAccumulator(strips, 8).getColumnVector(),
          function.emit.getF32(std::numeric_limits<float>::lowest()))),
      total(RegisterTile::splat(function.emit, max.layout,
                                function.emit.getF32(0))),
      correction(total) {
  const IndexDomain &domain = function.addressing.getDomain();
  ScoreForm form = tiles.problem.attention->analyzeScore(
      domain, domain.getConstant(0), domain.getConstant(0));
  if (form.terms.size() == (tiles.map ? tiles.map->masks.size() : 0))
    plainScale = form.scale;
}

SmallVector<Carried> OnlineSoftmax::carry(ArrayRef<Carried> others) {
  SmallVector<Carried> all(others);
  all.append({max, total});
  return all;
}

static Values concatenate(const RegisterTile &a, const RegisterTile &b) {
  return llvm::to_vector(llvm::concat<const Value>(a.registers, b.registers));
}

Values OnlineSoftmax::shift(const RegisterTile &scores) const {
  RegisterTile next =
      scores.reduceRows<arith::MaxNumFOp>(max).reduceLanes<arith::MaxNumFOp>();
  return concatenate(next, times(scores - next, log2e));
}

Values OnlineSoftmax::shiftProducts(const RegisterTile &products,
                                    double scale) const {
  RegisterTile highest = products
                             .reduceRows<arith::MaxNumFOp>(RegisterTile::splat(
                                 emit, max.layout, emit.getF32(-HUGE_VAL)))
                             .reduceLanes<arith::MaxNumFOp>();
  RegisterTile next = times(highest, scale).reduceRows<arith::MaxNumFOp>(max);
  Value slope = emit.getF32(scale * log2e);
  return concatenate(
      next,
      products.zip(times(next, -log2e), [&](Value x, Value offset) -> Value {
        return LLVM::FMAOp::create(emit, x, slope, offset);
      }));
}

RegisterTile OnlineSoftmax::weigh(const Coord &corner,
                                  ArrayRef<RegisterTile> products,
                                  Int isPlain) {
  const Problem &problem = tiles.problem;
  const RegisterTile &sums = products.front();
  auto findScore = [&](const Coord &point) {
    const Reduction &reduction = problem.attention->softmax->max;
    Addressing &addressing = function.addressing;
    return function.evaluator.evaluateInBody(
        reduction.op, reduction.getTerm(),
        reduction.getLoops(addressing.getDomain(),
                           problem.getRow(function, point),
                           addressing.clamp(point.column, problem.getKeys())));
  };
  size_t rows = max.registers.size();
  Values shifted =
      branch(isPlain, rows + sums.registers.size(), [&](int64_t plain) {
        if (plain && plainScale)
          return shiftProducts(
              writers.front().finish(corner, sums).map([&](Value product) {
                return emit.convertFloat(product, emit.getF32Type());
              }),
              *plainScale);
        return shift(evaluate(corner, products, plain, -HUGE_VAL, findScore));
      });
  RegisterTile next(emit, max.layout,
                    Values(ArrayRef(shifted).take_front(rows)));
  correction = (std::exchange(max, next) - next).map([&](Value drop) {
    return emit.approximateExp(drop);
  });
  total = total * correction;
  // Summing apart from the exponentials makes ptxas take more registers.
  return RegisterTile(emit, sums.layout,
                      Values(ArrayRef(shifted).drop_front(rows)))
      .map([&](TileOffset at, Value power) {
        Value weight = emit.approximateExp2(power), &sum = total[{at.row, 0}];
        sum = arith::AddFOp::create(emit, sum, weight);
        return weight;
      });
}

void OnlineSoftmax::conclude(const Coord &corner) {
  Int isFirst = (emit.getThreadIndex() % total.layout.rowLanes).equals(0);
  correction =
      total.reduceLanes<arith::AddFOp>().map([&](TileOffset at, Value sum) {
        return concludeQuery(function, tiles.problem,
                             writers.front().locate(corner, at), max[at], sum,
                             isFirst);
      });
}
