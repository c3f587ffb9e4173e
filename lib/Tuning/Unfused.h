//===- Unfused.h - A compound kernel as several -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_UNFUSED_H
#define AUTOTUNE_LIB_TUNING_UNFUSED_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// Takes every compound kernel, so that fusing it is a choice that is measured.
Match matchUnfused(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_UNFUSED_H
