//===- Passes.h - The passes that read what front ends write ----*- C++ -*-===//

#ifndef LIB_IMPORT_PASSES_H
#define LIB_IMPORT_PASSES_H

#include "lib/Options/Step.h"

namespace autotune {

#define GEN_PASS_DECL
#include "lib/Import/Passes.h.inc"

} // namespace autotune

#endif // LIB_IMPORT_PASSES_H
