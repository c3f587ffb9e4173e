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

#include "llvm/Support/SaveAndRestore.h"

#include <numbers>

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

using std::numbers::log2e;

static Value approximateExp2(Emitter &emit, Value power) {
  return LLVM::CallIntrinsicOp::create(
             emit, power.getType(),
             emit.getStringAttr("llvm.nvvm.ex2.approx.ftz"), power)
      .getResult(0);
}

Value attention::approximateExp(Emitter &emit, Value x) {
  return approximateExp2(emit,
                         arith::MulFOp::create(emit, x, emit.getF32(log2e)));
}

/// The total of a row that is wholly masked is zero, and some programs want
/// zeros for it.
Value attention::invertTotal(Emitter &emit, const Problem &problem,
                             Value total) {
  Value inverse = arith::DivFOp::create(emit, emit.getF32(1), total);
  if (!problem.attention->clearsMaskedRows)
    return inverse;
  Value isMasked = arith::CmpFOp::create(emit, arith::CmpFPredicate::OEQ, total,
                                         emit.getF32(0));
  return arith::SelectOp::create(emit, isMasked, total, inverse);
}

static RegisterTile times(const RegisterTile &tile, double factor) {
  Emitter &emit = tile.getEmitter();
  return tile * RegisterTile::splat(emit, tile.layout, emit.getF32(factor));
}

/// Starting from minus infinity would give NaN until the first finite score.
OnlineSoftmax::OnlineSoftmax(const Tiles &tiles, KernelFunction &function,
                             const SharedMemory &shared, int64_t strips)
    : max(RegisterTile::splat(
          function.emit,
          RegisterLayout::getAccumulator(strips, 8).getColumnVector(),
          function.emit.getF32(std::numeric_limits<float>::lowest()))),
      total(RegisterTile::splat(function.emit, max.layout,
                                function.emit.getF32(0))),
      rescale(total), tiles(tiles), function(function), emit(function.emit),
      writer(tiles.problem.scores, function, shared) {
  const IndexDomain &domain = function.addressing.getDomain();
  ScoreForm form = tiles.problem.attention->analyzeScore(
      domain, domain.getConstant(0), domain.getConstant(0));
  if (form.terms.size() == (tiles.map ? tiles.map->masks.size() : 0))
    plainScale = form.scale;
}

/// Runs the ops between Q K and the softmax. Past the last key, the score is
/// minus infinity.
RegisterTile OnlineSoftmax::evaluateScores(const Coord &corner,
                                           const RegisterTile &products,
                                           bool isPlain) {
  const Problem &problem = tiles.problem;
  const Reduction &reduction = problem.attention->max;
  Addressing &addressing = function.addressing;
  Evaluator &evaluator = function.evaluator;
  llvm::SaveAndRestore restore(evaluator.bypassed);
  if (isPlain && tiles.map)
    evaluator.bypassed = tiles.map->masks;
  return writer.finish(corner, products).map([&](TileOffset at, Value sum) {
    Coord point = writer.locate(corner, at);
    evaluator.finish(problem.scores.product.structure->anchor, sum);
    Indices loops = reduction.getLoops(
        addressing.getDomain(), problem.getRow(function, point),
        addressing.clamp(point.column, problem.getKeys()));
    Value score = emit.convertFloat(
        evaluator.evaluateInBody(reduction.op, reduction.getTerm(), loops),
        emit.getF32Type());
    return isPlain ? score
                   : emit.select(
                         addressing.isInRange(point.column, problem.getKeys()),
                         score, emit.getF32(-HUGE_VAL));
  });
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

RegisterTile OnlineSoftmax::add(const Coord &corner,
                                const RegisterTile &products, Int isPlain) {
  auto buildArm = [&](int64_t plain) {
    if (plain && plainScale)
      return shiftProducts(
          writer.finish(corner, products).map([&](Value product) {
            return emit.convertFloat(product, emit.getF32Type());
          }),
          *plainScale);
    return shift(evaluateScores(corner, products, plain));
  };
  size_t rows = max.registers.size();
  Values shifted =
      isPlain ? emit.choose(isPlain, 2,
                            SmallVector<Type>(rows + products.registers.size(),
                                              emit.getF32Type()),
                            buildArm)
              : buildArm(1);
  RegisterTile next(emit, max.layout,
                    Values(ArrayRef(shifted).take_front(rows)));
  rescale = (std::exchange(max, next) - next).map([&](Value drop) {
    return approximateExp(emit, drop);
  });
  total = total * rescale;
  // Summing apart from the exponentials makes ptxas take more registers.
  return RegisterTile(emit, products.layout,
                      Values(ArrayRef(shifted).drop_front(rows)))
      .map([&](TileOffset at, Value power) {
        Value weight = approximateExp2(emit, power), &sum = total[{at.row, 0}];
        sum = arith::AddFOp::create(emit, sum, weight);
        return weight;
      });
}

RegisterTile OnlineSoftmax::invertTotals() const {
  return total.reduceLanes<arith::AddFOp>().map(
      [&](Value sum) { return invertTotal(emit, tiles.problem, sum); });
}
