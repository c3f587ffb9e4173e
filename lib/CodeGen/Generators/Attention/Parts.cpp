//===- Parts.cpp - Keys that are split among blocks -----------------------===//
//
//   m = max of m[part];  w[part] = exp(m[part] - m)
//   O = sum of w[part] O[part]  /  sum of w[part] l[part]
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Attention/Parts.h"

#include "lib/CodeGen/Core/TiledLaunch.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

Parts::Parts(const Problem &problem, int64_t count, CandidateBuilder &candidate)
    : problem(problem), count(count) {
  Type type = Float32Type::get(problem.target.getContext());
  sums = candidate.addScratch(
      type, getShape(problem.output.product.columns).getProduct());
  statistics = candidate.addScratch(type, getShape(2).getProduct());
}

void Parts::store(KernelFunction &function, const Coord &corner,
                  const OnlineSoftmax &softmax,
                  const RegisterTile &output) const {
  Addressing &addressing = function.addressing;
  ThreadOrigin origin = getLaneOrigin(function);
  auto storeTile = [&](unsigned buffer, int64_t width,
                       const RegisterTile &tile) {
    SmallVector<Store> stores;
    tile.forEachPair([&](TileOffset at, ValueRange pair) {
      Coord point =
          corner.moveBy(origin.row + at.row, origin.column + at.column);
      Int isRow = addressing.isInRange(point.row, problem.getQueries());
      Int isInside = both(isRow, addressing.isInRange(point.column, width));
      AffineExpr offset = addressing.getDomain().linearize(
          {point.batch, point.row, point.split, point.column}, getShape(width));
      stores.push_back({offset, pair[0], isInside});
      stores.push_back(
          {offset + 1, pair[1],
           width % 2 == 0
               ? isInside
               : both(isRow, addressing.isInRange(point.column + 1, width))});
    });
    addressing.store(function.buffers[buffer], stores);
  };
  storeTile(sums, problem.output.product.columns, output);
  // Only the first lane of each row is inside these two columns.
  RegisterTile total = softmax.total.reduceLanes<arith::AddFOp>();
  storeTile(statistics, 2,
            output.sliceColumns(0, 8).map([&](TileOffset at, Value) {
              return (at.column == 0 ? softmax.max : total)[{at.row, 0}];
            }));
}

void Parts::addLaunch(CandidateBuilder &candidate) const {
  int64_t head = problem.output.product.columns;
  Shape results =
      ArrayRef<Size>{problem.getBatches(), problem.getQueries(), head};
  auto join = [&](KernelFunction &function, ArrayRef<TilePoint> points) {
    Emitter &emit = function.emit;
    const IndexDomain &domain = function.addressing.getDomain();
    Indices at = domain.delinearize(points.front().x, results);
    auto load = [&](unsigned buffer, int64_t width, int64_t part,
                    AffineExpr column) {
      return function.addressing.load(
          function.buffers[buffer],
          domain.linearize({at[0], at[1], domain.getConstant(part), column},
                           getShape(width)));
    };
    auto loadStatistic = [&](int64_t part, int64_t which) {
      return load(statistics, 2, part, domain.getConstant(which));
    };
    Value max = loadStatistic(0, 0);
    for (int64_t part = 1; part < count; ++part)
      max = arith::MaxNumFOp::create(emit, max, loadStatistic(part, 0));
    Value total = emit.getF32(0), sum = total;
    for (int64_t part = 0; part < count; ++part) {
      Value weight = emit.approximateExp(
          arith::SubFOp::create(emit, loadStatistic(part, 0), max));
      total = LLVM::FMAOp::create(emit, weight, loadStatistic(part, 1), total);
      sum =
          LLVM::FMAOp::create(emit, weight, load(sums, head, part, at[2]), sum);
    }
    SumWriter writer(problem.output, function);
    Coord point{{}, at[0], at[1], at[2]};
    Value inverse = concludeQuery(function, problem, point, max, total,
                                  function.addressing.isInRange(at[2], 1));
    writer.finishAndAdd(point,
                        Value(arith::MulFOp::create(emit, sum, inverse)));
    writer.flush();
  };
  addTiledLaunch(candidate, "_join", results.getProduct(), 1, {.blockX = 64},
                 join);
}
