//===- Scalar.h - Tracing one element back through ops ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_ANALYSIS_SCALAR_H
#define AUTOTUNE_LIB_ANALYSIS_SCALAR_H

#include "autotune/Analysis/Reduction.h"

#include "mlir/IR/Matchers.h"

namespace autotune {

/// One scalar, traced back past casts and moves to what makes it: an op in a
/// generic's body at a point of its loops, or else an element of a tensor.
class Scalar {
public:
  Scalar(const IndexDomain &domain, mlir::linalg::GenericOp parent,
         mlir::Value value, Indices indices);
  Scalar(const IndexDomain &domain, const Reduction &reduction,
         mlir::AffineExpr row, mlir::AffineExpr column)
      : Scalar(domain, reduction.op, reduction.getTerm(),
               reduction.getLoops(domain, row, column)) {}

  template <typename Op>
  Op getOp() const {
    return parent ? value.getDefiningOp<Op>() : Op();
  }
  Scalar getOperand(unsigned index) const {
    return {*domain, parent, value.getDefiningOp()->getOperand(index), indices};
  }
  bool isConstant(auto pattern) const {
    return mlir::matchPattern(value, pattern);
  }
  /// The reduction of which this is the result for `row`.
  std::optional<Reduction> getReduction(mlir::AffineExpr row) const;

  bool operator==(const Scalar &other) const {
    return value == other.value && parent == other.parent &&
           getOffset() == other.getOffset();
  }

  /// Whether an operand is equal to that of `other`, or their two bodies
  /// compute it alike from equal inputs. It gives up on a deep expression.
  bool hasEquivalentOperand(const Scalar &other, unsigned index,
                            int depth = 0) const;

  /// If this is null, `value` is a tensor.
  mutable mlir::linalg::GenericOp parent;
  mlir::Value value;
  Indices indices;
  /// Whether a cast on the way rounds it.
  bool isRounded = false;

private:
  mlir::AffineExpr getOffset() const;
  bool stepBack();

  const IndexDomain *domain;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_SCALAR_H
