//===- Matrices.cpp - Operands as the copy engine sees them ---------------===//

#include "lib/Generators/HopperMatmul/Matrices.h"

#include "lib/Generators/Common/TiledLaunch.h"
#include "lib/Generators/HopperMatmul/Instructions.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

constexpr int64_t kElementBytes = 2;
/// The copy engine needs addresses and strides that are multiples of this.
constexpr int64_t kAlignment = 16 / kElementBytes;

TensorMap Matrix::getTensorMap(int64_t boxLines) const {
  TensorMap map;
  map.buffer = buffer;
  map.offsetBytes = offset * kElementBytes;
  TensorMapShape &shape = map.shape;
  shape.elementBytes = kElementBytes;
  shape.swizzleBytes = kLineBytes;
  auto addDimension = [&](int64_t size, int64_t stride, int64_t box) {
    if (!shape.sizes.empty())
      shape.strides.push_back(stride * kElementBytes);
    shape.sizes.push_back(size);
    shape.box.push_back(box);
  };
  addDimension(width, 1, kLineElements);
  addDimension(lines, lineStride, boxLines);
  if (batches > 1)
    addDimension(batches, batchStride, 1);
  return map;
}

Values Matrix::getPosition(Int batch, Int line, Int element) const {
  Values position{element, line};
  if (batches > 1)
    position.push_back(batch);
  return position;
}

static int64_t align(int64_t elements) {
  return llvm::divideCeilSigned(elements, kAlignment) * kAlignment;
}

namespace {
/// A variable of a domain, with its extent.
struct Axis {
  Axis(IndexDomain &domain, int64_t extent)
      : index(domain.addVariable(extent)), extent(extent) {}
  AffineExpr index;
  int64_t extent;
};
} // namespace

/// Reads `offset` as a matrix with lines along `element`, if it is one.
static std::optional<Matrix> matchMatrix(const LinearForm &offset, Axis batch,
                                         Axis line, Axis element) {
  Matrix matrix;
  matrix.offset = offset.constant;
  matrix.width = element.extent;
  matrix.lines = line.extent;
  matrix.lineStride = line.extent == 1 ? align(element.extent)
                                       : offset.getCoefficient(line.index);
  matrix.batchStride = offset.getCoefficient(batch.index);
  matrix.batches = matrix.batchStride == 0 ? 1 : batch.extent;
  bool isLinear = llvm::all_of(llvm::make_first_range(offset.terms),
                               llvm::IsaPred<AffineDimExpr>);
  if (!isLinear || offset.getCoefficient(element.index) != 1 ||
      matrix.lineStride <= 0 || matrix.batchStride < 0 ||
      (matrix.offset | matrix.lineStride | matrix.batchStride) % kAlignment)
    return std::nullopt;
  return matrix;
}

/// The anchor's loops at an element of one factor.
static Indices getFactorLoops(const Contraction &product,
                              const IndexDomain &domain, bool isLhs,
                              AffineExpr batch, AffineExpr side,
                              AffineExpr depth) {
  AffineExpr zero = domain.getConstant(0);
  return product.getLoops(domain, batch, isLhs ? side : zero,
                          isLhs ? zero : side, depth);
}

Factor hopper::planFactor(const Contraction &product, bool isLhs) {
  linalg::GenericOp anchor = product.structure->anchor;
  OpOperand *operand = isLhs ? product.lhs : product.rhs;
  IndexDomain domain(anchor.getContext());
  Axis batch(domain, product.batches), depth(domain, product.depth);
  Axis side(domain, isLhs ? product.rows : product.columns);
  Indices indices =
      domain.apply(anchor.getMatchingIndexingMap(operand),
                   getFactorLoops(product, domain, isLhs, batch.index,
                                  side.index, depth.index));

  std::optional<Access> access = findInMemory(domain, operand->get(), indices);
  LinearForm offset = domain.decompose(
      access ? access->offset
             : domain.linearize(indices, getShape(operand->get())));
  // A staged copy keeps the order that its source has, or is likely to have.
  bool isDepthMajor = offset.getCoefficient(side.index) != 1;
  Axis line = isDepthMajor ? side : depth,
       element = isDepthMajor ? depth : side;
  if (access)
    if (std::optional<Matrix> matrix =
            matchMatrix(offset, batch, line, element)) {
      matrix->buffer = access->argument.getArgNumber();
      return {*matrix, isDepthMajor, /*isStaged=*/false};
    }

  Matrix copy;
  copy.width = element.extent;
  copy.lines = line.extent;
  copy.lineStride = align(element.extent);
  copy.batches = product.batches;
  copy.batchStride = copy.lines * copy.lineStride;
  return {copy, isDepthMajor, /*isStaged=*/true};
}

static void addStagingLaunch(const Contraction &product, const Factor &factor,
                             bool isLhs, CandidateBuilder &candidate) {
  const Matrix &copy = factor.matrix;
  auto compute = [&](KernelFunction &function, AffineExpr offset) {
    const IndexDomain &domain = function.addressing.getDomain();
    Indices position =
        domain.delinearize(offset, {copy.batches, copy.lines, copy.lineStride});
    // The padding at the end of a line is never read.
    AffineExpr side = position[1];
    AffineExpr depth = function.addressing.clamp(position[2], copy.width);
    if (!factor.isDepthMajor)
      std::swap(side, depth);
    return function.evaluator.evaluateOperand(
        *(isLhs ? product.lhs : product.rhs),
        getFactorLoops(product, domain, isLhs, position[0], side, depth));
  };
  addFillLaunch(candidate, isLhs ? "_lhs" : "_rhs", copy.buffer,
                copy.batches * copy.batchStride, compute);
}

void hopper::stageFactors(const Contraction &product, Factor &lhs, Factor &rhs,
                          CandidateBuilder &candidate) {
  Type type = getElementTypeOrSelf(product.lhs->get());
  for (Factor *factor : {&lhs, &rhs})
    if (Matrix &copy = factor->matrix; factor->isStaged)
      copy.buffer = candidate.addScratch(type, copy.batches * copy.batchStride);
  for (Factor *factor : {&lhs, &rhs})
    if (factor->isStaged)
      addStagingLaunch(product, *factor, factor == &lhs, candidate);
}

std::optional<Matrix> hopper::findResultMatrix(const Contraction &product) {
  KernelOp kernel = product.structure->kernel;
  Value result = kernel.getReturnedValues().front();
  Type type = getElementTypeOrSelf(result);
  if (kernel.getNumResults() != 1 || !(type.isF16() || type.isBF16()))
    return std::nullopt;
  IndexDomain domain(kernel.getContext());
  Axis batch(domain, product.batches), row(domain, product.rows),
      column(domain, product.columns);
  Indices loops = product.getLoops(domain, batch.index, row.index, column.index,
                                   domain.getConstant(0));
  AffineExpr offset = domain.linearize(
      product.structure->getResultPositions(domain, loops).front(),
      getShape(result));
  std::optional<Matrix> matrix =
      matchMatrix(domain.decompose(offset), batch, row, column);
  // The copy engine writes whole groups of 16 bytes.
  if (!matrix || matrix->width % kAlignment != 0)
    return std::nullopt;
  matrix->buffer = kernel.getNumArguments();
  return matrix;
}
