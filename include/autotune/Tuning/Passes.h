//===- Passes.h - The passes of tuning, and their pipeline ------*- C++ -*-===//

#ifndef AUTOTUNE_TUNING_PASSES_H
#define AUTOTUNE_TUNING_PASSES_H

#include "autotune/Dialect/Autotune.h"
#include "autotune/Tuning/Options.h"

#include "mlir/Pass/Pass.h"

namespace autotune {

class Session;

#define GEN_PASS_DECL
#include "autotune/Tuning/Passes.h.inc"

/// `autotune-outline` as the pipeline runs it.
std::unique_ptr<mlir::Pass> createOutlineFor(const TuneOptions &options);

/// These work in the caller's session, and take its options.
std::unique_ptr<mlir::Pass> createEmitCandidates(Session &session);
std::unique_ptr<mlir::Pass> createSelect(Session &session);

/// Prepares for `buildSharedLibrary`: public functions get result buffers.
std::unique_ptr<mlir::Pass> createApplyForLibrary(Abi abi);

/// Adds all four passes. Without a `session`, each run of a pass has its own,
/// and `autotune-select` writes the report and prints the summary.
void buildPipeline(mlir::OpPassManager &passes, const TuneOptions &options,
                   Session *session = nullptr);

/// Registers the passes and the `autotune` pipeline.
void registerPasses();

} // namespace autotune

#endif // AUTOTUNE_TUNING_PASSES_H
