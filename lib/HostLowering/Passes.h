//===- Passes.h - The passes that lower the host code -----------*- C++ -*-===//

#ifndef LIB_HOSTLOWERING_PASSES_H
#define LIB_HOSTLOWERING_PASSES_H

#include "lib/Options/Step.h"

namespace autotune {

#define GEN_PASS_DECL
#include "lib/HostLowering/Passes.h.inc"

} // namespace autotune

#endif // LIB_HOSTLOWERING_PASSES_H
