//===- GlobalMatrix.h - Operands with even strides --------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_GLOBALMATRIX_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_GLOBALMATRIX_H

#include "autotune/Analysis/IndexDomain.h"
#include "autotune/Dialect/Autotune.h"

namespace autotune {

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
struct GlobalMatrix {
  /// Reads `offset` as a matrix with lines along `element`, if it is one.
  static std::optional<GlobalMatrix> match(const LinearForm &offset,
                                           mlir::Type type, Axis batch,
                                           Axis line, Axis element);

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

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_GLOBALMATRIX_H
