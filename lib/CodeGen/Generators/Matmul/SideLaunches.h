//===- SideLaunches.h - Before and after the main launch --------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_SIDELAUNCHES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_SIDELAUNCHES_H

#include "lib/CodeGen/Generators/Contraction/MatmulProblem.h"

namespace autotune::matmul {

/// Gives the problem's copies and partial sums their buffers.
void addScratchBuffers(MatmulProblem &problem, CandidateBuilder &candidate);

/// These add up the parts of a problem that is split, and run the epilogue: the
/// first unless it `joins`, the second if it does. That ends the main launch,
/// in the block's `threads` that have not left.
void addSumLaunch(const MatmulProblem &problem, CandidateBuilder &candidate);
void joinParts(const MatmulProblem &problem, const TileGrid &grid,
               const Coord &tile, KernelFunction &function, Int thread,
               int64_t threads);

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_SIDELAUNCHES_H
