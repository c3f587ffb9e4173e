//===- Updates.h - Finding a slice's updates --------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_UPDATES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_UPDATES_H

#include "lib/CodeGen/Core/CandidateBuilder.h"

namespace autotune::scatter {

/// A scatter's updates and the slices of its result, each numbered in a row.
struct ScatterProblem {
  explicit ScatterProblem(ScatterOp op);

  /// The slice that an update goes to, or the number of slices if its indices
  /// are out of range.
  Int getTarget(KernelFunction &function, mlir::AffineExpr update) const;
  /// The element of an update that goes to `dest[indices]`.
  mlir::Value getTerm(KernelFunction &function, mlir::AffineExpr update,
                      llvm::ArrayRef<mlir::AffineExpr> indices) const;

  mutable ScatterOp op;
  /// The sizes of the indices, of the dimensions that they give, and of a
  /// slice.
  Shape batchSizes, indexedSizes, sliceSizes;
  Size updates, slices;
};

/// A way to visit the updates of one slice, in order.
class UpdateFinder {
public:
  using Step =
      llvm::function_ref<Values(mlir::AffineExpr update, mlir::ValueRange)>;

  virtual ~UpdateFinder() = default;
  /// The body maps the carried values to the next ones.
  virtual Values forEach(KernelFunction &function, mlir::AffineExpr slice,
                         mlir::ValueRange carried, Step body) const = 0;
  /// Whether this is the one of the slice's updates whose threads write it.
  virtual Int leads(KernelFunction &function, mlir::AffineExpr slice,
                    mlir::AffineExpr update) const = 0;
};

// These add the scratch and the launches that they need.

/// Looks at every update, and needs no launch.
std::unique_ptr<UpdateFinder> findBySearch(const ScatterProblem &problem);
/// Gives only the last update, which is all that an overwrite needs.
std::unique_ptr<UpdateFinder> findLast(const ScatterProblem &problem,
                                       CandidateBuilder &candidate);
/// Sorts the updates by their slices.
std::unique_ptr<UpdateFinder> findBySort(const ScatterProblem &problem,
                                         int64_t tile,
                                         CandidateBuilder &candidate);

void updateAtomically(Emitter &emit, mlir::LLVM::AtomicBinOp kind,
                      mlir::Value address, mlir::Value term);

} // namespace autotune::scatter

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_UPDATES_H
