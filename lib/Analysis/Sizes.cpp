//===- Sizes.cpp - The sizes of a kernel's values -------------------------===//

#include "autotune/Analysis/Sizes.h"

#include "autotune/Analysis/Fusible.h"
#include "lib/Analysis/Ties.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

Shape autotune::getSymbolSizes(KernelOp kernel) {
  Shape sizes;
  for (SymbolAttr symbol : kernel.getSymbols())
    sizes.push_back(symbol.getSize(sizes.size()));
  return sizes;
}

bool autotune::isIdleSymbol(KernelOp kernel, unsigned position) {
  auto uses = [&](const Shape &sizes) {
    return llvm::any_of(sizes, [&](const Size &size) {
      return llvm::is_contained(size.listSymbols(), position);
    });
  };
  for (auto op : kernel.getOps<linalg::LinalgOp>())
    if (uses(getLoopSizes(op)))
      return false;
  for (Operation &op : kernel.front())
    if (isSortOrScatter(&op) && uses(getSizes(op.getOperand(0))))
      return false;
  for (Value result : kernel.getReturnedValues())
    if (uses(getSizes(isTiedUpdate(result.getDefiningOp())
                          ? result.getDefiningOp()->getOperand(0)
                          : result)))
      return false;
  // The size of a table decides how much of it the caches hold.
  Size symbol = getSymbolSizes(kernel)[position];
  return llvm::none_of(kernel.getArguments(), [&](Value argument) {
    return isa<TensorType>(argument.getType()) &&
           llvm::is_contained(getSizes(argument), symbol);
  });
}

/// Rounds down. Plans divide only what is not negative, so a dividend that may
/// be is moved up first.
static std::optional<Size> divide(const Size &dividend, const Size &divisor) {
  int64_t unit = divisor.getConstant().value_or(0);
  if (unit < 1 || dividend.getMin() < -kMaxSymbol)
    return std::nullopt;
  int64_t steps =
      std::max<int64_t>(llvm::divideCeilSigned(-dividend.getMin(), unit), 0);
  return (dividend + steps * unit).floorDiv(unit) - steps;
}

std::optional<Size> autotune::toSize(AffineExpr expr, ArrayRef<Size> dims,
                                     ArrayRef<Size> symbols) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return dims[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expr);
  std::optional<Size> left = toSize(binary.getLHS(), dims, symbols);
  std::optional<Size> right = toSize(binary.getRHS(), dims, symbols);
  if (!left || !right)
    return std::nullopt;
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return *left + *right;
  case AffineExprKind::Mul:
    return *left * *right;
  case AffineExprKind::FloorDiv:
    return divide(*left, *right);
  case AffineExprKind::CeilDiv:
    return divide(*left + *right - 1, *right);
  default:
    std::optional<Size> quotient = divide(*left, *right);
    return quotient ? *left - *quotient * *right : quotient;
  }
}

AffineExpr autotune::toAffineExpr(const Size &size,
                                  ArrayRef<AffineExpr> symbols,
                                  MLIRContext *context) {
  return size.evaluate(symbols, [&](int64_t constant) {
    return getAffineConstantExpr(constant, context);
  });
}

static std::optional<Shape> findDeclaredSizes(BlockArgument argument) {
  auto kernel =
      dyn_cast_if_present<KernelOp>(argument.getOwner()->getParentOp());
  AffineMap declared =
      kernel ? kernel.getDeclaredShape(argument.getArgNumber()) : AffineMap();
  if (!declared)
    return std::nullopt;
  Shape symbols = getSymbolSizes(kernel), sizes;
  for (AffineExpr expr : declared.getResults()) {
    std::optional<Size> size = toSize(expr, {}, symbols);
    if (!size)
      return std::nullopt;
    sizes.push_back(*size);
  }
  return sizes;
}

std::optional<Size> autotune::findSize(Value index) {
  if (!index.getType().isIndex())
    return std::nullopt;
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return *constant;
  if (auto argument = dyn_cast<BlockArgument>(index)) {
    std::optional<Shape> declared = findDeclaredSizes(argument);
    return declared ? std::optional(declared->front()) : std::nullopt;
  }
  if (auto symbol = index.getDefiningOp<SymbolOp>())
    return symbol.getSymbol().getSize(symbol.getPosition());
  if (auto apply = index.getDefiningOp<affine::AffineApplyOp>()) {
    std::optional<Shape> operands =
        findSizes(getAsOpFoldResult(apply.getOperands()));
    AffineMap map = apply.getAffineMap();
    if (!operands)
      return std::nullopt;
    ArrayRef<Size> all = *operands;
    return toSize(map.getResult(0), all, all.drop_front(map.getNumDims()));
  }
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

std::optional<Shape> autotune::findSizes(ArrayRef<OpFoldResult> values) {
  Shape sizes;
  for (OpFoldResult value : values) {
    std::optional<Size> size = isa<Value>(value) ? findSize(cast<Value>(value))
                                                 : *getConstantIntValue(value);
    if (!size)
      return std::nullopt;
    sizes.push_back(*size);
  }
  return sizes;
}

static std::optional<Shape> findPaddedSizes(tensor::PadOp pad) {
  std::optional<Shape> sizes = findSizes(pad.getSource());
  for (std::optional<Shape> widths :
       {findSizes(pad.getMixedLowPad()), findSizes(pad.getMixedHighPad())}) {
    if (!sizes || !widths)
      return std::nullopt;
    for (auto [size, width] : llvm::zip_equal(*sizes, *widths))
      size = size + width;
  }
  return sizes;
}

static std::optional<Shape> findJoinedSizes(tensor::ConcatOp concat) {
  std::optional<Shape> sizes;
  Size total;
  for (Value piece : concat.getInputs()) {
    sizes = findSizes(piece);
    if (!sizes)
      return std::nullopt;
    total = total + (*sizes)[concat.getDim()];
    (*sizes)[concat.getDim()] = total;
  }
  return sizes;
}

/// The sizes that follow from what makes the tensor, whatever its type says.
static std::optional<Shape> inferSizes(Value tensor) {
  if (auto argument = dyn_cast<BlockArgument>(tensor))
    return findDeclaredSizes(argument);
  using Result = std::optional<Shape>;
  return TypeSwitch<Operation *, Result>(tensor.getDefiningOp())
      .Case([](ShapedOp op) {
        return findSizes(
            getMixedValues(getShape(op), op.getSizes(), op.getContext()));
      })
      .Case([](tensor::CastOp op) { return findSizes(op.getSource()); })
      .Case([](SortOp op) { return findSizes(op.getKeys()); })
      .Case(findPaddedSizes)
      .Case(findJoinedSizes)
      .Case([](tensor::EmptyOp op) { return findSizes(op.getMixedSizes()); })
      .Case([](tensor::ExpandShapeOp op) {
        return findSizes(op.getMixedOutputShape());
      })
      .Case([](tensor::CollapseShapeOp op) -> Result {
        Result sizes = findSizes(op.getSrc());
        return sizes ? sizes->collapse(op.getReassociationIndices()) : sizes;
      })
      .Case([](tensor::ExtractSliceOp op) {
        SmallVector<OpFoldResult> kept;
        for (auto [dim, size] : llvm::enumerate(op.getMixedSizes()))
          if (!op.getDroppedDims()[dim])
            kept.push_back(size);
        return findSizes(kept);
      })
      .Case([&](DestinationStyleOpInterface op) {
        return findSizes(op.getTiedOpOperand(cast<OpResult>(tensor))->get());
      })
      .Default([](Operation *) { return std::nullopt; });
}

std::optional<Shape> autotune::findSizes(Value tensor) {
  auto type = cast<ShapedType>(tensor.getType());
  if (type.hasStaticShape())
    return Shape(type.getShape());
  std::optional<Shape> sizes =
      isa<RankedTensorType>(type) ? inferSizes(tensor) : std::nullopt;
  if (sizes)
    for (auto [size, declared] : llvm::zip_equal(*sizes, type.getShape()))
      if (ShapedType::isStatic(declared))
        size = declared;
  return sizes;
}

Shape autotune::getSizes(Value tensor) { return *findSizes(tensor); }

Shape autotune::getLoopSizes(linalg::LinalgOp op) {
  if (!op.hasDynamicShape() || !op.hasPureTensorSemantics() ||
      llvm::any_of(op->getOperands(), [](Value operand) {
        return isa<TensorType>(operand.getType()) && !findSizes(operand);
      }))
    return op.getStaticLoopRanges();
  Shape dimensions, loops;
  for (Value operand : op->getOperands())
    if (isa<TensorType>(operand.getType()))
      dimensions.append(getSizes(operand));
  for (AffineExpr dim : op.getShapesToLoopsMap().getResults())
    loops.push_back(dimensions[cast<AffineDimExpr>(dim).getPosition()]);
  return loops;
}
