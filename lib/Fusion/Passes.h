//===- Passes.h - The passes that form kernels ------------------*- C++ -*-===//

#ifndef LIB_FUSION_PASSES_H
#define LIB_FUSION_PASSES_H

#include "lib/Options/Step.h"

namespace autotune {

#define GEN_PASS_DECL
#include "lib/Fusion/Passes.h.inc"

} // namespace autotune

#endif // LIB_FUSION_PASSES_H
