//===- ScalarSizes.h - Integer arithmetic as sizes --------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_PREPROCESS_SCALARSIZES_H
#define AUTOTUNE_LIB_PREPROCESS_SCALARSIZES_H

#include "autotune/Analysis/Sizes.h"

namespace autotune {

/// The size that an op on indices or 64-bit integers computes, if those of its
/// operands are known. This sees through the casts, comparisons and clamps with
/// which front ends compute shapes.
std::optional<Size> foldToSize(mlir::Operation *op);

} // namespace autotune

#endif // AUTOTUNE_LIB_PREPROCESS_SCALARSIZES_H
