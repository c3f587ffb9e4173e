//===- IndexDomain.h - Index arithmetic with known ranges -------*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_INDEXDOMAIN_H
#define AUTOTUNE_ANALYSIS_INDEXDOMAIN_H

#include "runtime/Tuner/Plan/Size.h"

#include "mlir/IR/AffineExpr.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace autotune {

using Indices = llvm::SmallVector<mlir::AffineExpr, 4>;

/// The sizes of a tensor's dimensions, or the extents of some loops.
class Shape : public llvm::SmallVector<Size, 4> {
public:
  // The base has a member of this name.
  using Size = autotune::Size;

  Shape() = default;
  Shape(llvm::ArrayRef<Size> sizes) : SmallVector(sizes) {}
  /// Takes a list of static sizes.
  Shape(std::initializer_list<int64_t> sizes)
      : SmallVector(sizes.begin(), sizes.end()) {}
  template <std::convertible_to<llvm::ArrayRef<int64_t>> Numbers>
  Shape(const Numbers &sizes) {
    llvm::append_range(*this, llvm::ArrayRef<int64_t>(sizes));
  }

  Shape slice(size_t first, size_t count) const {
    return llvm::ArrayRef<Size>(*this).slice(first, count);
  }
  Size getProduct() const;
  /// Multiplies the sizes of each group of consecutive positions.
  Shape collapse(llvm::ArrayRef<llvm::SmallVector<int64_t, 2>> groups) const;
  llvm::SmallVector<int64_t> getSamples() const;
  /// The sizes as a type has them, in which one that is not static is dynamic.
  llvm::SmallVector<int64_t> getStaticSizes() const;
};

/// A constant plus multiples of atoms. An atom is a variable, a quotient or a
/// remainder, or else a run-time size or a product with one.
struct LinearForm {
  using Term = std::pair<mlir::AffineExpr, int64_t>;

  void add(const LinearForm &other, int64_t factor = 1);
  int64_t getCoefficient(mlir::AffineExpr atom) const;
  /// The greatest common divisor of the coefficients; zero without terms.
  int64_t getStep() const;

  llvm::SmallVector<Term, 4> terms;
  int64_t constant = 0;
};

/// Variables that each range from zero to below an extent, as affine
/// dimensions. Unlike upstream's simplifier this one uses the ranges, which
/// lets it see through a reshape and back, and find consecutive addresses.
///
/// A size that is known only at run time is its known divisor times an affine
/// symbol. What is aligned for every value of the size thus shows as aligned.
class IndexDomain {
public:
  explicit IndexDomain(mlir::MLIRContext *context) : context(context) {}

  mlir::AffineExpr addVariable(const Size &extent);
  Indices addVariables(const Shape &extents);
  mlir::AffineExpr getConstant(int64_t value) const {
    return mlir::getAffineConstantExpr(value, context);
  }

  mlir::AffineExpr getExpr(const Size &size) const;
  /// The size that a symbol of `getExpr` stands for.
  Size getSize(mlir::AffineSymbolExpr symbol) const {
    return runTimeSizes[symbol.getPosition()];
  }

  /// Expressions must divide only by positive constants, or by `getExpr`.
  LinearForm decompose(mlir::AffineExpr expr) const;
  mlir::AffineExpr compose(const LinearForm &form) const;
  mlir::AffineExpr simplify(mlir::AffineExpr expr) const {
    return compose(decompose(expr));
  }

  /// Inclusive.
  struct Range {
    int64_t low, high;
  };
  Range getRange(const LinearForm &form) const;
  bool isWithin(mlir::AffineExpr expr, const Size &extent) const;

  /// An upper bound of `expr` in the kernel's symbols. For `getExpr(size)`, it
  /// is that size.
  Size getLimit(mlir::AffineExpr expr) const {
    return getLimit(decompose(expr));
  }

  /// The row-major position of `indices` in `shape`, and its inverse.
  mlir::AffineExpr linearize(llvm::ArrayRef<mlir::AffineExpr> indices,
                             const Shape &shape) const;
  Indices delinearize(mlir::AffineExpr position, const Shape &shape) const;

  /// The results of `map` at `point`.
  Indices apply(mlir::AffineMap map,
                llvm::ArrayRef<mlir::AffineExpr> point) const;

private:
  LinearForm divide(const LinearForm &form, int64_t divisor) const;
  LinearForm getRemainder(const LinearForm &form, int64_t divisor) const;
  std::pair<LinearForm, LinearForm> split(const LinearForm &form,
                                          int64_t unit) const;
  int64_t findCommonUnit(const LinearForm &form, int64_t divisor) const;
  void recombine(LinearForm &form) const;
  Range getAtomRange(mlir::AffineExpr atom) const;

  // RunTimeIndices.cpp has the rules for sizes that are not constants.
  struct Division {
    LinearForm quotient, remainder;
  };
  Division divideBySize(const LinearForm &form, const Size &size) const;
  static LinearForm multiply(const LinearForm &form, const LinearForm &size);
  Size getLimit(const LinearForm &form) const;
  Size getAtomLimit(mlir::AffineExpr atom) const;

  mlir::MLIRContext *context;
  Shape extents;
  /// What each symbol stands for. `getExpr` adds them as it meets them.
  mutable Shape runTimeSizes;
};

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_INDEXDOMAIN_H
