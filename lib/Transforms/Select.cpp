//===- Select.cpp - The autotune-select pass ------------------------------===//

#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/Analysis/Numerics.h"
#include "autotune/Target/Compiler.h"
#include "autotune/Target/Targets.h"
#include "autotune/Transforms/Passes.h"
#include "autotune/Transforms/Session.h"

namespace autotune {
#define GEN_PASS_DEF_SELECT
#include "autotune/Transforms/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

static std::string describeLocation(Location location) {
  auto file = location->findInstanceOf<FileLineColLoc>();
  if (!file)
    return "unknown";
  return llvm::formatv("{0}:{1}:{2}", file.getFilename().getValue(),
                       file.getLine(), file.getColumn());
}

namespace {
class Selector {
public:
  Selector(ModuleOp module, Session &session)
      : module(module), session(session), options(session.getOptions()),
        target(module->getAttrOfType<TargetAttr>(kTargetAttrName)) {}

  LogicalResult run();

private:
  struct Entry {
    KernelOp kernel;
    std::vector<Candidate> candidates;
    ResultKey key;
    KernelReport report;
  };

  LogicalResult lack(llvm::Error error);
  LogicalResult readKernel(KernelOp kernel, int64_t uses);
  LogicalResult prepareTarget();
  ResultKey makeKey(const Entry &entry) const;
  LogicalResult tune(ArrayRef<Entry *> pending);
  LogicalResult markWinners();

  ModuleOp module;
  Session &session;
  const TuneOptions &options;
  TargetAttr target;
  std::string toolchain;
  std::vector<DeviceInfo> devices;
  std::vector<Entry> entries;
};
} // namespace

LogicalResult Selector::lack(llvm::Error error) {
  session.failure = session.getBackend().wasInterrupted()
                        ? ExitCode::Interrupted
                        : ExitCode::MachineLacks;
  return emitError(UnknownLoc::get(module.getContext()),
                   toString(std::move(error)));
}

LogicalResult Selector::readKernel(KernelOp kernel, int64_t uses) {
  ArrayAttr candidates = kernel.getCandidatesAttr();
  if (!target || !candidates || candidates.empty())
    return emitError(kernel.getLoc(), "the kernel has no candidates or no "
                                      "target; run autotune-emit-candidates");
  Entry &entry = entries.emplace_back();
  entry.kernel = kernel;
  entry.report = {kernel.getName().str(), describeLocation(kernel.getLoc()),
                  uses};
  for (auto candidate : candidates.getAsRange<CandidateAttr>())
    entry.candidates.push_back(candidate.getValue());
  FailureOr<KernelStructure> structure = KernelStructure::analyze(kernel);
  return failure(
      failed(structure) ||
      failed(verifyCandidates(*structure, target, entry.candidates)));
}

/// Measured results belong to the device that they are measured on, which may
/// be known better than the target says.
LogicalResult Selector::prepareTarget() {
  if (options.effort != Effort::None) {
    DeviceInfo wanted{target.getArch().str(), target.getModel().str()};
    if (llvm::Error error = session.findDevices(&wanted).moveInto(devices))
      return lack(llvm::createStringError(
          toString(std::move(error)) + "; effort 'none' compiles without one"));
    DeviceInfo actual = devices.front();
    actual.arch = wanted.arch;
    target = getTarget(module.getContext(), actual, target.getAllow());
    module->setAttr(kTargetAttrName, target);
  }
  int64_t driverVersion = devices.empty() ? 0 : devices.front().driverVersion;
  if (llvm::Error error =
          describeToolchain(target, driverVersion).moveInto(toolchain))
    return lack(std::move(error));
  return success();
}

ResultKey Selector::makeKey(const Entry &entry) const {
  SmallVector<std::string> generators, candidates;
  for (const GeneratorFamily &family : getGeneratorFamilies())
    if (llvm::any_of(entry.candidates, [&](const Candidate &candidate) {
          return candidate.generator == family.name;
        }))
      generators.push_back(
          llvm::formatv("{0} {1}", family.name, family.version));
  if (auto script = entry.kernel->getAttrOfType<StringAttr>(kScheduleAttrName))
    generators.push_back("script " + hashText(script));
  for (const Candidate &candidate : entry.candidates)
    candidates.push_back(toString(candidate));
  llvm::sort(candidates);
  return {hashKernel(entry.kernel),
          target.getAllow().str(),
          target.getArch().str(),
          target.getModel().str(),
          toolchain,
          llvm::join(generators, ", "),
          hashText(llvm::join(candidates, "\n"))};
}

LogicalResult Selector::tune(ArrayRef<Entry *> pending) {
  ContestOptions contest{options.effort, target.isHost(), options.seed};
  size_t jobs = 0;
  for (const Entry *entry : pending)
    jobs += (options.effort != Effort::None) +
            std::min(entry->candidates.size(),
                     getSearchLimit(options.effort, target.isHost()));
  session.startBenches(devices);
  session.startCompilers(jobs);

  std::vector<TuningTask> tasks;
  for (Entry *entry : pending)
    tasks.push_back({entry->key.kernel, serializeKernel(entry->kernel, target),
                     getSignature(entry->kernel, target), entry->candidates,
                     isMeasurable(entry->kernel)});
  TuningObserver observer{
      [&](size_t task, const TuningResult &result) {
        Entry &entry = *pending[task];
        entry.report.result = result;
        if (result.isMeasured())
          session.storeResult(entry.key, entry.report.name, result);
      },
      [&](const Progress &progress) { session.progress.update(progress); }};

  ProcessBackend &backend = session.getBackend();
  llvm::Error error = runContests(
      backend, tasks, contest, cantFail(parseBudget(options.budget)), observer);
  backend.stop();
  session.progress.clear();
  session.report.devices = backend.getDeviceUsage();
  return error ? lack(std::move(error)) : success();
}

LogicalResult Selector::markWinners() {
  bool hasFailed = false;
  for (Entry &entry : entries) {
    const TuningResult &result = entry.report.result;
    if (result.error.empty()) {
      entry.kernel.setWinnerAttr(WinnerAttr::get(
          module.getContext(), result.trials[result.selected].candidate,
          result.winner));
    } else {
      emitError(entry.kernel.getLoc(), "cannot tune this kernel: ")
          << result.error;
      hasFailed = true;
    }
    session.report.kernels.push_back(std::move(entry.report));
  }
  return failure(hasFailed);
}

LogicalResult Selector::run() {
  llvm::StringMap<int64_t> uses;
  module.walk([&](Operation *op) {
    if (auto call = dyn_cast<CallOp>(op))
      ++uses[call.getKernel()];
    if (auto reason = op->getAttrOfType<StringAttr>(kOnHostAttrName))
      session.report.leftOnHost.push_back(
          {describeLocation(op->getLoc()), reason.str()});
  });
  for (auto kernel : module.getOps<KernelOp>())
    if (!kernel.getWinner() &&
        failed(readKernel(kernel, uses[kernel.getName()])))
      return failure();
  if (entries.empty())
    return success();
  if (failed(prepareTarget()))
    return failure();
  for (const DeviceInfo &device : devices)
    session.report.devices.push_back({device, 0});

  SmallVector<Entry *> pending;
  for (Entry &entry : entries) {
    entry.key = makeKey(entry);
    std::optional<TuningResult> stored = session.findResult(entry.key);
    entry.report.isFromDatabase = stored.has_value();
    if (stored)
      entry.report.result = std::move(*stored);
    else if (options.requireDb && isMeasurable(entry.kernel))
      return emitError(entry.kernel.getLoc(), "the database has no winner for ")
             << entry.report.name << " at effort '" << getName(options.effort)
             << "', and require-db is set";
    else
      pending.push_back(&entry);
  }
  if (!pending.empty() && failed(tune(pending)))
    return failure();
  return markWinners();
}

namespace {
struct SelectPass : autotune::impl::SelectBase<SelectPass> {
  using Base::Base;
  explicit SelectPass(Session &session) : session(&session) {}

  LogicalResult runAlone() {
    auto diagnose = [&](llvm::Error error) -> LogicalResult {
      if (!error)
        return success();
      return emitError(UnknownLoc::get(&getContext()),
                       toString(std::move(error)));
    };
    TuneOptions options{.device = device,
                        .effort = effort,
                        .budget = budget,
                        .jobs = jobs,
                        .seed = seed,
                        .db = db,
                        .noDb = noDb,
                        .requireDb = requireDb,
                        .report = report};
    if (failed(diagnose(options.validate())))
      return failure();
    Session own(options);
    LogicalResult selected = Selector(getOperation(), own).run();
    if (failed(selected) && own.report.kernels.empty())
      return failure();
    if (failed(diagnose(own.writeReport())) || failed(selected))
      return failure();
    printSummary(own.report, llvm::errs());
    return success();
  }

  void runOnOperation() override {
    if (failed(session ? Selector(getOperation(), *session).run() : runAlone()))
      signalPassFailure();
  }

  Session *session = nullptr;
};
} // namespace

std::unique_ptr<Pass> autotune::createSelect(Session &session) {
  return std::make_unique<SelectPass>(session);
}
