//===- Passes.h - The passes that find and embed the winners ----*- C++ -*-===//

#ifndef LIB_TUNING_PASSES_H
#define LIB_TUNING_PASSES_H

#include "lib/Options/Step.h"

namespace autotune {

#define GEN_PASS_DECL
#include "lib/Tuning/Passes.h.inc"

} // namespace autotune

#endif // LIB_TUNING_PASSES_H
