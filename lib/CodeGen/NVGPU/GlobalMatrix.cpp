//===- GlobalMatrix.cpp - Operands with even strides ----------------------===//

#include "lib/CodeGen/NVGPU/GlobalMatrix.h"

using namespace mlir;
using namespace autotune;

int64_t autotune::getPieceElements(Type type) {
  return kPieceBytes / getByteSize(type);
}

int64_t autotune::roundUp(int64_t value, int64_t multiple) {
  return llvm::divideCeilSigned(value, multiple) * multiple;
}

std::optional<GlobalMatrix> GlobalMatrix::match(const LinearForm &offset,
                                                Type type, Axis batch,
                                                Axis line, Axis element) {
  int64_t piece = getPieceElements(type);
  GlobalMatrix matrix;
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
