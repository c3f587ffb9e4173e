//===- CallSamples.h - What a call passes at some sizes ---------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_CALLSAMPLES_H
#define AUTOTUNE_LIB_TUNING_CALLSAMPLES_H

#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// An `autotune.sample` for each argument of a kernel. It is null for a float,
/// and for a memref whose type says all.
using CallSample = llvm::SmallVector<mlir::Attribute>;

/// Puts the function's arguments at `step` of their ranges, and returns by name
/// the kernels that work in place and whose operands then follow.
llvm::StringMap<CallSample> sampleCalls(mlir::func::FuncOp function,
                                        double step);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_CALLSAMPLES_H
