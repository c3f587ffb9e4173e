//===- SideLaunches.h - Before and after the main launch --------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_GENERATORS_MATMUL_SIDELAUNCHES_H
#define AUTOTUNE_LIB_GENERATORS_MATMUL_SIDELAUNCHES_H

#include "lib/Generators/Matmul/Problem.h"

namespace autotune::matmul {

/// Gives the problem's copies and partial sums their buffers.
void addScratchBuffers(Problem &problem, CandidateBuilder &candidate);

/// Fills the problem's copies, if it has any, from the `original` factors.
void addCopyLaunch(const Problem &original, const Problem &problem,
                   CandidateBuilder &candidate);

/// Adds up the parts of a problem that is split, and runs the epilogue.
void addSumLaunch(const Problem &problem, CandidateBuilder &candidate);

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_GENERATORS_MATMUL_SIDELAUNCHES_H
