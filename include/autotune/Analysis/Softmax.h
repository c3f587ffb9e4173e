//===- Softmax.h - Softmax and attention, however spelled -------*- C++ -*-===//
//
// Front ends cut these into different ops, with casts and reshapes between
// them. The matchers follow single elements back through all of that.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_ANALYSIS_SOFTMAX_H
#define AUTOTUNE_ANALYSIS_SOFTMAX_H

#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/Reduction.h"

namespace autotune {

/// Whether `max` is the maximum of each row of some x, and `sum` the sum of
/// exp(x - max), with no cast that rounds. One pass can then find both.
bool isShiftedSum(const Reduction &max, const Reduction &sum);

/// `softmax(f(Q K)) V`, for any pointwise f, on factors of 16 bits.
struct Attention {
  /// `last` is the product with V.
  static std::unique_ptr<Attention> match(mlir::Operation *last);

  Attention() = default;
  Attention(const Attention &) = delete;

  KernelStructure scoresLoops, outputLoops;
  /// The rows of both are the queries. The keys are the columns of the first,
  /// and the depth of the second.
  Contraction scores, output;
  /// Its term is f(Q K). Its rows are the batches and the queries.
  Reduction max;
  /// Whether a row that is all minus infinity gives zeros, and not NaN.
  bool clearsMaskedRows = false;
  /// From the first product to the last, in program order.
  llvm::SetVector<mlir::Operation *> ops;
};

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_SOFTMAX_H
