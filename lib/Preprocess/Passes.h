//===- Passes.h - The passes that make a program fuse better ----*- C++ -*-===//

#ifndef LIB_PREPROCESS_PASSES_H
#define LIB_PREPROCESS_PASSES_H

#include "lib/Options/Step.h"

namespace autotune {

#define GEN_PASS_DECL
#include "lib/Preprocess/Passes.h.inc"

} // namespace autotune

#endif // LIB_PREPROCESS_PASSES_H
