//===- MatmulProblem.cpp - A product and its tiles ------------------------===//

#include "lib/CodeGen/Generators/Contraction/MatmulProblem.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

using llvm::divideCeilSigned;

MatmulProblem::MatmulProblem(const Contraction &product)
    : product(product), lhs(product, /*isLhs=*/true),
      rhs(product, /*isLhs=*/false),
      sumType(getAccumulatorType(product.structure->anchor, 0)) {}

Type MatmulProblem::getFinishedType() const {
  return splits > 1
             ? sumType
             : getElementTypeOrSelf(product.structure->anchor.getResult(0));
}

Type MatmulProblem::getStoredType() const {
  return splits > 1 ? sumType
                    : getElementTypeOrSelf(
                          product.structure->kernel.getResultTypes().front());
}

unsigned MatmulProblem::estimateFusedCost() const {
  unsigned cost = 0;
  if (splits == 1)
    for (Operation *op = product.structure->anchor; (op = op->getNextNode());)
      cost += estimateElementCost(op);
  return cost;
}

std::optional<GlobalMatrix>
autotune::findResultMatrix(const Contraction &product) {
  KernelOp kernel = product.structure->kernel;
  if (kernel.getNumResults() != 1)
    return std::nullopt;
  Value result = kernel.getReturnedValues().front();
  Type type = getElementTypeOrSelf(result);
  IndexDomain domain(kernel.getContext());
  Axis batch(domain, product.batches), row(domain, product.rows),
      column(domain, product.columns);
  Indices loops = product.getLoops(domain, batch.index, row.index, column.index,
                                   domain.getConstant(0));
  AffineExpr offset = domain.linearize(
      product.structure->getResultPositions(domain, loops).front(),
      getShape(result));
  std::optional<GlobalMatrix> matrix =
      GlobalMatrix::match(domain.decompose(offset), type, batch, row, column);
  if (!matrix || matrix->width % getPieceElements(type) != 0)
    return std::nullopt;
  matrix->buffer = kernel.getNumArguments();
  return matrix;
}

TileGrid::TileGrid(const MatmulProblem &problem, int64_t tileM, int64_t tileN,
                   int64_t tileK, int64_t group, int64_t cluster)
    : tileM(tileM), tileN(tileN), tileK(tileK), group(group), cluster(cluster),
      splits(problem.splits),
      tilesM(divideCeilSigned(problem.product.rows, tileM * cluster)),
      tilesN(divideCeilSigned(problem.product.columns, tileN)),
      tiles(problem.product.batches * splits * tilesM * tilesN),
      steps(divideCeilSigned(problem.product.depth, tileK * splits)),
      batches(problem.product.batches), depth(problem.product.depth) {}

Coord TileGrid::locate(KernelFunction &function, Int index, Int rank) const {
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  int64_t band = std::min(group, tilesM), perMatrix = tilesM * tilesN;
  Int split = index % splits;
  index = index / splits;
  Int firstRow = index % perMatrix / (band * tilesN) * band;
  Int inBand = index % perMatrix % (band * tilesN);
  Int height = emit.getI32(band);
  if (tilesM % band != 0)
    height = height.min(emit.getI32(tilesM) - firstRow);
  Int row = (firstRow + inBand % height) * cluster + rank;
  return {addressing.addVariable(split, splits),
          addressing.addVariable(index / perMatrix, batches),
          addressing.addVariable(row, tilesM * cluster) * tileM,
          addressing.addVariable(inBand / height, tilesN) * tileN};
}

AffineExpr TileGrid::getDepth(KernelFunction &function, const Coord &tile,
                              Int step) const {
  return (tile.split * steps + function.addressing.addVariable(step, steps)) *
         tileK;
}

StringRef TileGrid::findSplitViolation() const {
  if (splits == 1)
    return "";
  if (tiles * cluster > 3 * kManyTiles ||
      tiles * cluster / splits > kManyTiles / 2)
    return "a smaller split gives enough tiles";
  if (steps * tileK < 128 || (splits - 1) * steps * tileK >= depth)
    return "each part of the depth must have work to do";
  return "";
}
