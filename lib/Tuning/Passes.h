//===- Passes.h - The passes that find and embed the winners ----*- C++ -*-===//

#ifndef LIB_TUNING_PASSES_H
#define LIB_TUNING_PASSES_H

#include "lib/Options/Step.h"

namespace autotune {

#define GEN_PASS_DECL
#include "lib/Tuning/Passes.h.inc"

class Session;

/// These work in the caller's session, and take its options.
std::unique_ptr<mlir::Pass> createEmitCandidates(Session &session);
std::unique_ptr<mlir::Pass> createSelect(Session &session);

} // namespace autotune

#endif // LIB_TUNING_PASSES_H
