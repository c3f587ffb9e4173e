//===- EmitCandidates.cpp - The autotune-emit-candidates pass -------------===//

#include "autotune/Target/Targets.h"
#include "autotune/Tuning/Candidates.h"
#include "autotune/Tuning/Session.h"
#include "lib/Analysis/Remarks.h"
#include "lib/CodeGen/Generators/Schedule/Schedule.h"
#include "lib/Tuning/Passes.h"
#include "lib/Tuning/Variants.h"

#include "lib/Fusion/Fusion.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/IR/Threading.h"

namespace autotune {
#define GEN_PASS_DEF_EMITCANDIDATES
#include "lib/Tuning/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

static llvm::Expected<DeviceInfo> chooseDevice(Session &session) {
  if (!session.getOptions().target.empty())
    return parseTarget(session.getOptions().target);
  llvm::Expected<std::vector<DeviceInfo>> devices = session.findDevices();
  if (!devices)
    return devices.takeError();
  session.startBenchesIfCold(*devices);
  return devices->front();
}

static LogicalResult setCandidates(const KernelStructure &structure,
                                   TargetAttr target, bool onlyFirst,
                                   bool isBrief) {
  KernelOp kernel = structure.kernel;
  std::vector<Candidate> legal =
      enumerateCandidates(structure, target, isBrief);
  if (legal.empty())
    return emitError(kernel.getLoc(),
                     "no setting of the kernel's knobs is legal");
  kernel.setCandidatesAttr(CandidateAttr::getArray(
      kernel.getContext(),
      ArrayRef(legal).take_front(onlyFirst ? 1 : SIZE_MAX)));
  return success();
}

/// A user may have written or edited the kernel since its kind was stored.
static LogicalResult settleKind(KernelOp kernel) {
  Attribute stored = kernel->removeAttr(kKindAttrName);
  FailureOr<KernelStructure> structure = KernelStructure::analyze(kernel);
  if (failed(structure))
    return failure();
  auto kind = StringAttr::get(kernel.getContext(), getName(structure->kind));
  if (stored && stored != kind)
    return emitError(kernel.getLoc(), "the kernel's autotune.kind is ")
           << stored << ", but its body is of the kind " << kind;
  kernel->setAttr(kKindAttrName, kind);
  return success();
}

static LogicalResult emitCandidates(ModuleOp module, Session &session) {
  FailureOr<StringAttr> schedule =
      takeSchedule(module, session.getOptions().schedule);
  if (failed(schedule))
    return failure();
  SmallVector<KernelOp> kernels =
      llvm::filter_to_vector(module.getOps<KernelOp>(), [](KernelOp kernel) {
        return !kernel.getCandidates() && !kernel.getWinner();
      });
  if (kernels.empty())
    return success();

  // Kernels that have candidates already fix the target for the others.
  auto target = module->getAttrOfType<TargetAttr>(kTargetAttrName);
  if (!target) {
    llvm::Expected<DeviceInfo> device = chooseDevice(session);
    if (!device) {
      session.failure = ExitCode::MachineLacks;
      return emitError(UnknownLoc::get(module.getContext()),
                       toString(device.takeError()));
    }
    target = getTarget(module.getContext(), *device,
                       cantFail(parseAllow(session.getOptions().allow)));
    module->setAttr(kTargetAttrName, target);
  }

  SymbolTable symbols(module);
  for (KernelOp kernel : kernels)
    if (failed(settleKind(kernel)))
      return failure();
  SmallVector<KernelOp> plain =
      llvm::filter_to_vector(kernels, std::not_fn(isFallback));
  addProgramVariants(plain, target, symbols);
  DenseSet<Operation *> variants;
  for (KernelOp kernel : plain) {
    addVariants(kernel, target, symbols);
    llvm::append_range(kernels, kernel.getVariants());
    variants.insert_range(kernel.getVariants());
  }
  suggestSamples(module);

  llvm::StringSet<> repeated, once;
  module.walk([&](CallOp call) {
    (call->hasAttr(kOnceAttrName) ? once : repeated).insert(call.getKernel());
  });
  bool isScheduleUsed = false;
  std::vector<KernelStructure> structures;
  for (KernelOp kernel : kernels) {
    FailureOr<KernelStructure> structure = KernelStructure::analyze(kernel);
    if (failed(structure))
      return failure();
    if (*schedule) {
      kernel->setAttr(kScheduleAttrName, *schedule);
      if (getGeneratorFamily("schedule").apply(*structure, target))
        isScheduleUsed = true;
      else
        kernel->removeAttr(kScheduleAttrName);
    }
    structures.push_back(std::move(*structure));
  }
  // What runs once, or only at unusual sizes, is not worth a search.
  auto isSearched = [&](KernelOp kernel) {
    return !isFallback(kernel) && (!once.contains(kernel.getName()) ||
                                   repeated.contains(kernel.getName()));
  };
  auto list = [&](const KernelStructure &structure) {
    return setCandidates(structure, target,
                         /*onlyFirst=*/!isSearched(structure.kernel),
                         /*isBrief=*/!target.isHost() &&
                             variants.contains(structure.kernel));
  };
  // A schedule may load dialects, which threads must not do.
  if (isScheduleUsed
          ? !llvm::all_of(llvm::map_range(structures, list), succeeded)
          : failed(
                failableParallelForEach(module.getContext(), structures, list)))
    return failure();
  if (areRemarksEnabled(module.getContext()))
    for (const KernelStructure &structure : structures)
      if (isSearched(structure.kernel))
        remarkOnGenerators(structure, target);
  if (*schedule && !isScheduleUsed)
    emitWarning(module.getLoc(),
                "with its first choices, the schedule fails on every kernel, "
                "or makes no parallel loop or launch of any");
  return success();
}

namespace {
struct EmitCandidatesPass
    : ModulePass<autotune::impl::EmitCandidatesBase<EmitCandidatesPass>> {
  explicit EmitCandidatesPass(Session *session = nullptr)
      : ModulePass({Flag::device, Flag::target, Flag::allow, Flag::db,
                    Flag::noDb, Flag::schedule}),
        session(session) {}

  LogicalResult runAlone() {
    TuneOptions options = declared.get();
    if (llvm::Error error = options.validate())
      return emitError(UnknownLoc::get(&getContext()),
                       toString(std::move(error)));
    Session own(options);
    return emitCandidates(getOperation(), own);
  }

  LogicalResult run(ModuleOp module) override {
    if (failed(session ? emitCandidates(module, *session) : runAlone()))
      return failure();
    int64_t count = 0;
    for (auto kernel : module.getOps<KernelOp>())
      if (ArrayAttr list = kernel.getCandidatesAttr())
        count += std::ssize(list);
    AUTOTUNE_COUNT(candidates, count);
    return success();
  }

  Session *session;
};
} // namespace

std::unique_ptr<Pass> autotune::createEmitCandidates(Session &session) {
  return std::make_unique<EmitCandidatesPass>(&session);
}
