//===- Passes.h - Reducing rows and using the results -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_PASSES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_PASSES_H

#include "autotune/Analysis/Reduction.h"
#include "lib/CodeGen/Generators/Rows/Team.h"

namespace autotune::rows {

/// Adds the launches that run the chain's passes one after another. A kernel
/// with one anchor is a chain of that alone, and only such a one may be split
/// without a cluster.
void addRowLaunches(const KernelStructure &structure, const RowChain &chain,
                    const TeamShape &shape, CandidateBuilder &candidate);

int64_t getSharedBytes(const RowChain &chain, const TeamShape &shape);

} // namespace autotune::rows

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_PASSES_H
