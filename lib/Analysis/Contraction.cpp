//===- Contraction.cpp - Kernels that are matrix products -----------------===//

#include "autotune/Analysis/Contraction.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace autotune;

SetVector<Value> autotune::getBodySlice(linalg::GenericOp op, Value value) {
  SetVector<Value> slice;
  slice.insert(value);
  for (size_t next = 0; next < slice.size(); ++next)
    if (Operation *source = slice[next].getDefiningOp();
        source && source->getBlock() == op.getBody())
      source->walk([&](Operation *nested) {
        slice.insert_range(nested->getOperands());
      });
  return slice;
}

Multiplicand autotune::skipWidening(linalg::GenericOp op, Value value) {
  Operation *source = value.getDefiningOp();
  if (!source || source->getBlock() != op.getBody())
    return {value};
  if (isa<arith::ExtFOp>(source))
    return skipWidening(op, source->getOperand(0));
  if (isa<arith::ExtSIOp, arith::ExtUIOp>(source))
    return {source->getOperand(0), isa<arith::ExtUIOp>(source)};
  return {value};
}

static bool subtractsFromAccumulator(linalg::GenericOp op, unsigned result) {
  Operation *step = op.getBody()->back().getOperand(result).getDefiningOp();
  return isa<arith::SubFOp, arith::SubIOp>(step) &&
         step->getOperand(0) == op.getRegionOutputArgs()[result];
}

/// Whether the op extends a product of integers that cannot have wrapped
/// around.
static bool widensExactProduct(Operation *op) {
  auto product = isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op)
                     ? op->getOperand(0).getDefiningOp<arith::MulIOp>()
                     : nullptr;
  if (!product)
    return false;
  unsigned width = 0;
  bool isSigned = false;
  for (Value factor : product->getOperands()) {
    Operation *extension = factor.getDefiningOp();
    if (!isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(extension))
      return false;
    width += extension->getOperand(0).getType().getIntOrFloatBitWidth();
    isSigned |= isa<arith::ExtSIOp>(extension);
  }
  return width + (!isSigned && isa<arith::ExtSIOp>(op)) <=
             product.getType().getIntOrFloatBitWidth() &&
         (!isSigned || isa<arith::ExtSIOp>(op));
}

/// The op whose first two operands the body multiplies and adds to its
/// accumulator, or takes from it. Null if there is none.
static Operation *matchProduct(linalg::GenericOp op, unsigned result) {
  Value accumulator = op.getRegionOutputArgs()[result];
  Operation *sum = op.getBody()->back().getOperand(result).getDefiningOp();
  if (!sum || !accumulator.hasOneUse() || *accumulator.user_begin() != sum)
    return nullptr;
  if (auto fused = dyn_cast<math::FmaOp>(sum))
    return fused.getC() == accumulator ? sum : nullptr;
  if (!isa<arith::AddFOp, arith::AddIOp>(sum) &&
      !subtractsFromAccumulator(op, result))
    return nullptr;
  Value term = sum->getOperand(sum->getOperand(0) == accumulator);
  if (Operation *widening = term.getDefiningOp();
      isa_and_present<arith::ExtFOp>(widening) || widensExactProduct(widening))
    term = widening->getOperand(0);
  Operation *product = term.getDefiningOp();
  return isa_and_present<arith::MulFOp, arith::MulIOp>(product) &&
                 product->getBlock() == op.getBody()
             ? product
             : nullptr;
}

bool autotune::dependsOnLoop(linalg::GenericOp op, Value value, unsigned loop) {
  return llvm::any_of(getBodySlice(op, value), [&](Value source) {
    if (auto index = source.getDefiningOp<linalg::IndexOp>())
      return index.getDim() == loop;
    auto argument = dyn_cast<BlockArgument>(source);
    return argument && argument.getOwner() == op.getBody() &&
           op.getMatchingIndexingMap(op.getMatchingOpOperand(argument))
               .isFunctionOfDim(loop);
  });
}

/// Returns the sum of products that one of the anchor's results is.
static std::optional<Contraction> matchResult(const KernelStructure &structure,
                                              unsigned result) {
  linalg::GenericOp anchor = structure.anchor;
  if (!coversOutputs(anchor))
    return std::nullopt;
  // Tiles hold real numbers.
  if (structure.kernel &&
      llvm::any_of(structure.kernel.getReturnedValues(), holdsComplex))
    return std::nullopt;
  Operation *multiply = matchProduct(anchor, result);
  if (!multiply)
    return std::nullopt;

  Contraction product{&structure, skipWidening(anchor, multiply->getOperand(0)),
                      skipWidening(anchor, multiply->getOperand(1)),
                      subtractsFromAccumulator(anchor, result)};
  // A sum times a number has no two sides.
  for (Value factor : {product.lhs.value, product.rhs.value})
    if (llvm::none_of(llvm::seq(anchor.getNumLoops()), [&](unsigned loop) {
          return dependsOnLoop(anchor, factor, loop);
        }))
      return std::nullopt;
  bool endsInRow = false;
  for (unsigned loop : structure.parallelLoops) {
    if (structure.sizes[loop].getConstant() == 1)
      continue;
    bool inLhs = dependsOnLoop(anchor, product.lhs.value, loop);
    bool inRhs = dependsOnLoop(anchor, product.rhs.value, loop);
    endsInRow = !inRhs;
    (!inRhs  ? product.rowLoops
     : inLhs ? product.batchLoops
             : product.columnLoops)
        .push_back(loop);
  }
  if (endsInRow) {
    std::swap(product.lhs, product.rhs);
    std::swap(product.rowLoops, product.columnLoops);
  }
  product.batches = structure.countPoints(product.batchLoops);
  product.rows = structure.countPoints(product.rowLoops);
  product.columns = structure.countPoints(product.columnLoops);
  product.depth = structure.countPoints(structure.serialLoops);
  return product;
}

std::optional<Contraction>
Contraction::match(const KernelStructure &structure) {
  return structure.anchor && structure.anchor.getNumDpsInits() == 1
             ? matchResult(structure, 0)
             : std::nullopt;
}

std::optional<Contraction>
Contraction::matchWithSiblings(const KernelStructure &structure) {
  linalg::GenericOp anchor = structure.anchor;
  if (!anchor || anchor.getNumDpsInits() != 2)
    return match(structure);
  std::optional<Contraction> first = matchResult(structure, 0),
                             second = matchResult(structure, 1);
  auto getForm = [&](const Contraction &product, unsigned result) {
    return std::tuple(product.lhs.value, product.lhs.isUnsigned,
                      product.rhs.getType(), product.rhs.isUnsigned,
                      product.subtracts, product.batchLoops, product.rowLoops,
                      anchor.getRegionOutputArgs()[result].getType());
  };
  if (!first || !second || first->columns == 1 ||
      getForm(*first, 0) != getForm(*second, 1) ||
      llvm::any_of(anchor.getBody()->back().getOperands(),
                   [](Value sum) { return !sum.hasOneUse(); }))
    return std::nullopt;
  first->siblings.push_back(second->rhs);
  return first;
}

bool Contraction::isConvolution() const {
  for (AffineMap map : structure->anchor.getIndexingMapsArray())
    for (AffineExpr index : map.getResults()) {
      auto isUsed = [&](unsigned loop) { return index.isFunctionOfDim(loop); };
      if (llvm::any_of(structure->parallelLoops, isUsed) &&
          llvm::any_of(structure->serialLoops, isUsed))
        return true;
    }
  return false;
}

void Contraction::regroup(const Size &newBatches, const Size &newRows) {
  regrouped = {newBatches, newRows};
  batches = newBatches.getSample();
  rows = newRows.getSample();
}

void Contraction::swapFactors() {
  std::swap(lhs, rhs);
  std::swap(rowLoops, columnLoops);
  std::swap(rows, columns);
  isSwapped = !isSwapped;
}

Indices Contraction::getLoops(const IndexDomain &domain, AffineExpr batch,
                              AffineExpr row, AffineExpr column,
                              AffineExpr step) const {
  Indices loops(structure->extents.size(), domain.getConstant(0));
  auto spread = [&](AffineExpr position, ArrayRef<unsigned> group) {
    for (auto [loop, index] : llvm::zip_equal(
             group, domain.delinearize(position, structure->getSizes(group))))
      loops[loop] = index;
  };
  if (regrouped) {
    spread(batch * domain.getExpr(getM()) + row,
           llvm::to_vector(llvm::concat<const unsigned>(batchLoops, rowLoops)));
  } else {
    spread(batch, batchLoops);
    spread(row, rowLoops);
  }
  spread(column, columnLoops);
  spread(step, structure->serialLoops);
  return loops;
}
