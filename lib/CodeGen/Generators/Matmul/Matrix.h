//===- Matrix.h - Operands with even strides --------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MATRIX_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MATRIX_H

#include "autotune/Analysis/Contraction.h"

namespace autotune::matmul {

/// The widest access of a thread, and the alignment that the copy engine needs.
constexpr int64_t kPieceBytes = 16;

/// A variable of a domain, with its extent.
struct Axis {
  Axis(IndexDomain &domain, int64_t extent)
      : index(domain.addVariable(extent)), extent(extent) {}
  mlir::AffineExpr index;
  int64_t extent;
};

/// A batch of matrices in global memory, whose lines are contiguous and aligned
/// to `kPieceBytes`. Strides count elements.
struct Matrix {
  /// Reads `offset` as a matrix with lines along `element`, if it is one.
  static std::optional<Matrix> match(const LinearForm &offset, mlir::Type type,
                                     Axis batch, Axis line, Axis element);

  unsigned buffer = 0;
  int64_t offset = 0;
  int64_t width = 1;
  int64_t lines = 1;
  int64_t lineStride = 0;
  /// One if all of the batch shares one matrix.
  int64_t batches = 1;
  int64_t batchStride = 0;
};

/// The elements of `type` in `kPieceBytes`.
int64_t getPieceElements(mlir::Type type);
int64_t roundUp(int64_t value, int64_t multiple);

/// The kernel's result, if it is one matrix of whole pieces.
std::optional<Matrix> findResultMatrix(const Contraction &product);

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MATRIX_H
