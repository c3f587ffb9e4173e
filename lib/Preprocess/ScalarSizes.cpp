//===- ScalarSizes.cpp - Integer arithmetic as sizes ----------------------===//

#include "lib/Preprocess/ScalarSizes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace autotune;

static bool isWide(Type type) { return type.isIndex() || type.isInteger(64); }

static std::optional<Size> getOperandSize(Value value) {
  if (!isWide(value.getType()))
    return std::nullopt;
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return *constant;
  if (auto cast = value.getDefiningOp<arith::IndexCastOp>();
      cast && !value.getType().isIndex())
    value = cast.getIn();
  return findSize(value);
}

static std::optional<bool> isLess(const Size &a, const Size &b) {
  if ((b - a).isAtLeast(1))
    return true;
  return (a - b).isAtLeast(0) ? std::optional(false) : std::nullopt;
}

/// The value of a signed comparison that is the same for all sizes.
static std::optional<bool> decide(Value condition) {
  auto compare = condition.getDefiningOp<arith::CmpIOp>();
  if (!compare)
    return std::nullopt;
  std::optional<Size> a = getOperandSize(compare.getLhs());
  std::optional<Size> b = getOperandSize(compare.getRhs());
  if (!a || !b)
    return std::nullopt;
  switch (compare.getPredicate()) {
  case arith::CmpIPredicate::slt:
    return isLess(*a, *b);
  case arith::CmpIPredicate::sle:
    return isLess(*a, *b + 1);
  case arith::CmpIPredicate::sgt:
    return isLess(*b, *a);
  case arith::CmpIPredicate::sge:
    return isLess(*b, *a + 1);
  case arith::CmpIPredicate::eq:
    if (*a == *b || isLess(*a, *b) == true || isLess(*b, *a) == true)
      return *a == *b;
    [[fallthrough]];
  default:
    return std::nullopt;
  }
}

static std::optional<Size> foldBinary(Operation *op, const Size &a,
                                      const Size &b) {
  if (isa<arith::MinSIOp, arith::MaxSIOp>(op)) {
    bool isFirstLeast = (b - a).isAtLeast(0);
    if (!isFirstLeast && !(a - b).isAtLeast(0))
      return std::nullopt;
    return isFirstLeast == isa<arith::MinSIOp>(op) ? a : b;
  }
  AffineExpr x, y, expr;
  bindSymbols(op->getContext(), x, y);
  if (isa<arith::AddIOp>(op))
    expr = x + y;
  else if (isa<arith::SubIOp>(op))
    expr = x - y;
  else if (isa<arith::MulIOp>(op))
    expr = x * y;
  else if (isa<arith::FloorDivSIOp>(op) ||
           (isa<arith::DivSIOp, arith::DivUIOp>(op) && a.isAtLeast(0)))
    expr = x.floorDiv(y);
  else if (isa<arith::CeilDivSIOp>(op) ||
           (isa<arith::CeilDivUIOp>(op) && a.isAtLeast(0)))
    expr = x.ceilDiv(y);
  else if (isa<arith::RemSIOp, arith::RemUIOp>(op) && a.isAtLeast(0))
    expr = x % y;
  return expr ? toSize(expr, {}, {a, b}) : std::nullopt;
}

std::optional<Size> autotune::foldToSize(Operation *op) {
  if (op->getNumResults() != 1 || !isWide(op->getResult(0).getType()))
    return std::nullopt;
  if (isa<tensor::DimOp, affine::AffineApplyOp>(op))
    return findSize(op->getResult(0));
  if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op))
    return getOperandSize(op->getOperand(0));
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    std::optional<bool> side = decide(select.getCondition());
    if (!side)
      return std::nullopt;
    return getOperandSize(*side ? select.getTrueValue()
                                : select.getFalseValue());
  }
  if (op->getNumOperands() != 2)
    return std::nullopt;
  std::optional<Size> a = getOperandSize(op->getOperand(0));
  std::optional<Size> b = getOperandSize(op->getOperand(1));
  return a && b ? foldBinary(op, *a, *b) : std::nullopt;
}
