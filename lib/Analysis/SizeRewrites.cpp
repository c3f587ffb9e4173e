//===- SizeRewrites.cpp - Writing sizes into the IR -----------------------===//

#include "autotune/Analysis/Sizes.h"

#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/Numerics.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

SmallVector<SymbolOp> autotune::listSymbolsInScope(Block *block) {
  SmallVector<SymbolOp> symbols;
  for (; block && !isa<ModuleOp>(block->getParentOp());
       block = block->getParentOp()->getBlock())
    for (auto symbol : block->getOps<SymbolOp>()) {
      symbols.resize(
          std::max<size_t>(symbols.size(), symbol.getPosition() + 1));
      symbols[symbol.getPosition()] = symbol;
    }
  return symbols;
}

OpFoldResult autotune::createSize(OpBuilder &builder, Location location,
                                  const Size &size,
                                  function_ref<Value(unsigned)> symbols) {
  if (std::optional<int64_t> constant = size.getConstant())
    return builder.getIndexAttr(*constant);
  SmallVector<AffineExpr> exprs(size.countSymbols());
  SmallVector<Value> operands;
  for (unsigned symbol : size.listSymbols()) {
    exprs[symbol] = builder.getAffineSymbolExpr(operands.size());
    operands.push_back(symbols(symbol));
  }
  if (size == Size::getSymbol(size.countSymbols() - 1, {}, 1) ||
      (operands.size() == 1 && findSize(operands.front()) == size))
    return operands.front();
  return affine::AffineApplyOp::create(
             builder, location,
             AffineMap::get(0, operands.size(),
                            toAffineExpr(size, exprs, builder.getContext())),
             operands)
      .getResult();
}

Value autotune::createEmptyLike(OpBuilder &builder, Value tensor,
                                Type elementType) {
  auto type = cast<RankedTensorType>(tensor.getType());
  return createEmpty(builder, tensor.getLoc(),
                     elementType ? type.clone(elementType) : type,
                     getSizes(tensor));
}

Value autotune::createEmpty(OpBuilder &builder, Location location,
                            RankedTensorType type, const Shape &sizes) {
  SmallVector<Value> dynamic;
  SmallVector<SymbolOp> symbols;
  if (!type.hasStaticShape())
    symbols = listSymbolsInScope(builder.getInsertionBlock());
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (type.isDynamicDim(dim))
      dynamic.push_back(getValueOrCreateConstantIndexOp(
          builder, location,
          createSize(builder, location, size,
                     [&](unsigned symbol) { return Value(symbols[symbol]); })));
  return tensor::EmptyOp::create(builder, location, type, dynamic);
}

void autotune::replaceSizeOperands(
    Operation *op, function_ref<OpFoldResult(OpFoldResult)> get) {
  // This sets the operands, and returns the attribute that goes with them.
  auto replace = [&](ArrayRef<OpFoldResult> old, MutableOperandRange operands) {
    auto [numbers, values] =
        decomposeMixedValues(llvm::map_to_vector(old, get));
    operands.assign(values);
    return numbers;
  };
  TypeSwitch<Operation *>(op)
      .Case([&](tensor::EmptyOp empty) {
        replace(empty.getMixedSizes(), empty.getDynamicSizesMutable());
      })
      .Case([&](tensor::ExpandShapeOp expand) {
        expand.setStaticOutputShape(replace(expand.getMixedOutputShape(),
                                            expand.getOutputShapeMutable()));
      })
      .Case([&](tensor::PadOp pad) {
        pad.setStaticLow(replace(pad.getMixedLowPad(), pad.getLowMutable()));
        pad.setStaticHigh(replace(pad.getMixedHighPad(), pad.getHighMutable()));
      })
      .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp>([&](auto slice) {
        slice.setStaticOffsets(
            replace(slice.getMixedOffsets(), slice.getOffsetsMutable()));
        slice.setStaticSizes(
            replace(slice.getMixedSizes(), slice.getSizesMutable()));
      });
}

OwningOpRef<KernelOp> autotune::specializeAtSamples(KernelOp kernel) {
  return specialize(kernel, getSymbolSizes(kernel).getSamples());
}

OwningOpRef<KernelOp> autotune::specialize(KernelOp kernel,
                                           ArrayRef<int64_t> symbols) {
  KernelOp copy = kernel.clone();
  Builder builder(kernel.getContext());
  // Each size is found while the ops that it follows from are as they were.
  auto evaluate = [&](const Size &size) { return size.evaluate(symbols); };
  DenseMap<Value, int64_t> sizes;
  SmallVector<std::pair<Value, Type>> types;
  auto note = [&](Value value) {
    if (auto type = dyn_cast<RankedTensorType>(value.getType()))
      types.emplace_back(
          value, type.clone(llvm::map_to_vector(getSizes(value), evaluate)));
    else if (std::optional<Size> size = findSize(value))
      sizes[value] = evaluate(*size);
  };
  llvm::for_each(copy.getArguments(), note);
  for (Operation &op : copy.front())
    llvm::for_each(op.getResults(), note);

  for (Operation &op : copy.front())
    replaceSizeOperands(&op, [&](OpFoldResult size) -> OpFoldResult {
      auto value = dyn_cast<Value>(size);
      return value ? builder.getIndexAttr(sizes.at(value)) : size;
    });
  auto sums = llvm::filter_to_vector(
      copy.getOps<linalg::LinalgOp>(),
      [](linalg::LinalgOp op) { return getReductionLength(op) > 1; });
  for (auto [value, type] : types)
    value.setType(type);
  for (linalg::LinalgOp op : sums)
    if (getReductionLength(op) == 1)
      op->setAttr(kIsSumAttrName, builder.getUnitAttr());
  for (BlockArgument argument : copy.getArguments()) {
    copy.removeArgAttr(argument.getArgNumber(), kShapeAttrName);
    if (!sizes.contains(argument))
      continue;
    copy.setArgAttr(argument.getArgNumber(), kSampleAttrName,
                    builder.getI64IntegerAttr(sizes.at(argument)));
  }
  for (Operation &op : llvm::make_early_inc_range(copy.front()))
    if (op.getNumResults() == 1 && sizes.contains(op.getResult(0)))
      IRRewriter(&op).replaceOpWithNewOp<arith::ConstantIndexOp>(
          &op, sizes.lookup(op.getResult(0)));

  copy->removeAttr(kSymbolsAttrName);
  copy->removeAttr(kVariantsAttrName);
  copy.setType(builder.getFunctionType(copy.front().getArgumentTypes(),
                                       copy.getReturnedValues().getTypes()));
  return copy;
}
