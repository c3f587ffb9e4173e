//===- Updates.h - Finding a slice's updates --------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_UPDATES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_UPDATES_H

#include "lib/CodeGen/Core/ScatterProblem.h"

namespace autotune::scatter {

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
/// Sorts the updates by their slices. A thread loads up to `batch` of them
/// together, which is a power of four.
std::unique_ptr<UpdateFinder> findBySort(const ScatterProblem &problem,
                                         int64_t tile, int64_t batch,
                                         CandidateBuilder &candidate);

} // namespace autotune::scatter

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_UPDATES_H
