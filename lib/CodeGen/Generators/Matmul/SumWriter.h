//===- SumWriter.h - From sums to the kernel's results ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_SUMWRITER_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_SUMWRITER_H

#include "lib/CodeGen/Generators/Matmul/Problem.h"

namespace autotune::matmul {

/// The splits, batches, rows and columns of the buffer of partial sums.
llvm::SmallVector<int64_t> getPartialsShape(const Problem &problem);

mlir::Value addSums(Emitter &emit, mlir::Value a, mlir::Value b);

/// Runs the fused ops on sums and stores their results, or stores the sums as
/// they are if they are partial. It leaves out what is past the edges.
class SumWriter {
public:
  SumWriter(const Problem &problem, KernelFunction &function)
      : problem(problem), function(function),
        results(*problem.product.structure, function) {}

  /// Adds the anchor's initial value and rounds, unless the sum is partial.
  mlir::Value finish(const Point &point, mlir::Value sum);
  /// The element of the kernel's only result, for a caller that stores it.
  mlir::Value evaluate(const Point &point, mlir::Value finished);

  void add(const Point &point, mlir::Value finished);
  /// Stores what was added, with neighbours in one access.
  void flush();

private:
  Indices getLoops(const Point &point);
  Int isInside(const Point &point, int64_t columns);

  const Problem &problem;
  KernelFunction &function;
  ResultWriter results;
  llvm::SmallVector<Store> partials;
  ScopedCache<std::pair<mlir::Value, mlir::Value>, Int> conditions;
};

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_SUMWRITER_H
