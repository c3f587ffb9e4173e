//===- Features.h - What the cost model is told -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_COSTMODEL_FEATURES_H
#define AUTOTUNE_LIB_TUNING_COSTMODEL_FEATURES_H

#include "lib/Tuning/Shortlists.h"

namespace autotune {

/// What all of a kernel's candidates have in common.
Traits describeKernel(const KernelStructure &structure);

/// Empty if the setting is not for the model to judge. `list` is one of `all`.
Traits describeSetting(llvm::ArrayRef<Shortlist> all, const Shortlist &list,
                       size_t position);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_COSTMODEL_FEATURES_H
