//===- Updates.h - Finding a slice's updates --------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_UPDATES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_UPDATES_H

#include "lib/CodeGen/Core/ScatterProblem.h"
#include "lib/CodeGen/Core/TiledLaunch.h"

namespace autotune::scatter {

/// A way to find the updates of one slice.
class UpdateFinder {
public:
  explicit UpdateFinder(const ScatterProblem &problem) : problem(problem) {}
  virtual ~UpdateFinder() = default;

  /// Takes the `values` of some of the slice's `elements`, and gives them as
  /// they are after all of its updates.
  virtual Values applyAll(KernelFunction &function, mlir::AffineExpr slice,
                          llvm::ArrayRef<Indices> elements,
                          mlir::ValueRange values) const = 0;
  /// Whether this is the one of the slice's updates whose threads write it.
  virtual Int leads(KernelFunction &function, mlir::AffineExpr slice,
                    mlir::AffineExpr update) const = 0;

protected:
  /// The same as `applyAll` for one update.
  Values apply(KernelFunction &function, mlir::AffineExpr update,
               llvm::ArrayRef<Indices> elements, mlir::ValueRange values) const;

  const ScatterProblem &problem;
};

/// The type of the tables that hold numbers of updates.
mlir::Type getCountType(const ScatterProblem &problem);
Int loadIndex(KernelFunction &function, unsigned buffer,
              mlir::AffineExpr offset);
/// Adds a launch with a thread for each update.
void forEachUpdate(
    const ScatterProblem &problem, CandidateBuilder &candidate,
    llvm::StringRef suffix,
    llvm::function_ref<void(KernelFunction &, mlir::AffineExpr)> body);

// These add the scratch and the launches that they need.

/// Looks at every update, and needs no launch.
std::unique_ptr<UpdateFinder> findBySearch(const ScatterProblem &problem);
/// Gives only the last update, which is all that an overwrite needs.
std::unique_ptr<UpdateFinder> findLast(const ScatterProblem &problem,
                                       CandidateBuilder &candidate);
/// Sorts the updates by their slices. `tiling` is that of a slice's elements.
std::unique_ptr<UpdateFinder> findBySort(const ScatterProblem &problem,
                                         int64_t tile, const Tiling &tiling,
                                         CandidateBuilder &candidate);

} // namespace autotune::scatter

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_UPDATES_H
