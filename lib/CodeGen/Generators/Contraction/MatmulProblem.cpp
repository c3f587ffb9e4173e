//===- MatmulProblem.cpp - A product to be tiled --------------------------===//

#include "lib/CodeGen/Generators/Contraction/MatmulProblem.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

MatmulProblem::MatmulProblem(const Contraction &product,
                             const std::optional<Routing> &routing)
    : product(product), lhs(product, /*isLhs=*/true, 0, routing),
      rhs(product, /*isLhs=*/false, 0, routing),
      sumType(getAccumulatorType(product.structure->anchor, 0)) {
  for (unsigned result : llvm::seq<unsigned>(1, product.countResults()))
    siblings.emplace_back(product, /*isLhs=*/false, result, routing);
  Factor::makeAlike(ArrayRef<Factor *>(getFactors()).drop_front());
}

MatmulShape MatmulProblem::getShape() const {
  MatmulShape shape{product.getBatches(), product.getM(), product.getN(),
                    product.getK(),       splits,         joins};
  if (const std::optional<Routing> &routing = lhs.routing) {
    shape.batches = routing->countTiles();
    shape.m = routing->tileRows;
    shape.list = routing->getList();
  }
  return shape;
}

SmallVector<const Factor *, 2> MatmulProblem::getRightFactors() const {
  SmallVector<const Factor *, 2> factors{&rhs};
  llvm::append_range(factors, llvm::make_pointer_range(siblings));
  return factors;
}

SmallVector<Factor *, 3> MatmulProblem::getFactors() {
  SmallVector<Factor *, 3> factors{&lhs, &rhs};
  llvm::append_range(factors, llvm::make_pointer_range(siblings));
  return factors;
}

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

bool MatmulProblem::hasWidePairs() const {
  constexpr int64_t kSectorBytes = 32;
  int64_t size = getByteSize(getStoredType());
  if (size <= 2 || findInterleaving())
    return size > 2 && !product.structure->isSpread;
  // Columns that span images are neighbours only within one.
  ArrayRef<unsigned> loops = product.columnLoops;
  return loops.size() > 1 ? product.countPoints(loops.drop_front())
                                .isMultipleOf(kSectorBytes / size)
                          : product.getN().isMultipleOf(2);
}

std::optional<int64_t> MatmulProblem::findInterleaving() const {
  const KernelStructure &structure = *product.structure;
  if (product.rowLoops.empty() || product.columnLoops.size() < 2 ||
      !ArrayRef(structure.parallelLoops)
           .take_back(2)
           .equals({product.rowLoops.back(), product.columnLoops.back()}))
    return std::nullopt;
  std::optional<int64_t> run =
      structure.sizes[product.columnLoops.back()].getConstant();
  return run == 2 || run == 4 ? run : std::nullopt;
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
  if (kernel.getNumResults() != 1 || product.structure->isSpread)
    return std::nullopt;
  Value result = kernel.getReturnedValues().front();
  Type type = getElementTypeOrSelf(result);
  IndexDomain domain(kernel.getContext());
  GlobalMatrix::Axis batch(domain, product.getBatches()),
      row(domain, product.getM()), column(domain, product.getN());
  Indices loops = product.getLoops(domain, batch.index, row.index, column.index,
                                   domain.getConstant(0));
  AffineExpr offset = product.structure->getResultOffset(
      domain, 0, product.structure->getResultPositions(domain, loops).front());
  if (product.isSwapped)
    std::swap(row, column);
  std::optional<GlobalMatrix> matrix =
      GlobalMatrix::match(domain, offset, type, batch, row, column);
  if (!matrix || !matrix->width.isMultipleOf(getPieceElements(type)))
    return std::nullopt;
  matrix->buffer = kernel.getNumArguments();
  return matrix;
}

bool autotune::isSmallEnough(const Contraction &product, TargetAttr target) {
  Size batches = product.getBatches(),
       sums = batches * product.getM() * product.getN();
  if (target.isHost() && sums.getSample() > (1 << 25) / product.depth)
    return false;
  // Tiles are counted and placed in 32 bits.
  return std::max({(batches * product.getM()).getMax(),
                   (batches * product.getN()).getMax(), sums.getMax() / 256,
                   product.getK().getMax()}) < 1 << 30;
}

SmallVector<int64_t> autotune::getUsefulSizes(ArrayRef<int64_t> sizes,
                                              int64_t extent) {
  return llvm::filter_to_vector(sizes, [&](int64_t size) {
    return llvm::none_of(
        sizes, [&](int64_t other) { return other < size && other >= extent; });
  });
}
