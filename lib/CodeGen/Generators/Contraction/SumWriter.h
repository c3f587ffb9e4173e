//===- SumWriter.h - From sums to the kernel's results ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_SUMWRITER_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_SUMWRITER_H

#include "lib/CodeGen/Generators/Contraction/MatmulProblem.h"
#include "lib/CodeGen/NVGPU/RegisterTile.h"

namespace autotune {

/// The buffer of partial sums has results, splits, batches, rows and columns.
Shape getPartialsShape(const MatmulProblem &problem);

/// Runs the fused ops on sums and stores their results, or stores the sums as
/// they are if they are partial. It leaves out what is past the edges. A point
/// has a sum for each of the anchor's results.
class SumWriter {
public:
  SumWriter(const MatmulProblem &problem, KernelFunction &function)
      : problem(problem), function(function),
        results(*problem.product.structure, function) {}

  /// Adds the anchor's initial value and rounds, unless the sum is partial.
  mlir::Value finish(const Coord &point, mlir::Value sum, unsigned result = 0);
  /// Gives the element of the kernel's only result, for a caller that stores
  /// it.
  mlir::Value evaluate(const Coord &point, mlir::ValueRange finished);

  void add(const Coord &point, mlir::ValueRange finished);
  void finishAndAdd(const Coord &point, mlir::ValueRange sums);
  /// Stores what was added, with neighbours in one access.
  void flush();

private:
  Indices getLoops(const Coord &point);
  Int isInside(const Coord &point, const Size &columns);

  const MatmulProblem &problem;
  KernelFunction &function;
  ResultWriter results;
  llvm::SmallVector<Store> partials;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_SUMWRITER_H
