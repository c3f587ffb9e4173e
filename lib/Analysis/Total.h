//===- Total.h - Bodies that give a result for any data ---------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_ANALYSIS_TOTAL_H
#define AUTOTUNE_LIB_ANALYSIS_TOTAL_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace autotune {

/// Random data can make a body's indices or divisors invalid. Giving those
/// cases a result lets a kernel and its reference agree on them, and neither
/// fault.
/// `structured` is a linalg op or a scatter.
void makeTotal(mlir::Operation *structured);

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_TOTAL_H
