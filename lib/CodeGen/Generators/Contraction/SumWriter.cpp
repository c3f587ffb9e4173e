//===- SumWriter.cpp - From sums to the kernel's results ------------------===//

#include "lib/CodeGen/Generators/Contraction/SumWriter.h"

using namespace mlir;
using namespace autotune;

Shape autotune::getPartialsShape(const MatmulProblem &problem) {
  const Contraction &product = problem.product;
  return ArrayRef<Size>({product.countResults(), problem.splits,
                         product.getBatches(), product.getM(),
                         roundUp(product.getN(), 8)});
}

static Value subtractSums(Emitter &emit, Value a, Value b) {
  if (isa<FloatType>(a.getType()))
    return arith::SubFOp::create(emit, a, b);
  return arith::SubIOp::create(emit, a, b);
}

Indices SumWriter::getLoops(const Coord &point) {
  const Contraction &product = problem.product;
  Addressing &addressing = function.addressing;
  const IndexDomain &domain = addressing.getDomain();
  AffineExpr batch = point.batch, row = point.row;
  if (const std::optional<Routing> &routing = problem.lhs.routing) {
    batch = routing->getRow(function, batch, row);
    row = domain.getConstant(0);
  }
  return product.getLoops(domain, batch, addressing.clamp(row, product.getM()),
                          addressing.clamp(point.column, product.getN()),
                          domain.getConstant(0));
}

Int SumWriter::isInside(const Coord &point, const Size &columns) {
  const std::optional<Routing> &routing = problem.lhs.routing;
  Int row = routing ? routing->hasRow(function, point.batch, point.row)
                    : function.addressing.isInRange(point.row,
                                                    problem.product.getM());
  Int column = function.addressing.isInRange(point.column, columns);
  return results.requireBoth(row, column);
}

Value SumWriter::finish(const Coord &point, Value sum, unsigned result) {
  linalg::GenericOp anchor = problem.product.structure->anchor;
  bool subtracts = problem.product.subtracts;
  if (problem.splits == 1 &&
      (subtracts || !isAllZeros(anchor.getOutputs()[result]))) {
    Value start = function.evaluator.start(anchor, getLoops(point))[result];
    sum = subtracts ? subtractSums(function.emit, start, sum)
                    : addSums(function.emit, sum, start);
  }
  return function.emit.convertFloat(sum, problem.getFinishedType());
}

Value SumWriter::evaluate(const Coord &point, ValueRange finished) {
  const KernelStructure &structure = *problem.product.structure;
  function.evaluator.finish(structure.anchor, finished);
  return function.evaluator.evaluate(
      structure.getComputedValues().front(),
      structure
          .getResultPositions(function.addressing.getDomain(), getLoops(point))
          .front());
}

void SumWriter::add(const Coord &point, ValueRange finished) {
  if (problem.splits == 1) {
    function.evaluator.finish(problem.product.structure->anchor, finished);
    return results.add(getLoops(point),
                       isInside(point, problem.product.getN()));
  }
  Shape shape = getPartialsShape(problem);
  const IndexDomain &domain = function.addressing.getDomain();
  for (int64_t result : llvm::seq(std::ssize(finished)))
    partials.push_back(
        {domain.linearize({domain.getConstant(result), point.split, point.batch,
                           point.row, point.column},
                          shape),
         finished[result], isInside(point, shape.back())});
}

void SumWriter::finishAndAdd(const Coord &point, ValueRange sums) {
  Values finished;
  for (auto [result, sum] : llvm::enumerate(sums))
    finished.push_back(finish(point, sum, result));
  add(point, finished);
}

void SumWriter::flush() {
  if (problem.splits == 1)
    return results.flush();
  function.addressing.store(function.buffers[problem.partials], partials);
  partials.clear();
}
