//===- IndexDomain.h - Index arithmetic with known ranges -------*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_INDEXDOMAIN_H
#define AUTOTUNE_ANALYSIS_INDEXDOMAIN_H

#include "mlir/IR/AffineExpr.h"
#include "llvm/ADT/SmallVector.h"

namespace autotune {

using Indices = llvm::SmallVector<mlir::AffineExpr, 4>;

/// A constant plus multiples of atoms: variables, quotients and remainders.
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
class IndexDomain {
public:
  explicit IndexDomain(mlir::MLIRContext *context) : context(context) {}

  mlir::AffineExpr addVariable(int64_t extent);
  Indices addVariables(llvm::ArrayRef<int64_t> extents);
  mlir::AffineExpr getConstant(int64_t value) const {
    return mlir::getAffineConstantExpr(value, context);
  }

  /// Expressions must divide only by positive constants.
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
  bool isWithin(mlir::AffineExpr expr, int64_t extent) const;

  /// The row-major position of `indices` in `shape`, and its inverse.
  mlir::AffineExpr linearize(llvm::ArrayRef<mlir::AffineExpr> indices,
                             llvm::ArrayRef<int64_t> shape) const;
  Indices delinearize(mlir::AffineExpr position,
                      llvm::ArrayRef<int64_t> shape) const;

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

  mlir::MLIRContext *context;
  llvm::SmallVector<int64_t> extents;
};

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_INDEXDOMAIN_H
