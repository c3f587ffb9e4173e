//===- Pipelines.h - The four stages of tuning ------------------*- C++ -*-===//

#ifndef AUTOTUNE_PIPELINES_PIPELINES_H
#define AUTOTUNE_PIPELINES_PIPELINES_H

#include "autotune/Dialect/Autotune.h"
#include "autotune/Options/Options.h"
#include "autotune/Tuning/Session.h"

#include "mlir/Pass/Pass.h"

namespace autotune {

/// Adds all four stages. Without a `session`, each run of a stage has its own,
/// and `autotune-select` writes the report and prints the summary.
void buildPipeline(mlir::OpPassManager &passes, const TuneOptions &options,
                   Session *session = nullptr);

/// These give one stage as a single pass, which takes what it needs of
/// `options`. The first is `autotune-outline` as the whole pipeline runs it.
std::unique_ptr<mlir::Pass> createOutlineFor(const TuneOptions &options);
std::unique_ptr<mlir::Pass> createEmitCandidatesFor(const TuneOptions &options);
std::unique_ptr<mlir::Pass> createSelectFor(const TuneOptions &options);
std::unique_ptr<mlir::Pass> createApplyFor(const TuneOptions &options);

/// Prepares for `buildSharedLibrary`: public functions get result buffers.
std::unique_ptr<mlir::Pass> createApplyForLibrary(Abi abi);

/// Registers every pass, the four stages and the `autotune` pipeline.
void registerPasses();

} // namespace autotune

#endif // AUTOTUNE_PIPELINES_PIPELINES_H
