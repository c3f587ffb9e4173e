//===- Launches.h - The launches that run a chain ---------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_LAUNCHES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_LAUNCHES_H

#include "autotune/Analysis/Reduction.h"
#include "lib/CodeGen/Generators/Rows/Team.h"

namespace autotune::rows {

void addRowLaunches(const KernelStructure &structure, const RowChain &chain,
                    const TeamShape &shape, CandidateBuilder &candidate);

/// Those of the first launch, which needs the most.
int64_t getSharedBytes(const RowChain &chain, const TeamShape &shape);

} // namespace autotune::rows

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_LAUNCHES_H
