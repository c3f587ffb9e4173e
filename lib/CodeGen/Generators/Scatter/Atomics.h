//===- Atomics.h - Updates in any order -------------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_ATOMICS_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_ATOMICS_H

#include "lib/CodeGen/Core/ScatterProblem.h"

namespace autotune::scatter {

/// The atomic op that does what the combiner does, if the target allows one.
std::optional<mlir::LLVM::AtomicBinOp>
findAtomicKind(const ScatterProblem &problem, TargetAttr target);

void updateAtomically(Emitter &emit, mlir::LLVM::AtomicBinOp kind,
                      mlir::Value address, mlir::Value term);

/// Adds a launch in which each block collects many updates in a copy of the
/// result in shared memory, and only then updates the `result` buffer.
void addSharedUpdates(const ScatterProblem &problem,
                      mlir::LLVM::AtomicBinOp kind, int64_t threads,
                      CandidateBuilder &candidate);

} // namespace autotune::scatter

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_ATOMICS_H
