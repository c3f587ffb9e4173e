//===- Size.cpp - A size that may be known only at run time ---------------===//

#include "runtime/Tuner/Plan/Size.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>
#include <numeric>

using namespace autotune;
using namespace llvm;

/// The symbol is kept as `divisor * (symbol / divisor)`. All that is known to
/// divide a size thus shows in its coefficients.
Size Size::getSymbol(unsigned position, Values values, int64_t divisor,
                     ArrayRef<int64_t> products) {
  Factor factor{"s" + std::to_string(position), values, position, {}, divisor};
  for (int64_t limit : products)
    factor.multiples.push_back(
        limit == 0 || position >= 64
            ? Multiple{double(values.max)}
            : Multiple{1, uint64_t{1} << position, limit});
  Size symbol;
  symbol.add({{factor}});
  return symbol.ceilDiv(divisor) * divisor;
}

void Size::add(Term term) {
  if (term.factors.empty()) {
    constant = multiplyAddBounds(1, constant, term.coefficient);
    return;
  }
  auto place = std::ranges::lower_bound(terms, term.factors, std::less(),
                                        &Term::factors);
  if (place == terms.end() || place->factors != term.factors)
    place = terms.insert(place, {std::move(term.factors), 0});
  place->coefficient =
      multiplyAddBounds(1, place->coefficient, term.coefficient);
  if (place->coefficient == 0)
    terms.erase(place);
}

namespace autotune {
Size operator+(Size left, const Size &right) {
  left.add({{}, right.constant});
  for (const Size::Term &term : right.terms)
    left.add(term);
  return left;
}

Size operator*(const Size &left, const Size &right) {
  Size product = multiplyAddBounds(left.constant, right.constant);
  auto addProduct = [&](const Size::Term &a, const Size::Term &b) {
    Size::Term term{{}, multiplyAddBounds(a.coefficient, b.coefficient)};
    std::ranges::merge(a.factors, b.factors, std::back_inserter(term.factors),
                       std::less());
    product.add(std::move(term));
  };
  for (const Size::Term &a : left.terms) {
    addProduct(a, {{}, right.constant});
    for (const Size::Term &b : right.terms)
      addProduct(a, b);
  }
  for (const Size::Term &b : right.terms)
    addProduct({{}, left.constant}, b);
  return product;
}
} // namespace autotune

Size Size::ceilDiv(int64_t divisor) const {
  int64_t common = divisor;
  for (const Term &term : terms)
    common = std::gcd(common, term.coefficient);
  Size dividend = *this;
  for (Term &term : dividend.terms)
    term.coefficient /= common;
  dividend.constant = divideCeilSigned(constant, common);
  divisor /= common;
  if (divisor == 1)
    return dividend;

  // A quotient of a quotient is one quotient.
  const Term &first = dividend.terms.front();
  if (const Factor &inner = first.factors.front();
      inner.dividend && dividend.terms.size() == 1 && dividend.constant == 0 &&
      first.factors.size() == 1 && first.coefficient == 1)
    return inner.dividend->ceilDiv(multiplyAddBounds(inner.divisor, divisor));

  auto [min, max, sample] = dividend.getValues();
  Size quotient;
  quotient.add(
      {{Factor{.text = "ceildiv(" + dividend.toString() + "," +
                       std::to_string(divisor) + ")",
               .values = {divideCeilSigned(std::max<int64_t>(min, 0), divisor),
                          divideCeilSigned(max, divisor),
                          divideCeilSigned(sample, divisor)},
               .dividend = std::make_shared<Size>(dividend),
               .divisor = divisor,
               .multiples = dividend.boundQuotient(divisor)}}});
  return quotient;
}

size_t Size::Term::countProducts() const {
  size_t count = 0;
  for (const Factor &factor : factors)
    count = std::max(count, factor.multiples.size());
  return count;
}

/// A factor that repeats a symbol counts with its greatest value.
Size::Multiple Size::Term::boundBy(size_t product) const {
  Multiple all{1};
  for (const Factor &factor : factors) {
    Multiple own{double(factor.values.max)};
    if (product < factor.multiples.size() &&
        (factor.multiples[product].symbols & all.symbols) == 0)
      own = factor.multiples[product];
    all = {all.scale * own.scale, all.symbols | own.symbols,
           std::max(all.limit, own.limit)};
  }
  return all;
}

std::vector<Size::Multiple> Size::boundQuotient(int64_t divisor) const {
  size_t count = 0;
  for (const Term &term : terms)
    count = std::max(count, term.countProducts());
  // A lone symbol rises in steps of its divisor, and so rounds up by less.
  const Factor &first = terms.front().factors.front();
  bool isSymbol =
      terms.size() == 1 && terms.front().factors.size() == 1 && !first.dividend;
  double step = isSymbol ? double(first.divisor) : 1;
  std::vector<Multiple> sums(count, {double(std::max<int64_t>(constant, 0))});
  for (auto [product, sum] : enumerate(sums)) {
    for (const Term &term : terms)
      if (Multiple own = term.boundBy(product); term.coefficient > 0)
        sum = {sum.scale + own.scale * double(term.coefficient),
               sum.symbols | own.symbols, std::max(sum.limit, own.limit)};
    double unit = sum.symbols == 0 ? 1 : step;
    sum.scale = std::ceil(sum.scale * unit / double(divisor)) / unit;
  }
  return sums;
}

int64_t Size::getDivisor() const {
  int64_t divisor = std::abs(constant);
  for (const Term &term : terms)
    divisor = std::gcd(divisor, term.coefficient);
  return divisor;
}

Size::Values Size::getValues() const {
  Values sum{constant, constant, constant};
  for (const Term &term : terms) {
    const auto &[factors, coefficient] = term;
    Values product{1, 1, 1};
    for (const Factor &factor : factors)
      product = {multiplyAddBounds(product.min, factor.values.min),
                 multiplyAddBounds(product.max, factor.values.max),
                 multiplyAddBounds(product.sample, factor.values.sample)};
    for (size_t each = 0; each < term.countProducts(); ++each) {
      Multiple bound = term.boundBy(each);
      if (double max = std::ceil(bound.scale * double(bound.limit));
          max < std::min(double(product.max), 0x1p50))
        product.max = static_cast<int64_t>(max);
    }
    if (coefficient < 0)
      std::swap(product.min, product.max);
    sum = {multiplyAddBounds(coefficient, product.min, sum.min),
           multiplyAddBounds(coefficient, product.max, sum.max),
           multiplyAddBounds(coefficient, product.sample, sum.sample)};
  }
  return sum;
}

/// Counts each factor from its least value. `s0*s1 - 2*s0` for `s1 >= 3` thus
/// has no negative term left.
int64_t Size::getShiftedMin() const {
  Size shifted = constant;
  for (const auto &[factors, coefficient] : terms) {
    Size product = coefficient;
    for (Factor factor : factors) {
      Size rise = factor.values.min;
      factor.values = {0, factor.values.max - factor.values.min};
      rise.add({{factor}});
      product = product * rise;
    }
    shifted = shifted + product;
  }
  return shifted.getMin();
}

/// A quotient of x by d lies from `x / d` to `(x + d - 1) / d`. Putting one of
/// those in its place lets x cancel against the other terms.
bool Size::isAtLeast(int64_t bound) const {
  if (getMin() >= bound || (terms.size() > 1 && getShiftedMin() >= bound))
    return true;
  return any_of(terms, [&](const Term &term) {
    const Factor &factor = term.factors.front();
    if (term.factors.size() != 1 || !factor.dividend)
      return false;
    Size rest = *this - bound;
    rest.add({term.factors, -term.coefficient});
    int64_t slack = factor.divisor - 1;
    return (rest * factor.divisor +
            (*factor.dividend + (term.coefficient < 0 ? slack : 0)) *
                term.coefficient)
        .isAtLeast(-slack);
  });
}

std::vector<unsigned> Size::listSymbols() const {
  std::vector<unsigned> found;
  for (const Term &term : terms)
    for (const Factor &factor : term.factors)
      for (unsigned symbol : factor.dividend ? factor.dividend->listSymbols()
                                             : std::vector{factor.symbol})
        if (!is_contained(found, symbol))
          found.push_back(symbol);
  return found;
}

size_t Size::countSymbols() const {
  std::vector<unsigned> symbols = listSymbols();
  return symbols.empty() ? 0 : size_t{*max_element(symbols)} + 1;
}

std::string Size::toString() const {
  std::vector<std::string> summands;
  for (const auto &[factors, coefficient] : terms) {
    std::vector<std::string> parts;
    if (coefficient != 1)
      parts.push_back(std::to_string(coefficient));
    for (const Factor &factor : factors)
      parts.push_back(factor.text);
    summands.push_back(join(parts, "*"));
  }
  if (constant != 0 || isStatic())
    summands.push_back(std::to_string(constant));
  return join(summands, "+");
}

static std::optional<Size> consumeSum(StringRef &text, unsigned depth);

static std::optional<Size> consumeFactor(StringRef &text, unsigned depth) {
  constexpr unsigned kMaxDepth = 16;
  int64_t number = 0;
  if (text.consume_front("ceildiv(")) {
    std::optional<Size> dividend =
        depth < kMaxDepth ? consumeSum(text, depth + 1) : std::nullopt;
    if (!dividend || !text.consume_front(",") ||
        text.consumeInteger(10, number) || number < 2 ||
        !text.consume_front(")"))
      return std::nullopt;
    return dividend->ceilDiv(number);
  }
  if (unsigned position = 0; text.consume_front("s"))
    return text.consumeInteger(10, position)
               ? std::nullopt
               : std::optional(Size::getSymbol(position, {}));
  return text.consumeInteger(10, number) ? std::nullopt
                                         : std::optional<Size>(number);
}

static std::optional<Size> consumeSum(StringRef &text, unsigned depth) {
  constexpr size_t kMaxTermLength = 4096;
  Size sum;
  do {
    Size product = 1;
    do {
      std::optional<Size> factor = consumeFactor(text, depth);
      if (!factor)
        return std::nullopt;
      product = product * *factor;
      // What is written is multiplied out already, so this keeps terms few.
      if (product.toString().size() > kMaxTermLength)
        return std::nullopt;
    } while (text.consume_front("*"));
    sum = sum + product;
  } while (text.consume_front("+"));
  return sum;
}

std::optional<Size> Size::parse(StringRef text) {
  std::optional<Size> size = consumeSum(text, 0);
  return text.empty() ? size : std::nullopt;
}
