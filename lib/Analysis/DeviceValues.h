//===- DeviceValues.h - Scalars that come from device memory ----*- C++ -*-===//
//
// With the device ABI, the host cannot read an array. A scalar that the program
// reads from one, such as a position, must be computed by the kernels that use
// it. All of this is meaningless with the host ABI.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_ANALYSIS_DEVICEVALUES_H
#define AUTOTUNE_LIB_ANALYSIS_DEVICEVALUES_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace autotune {

/// Whether the op is a `tensor.extract` or a `memref.load` of an array that
/// lives on the device.
bool isDeviceRead(mlir::Operation *op);

/// The reads of the device that `values` depend on, and the ops on scalars and
/// views of memrefs that lead from those to them. Each comes before its users.
llvm::SetVector<mlir::Operation *> findDeviceSlice(mlir::ValueRange values);

inline bool dependsOnDevice(mlir::ValueRange values) {
  return !findDeviceSlice(values).empty();
}

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_DEVICEVALUES_H
