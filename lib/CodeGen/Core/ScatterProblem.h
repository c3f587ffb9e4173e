//===- ScatterProblem.h - Where a scatter's updates go ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_CORE_SCATTERPROBLEM_H
#define AUTOTUNE_LIB_CODEGEN_CORE_SCATTERPROBLEM_H

#include "lib/CodeGen/Core/CandidateBuilder.h"

namespace autotune {

/// A scatter's updates and the slices of its result, each numbered in a row.
struct ScatterProblem {
  explicit ScatterProblem(ScatterOp op);

  /// The combiner's op, if it is just one op on the old element and the update.
  mlir::Operation *findStep() const;
  /// The update that changes nothing, if that op is associative. May be null.
  mlir::TypedAttr findIdentity() const;
  /// The slice that an update goes to, or the number of slices if its indices
  /// are out of range.
  Int getTarget(KernelFunction &function, mlir::AffineExpr update) const;
  /// The update that a position in the tensor of updates is part of.
  mlir::AffineExpr getUpdate(const IndexDomain &domain,
                             llvm::ArrayRef<mlir::AffineExpr> position) const;
  /// Where that position goes in the result, if its update goes to `slice`.
  Indices getElement(const IndexDomain &domain, mlir::AffineExpr slice,
                     llvm::ArrayRef<mlir::AffineExpr> position) const;
  /// The element of an update that goes to `dest[indices]`.
  mlir::Value getTerm(KernelFunction &function, mlir::AffineExpr update,
                      llvm::ArrayRef<mlir::AffineExpr> indices) const;

  mutable ScatterOp op;
  /// The sizes of the indices, of the dimensions that they give, and of a
  /// slice.
  Shape batchSizes, indexedSizes, sliceSizes;
  Size updates, slices;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_CORE_SCATTERPROBLEM_H
