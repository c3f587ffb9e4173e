//===- DeviceBounds.h - Sizes that only the device knows --------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_PREPROCESS_DEVICEBOUNDS_H
#define AUTOTUNE_LIB_PREPROCESS_DEVICEBOUNDS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

/// Grows each slice whose length is read from the device to the end of its
/// source, and masks the reductions over it. Returns how many lengths it
/// removed. One that reaches a result's shape, for one, is left as it is.
int64_t padDeviceBounds(mlir::func::FuncOp function);

} // namespace autotune

#endif // AUTOTUNE_LIB_PREPROCESS_DEVICEBOUNDS_H
