//===- DeviceValues.cpp - Scalars that come from device memory ------------===//

#include "lib/Analysis/DeviceValues.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Dialect/Autotune.h"
#include "lib/Analysis/HostOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace autotune;

/// The host has constants, and the tensors that it fills itself, such as
/// shapes.
static bool isDeviceTensor(Value tensor) {
  while (isa_and_present<ShapedOp, tensor::CastOp, tensor::CollapseShapeOp,
                         tensor::ExpandShapeOp, tensor::ExtractSliceOp>(
      tensor.getDefiningOp()))
    tensor = tensor.getDefiningOp()->getOperand(0);
  return !matchPattern(tensor, m_Constant()) &&
         !isa_and_present<tensor::FromElementsOp, tensor::GenerateOp,
                          tensor::InsertOp>(tensor.getDefiningOp());
}

static bool isDeviceMemRef(Value memref) {
  Value buffer = getUnderlyingBuffer(memref);
  if (!isa_and_present<memref::AllocOp, memref::AllocaOp>(
          buffer.getDefiningOp()))
    return !buffer.getDefiningOp<memref::GetGlobalOp>();
  return llvm::any_of(getTransitiveUsers(buffer), [](Operation *user) {
    while (user && !isLinalg(user) && !isParallelLoop(user) &&
           !isa<CallOp>(user))
      user = user->getParentOp();
    return user != nullptr;
  });
}

bool autotune::isDeviceRead(Operation *op) {
  if (!isa<tensor::ExtractOp, memref::LoadOp>(op) ||
      !isInPlaceArgument(op->getResult(0).getType()))
    return false;
  return isa<memref::LoadOp>(op) ? isDeviceMemRef(op->getOperand(0))
                                 : isDeviceTensor(op->getOperand(0));
}

static bool collect(Value value, SetVector<Operation *> &slice,
                    DenseSet<Operation *> &visited) {
  Operation *op = value.getDefiningOp();
  if (!op || isa<TensorType>(value.getType()))
    return false;
  if (!visited.insert(op).second)
    return slice.contains(op);
  bool isInSlice = isDeviceRead(op);
  if (isInSlice || (op->getNumRegions() == 0 && isMemoryEffectFree(op)))
    for (Value operand : op->getOperands())
      isInSlice |= collect(operand, slice, visited);
  if (isInSlice)
    slice.insert(op);
  return isInSlice;
}

SetVector<Operation *> autotune::findDeviceSlice(ValueRange values) {
  SetVector<Operation *> slice;
  DenseSet<Operation *> visited;
  for (Value value : values)
    collect(value, slice, visited);
  return slice;
}
