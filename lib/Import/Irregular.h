//===- Irregular.h - Importing scans, scatters and sorts --------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_IMPORT_IRREGULAR_H
#define AUTOTUNE_LIB_IMPORT_IRREGULAR_H

#include "autotune/Dialect/Autotune.h"

#include "mlir/IR/PatternMatch.h"

namespace autotune {

/// Replaces a `tensor.scatter` or a `tosa.scatter` with an `autotune.scatter`.
/// Leaves any other op alone.
void importScatter(mlir::Operation *op);

/// Replaces the op with a `linalg.generic` that has an accumulator and an
/// output for each input.
void lowerScan(ScanOp op);

/// Replaces each op of torch-mlir's `tm_tensor` dialect, or says why it cannot.
mlir::LogicalResult importTmTensorOps(mlir::ModuleOp module);

} // namespace autotune

#endif // AUTOTUNE_LIB_IMPORT_IRREGULAR_H
