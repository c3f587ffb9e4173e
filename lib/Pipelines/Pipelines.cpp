//===- Pipelines.cpp - The four stages of tuning --------------------------===//

#include "autotune/Pipelines/Pipelines.h"

#include "lib/Fusion/Passes.h"
#include "lib/HostLowering/Passes.h"
#include "lib/Import/Passes.h"
#include "lib/Preprocess/Passes.h"
#include "lib/Tuning/Passes.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace autotune {
namespace {
#define GEN_PASS_REGISTRATION
#include "lib/Fusion/Passes.h.inc"
#define GEN_PASS_REGISTRATION
#include "lib/HostLowering/Passes.h.inc"
#define GEN_PASS_REGISTRATION
#include "lib/Import/Passes.h.inc"
#define GEN_PASS_REGISTRATION
#include "lib/Preprocess/Passes.h.inc"
#define GEN_PASS_REGISTRATION
#include "lib/Tuning/Passes.h.inc"
} // namespace
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Ops on tensors go first, since they fuse best. Whatever is left on
/// tensors is then bufferized, and taken with the ops that were on memrefs.
static void addOutlinePasses(OpPassManager &passes,
                             const TuneOptions &options) {
  auto add = [&](std::unique_ptr<Pass> pass) {
    passes.addPass(configure(std::move(pass), options));
  };
  add(createImportLaunches());
  add(createLowerFrontEnds());
  add(createSpecializeSamples());
  add(createInline());
  add(createCleanUp());
  // A function that the caller hands device memory cannot fall back to the
  // host.
  if (!options.inlinePublic)
    add(createSpecializeAliasing());
  add(createWarnUninitialized());

  add(createRaiseLoops());
  add(createFlattenUpdates());
  add(createSinkDeviceValues());
  add(createBindSizes());
  add(createNormalize());
  add(createSimplifyGathers());
  add(createNarrowOperands());
  add(createMoveScales());
  add(createChannelsLast());
  add(createSplitPhases());
  add(createPackWeights());
  add(createSinkTables());
  add(createJoinProducts());
  add(createFuseTensors());
  add(createUnbindSizes());
  add(createBundleCalls());

  add(createBufferizeLeftovers());
  add(createSinkDeviceValues());
  add(createOutlineLaunches());
  add(createOutlineLoops());
  add(createNormalize({.entersParallelLoops = true}));
  add(createFuseMemRefs());
  add(createDensifyOperands());
  add(createOutlineLeftovers());

  add(createOrderKernels());
  add(createAttachSamples());
  add(createMarkHostOps());
}

static void addApplyPasses(OpPassManager &passes, const TuneOptions &options,
                           bool isForLibrary) {
  auto add = [&](std::unique_ptr<Pass> pass) {
    passes.addPass(configure(std::move(pass), options));
  };
  passes.addPass(
      configure(createCheckApplicable(),
                {.abi = options.abi,
                 .emit = isForLibrary ? Emit::Binary : options.emit}));
  add(createBufferize());
  add(createCleanUp());
  add(createDensifyOperands());
  add(createChangeAbi());
  add(createCarryBuffers());
  add(createPrecompute());
  add(createEmbedWinners());
  add(createPlaceData());
  add(createHoistChecks());
  add(createReplayGraphs());
  add(createCallPrecomputation());
  add(createFinish());
}

/// Adds the options that follow from the others.
static TuneOptions complete(TuneOptions options) {
  options.inlinePublic |=
      options.abi == Abi::Device || options.emit == Emit::Shared;
  return options;
}

namespace {
/// Runs the passes of a stage under the stage's name, and verifies the result.
class Stage : public PassWrapper<Stage, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Stage)

  explicit Stage(StringRef name) : name(name) {}

  StringRef getArgument() const override { return name; }
  StringRef getName() const override { return name; }
  void getDependentDialects(DialectRegistry &registry) const override {
    passes.getDependentDialects(registry);
  }
  void runOnOperation() override {
    if (failed(runPipeline(passes, getOperation())) ||
        failed(verify(getOperation())))
      return signalPassFailure();
  }

  OpPassManager passes{ModuleOp::getOperationName()};

private:
  StringRef name;
};

template <Flag... Flags>
struct StageOptions : PassPipelineOptions<StageOptions<Flags...>> {
  DeclaredOptions<mlir::detail::PassOptions> declared{*this, {Flags...}};
};

struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  DeclaredOptions<mlir::detail::PassOptions> declared{*this,
                                                      {
#define AUTOTUNE_STAGE_FLAG(...)
#define AUTOTUNE_FLAG(TYPE, FIELD, ...) Flag::FIELD,
#define AUTOTUNE_LIST_FLAG(FIELD, ...) Flag::FIELD,
#include "autotune/Options/Options.def"
                                                      }};
};
} // namespace

std::unique_ptr<Pass> autotune::createOutlineFor(const TuneOptions &options) {
  auto stage = std::make_unique<Stage>("autotune-outline");
  addOutlinePasses(stage->passes, complete(options));
  return stage;
}

std::unique_ptr<Pass>
autotune::createEmitCandidatesFor(const TuneOptions &options) {
  return configure(createEmitCandidates(), options);
}

std::unique_ptr<Pass> autotune::createSelectFor(const TuneOptions &options) {
  return configure(createSelect(), options);
}

static std::unique_ptr<Pass> createApplyStage(const TuneOptions &options,
                                              bool isForLibrary) {
  auto stage = std::make_unique<Stage>("autotune-apply");
  addApplyPasses(stage->passes, options, isForLibrary);
  return stage;
}

std::unique_ptr<Pass> autotune::createApplyFor(const TuneOptions &options) {
  return createApplyStage(options, /*isForLibrary=*/false);
}

std::unique_ptr<Pass> autotune::createApplyForLibrary(Abi abi) {
  return createApplyStage({.abi = abi, .emit = Emit::Shared},
                          /*isForLibrary=*/true);
}

void autotune::buildPipeline(OpPassManager &passes, const TuneOptions &options,
                             Session *session) {
  passes.addPass(createOutlineFor(options));
  passes.addPass(session ? createEmitCandidates(*session)
                         : createEmitCandidatesFor(options));
  passes.addPass(session ? createSelect(*session) : createSelectFor(options));
  passes.addPass(
      createApplyStage(options, session && options.emit == Emit::Shared));
}

void autotune::registerPasses() {
  registerImportPasses();
  registerPreprocessPasses();
  registerFusionPasses();
  registerTuningPasses();
  registerHostLoweringPasses();

  // In a textual pipeline the passes stand by themselves, so that each can be
  // printed and timed.
  using OutlineOptions = StageOptions<Flag::strict, Flag::inlinePublic,
                                      Flag::abi, Flag::shapes, Flag::inputs>;
  PassPipelineRegistration<OutlineOptions>(
      "autotune-outline", "Fuse linalg ops, and outline each group as a kernel",
      [](OpPassManager &passes, const OutlineOptions &given) {
        addOutlinePasses(passes, given.declared.get());
      });
  using ApplyOptions = StageOptions<Flag::abi, Flag::emit>;
  PassPipelineRegistration<ApplyOptions>(
      "autotune-apply", "Launch the winners, from upstream dialects only",
      [](OpPassManager &passes, const ApplyOptions &given) {
        addApplyPasses(passes, given.declared.get(), /*isForLibrary=*/false);
      });
  PassPipelineRegistration<PipelineOptions>(
      "autotune", "Outline GPU kernels, tune them, and launch the winners",
      [](OpPassManager &passes, const PipelineOptions &given) {
        TuneOptions options = complete(given.declared.get());
        addOutlinePasses(passes, options);
        passes.addPass(createEmitCandidatesFor(options));
        passes.addPass(createSelectFor(options));
        addApplyPasses(passes, options, /*isForLibrary=*/false);
      });
}
