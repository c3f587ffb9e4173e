//===- Matrix.cpp - Operands with even strides ----------------------------===//

#include "lib/CodeGen/Generators/Matmul/Matrix.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

int64_t matmul::getPieceElements(Type type) {
  return kPieceBytes / getByteSize(type);
}

int64_t matmul::roundUp(int64_t value, int64_t multiple) {
  return llvm::divideCeilSigned(value, multiple) * multiple;
}

std::optional<Matrix> Matrix::match(const LinearForm &offset, Type type,
                                    Axis batch, Axis line, Axis element) {
  int64_t piece = getPieceElements(type);
  Matrix matrix;
  matrix.offset = offset.constant;
  matrix.width = element.extent;
  matrix.lines = line.extent;
  matrix.lineStride = line.extent == 1 ? roundUp(element.extent, piece)
                                       : offset.getCoefficient(line.index);
  matrix.batchStride = offset.getCoefficient(batch.index);
  matrix.batches = matrix.batchStride == 0 ? 1 : batch.extent;
  bool isLinear = llvm::all_of(llvm::make_first_range(offset.terms),
                               llvm::IsaPred<AffineDimExpr>);
  if (!isLinear || offset.getCoefficient(element.index) != 1 ||
      matrix.lineStride < matrix.width || matrix.batchStride < 0 ||
      (matrix.offset | matrix.lineStride | matrix.batchStride) % piece)
    return std::nullopt;
  return matrix;
}

std::optional<Matrix> matmul::findResultMatrix(const Contraction &product) {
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
  std::optional<Matrix> matrix =
      Matrix::match(domain.decompose(offset), type, batch, row, column);
  if (!matrix || matrix->width % getPieceElements(type) != 0)
    return std::nullopt;
  matrix->buffer = kernel.getNumArguments();
  return matrix;
}
