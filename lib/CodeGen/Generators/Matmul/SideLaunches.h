//===- SideLaunches.h - Before and after the main launch --------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_SIDELAUNCHES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_SIDELAUNCHES_H

#include "lib/CodeGen/Generators/Matmul/Problem.h"

namespace autotune::matmul {

/// Gives the problem's copies and partial sums their buffers.
void addScratchBuffers(Problem &problem, CandidateBuilder &candidate);

/// Fills the problem's copies, if it has any, from the `original` factors.
void addCopyLaunch(const Problem &original, const Problem &problem,
                   CandidateBuilder &candidate);

/// These add up the parts of a problem that is split, and run the epilogue: the
/// first unless it `joins`, the second if it does. That ends the main launch,
/// in the block's `threads` that have not left.
void addSumLaunch(const Problem &problem, CandidateBuilder &candidate);
void joinParts(const Problem &problem, const TileGrid &grid, const Point &tile,
               KernelFunction &function, Int thread, int64_t threads);

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_SIDELAUNCHES_H
