//===- Passes.h - Reducing rows and using the results -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_PASSES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_PASSES_H

#include "lib/CodeGen/Generators/Rows/Reducer.h"
#include "lib/CodeGen/Generators/Rows/Sweeps.h"

namespace autotune::rows {

/// A state for each of a thread's rows.
using States = llvm::SmallVector<Values>;

/// Emits what one launch does of a chain. A kernel with one anchor is a chain
/// of that alone.
class Passes {
public:
  Passes(const KernelStructure &structure, const RowChain &chain,
         const TeamShape &shape, KernelFunction &function);

  /// All of the chain.
  void run();

  /// Stores the team's states in its split's row of `parts`.
  void storeParts(const Sweep &sweep, llvm::ArrayRef<Buffer> parts);
  /// Finishes the reductions from `parts`, whose splits are the columns here.
  void finishParts(const Sweep &sweep, llvm::ArrayRef<Buffer> parts);
  /// These hand a finished reduction on to a later launch.
  void storeTotals(const Reduction &reduction, llvm::ArrayRef<Buffer> totals);
  void loadTotals(const Reduction &reduction, llvm::ArrayRef<Buffer> totals);
  /// Stores the kernel's results, once all reductions are finished.
  void write();

private:
  /// The final accumulators of one row's reductions.
  using Totals = llvm::MapVector<mlir::linalg::GenericOp, Values>;

  Values forEachChunk(mlir::ValueRange carried, ChunkBody body);
  void loadWholeVectors(llvm::ArrayRef<Line> columns);
  std::unique_ptr<Reducer> getReducer(const Reduction &reduction) {
    return Reducer::create(reduction, shape, function);
  }
  Values getIdentity(const Sweep &sweep);
  Values add(const Tally &tally, mlir::ValueRange state, mlir::AffineExpr row,
             llvm::ArrayRef<Line> columns);
  Values merge(const Sweep &sweep, mlir::ValueRange a, mlir::ValueRange b);
  /// The states of the thread's own columns.
  States reduce(const Sweep &sweep);
  States combine(Reducer &reducer, States states);
  /// These take the thread's own states. The first gives those of whole rows.
  States finish(const Reduction &reduction, States states);
  void finish(const Tally &tally, const States &states);
  void finish(const Sweep &sweep, const States &states);
  void store(llvm::ArrayRef<Buffer> parts, llvm::ArrayRef<Values> totals);
  Values loadPart(llvm::ArrayRef<Buffer> parts, mlir::AffineExpr split,
                  mlir::AffineExpr row);
  States unflatten(mlir::ValueRange values) const;
  Values repeatForRows(mlir::ValueRange state) const;
  void enterRow(size_t row);

  Team team;
  const KernelStructure &structure;
  const RowChain &chain;
  const TeamShape &shape;
  KernelFunction &function;
  Emitter &emit;
  Evaluator &evaluator;
  const IndexDomain &domain;
  /// For each of the thread's rows.
  llvm::SmallVector<Totals> finished;
  /// A cluster takes a buffer for each value that it combines.
  llvm::ArrayRef<Buffer> freeScratch;
};

} // namespace autotune::rows

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_PASSES_H
