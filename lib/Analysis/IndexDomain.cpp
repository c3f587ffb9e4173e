//===- IndexDomain.cpp - Index arithmetic with known ranges ---------------===//

#include "autotune/Analysis/IndexDomain.h"

#include "mlir/IR/AffineMap.h"

#include <numeric>

using namespace mlir;
using namespace autotune;

/// A total order that does not depend on addresses, so that the generated code
/// is the same in every process.
static std::strong_ordering compare(AffineExpr a, AffineExpr b) {
  if (a == b || a.getKind() != b.getKind())
    return b.getKind() <=> a.getKind();
  if (auto variable = dyn_cast<AffineDimExpr>(a))
    return variable.getPosition() <=> cast<AffineDimExpr>(b).getPosition();
  if (auto symbol = dyn_cast<AffineSymbolExpr>(a))
    return symbol.getPosition() <=> cast<AffineSymbolExpr>(b).getPosition();
  if (auto constant = dyn_cast<AffineConstantExpr>(a))
    return constant.getValue() <=> cast<AffineConstantExpr>(b).getValue();
  auto left = cast<AffineBinaryOpExpr>(a), right = cast<AffineBinaryOpExpr>(b);
  return left.getLHS() != right.getLHS()
             ? compare(left.getLHS(), right.getLHS())
             : compare(left.getRHS(), right.getRHS());
}

void LinearForm::add(const LinearForm &other, int64_t factor) {
  constant += other.constant * factor;
  for (const Term &term : other.terms) {
    auto *place = llvm::partition_point(terms, [&](const Term &each) {
      return std::is_lt(compare(each.first, term.first));
    });
    if (place == terms.end() || place->first != term.first)
      place = terms.insert(place, {term.first, 0});
    place->second += term.second * factor;
    if (place->second == 0)
      terms.erase(place);
  }
}

int64_t LinearForm::getCoefficient(AffineExpr atom) const {
  for (auto [each, coefficient] : terms)
    if (each == atom)
      return coefficient;
  return 0;
}

int64_t LinearForm::getStep() const {
  int64_t step = 0;
  for (auto [atom, coefficient] : terms)
    step = std::gcd(step, coefficient);
  return step;
}

AffineExpr IndexDomain::addVariable(const Size &extent) {
  extents.push_back(extent);
  return getAffineDimExpr(extents.size() - 1, context);
}

Indices IndexDomain::addVariables(const Shape &newExtents) {
  return llvm::map_to_vector<4>(
      newExtents, [&](const Size &extent) { return addVariable(extent); });
}

/// Writes `form` as `unit * quotient + rest`, where the rest has the terms that
/// `unit` does not divide.
std::pair<LinearForm, LinearForm> IndexDomain::split(const LinearForm &form,
                                                     int64_t unit) const {
  LinearForm quotient, rest;
  quotient.constant = llvm::divideFloorSigned(form.constant, unit);
  rest.constant = llvm::mod(form.constant, unit);
  for (auto [atom, coefficient] : form.terms)
    if (coefficient % unit == 0)
      quotient.terms.emplace_back(atom, coefficient / unit);
    else
      rest.terms.emplace_back(atom, coefficient);
  return {quotient, rest};
}

/// Returns the largest factor of `divisor` that splits `form` with a rest that
/// never carries, as 8 does `8 * i + 3`.
int64_t IndexDomain::findCommonUnit(const LinearForm &form,
                                    int64_t divisor) const {
  int64_t best = 1;
  auto consider = [&](int64_t unit) {
    Range range = getRange(split(form, unit).second);
    if (range.low >= 0 && range.high < unit)
      best = std::max(best, unit);
  };
  consider(divisor);
  consider(std::gcd(divisor, form.getStep()));
  for (auto [atom, coefficient] : form.terms)
    consider(std::gcd(divisor, coefficient));
  return best;
}

LinearForm IndexDomain::divide(const LinearForm &form, int64_t divisor) const {
  if (divisor == 1)
    return form;
  if (int64_t unit = findCommonUnit(form, divisor); unit > 1)
    return divide(split(form, unit).first, divisor / unit);
  auto [quotient, rest] = split(form, divisor);
  AffineExpr dividend = compose(rest);
  auto inner = dyn_cast<AffineBinaryOpExpr>(dividend);
  if (dividend.getKind() == AffineExprKind::FloorDiv &&
      isa<AffineConstantExpr>(inner.getRHS())) {
    quotient.add(divide(decompose(inner.getLHS()),
                        decompose(inner.getRHS()).constant * divisor));
  } else {
    quotient.add({{{dividend.floorDiv(divisor), 1}}});
  }
  return quotient;
}

LinearForm IndexDomain::getRemainder(const LinearForm &form,
                                     int64_t divisor) const {
  if (divisor == 1)
    return {};
  if (int64_t unit = findCommonUnit(form, divisor); unit > 1) {
    auto [quotient, rest] = split(form, unit);
    rest.add(getRemainder(quotient, divisor / unit), unit);
    return rest;
  }
  AffineExpr dividend = compose(split(form, divisor).second);
  AffineExpr atom = dividend % divisor;
  // Upstream drops an inner remainder by a multiple of the divisor.
  auto remainder = dyn_cast<AffineBinaryOpExpr>(atom);
  if (!remainder || remainder.getLHS() != dividend)
    return decompose(atom);
  return {{{atom, 1}}};
}

/// Turns `k * (x mod c) + k * c * (x floordiv c)` back into `k * x`.
void IndexDomain::recombine(LinearForm &form) const {
  for (auto [atom, coefficient] : form.terms) {
    if (atom.getKind() != AffineExprKind::Mod)
      continue;
    auto remainder = cast<AffineBinaryOpExpr>(atom);
    LinearForm dividend = decompose(remainder.getLHS());
    LinearForm divisor = decompose(remainder.getRHS());
    LinearForm whole =
        multiply(divisor.terms.empty()
                     ? divide(dividend, divisor.constant)
                     : divideBySize(dividend, getLimit(divisor)).quotient,
                 divisor);
    if (!llvm::all_of(whole.terms, [&](const LinearForm::Term &term) {
          return form.getCoefficient(term.first) == coefficient * term.second;
        }))
      continue;
    form.add({{{atom, 1}}}, -coefficient);
    form.add(whole, -coefficient);
    form.add(dividend, coefficient);
    return recombine(form);
  }
}

LinearForm IndexDomain::decompose(AffineExpr expr) const {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return {{}, constant.getValue()};
  if (auto variable = dyn_cast<AffineDimExpr>(expr))
    return extents[variable.getPosition()].getConstant() == 1
               ? LinearForm{}
               : LinearForm{{{expr, 1}}};
  if (isa<AffineSymbolExpr>(expr))
    return {{{expr, 1}}};

  auto binary = cast<AffineBinaryOpExpr>(expr);
  LinearForm left = decompose(binary.getLHS());
  LinearForm right = decompose(binary.getRHS());
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    left.add(right);
    recombine(left);
    return left;
  case AffineExprKind::Mul:
    return left.terms.empty() ? multiply(right, left) : multiply(left, right);
  case AffineExprKind::CeilDiv:
    left.constant += right.constant - 1;
    return divide(left, right.constant);
  case AffineExprKind::FloorDiv:
    return right.terms.empty() ? divide(left, right.constant)
                               : divideBySize(left, getLimit(right)).quotient;
  default:
    return right.terms.empty() ? getRemainder(left, right.constant)
                               : divideBySize(left, getLimit(right)).remainder;
  }
}

AffineExpr IndexDomain::compose(const LinearForm &form) const {
  AffineExpr sum = getConstant(0);
  for (auto [atom, coefficient] : form.terms)
    sum = sum + atom * coefficient;
  return sum + form.constant;
}

IndexDomain::Range IndexDomain::getAtomRange(AffineExpr atom) const {
  if (auto variable = dyn_cast<AffineDimExpr>(atom))
    return {0, extents[variable.getPosition()].getMax() - 1};
  // An extent or an offset is never negative, even if its expression can be.
  if (auto symbol = dyn_cast<AffineSymbolExpr>(atom))
    return {std::max<int64_t>(getSize(symbol).getMin(), 0),
            getSize(symbol).getMax()};
  auto binary = cast<AffineBinaryOpExpr>(atom);
  Range right = getRange(decompose(binary.getRHS()));
  if (atom.getKind() == AffineExprKind::Mod)
    return {0, right.high - 1};
  auto [low, high] = getRange(decompose(binary.getLHS()));
  if (atom.getKind() == AffineExprKind::Mul)
    return {multiplyAddBounds(low, low < 0 ? right.high : right.low),
            multiplyAddBounds(high, high < 0 ? right.low : right.high)};
  // Nothing is divided by a size while that is zero.
  int64_t least = std::max<int64_t>(right.low, 1);
  return {llvm::divideFloorSigned(low, low < 0 ? least : right.high),
          llvm::divideFloorSigned(high, high < 0 ? right.high : least)};
}

IndexDomain::Range IndexDomain::getRange(const LinearForm &form) const {
  Range sum{form.constant, form.constant};
  for (auto [atom, coefficient] : form.terms) {
    auto [low, high] = getAtomRange(atom);
    if (coefficient < 0)
      std::swap(low, high);
    sum = {multiplyAddBounds(coefficient, low, sum.low),
           multiplyAddBounds(coefficient, high, sum.high)};
  }
  return sum;
}

bool IndexDomain::isWithin(AffineExpr expr, const Size &extent) const {
  LinearForm form = decompose(expr);
  Range range = getRange(form);
  return range.low >= 0 && (range.high < extent.getMin() ||
                            ((!runTimeSizes.empty() || !extent.isStatic()) &&
                             (extent - getLimit(form)).isAtLeast(1)));
}

AffineExpr IndexDomain::linearize(ArrayRef<AffineExpr> indices,
                                  const Shape &shape) const {
  AffineExpr position = getConstant(0);
  for (auto [index, size] : llvm::zip_equal(indices, shape))
    position = position * getExpr(size) + index;
  return simplify(position);
}

Indices IndexDomain::delinearize(AffineExpr position,
                                 const Shape &shape) const {
  Indices indices(shape.size());
  LinearForm rest = decompose(position);
  for (size_t i = shape.size(); i-- > 1;) {
    Division division = divideBySize(rest, shape[i]);
    indices[i] = compose(division.remainder);
    rest = division.quotient;
  }
  if (!shape.empty())
    indices.front() = compose(rest);
  return indices;
}

Indices IndexDomain::apply(AffineMap map, ArrayRef<AffineExpr> point) const {
  return llvm::map_to_vector<4>(map.getResults(), [&](AffineExpr expr) {
    return simplify(expr.replaceDims(point));
  });
}
