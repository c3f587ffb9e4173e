//===- RunTimeIndices.cpp - Index arithmetic with run-time sizes ----------===//
//
// A row-major offset multiplies an index by a size, and its inverse divides by
// one. These rules cancel the two against each other, so that a pointwise
// kernel on `?x?` tensors needs no division at all.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/IndexDomain.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

using namespace mlir;
using namespace autotune;

Size Shape::getProduct() const {
  Size product = 1;
  for (const Size &size : *this)
    product = product * size;
  return product;
}

Shape Shape::collapse(ArrayRef<llvm::SmallVector<int64_t, 2>> groups) const {
  Shape collapsed;
  for (ArrayRef<int64_t> group : groups)
    collapsed.push_back(slice(group.front(), group.size()).getProduct());
  return collapsed;
}

SmallVector<int64_t> Shape::getSamples() const {
  return llvm::map_to_vector(*this, std::mem_fn(&Size::getSample));
}

SmallVector<int64_t> Shape::getStaticSizes() const {
  return llvm::map_to_vector(*this, [](const Size &size) {
    return size.getConstant().value_or(ShapedType::kDynamic);
  });
}

AffineExpr IndexDomain::getExpr(const Size &size) const {
  if (std::optional<int64_t> constant = size.getConstant())
    return getConstant(*constant);
  Size units = size.ceilDiv(size.getDivisor());
  size_t position = llvm::find(runTimeSizes, units) - runTimeSizes.begin();
  if (position == runTimeSizes.size())
    runTimeSizes.push_back(units);
  return getAffineSymbolExpr(position, context) * size.getDivisor();
}

/// `size` must not depend on a variable.
LinearForm IndexDomain::multiply(const LinearForm &form,
                                 const LinearForm &size) {
  LinearForm product;
  product.add(form, size.constant);
  for (auto [factor, scale] : size.terms) {
    product.add({{{factor, scale}}}, form.constant);
    for (auto [atom, coefficient] : form.terms)
      product.add({{{atom * factor, scale}}}, coefficient);
  }
  return product;
}

/// With `size = c * s`, this divides by the constant `c` first, so that lanes
/// of a vector differ only in the constant of the remainder.
IndexDomain::Division IndexDomain::divideBySize(const LinearForm &form,
                                                const Size &size) const {
  int64_t unit = size.getDivisor();
  Division byUnit{divide(form, unit), getRemainder(form, unit)};
  if (size.isStatic())
    return byUnit;

  Size units = size.ceilDiv(unit);
  AffineExpr symbol = getExpr(units);
  LinearForm quotient, rest{{}, byUnit.quotient.constant};
  for (auto [atom, coefficient] : byUnit.quotient.terms) {
    auto product = dyn_cast<AffineBinaryOpExpr>(atom);
    if (atom == symbol)
      quotient.constant += coefficient;
    else if (atom.getKind() == AffineExprKind::Mul &&
             product.getRHS() == symbol)
      quotient.add(decompose(product.getLHS()), coefficient);
    else
      rest.add({{{atom, coefficient}}});
  }
  if (AffineExpr left = compose(rest); left != 0 && !isWithin(left, units)) {
    quotient.add({{{left.floorDiv(symbol), 1}}});
    rest = {{{left % symbol, 1}}};
  }
  byUnit.remainder.add(rest, unit);
  return {quotient, byUnit.remainder};
}

/// Returns an upper bound of the atom, in the kernel's symbols if it can.
Size IndexDomain::getAtomLimit(AffineExpr atom) const {
  if (auto variable = dyn_cast<AffineDimExpr>(atom))
    return extents[variable.getPosition()] - 1;
  if (auto symbol = dyn_cast<AffineSymbolExpr>(atom))
    return getSize(symbol);
  auto binary = cast<AffineBinaryOpExpr>(atom);
  LinearForm left = decompose(binary.getLHS());
  Size right = getLimit(decompose(binary.getRHS()));
  if (atom.getKind() == AffineExprKind::Mod)
    return right - 1;
  if (atom.getKind() == AffineExprKind::Mul)
    return getLimit(left) * right;
  if (right.isStatic() && getRange(left).low >= 0)
    return (getLimit(left) + 1).ceilDiv(right.getMax()) - 1;
  return getAtomRange(atom).high;
}

/// Returns an upper bound of `form`. For a size, it is that size.
Size IndexDomain::getLimit(const LinearForm &form) const {
  Size limit = form.constant;
  for (auto [atom, coefficient] : form.terms)
    limit = limit + coefficient * (coefficient > 0 ? getAtomLimit(atom)
                                                   : getAtomRange(atom).low);
  return limit;
}
