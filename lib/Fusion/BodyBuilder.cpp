//===- BodyBuilder.cpp - Copying ops into a kernel ------------------------===//

#include "lib/Fusion/BodyBuilder.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

BodyBuilder::BodyBuilder(KernelOp kernel, const SetVector<Operation *> &members)
    : kernel(kernel), members(members),
      builder(ImplicitLocOpBuilder::atBlockEnd(
          kernel.getLoc(), &kernel.getBody().emplaceBlock())) {
  if (const auto *dynamic = llvm::find_if(members, hasDynamicSizes);
      dynamic != members.end())
    inScope = listSymbolsInScope((*dynamic)->getBlock());
}

SmallVector<Value> BodyBuilder::build(ValueRange results,
                                      ArrayRef<Operation *> effects) {
  llvm::for_each(effects, [&](Operation *op) { copy(op); });
  ReturnOp::create(builder, llvm::map_to_vector(results, [&](Value result) {
                     return copy(result);
                   }));
  kernel.setType(
      builder.getFunctionType(kernel.front().getArgumentTypes(), results));
  if (!taken.empty())
    declareSymbols();
  return inputs;
}

Value BodyBuilder::addArgument(Value input) {
  if (!inScope.empty() && isa<TensorType>(input.getType()))
    for (const Size &size : getSizes(input))
      for (unsigned position : size.listSymbols())
        getSymbol(position);
  inputs.push_back(input);
  mapping.map(input,
              kernel.front().addArgument(input.getType(), input.getLoc()));
  return mapping.lookup(input);
}

Value BodyBuilder::getSymbol(unsigned position) {
  Value symbol = inScope[position];
  if (mapping.contains(symbol))
    return mapping.lookup(symbol);
  taken.push_back(inScope[position]);
  return addArgument(symbol);
}

void BodyBuilder::declareSymbols() {
  SmallVector<AffineExpr> renumbered(inScope.size());
  SmallVector<Attribute> declared;
  for (SymbolOp symbol : taken) {
    renumbered[symbol.getPosition()] =
        builder.getAffineSymbolExpr(declared.size());
    declared.push_back(symbol.getSymbol());
  }
  kernel->setAttr(kSymbolsAttrName, builder.getArrayAttr(declared));
  for (auto [position, input] : llvm::enumerate(inputs)) {
    SmallVector<AffineExpr> sizes;
    if (auto symbol = input.getDefiningOp<SymbolOp>())
      sizes.push_back(renumbered[symbol.getPosition()]);
    else if (auto type = dyn_cast<TensorType>(input.getType());
             type && !type.hasStaticShape())
      for (const Size &size : getSizes(input))
        sizes.push_back(toAffineExpr(size, renumbered, builder.getContext()));
    if (!sizes.empty())
      kernel.setArgAttr(position, kShapeAttrName,
                        AffineMapAttr::get(AffineMap::get(
                            0, taken.size(), sizes, builder.getContext())));
  }
}

Value BodyBuilder::copy(Value value) {
  Operation *op = value.getDefiningOp();
  if (isa_and_present<tensor::EmptyOp>(op)) {
    SmallVector<Value> sizes = llvm::map_to_vector(
        op->getOperands(), [&](Value size) { return copy(size); });
    return mlir::clone(builder, op, value.getType(), sizes)->getResult(0);
  }
  if (TypedAttr constant; !isa<TensorType, BaseMemRefType>(value.getType()) &&
                          matchPattern(value, m_Constant(&constant)))
    return arith::ConstantOp::create(builder, constant);
  if (std::optional<Size> size =
          inScope.empty() ? std::nullopt : findSize(value))
    return getValueOrCreateConstantIndexOp(
        builder, builder.getLoc(),
        createSize(builder, builder.getLoc(), *size,
                   [&](unsigned position) { return getSymbol(position); }));
  if (mapping.contains(value))
    return mapping.lookup(value);
  if (!members.contains(op))
    return addArgument(value);
  copy(op);
  return mapping.lookup(value);
}

void BodyBuilder::copy(Operation *op) {
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  IRMapping local;
  for (Value used : captured)
    local.map(used, copy(used));
  SmallVector<Value> operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return copy(operand); });
  Operation *clone = builder.clone(*op, local);
  clone->setOperands(operands);
  // Front ends label their ops, which would keep equal kernels apart.
  if (isa<linalg::LinalgDialect, tensor::TensorDialect>(op->getDialect()))
    clone->walk([](Operation *each) {
      each->setDiscardableAttrs(llvm::filter_to_vector(
          each->getDiscardableAttrs(), [](NamedAttribute attribute) {
            return attribute.getName() == kAssociativeAttrName ||
                   attribute.getName() == kTf32AttrName;
          }));
    });
  mapping.map(op->getResults(), clone->getResults());
}
