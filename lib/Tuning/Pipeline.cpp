//===- Pipeline.cpp - The autotune pipeline -------------------------------===//

#include "autotune/Tuning/Passes.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace autotune;

namespace autotune {
#define GEN_PASS_REGISTRATION
#include "autotune/Tuning/Passes.h.inc"
} // namespace autotune

std::unique_ptr<Pass> autotune::createOutlineFor(const TuneOptions &options) {
  bool changesAbi = options.abi == Abi::Device || options.emit == Emit::Shared;
  return createOutline({options.strict, changesAbi,
                        llvm::to_vector(options.shapes),
                        llvm::to_vector(options.inputs)});
}

void autotune::buildPipeline(OpPassManager &passes, const TuneOptions &options,
                             Session *session) {
  passes.addPass(createOutlineFor(options));
  if (session) {
    passes.addPass(createEmitCandidates(*session));
    passes.addPass(createSelect(*session));
  } else {
    passes.addPass(
        createEmitCandidates({options.device, options.target, options.allow,
                              options.db, options.noDb, options.schedule}));
    passes.addPass(createSelect(
        {options.device, options.effort, options.budget, options.jobs,
         options.seed, options.db, options.noDb, options.requireDb,
         options.report, options.trace, options.shard}));
  }
  passes.addPass(session && options.emit == Emit::Shared
                     ? createApplyForLibrary(options.abi)
                     : createApply({options.abi, options.emit}));
}

namespace {
struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  using desc = llvm::cl::desc;
#define AUTOTUNE_OPTION(TYPE, FIELD, FLAG, HELP, ...)                          \
  Option<TYPE> FIELD{*this, FLAG, desc(HELP),                                  \
                     llvm::cl::init(TuneOptions().FIELD) __VA_OPT__(, )        \
                         __VA_ARGS__};
#define AUTOTUNE_LIST(FIELD, FLAG, HELP)                                       \
  ListOption<std::string> FIELD{*this, FLAG, desc(HELP)};
#include "autotune/Tuning/Options.def"
};
} // namespace

void autotune::registerPasses() {
  registerAutotunePasses();
  PassPipelineRegistration<PipelineOptions>(
      "autotune", "Outline GPU kernels, tune them, and launch the winners",
      [](OpPassManager &passes, const PipelineOptions &given) {
        TuneOptions options;
#define AUTOTUNE_OPTION(TYPE, FIELD, ...) options.FIELD = given.FIELD;
#define AUTOTUNE_LIST(FIELD, ...)                                              \
  options.FIELD.assign(given.FIELD.begin(), given.FIELD.end());
#include "autotune/Tuning/Options.def"
        buildPipeline(passes, options);
      });
}
