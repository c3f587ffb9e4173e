//===- RaisedChain.cpp - Ops on memrefs, as ops on tensors ----------------===//

#include "lib/Fusion/RaisedChain.h"

#include "autotune/Analysis/Fusible.h"
#include "lib/Preprocess/Preprocess.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

RaisedChain::RaisedChain(ArrayRef<GenericOp> ops) {
  GenericOp last = ops.back();
  ImplicitLocOpBuilder builder(last.getLoc(), last);
  holder = scf::ExecuteRegionOp::create(builder, TypeRange());
  // The memrefs become tensors outside the block, as if they were arguments.
  builder.createBlock(&holder->getRegion());
  auto inner = scf::ExecuteRegionOp::create(builder, TypeRange());
  OpBuilder outside(inner);
  Block *block = builder.createBlock(&inner.getRegion());
  IRMapping contents;
  auto raise = [&](OpOperand &operand) -> Value {
    Value value = operand.get();
    Type type = getKernelType(value.getType());
    if (type == value.getType())
      return value;
    if (!contents.contains(value))
      contents.map(value, bufferization::ToTensorOp::create(
                              outside, value.getLoc(), type, value));
    Value tensor = contents.lookup(value);
    if (isRead(operand))
      return tensor;
    return tensor::EmptyOp::create(
        builder, tensor::getMixedSizes(builder, builder.getLoc(), tensor),
        getElementTypeOrSelf(type));
  };
  for (GenericOp op : ops) {
    SmallVector<Value> operands =
        llvm::map_to_vector(op->getOpOperands(), raise);
    ValueRange outputs = ValueRange(operands).take_back(op.getNumDpsInits());
    members.insert(
        mlir::clone(builder, op.getOperation(), outputs.getTypes(), operands));
    contents.map(op.getOutputs(), members.back()->getResults());
  }
  if (llvm::any_of(members, hasDynamicSizes))
    bindSizes(*block);
}

Value autotune::castToShapeOf(ImplicitLocOpBuilder &builder, Value memref,
                              Value tensor) {
  auto type = cast<MemRefType>(memref.getType());
  return builder.createOrFold<memref::CastOp>(type.clone(getShape(tensor)),
                                              memref);
}

Value RaisedChain::lower(ImplicitLocOpBuilder &builder, Value value) const {
  Operation *op = value.getDefiningOp();
  if (!op || !holder.get()->isAncestor(op))
    return value;
  SmallVector<Value> operands = llvm::map_to_vector(
      op->getOperands().take_front(isa<ShapedOp>(op) ? 1
                                                     : op->getNumOperands()),
      [&](Value operand) { return lower(builder, operand); });
  if (isa<SymbolOp>(op))
    return operands.front();
  if (isa<TensorType>(value.getType()))
    return castToShapeOf(builder, operands.front(), value);
  if (isa<tensor::DimOp>(op))
    return builder.createOrFold<memref::DimOp>(operands[0], operands[1]);
  return mlir::clone(builder, op, value.getType(), operands)->getResult(0);
}
