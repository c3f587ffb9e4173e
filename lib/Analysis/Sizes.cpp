//===- Sizes.cpp - The sizes of a kernel's values -------------------------===//

#include "autotune/Analysis/Sizes.h"

#include "autotune/Analysis/Fusible.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

Shape autotune::getSymbolSizes(KernelOp kernel) {
  Shape sizes;
  for (SymbolAttr symbol : kernel.getSymbols()) {
    // Only multiples of the divisor occur.
    int64_t max = std::min(symbol.getMax(), kUnbounded);
    sizes.push_back(Size::getSymbol(
        sizes.size(),
        {symbol.getMin(), max - max % symbol.getDivisor(), symbol.getSample()},
        symbol.getDivisor()));
  }
  return sizes;
}

static Size toSize(AffineExpr expr, const Shape &symbols) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Size left = toSize(binary.getLHS(), symbols);
  Size right = toSize(binary.getRHS(), symbols);
  return expr.getKind() == AffineExprKind::Add ? left + right : left * right;
}

std::optional<Size> autotune::findSize(Value index) {
  if (!index.getType().isIndex())
    return std::nullopt;
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return *constant;
  if (auto dim = index.getDefiningOp<tensor::DimOp>()) {
    std::optional<Shape> sizes = findSizes(dim.getSource());
    std::optional<uint64_t> position = dim.getConstantIndex();
    if (!sizes || !position || *position >= sizes->size())
      return std::nullopt;
    return (*sizes)[*position];
  }
  Operation *op = index.getDefiningOp();
  if (!isa_and_present<arith::AddIOp, arith::MulIOp, arith::DivUIOp>(op))
    return std::nullopt;
  std::optional<Size> left = findSize(op->getOperand(0));
  std::optional<Size> right = findSize(op->getOperand(1));
  if (!left || !right)
    return std::nullopt;
  if (!isa<arith::DivUIOp>(op))
    return isa<arith::AddIOp>(op) ? *left + *right : *left * *right;
  int64_t divisor = right->getConstant().value_or(0);
  if (divisor < 1 || left->getMin() < 0 || !left->isMultipleOf(divisor))
    return std::nullopt;
  return left->ceilDiv(divisor);
}

static std::optional<Shape> findAll(ArrayRef<OpFoldResult> values) {
  Shape sizes;
  for (OpFoldResult value : values) {
    std::optional<Size> size = isa<Value>(value) ? findSize(cast<Value>(value))
                                                 : *getConstantIntValue(value);
    if (!size || size->getMin() < 0)
      return std::nullopt;
    sizes.push_back(*size);
  }
  return sizes;
}

static std::optional<Shape> findDeclaredSizes(BlockArgument argument) {
  auto kernel = dyn_cast<KernelOp>(argument.getOwner()->getParentOp());
  AffineMap declared =
      kernel ? kernel.getDeclaredShape(argument.getArgNumber()) : AffineMap();
  if (!declared)
    return std::nullopt;
  Shape symbols = getSymbolSizes(kernel), sizes;
  for (AffineExpr expr : declared.getResults())
    sizes.push_back(toSize(expr, symbols));
  return sizes;
}

static Shape collapse(const Shape &sizes,
                      ArrayRef<ReassociationIndices> groups) {
  Shape collapsed;
  for (const ReassociationIndices &group : groups)
    collapsed.push_back(sizes.slice(group.front(), group.size()).getProduct());
  return collapsed;
}

std::optional<Shape> autotune::findSizes(Value tensor) {
  if (ShapedType::isStaticShape(getShape(tensor)))
    return Shape(getShape(tensor));
  if (auto argument = dyn_cast<BlockArgument>(tensor))
    return findDeclaredSizes(argument);
  using Result = std::optional<Shape>;
  return TypeSwitch<Operation *, Result>(tensor.getDefiningOp())
      .Case([](tensor::EmptyOp op) { return findAll(op.getMixedSizes()); })
      .Case([](tensor::ExpandShapeOp op) {
        return findAll(op.getMixedOutputShape());
      })
      .Case([](tensor::CollapseShapeOp op) -> Result {
        Result sizes = findSizes(op.getSrc());
        return sizes ? collapse(*sizes, op.getReassociationIndices()) : sizes;
      })
      .Case([](tensor::ExtractSliceOp op) {
        SmallVector<OpFoldResult> kept;
        for (auto [dim, size] : llvm::enumerate(op.getMixedSizes()))
          if (!op.getDroppedDims()[dim])
            kept.push_back(size);
        return findAll(kept);
      })
      .Case([&](DestinationStyleOpInterface op) {
        return findSizes(op.getTiedOpOperand(cast<OpResult>(tensor))->get());
      })
      .Default([](Operation *) { return std::nullopt; });
}

Shape autotune::getSizes(Value tensor) { return *findSizes(tensor); }

Shape autotune::getLoopSizes(linalg::LinalgOp op) {
  if (!op.hasDynamicShape())
    return op.getStaticLoopRanges();
  Shape dimensions, loops;
  for (Value operand : op->getOperands())
    if (isa<TensorType>(operand.getType()))
      dimensions.append(getSizes(operand));
  for (AffineExpr dim : op.getShapesToLoopsMap().getResults())
    loops.push_back(dimensions[cast<AffineDimExpr>(dim).getPosition()]);
  return loops;
}

static LogicalResult verifyLoopSizes(linalg::LinalgOp op) {
  IndexDomain domain(op.getContext());
  Shape loops = getLoopSizes(op);
  Indices point = domain.addVariables(loops);
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isa<TensorType>(operand.get().getType()))
      continue;
    AffineMap map = op.getMatchingIndexingMap(&operand);
    for (auto [dim, index, size] :
         llvm::enumerate(map.getResults(), getSizes(operand.get())))
      if (auto loop = dyn_cast<AffineDimExpr>(index);
          loop ? loops[loop.getPosition()] != size
               : !domain.isWithin(index, size))
        return op.emitError("dimension ")
               << dim << " of operand " << operand.getOperandNumber()
               << " has the size " << size.toString()
               << ", which does not fit the op's loops for all values of the "
                  "symbols; dimensions that must be equal share a symbol";
  }
  return success();
}

static LogicalResult verifySlice(OffsetSizeAndStrideOpInterface op, Value whole,
                                 Value part,
                                 const llvm::SmallBitVector &dropped) {
  std::optional<Shape> sizes = findAll(op.getMixedSizes());
  if (!sizes)
    return op.emitError("cannot express the slice's sizes in the symbols");
  Shape kept;
  for (auto [dim, offset, stride, size, extent] :
       llvm::enumerate(op.getStaticOffsets(), op.getStaticStrides(), *sizes,
                       getSizes(whole))) {
    if (!dropped[dim])
      kept.push_back(size);
    if (stride < 1 || (extent - (size - 1) * stride - offset).getMin() < 1)
      return op.emitError("the slice must lie within dimension ")
             << dim << " for all values of the symbols";
  }
  if (!llvm::equal(kept, getSizes(part)))
    return op.emitError("the slice must have the sizes of what is inserted");
  return success();
}

LogicalResult autotune::verifySizes(Operation *op) {
  auto isDynamic = [](Value value) {
    auto tensor = dyn_cast<TensorType>(value.getType());
    return tensor && !tensor.hasStaticShape();
  };
  for (Value result : op->getResults())
    if (isDynamic(result) && !findSizes(result))
      return op->emitError("cannot express the result's sizes in the symbols");
  if (llvm::none_of(llvm::concat<Value>(op->getOperands(), op->getResults()),
                    isDynamic))
    return success();
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case(verifyLoopSizes)
      .Case([](tensor::ExtractSliceOp slice) {
        return verifySlice(slice, slice.getSource(), slice.getResult(),
                           slice.getDroppedDims());
      })
      .Case([](tensor::InsertSliceOp slice) {
        return verifySlice(slice, slice.getDest(), slice.getSource(),
                           slice.getDroppedDims());
      })
      .Case([](tensor::ExpandShapeOp expand) -> LogicalResult {
        if (!llvm::equal(
                collapse(getSizes(expand), expand.getReassociationIndices()),
                getSizes(expand.getSrc())))
          return expand.emitError("the sizes must multiply to the source's");
        return success();
      })
      .Default([](Operation *) { return success(); });
}

static SmallVector<int64_t> getSamples(const Shape &sizes) {
  return llvm::map_to_vector(sizes, std::mem_fn(&Size::getSample));
}

/// Makes `copy`, a clone of `op`, take its sizes from its attributes.
static void makeSizesStatic(Operation *op, Operation *copy) {
  TypeSwitch<Operation *>(copy)
      .Case(
          [](tensor::EmptyOp empty) { empty.getDynamicSizesMutable().clear(); })
      .Case([](tensor::ExpandShapeOp expand) {
        expand.getOutputShapeMutable().clear();
        expand.setStaticOutputShape(getShape(expand));
      })
      .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp>([&](auto slice) {
        slice.getSizesMutable().clear();
        slice.setStaticSizes(
            getSamples(*findAll(cast<decltype(slice)>(op).getMixedSizes())));
      });
}

OwningOpRef<KernelOp> autotune::specializeAtSamples(KernelOp kernel) {
  IRMapping mapping;
  auto copy = cast<KernelOp>(kernel->clone(mapping));
  auto specialize = [&](Value value) {
    if (auto type = dyn_cast<RankedTensorType>(value.getType()))
      mapping.lookup(value).setType(type.clone(getSamples(getSizes(value))));
  };
  for (BlockArgument argument : kernel.getArguments()) {
    specialize(argument);
    copy.removeArgAttr(argument.getArgNumber(), kShapeAttrName);
  }
  for (Operation &op : kernel.front().without_terminator()) {
    Operation *twin = mapping.lookup(&op);
    llvm::for_each(op.getResults(), specialize);
    makeSizesStatic(&op, twin);
    if (std::optional<Size> size = findSize(op.getResult(0))) {
      IRRewriter rewriter(twin);
      rewriter.replaceOpWithNewOp<arith::ConstantIndexOp>(twin,
                                                          size->getSample());
    }
  }
  copy->removeAttr(kSymbolsAttrName);
  copy.setType(FunctionType::get(kernel.getContext(),
                                 copy.front().getArgumentTypes(),
                                 copy.getReturnedValues().getTypes()));
  return copy;
}
