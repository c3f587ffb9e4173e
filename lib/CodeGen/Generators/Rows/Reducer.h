//===- Reducer.h - A thread's part of one reduction -------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_REDUCER_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_REDUCER_H

#include "autotune/Analysis/Reduction.h"
#include "lib/CodeGen/Generators/Rows/Team.h"

namespace autotune::rows {

/// A *state* stands for some of a row's columns. It need not be the op's own
/// accumulators, since it must be possible to merge two in either order.
class Reducer {
public:
  static std::unique_ptr<Reducer> create(const Reduction &reduction,
                                         const TeamShape &shape,
                                         KernelFunction &function);
  static llvm::SmallVector<mlir::Type>
  getStateTypes(const Reduction &reduction);
  virtual ~Reducer() = default;

  /// The state of no columns.
  virtual Values getIdentity() = 0;
  virtual Values add(Values state, mlir::AffineExpr row,
                     llvm::ArrayRef<Line> columns) = 0;
  virtual Values merge(mlir::ValueRange a, mlir::ValueRange b) = 0;
  /// Takes the state of a whole row, and gives the op's final accumulators.
  virtual Values conclude(mlir::AffineExpr row, mlir::ValueRange state) = 0;
};

/// What is taken from each term before its exponential. The maximum itself
/// would give NaN while it is minus infinity.
mlir::Value getShift(Emitter &emit, mlir::Value max);

/// A sum of exponentials with the shift `from`, as one with the shift `to`.
mlir::Value rescale(Emitter &emit, mlir::Value sum, mlir::Value from,
                    mlir::Value to);

} // namespace autotune::rows

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_REDUCER_H
