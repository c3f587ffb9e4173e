//===- Matrices.h - Operands as the copy engine sees them -------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_GENERATORS_HOPPERMATMUL_MATRICES_H
#define AUTOTUNE_LIB_GENERATORS_HOPPERMATMUL_MATRICES_H

#include "autotune/Analysis/Contraction.h"
#include "lib/Generators/Common/CandidateBuilder.h"

namespace autotune::hopper {

/// A batch of matrices of 16-bit elements in global memory, whose lines are
/// contiguous and aligned to 16 bytes. Strides count elements.
struct Matrix {
  /// A box is `kLineElements` wide and `lines` high.
  TensorMap getTensorMap(int64_t lines) const;
  Values getPosition(Int batch, Int line, Int element) const;

  unsigned buffer = 0;
  int64_t offset = 0;
  int64_t width = 1;
  int64_t lines = 1;
  int64_t lineStride = 0;
  /// One if all of the batch shares one matrix.
  int64_t batches = 1;
  int64_t batchStride = 0;
};

/// One side of the product. Its other dimension, besides the depth, is the
/// product's rows or columns.
struct Factor {
  Matrix matrix;
  /// Whether lines run along the depth.
  bool isDepthMajor = true;
  /// Whether an earlier launch writes it to a scratch buffer, because it is
  /// computed, or is not in a layout that the copy engine can read.
  bool isStaged = false;
};

Factor planFactor(const Contraction &product, bool isLhs);

/// Adds the scratch buffers and launches of the factors that are staged.
void stageFactors(const Contraction &product, Factor &lhs, Factor &rhs,
                  CandidateBuilder &candidate);

/// The kernel's result, if it is one matrix that the copy engine can write.
std::optional<Matrix> findResultMatrix(const Contraction &product);

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_GENERATORS_HOPPERMATMUL_MATRICES_H
