//===- CostModel.h - A fitted correction of the guesses ---------*- C++ -*-===//
//
// A generator's own estimate knows the arithmetic of its kernel, but not all
// that the GPU minds, nor how it compares with another generator. The mean of
// a few small networks corrects it. benchmarks/cost_model.py fits them to
// recorded times, and writes Weights.inc.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_TUNING_COSTMODEL_COSTMODEL_H
#define AUTOTUNE_LIB_TUNING_COSTMODEL_COSTMODEL_H

#include "lib/Tuning/CostModel/Features.h"

namespace autotune {

/// Lists the candidates that the model can judge, fastest first, and takes
/// their settings out of `lists`. It judges none on a GPU that it was not
/// fitted to, for sizes that vary, or if it knows nothing of the first
/// generator.
std::vector<Candidate> takeRanked(const KernelStructure &structure,
                                  TargetAttr target,
                                  llvm::MutableArrayRef<Shortlist> lists);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_COSTMODEL_COSTMODEL_H
