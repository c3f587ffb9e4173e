//===- Accesses.cpp - Where the elements of a tensor come from ------------===//

#include "autotune/Analysis/KernelStructure.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace autotune;
using linalg::GenericOp;

SmallVector<Access> autotune::collectAccesses(const IndexDomain &domain,
                                              Value tensor,
                                              ArrayRef<AffineExpr> position) {
  SmallVector<std::pair<Value, Indices>> pending{{tensor, Indices(position)}};
  SmallVector<Access> accesses;
  DenseSet<std::pair<Value, AffineExpr>> seen;
  while (!pending.empty()) {
    auto [value, indices] = pending.pop_back_val();
    if (!isa<TensorType>(value.getType()) || hasNoElements(value))
      continue;
    AffineExpr offset = domain.linearize(indices, getSizes(value));
    if (!seen.insert({value, offset}).second)
      continue;
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      accesses.push_back({argument, offset});
      continue;
    }
    for (OpOperand &operand : value.getDefiningOp()->getOpOperands())
      if (isa<TensorType>(operand.get().getType()) && isRead(operand))
        pending.emplace_back(operand.get(),
                             getOperandIndices(domain, operand, indices));
  }
  return accesses;
}

OpOperand *autotune::getMovedOperand(Operation *op) {
  if (isReshape(op) || isa<tensor::ExtractSliceOp>(op))
    return &op->getOpOperand(0);
  auto generic = dyn_cast<GenericOp>(op);
  if (!generic || isAnchor(op))
    return nullptr;
  auto yielded =
      dyn_cast<BlockArgument>(generic.getBody()->back().getOperand(0));
  return yielded && yielded.getOwner() == generic.getBody()
             ? generic.getMatchingOpOperand(yielded)
             : nullptr;
}

/// The operand that `op` surrounds with zeros, or null.
static OpOperand *getPaddedOperand(Operation *op) {
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return isAllZeros(pad.getConstantPaddingValue()) ? &pad.getSourceMutable()
                                                     : nullptr;
  auto insert = dyn_cast<tensor::InsertSliceOp>(op);
  return insert && insert.getDroppedDims().none() && insert.hasUnitStride() &&
                 isAllZeros(insert.getDest())
             ? &insert.getSourceMutable()
             : nullptr;
}

std::optional<Access> autotune::findInMemory(const IndexDomain &domain,
                                             Value tensor,
                                             ArrayRef<AffineExpr> indices) {
  if (!isa<TensorType>(tensor.getType()) || hasNoElements(tensor))
    return std::nullopt;
  if (auto argument = dyn_cast<BlockArgument>(tensor))
    return Access{argument, domain.linearize(indices, getSizes(tensor))};
  OpOperand *source = getMovedOperand(tensor.getDefiningOp());
  bool isPadded = !source;
  if (isPadded)
    source = getPaddedOperand(tensor.getDefiningOp());
  if (!source)
    return std::nullopt;
  Indices position = getOperandIndices(domain, *source, indices);
  std::optional<Access> access = findInMemory(domain, source->get(), position);
  if (access && isPadded)
    for (auto [index, size] :
         llvm::zip_equal(position, getSizes(source->get())))
      if (!domain.isWithin(index, size)) {
        access->bounds.emplace_back(index, size.getSample());
        access->boundSizes.push_back(size);
      }
  return access;
}

Attribute autotune::getFillValue(Value tensor) {
  Attribute constant;
  Operation *op = tensor.getDefiningOp();
  if (!op || matchPattern(tensor, m_Constant(&constant)))
    return constant;
  if (OpOperand *source = getMovedOperand(op))
    return getFillValue(source->get());
  if (auto generic = dyn_cast<GenericOp>(op); generic && !isAnchor(op))
    matchPattern(generic.getBody()->back().getOperand(0),
                 m_Constant(&constant));
  return constant;
}

bool autotune::isAllZeros(Value value) {
  Attribute fill = getFillValue(value);
  return fill &&
         (matchPattern(fill, m_PosZeroFloat()) || matchPattern(fill, m_Zero()));
}
