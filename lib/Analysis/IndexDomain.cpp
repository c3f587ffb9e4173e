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

AffineExpr IndexDomain::addVariable(int64_t extent) {
  extents.push_back(extent);
  return getAffineDimExpr(extents.size() - 1, context);
}

Indices IndexDomain::addVariables(ArrayRef<int64_t> newExtents) {
  return llvm::map_to_vector<4>(
      newExtents, [&](int64_t extent) { return addVariable(extent); });
}

static int64_t getDivisor(AffineBinaryOpExpr expr) {
  return cast<AffineConstantExpr>(expr.getRHS()).getValue();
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
  if (dividend.getKind() == AffineExprKind::FloorDiv) {
    auto inner = cast<AffineBinaryOpExpr>(dividend);
    quotient.add(
        divide(decompose(inner.getLHS()), getDivisor(inner) * divisor));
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
    int64_t divisor = getDivisor(remainder);
    LinearForm dividend = decompose(remainder.getLHS());
    LinearForm quotient = divide(dividend, divisor);
    if (!llvm::all_of(quotient.terms, [&](const LinearForm::Term &term) {
          return form.getCoefficient(term.first) ==
                 coefficient * divisor * term.second;
        }))
      continue;
    form.add({{{atom, 1}}}, -coefficient);
    form.add(quotient, -coefficient * divisor);
    form.add(dividend, coefficient);
    return recombine(form);
  }
}

LinearForm IndexDomain::decompose(AffineExpr expr) const {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return {{}, constant.getValue()};
  if (auto variable = dyn_cast<AffineDimExpr>(expr))
    return extents[variable.getPosition()] == 1 ? LinearForm{}
                                                : LinearForm{{{expr, 1}}};

  auto binary = cast<AffineBinaryOpExpr>(expr);
  LinearForm left = decompose(binary.getLHS());
  LinearForm right = decompose(binary.getRHS());
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    left.add(right);
    recombine(left);
    return left;
  case AffineExprKind::Mul: {
    LinearForm product;
    if (right.terms.empty())
      product.add(left, right.constant);
    else
      product.add(right, left.constant);
    return product;
  }
  case AffineExprKind::CeilDiv:
    left.constant += right.constant - 1;
    return divide(left, right.constant);
  case AffineExprKind::FloorDiv:
    return divide(left, right.constant);
  default:
    return getRemainder(left, right.constant);
  }
}

AffineExpr IndexDomain::compose(const LinearForm &form) const {
  AffineExpr sum = getConstant(0);
  for (auto [atom, coefficient] : form.terms)
    sum = sum + atom * coefficient;
  return sum + form.constant;
}

IndexDomain::Range IndexDomain::getRange(const LinearForm &form) const {
  auto getAtomRange = [&](AffineExpr atom) -> Range {
    if (auto variable = dyn_cast<AffineDimExpr>(atom))
      return {0, extents[variable.getPosition()] - 1};
    auto binary = cast<AffineBinaryOpExpr>(atom);
    int64_t divisor = getDivisor(binary);
    if (atom.getKind() == AffineExprKind::Mod)
      return {0, divisor - 1};
    Range dividend = getRange(decompose(binary.getLHS()));
    return {llvm::divideFloorSigned(dividend.low, divisor),
            llvm::divideFloorSigned(dividend.high, divisor)};
  };
  Range sum{form.constant, form.constant};
  for (auto [atom, coefficient] : form.terms) {
    auto [low, high] = getAtomRange(atom);
    sum.low += coefficient * (coefficient > 0 ? low : high);
    sum.high += coefficient * (coefficient > 0 ? high : low);
  }
  return sum;
}

bool IndexDomain::isWithin(AffineExpr expr, int64_t extent) const {
  Range range = getRange(decompose(expr));
  return range.low >= 0 && range.high < extent;
}

AffineExpr IndexDomain::linearize(ArrayRef<AffineExpr> indices,
                                  ArrayRef<int64_t> shape) const {
  AffineExpr position = getConstant(0);
  for (auto [index, size] : llvm::zip_equal(indices, shape))
    position = position * size + index;
  return simplify(position);
}

Indices IndexDomain::delinearize(AffineExpr position,
                                 ArrayRef<int64_t> shape) const {
  Indices indices(shape.size());
  LinearForm rest = decompose(position);
  for (size_t i = shape.size(); i-- > 0;) {
    indices[i] = compose(i == 0 ? rest : getRemainder(rest, shape[i]));
    rest = divide(rest, shape[i]);
  }
  return indices;
}

Indices IndexDomain::apply(AffineMap map, ArrayRef<AffineExpr> point) const {
  return llvm::map_to_vector<4>(map.getResults(), [&](AffineExpr expr) {
    return simplify(expr.replaceDims(point));
  });
}
