//===- Weighting.cpp - From products to the weights of V ------------------===//

#include "lib/CodeGen/Generators/Attention/OnlineSoftmax.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

std::unique_ptr<Weighting> Weighting::create(const Tiles &tiles,
                                             KernelFunction &function,
                                             const SharedMemory &shared,
                                             int64_t strips) {
  if (tiles.problem.attention->softmax)
    return std::make_unique<OnlineSoftmax>(tiles, function, shared, strips);
  return std::make_unique<Weighting>(tiles, function, shared);
}

Weighting::Weighting(const Tiles &tiles, KernelFunction &function,
                     const SharedMemory &shared)
    : tiles(tiles), function(function), emit(function.emit) {
  for (const MatmulProblem &product : tiles.problem.products)
    writers.emplace_back(product, function, shared);
}

RegisterTile Weighting::evaluate(const Coord &corner,
                                 ArrayRef<RegisterTile> products, bool isPlain,
                                 double outside,
                                 function_ref<Value(const Coord &)> element) {
  const Problem &problem = tiles.problem;
  Evaluator &evaluator = function.evaluator;
  llvm::SaveAndRestore restore(evaluator.bypassed);
  if (isPlain && tiles.map)
    evaluator.bypassed = tiles.map->masks;
  std::vector<RegisterTile> finished;
  for (auto [writer, sums] : llvm::zip_equal(writers, products))
    finished.push_back(writer.finish(corner, sums));
  return products.front().map([&](TileOffset at, Value) {
    for (auto [each, sums] : llvm::zip_equal(problem.products, finished))
      evaluator.finish(each.product.structure->anchor, sums[at]);
    Coord point = writers.front().locate(corner, at);
    Value value = emit.convertFloat(element(point), emit.getF32Type());
    return isPlain ? value
                   : emit.select(function.addressing.isInRange(
                                     point.column, problem.getKeys()),
                                 value, emit.getF32(outside));
  });
}

Values Weighting::branch(Int isPlain, size_t count,
                         function_ref<Values(int64_t)> arm) {
  return isPlain ? emit.choose(isPlain, 2,
                               SmallVector<Type>(count, emit.getF32Type()), arm)
                 : arm(1);
}

RegisterTile Weighting::weigh(const Coord &corner,
                              ArrayRef<RegisterTile> products, Int isPlain) {
  const Problem &problem = tiles.problem;
  Addressing &addressing = function.addressing;
  llvm::SaveAndRestore restore(function.evaluator.approximated,
                               problem.attention->exponential);
  auto findWeight = [&](const Coord &point) {
    Value weight = problem.output.lhs.evaluate(
        function, {point.batch, point.row,
                   addressing.clamp(point.column, problem.getKeys())});
    // The caller rounds the weights, two at a time.
    return skipRounding(weight);
  };
  const RegisterTile &scores = products.front();
  return {emit, scores.layout,
          branch(isPlain, scores.registers.size(), [&](int64_t plain) {
            return evaluate(corner, products, plain, 0, findWeight).registers;
          })};
}
