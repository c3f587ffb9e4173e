//===- RowSample.h - A reference for a sample of rows -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_ROWSAMPLE_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_ROWSAMPLE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// Takes a function from `wrapAsFunction` that is an attention of static sizes,
/// and has its slack. If it has over `maxScores`, it is made to compute only
/// about that many. The results of the other queries become NaN, and their
/// bounds infinite. Returns the share of the queries that it keeps.
double sampleRows(mlir::func::FuncOp function, int64_t maxScores);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_ROWSAMPLE_H
