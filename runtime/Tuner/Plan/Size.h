//===- Size.h - A size that may be known only at run time -------*- C++ -*-===//
//
// A size is a polynomial of a kernel's symbols and of rounded-up quotients,
// such as `ceildiv(s0, 128) * 3`. A static size is the case with no symbol.
// Code that uses one asks what divides it and how large it can be, not what it
// is.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_SIZE_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_SIZE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace autotune {

/// Bounds that are this far from zero stand for no bound at all.
constexpr int64_t kUnbounded = int64_t{1} << 62;

/// Returns `a * b + c`, held within the largest bounds.
inline int64_t multiplyAddBounds(int64_t a, int64_t b, int64_t c = 0) {
  return static_cast<int64_t>(
      std::clamp<__int128>(__int128{a} * b + c, -kUnbounded, kUnbounded));
}

class Size {
public:
  /// The least and the greatest value, and the one that is measured.
  struct Values {
    int64_t min = 0, max = kUnbounded, sample = 0;
  };

  Size(int64_t constant = 0) : constant(constant) {}
  /// The symbol at `position`, which is never negative and is always a multiple
  /// of `divisor`. The symbols whose `products[i]` is not zero are positive,
  /// and their product is at most that.
  static Size getSymbol(unsigned position, Values values, int64_t divisor = 1,
                        llvm::ArrayRef<int64_t> products = {});

  /// Reads what `toString` writes. The text does not hold the symbols' values.
  static std::optional<Size> parse(llvm::StringRef text);
  /// Returns text such as `4*s1*ceildiv(s0+2,128)+1`.
  std::string toString() const;

  friend Size operator+(Size left, const Size &right);
  friend Size operator*(const Size &left, const Size &right);
  friend Size operator-(const Size &left, const Size &right) {
    return left + right * -1;
  }
  /// Rounds up. `divisor` must be positive, and the result must not be
  /// negative.
  Size ceilDiv(int64_t divisor) const;
  /// Rounds down, on the same terms.
  Size floorDiv(int64_t divisor) const {
    return (*this - (divisor - 1)).ceilDiv(divisor);
  }
  /// Whether the two are equal for all values of the symbols, as far as
  /// multiplying out shows.
  friend bool operator==(const Size &left, const Size &right) {
    return (left - right).getConstant() == 0;
  }

  bool isStatic() const { return terms.empty(); }
  std::optional<int64_t> getConstant() const {
    return isStatic() ? std::optional(constant) : std::nullopt;
  }
  /// Returns a number that divides every value. For a constant, it is the
  /// constant's magnitude.
  int64_t getDivisor() const;
  bool isMultipleOf(int64_t number) const { return getDivisor() % number == 0; }
  /// The bounds always hold, but need not be reached.
  int64_t getMin() const { return getValues().min; }
  int64_t getMax() const { return getValues().max; }
  int64_t getSample() const { return getValues().sample; }
  /// Whether it is known never to be less than `bound`. This tries harder than
  /// `getMin`.
  bool isAtLeast(int64_t bound) const;
  /// The positions of the symbols that it uses, in the order in which it does.
  std::vector<unsigned> listSymbols() const;
  /// One more than the highest position of a symbol that it uses.
  size_t countSymbols() const;

  /// Computes the size in `Number`, which may be an integer or a value in
  /// generated code. `makeConstant` turns an `int64_t` into one.
  template <typename Number, typename MakeConstant>
  Number evaluate(llvm::ArrayRef<Number> symbols,
                  const MakeConstant &makeConstant) const {
    Number sum = makeConstant(constant);
    for (const Term &term : terms) {
      Number product = makeConstant(term.coefficient);
      for (const Factor &factor : term.factors) {
        if (!factor.dividend) {
          product = product * symbols[factor.symbol];
          continue;
        }
        Number dividend = factor.dividend->evaluate(symbols, makeConstant);
        if constexpr (requires { dividend.ceilDiv(1); })
          product = product * dividend.ceilDiv(factor.divisor);
        else
          product =
              product * ((dividend + (factor.divisor - 1)) / factor.divisor);
      }
      sum = sum + product;
    }
    return sum;
  }
  int64_t evaluate(llvm::ArrayRef<int64_t> symbols) const {
    return evaluate(symbols, std::identity());
  }
  /// Puts `symbols[i]` for each symbol `i`.
  Size substitute(llvm::ArrayRef<Size> symbols) const {
    return evaluate(symbols, [](int64_t number) { return Size(number); });
  }

private:
  /// An upper bound: `scale` times the product of some symbols, one for each
  /// bit. That product is at most `limit`.
  struct Multiple {
    double scale;
    uint64_t symbols = 0;
    int64_t limit = 1;
  };
  /// A symbol, or a quotient if it has a dividend. Its text identifies it.
  struct Factor {
    std::string text;
    Values values;
    unsigned symbol = 0;
    std::shared_ptr<const Size> dividend;
    /// A quotient's divisor, or a number that divides a symbol.
    int64_t divisor = 1;
    /// A bound by each of the bounded products, if it uses any of their
    /// symbols.
    std::vector<Multiple> multiples;
  };
  /// Listing candidates copies sizes millions of times, so they share factors.
  class SharedFactor {
  public:
    SharedFactor(Factor factor)
        : own(std::make_shared<Factor>(std::move(factor))) {}
    operator const Factor &() const { return *own; }
    bool operator==(const SharedFactor &other) const {
      return own->text == other.own->text;
    }
    bool operator<(const SharedFactor &other) const {
      return own->text < other.own->text;
    }

  private:
    std::shared_ptr<const Factor> own;
  };
  struct Term {
    /// These are sorted.
    llvm::SmallVector<SharedFactor, 2> factors;
    int64_t coefficient = 1;

    size_t countProducts() const;
    /// Bounds the factors, without the coefficient.
    Multiple boundBy(size_t product) const;
  };

  void add(Term term);
  Values getValues() const;
  int64_t getShiftedMin() const;
  std::vector<Multiple> boundQuotient(int64_t divisor) const;

  /// These are sorted by their factors, and no two have the same.
  std::vector<Term> terms;
  int64_t constant;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_SIZE_H
