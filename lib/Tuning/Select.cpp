//===- Select.cpp - The autotune-select pass ------------------------------===//

#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/Analysis/Numerics.h"
#include "autotune/Analysis/Work.h"
#include "autotune/Target/Targets.h"
#include "autotune/Tuning/Candidates.h"
#include "autotune/Tuning/CompileRequest.h"
#include "autotune/Tuning/Session.h"
#include "lib/Analysis/ProgramSamples.h"
#include "lib/Tuning/KernelFloors.h"
#include "lib/Tuning/Parts.h"
#include "lib/Tuning/Passes.h"
#include "lib/Tuning/ResultKey.h"
#include "runtime/Tuner/Process/Interrupts.h"

namespace autotune {
#define GEN_PASS_DEF_SELECT
#include "lib/Tuning/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

namespace {
class Selector {
public:
  /// In a round that `isForParts`, every kernel is this shard's, and one that
  /// cannot be tuned is left without a winner.
  Selector(ModuleOp module, Session &session, bool isForParts)
      : module(module), session(session), options(session.getOptions()),
        isForParts(isForParts),
        target(module->getAttrOfType<TargetAttr>(kTargetAttrName)) {}

  LogicalResult run();
  /// After a run: adds the parts of the kernels that `unfused` has won.
  void addParts(Parts &parts);

private:
  struct Entry {
    KernelOp kernel;
    /// May be null.
    CallOp firstCall;
    std::vector<Candidate> candidates;
    Subject subject;
    KernelReport report;
    /// False if it cannot be measured, or another shard measures it.
    bool isOurs = false;
    std::optional<TuningTask> task;
    /// Of an imported winner that is being compiled again.
    std::string expectedChecksum;
  };

  LogicalResult lack(llvm::Error error);
  LogicalResult readKernel(KernelOp kernel, ArrayRef<CallOp> calls);
  LogicalResult prepareTarget();
  void chooseShare();
  bool mayHaveToMeasure();
  LogicalResult consultDatabase(Entry &entry);
  TuningTask makeSearch(Entry &entry, std::optional<TuningResult> earlier,
                        bool isMeasurable);
  TuningTask makeRebuild(Entry &entry, const Record &record);
  void onResult(Entry &entry, const TuningTask &task, TuningResult result);
  void warnIfDisturbed(ArrayRef<Entry *> tuned);
  LogicalResult tune();
  void dropVariant(Entry &entry, KernelOp owner);
  LogicalResult markWinners();

  ModuleOp module;
  Session &session;
  const TuneOptions &options;
  bool isForParts;
  TargetAttr target;
  std::string toolchain;
  std::vector<DeviceInfo> devices;
  std::vector<Entry> entries;
  /// The kernel that each variant is one of.
  DenseMap<Operation *, KernelOp> owners;
  /// The kernels that `unfused` has won, and whether each was measured just
  /// now.
  SmallVector<std::pair<std::string, bool>> unfused;
};
} // namespace

LogicalResult Selector::lack(llvm::Error error) {
  session.failure =
      wasInterrupted() ? ExitCode::Interrupted : ExitCode::MachineLacks;
  return emitError(UnknownLoc::get(module.getContext()),
                   toString(std::move(error)));
}

/// Whether the kernel learns a size, or a bound of its grid, at run time.
static bool takesSizes(KernelOp kernel) {
  Operation *program = kernel.getProgram();
  if (!program)
    return kernel.isDynamic();
  return llvm::any_of(program->getOperands(), llvm::IsaPred<BlockArgument>) ||
         llvm::any_of(kernel.getArgumentTypes(), [](Type type) {
           return isa<MemRefType>(type) &&
                  !cast<MemRefType>(type).hasStaticShape();
         });
}

LogicalResult Selector::readKernel(KernelOp kernel, ArrayRef<CallOp> calls) {
  ArrayAttr candidates = kernel.getCandidatesAttr();
  if (!target || !candidates || candidates.empty())
    return emitError(kernel.getLoc(), "the kernel has no candidates or no "
                                      "target; run autotune-emit-candidates");
  Entry &entry = entries.emplace_back();
  entry.kernel = kernel;
  entry.report = {kernel.getName().str(), describeLocation(kernel.getLoc())};
  for (CallOp call : calls)
    ++(call->hasAttr(kOnceAttrName) ? entry.report.initUses
                                    : entry.report.uses);
  entry.firstCall = calls.empty() ? CallOp() : calls.front();
  entry.candidates = CandidateAttr::getValues(candidates);
  FailureOr<KernelStructure> structure = KernelStructure::analyze(kernel);
  if (failed(structure))
    return failure();
  entry.report.kind = getName(structure->kind);
  entry.report.isDynamic = takesSizes(kernel);
  for (SymbolAttr symbol : kernel.getSymbols())
    entry.report.symbols.push_back({symbol.getMin(), symbol.getMax(),
                                    symbol.getDivisor(), symbol.getSample()});
  if (KernelOp owner = owners.lookup(kernel))
    entry.report.variantOf = owner.getName();
  if (auto limit = kernel->getAttrOfType<IntegerAttr>(kLimitAttrName))
    entry.report.limit = limit.getValue().getSExtValue();
  if (auto size = kernel->getAttrOfType<IntegerAttr>(kSizeAttrName))
    entry.report.size = size.getValue().getSExtValue();
  for (auto [position, symbol] : llvm::enumerate(kernel.getSymbols()))
    entry.report.size =
        entry.report.size.value_or(1) *
        (isIdleSymbol(kernel, position) ? 1 : symbol.getSample());
  Work work = Work::get(kernel);
  entry.report.bytes = work.bytes;
  entry.report.flops = work.flops;
  entry.report.factorType = work.factorType;
  KernelSketch sketch = KernelSketch::get(*structure);
  entry.subject = {.name = sketch.getName(),
                   .family = sketch.kind + " " + sketch.elementType,
                   .sizes = sketch.sizes};
  return verifyCandidates(*structure, target, entry.candidates);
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

/// The split depends on the input alone, so a shard that is run again gets the
/// same kernels. Dealing the largest searches first evens out the work.
void Selector::chooseShare() {
  Shard shard = cantFail(Shard::parse(options.shard));
  SmallVector<Entry *> order = llvm::filter_to_vector(
      llvm::make_pointer_range(entries),
      [](const Entry *entry) { return isMeasurable(entry->kernel); });
  llvm::stable_sort(order, [](const Entry *a, const Entry *b) {
    return a->candidates.size() > b->candidates.size();
  });
  for (auto [position, entry] : llvm::enumerate(order))
    entry->isOurs = isForParts || position % shard.count == shard.index;
}

/// A built-in generator's wrong result is a fault of that generator or of the
/// check, and either may have been corrected since.
static bool isInDoubt(const TuningResult &stored) {
  return llvm::any_of(stored.trials, [](const Trial &trial) {
    return trial.status == Status::WrongResult &&
           !getGeneratorFamily(trial.candidate.generator).hasUsersKnobs;
  });
}

static size_t findPlainest(ArrayRef<Candidate> candidates) {
  const Candidate *plain = llvm::find_if(candidates, [](const Candidate &each) {
    return getGeneratorFamily(each.generator).isPlain;
  });
  return plain == candidates.end() ? 0 : plain - candidates.begin();
}

bool Selector::mayHaveToMeasure() {
  return llvm::any_of(entries, [&](const Entry &entry) {
    if (!entry.isOurs)
      return false;
    std::optional<Record> record =
        session.getDatabase().find(entry.subject.key);
    return !record || record->effort < options.effort;
  });
}

/// Either settles the entry, or leaves it a task.
LogicalResult Selector::consultDatabase(Entry &entry) {
  std::optional<Record> record = session.getDatabase().find(entry.subject.key);
  std::optional<TuningResult> stored =
      record ? record->toResult(entry.candidates) : std::nullopt;
  if (stored && isInDoubt(*stored) && entry.isOurs && !options.requireDb &&
      options.effort != Effort::None)
    stored.reset();
  if (stored && (stored->effort >= options.effort || !entry.isOurs)) {
    entry.report.isFromDatabase = true;
    entry.report.result = std::move(*stored);
    if (record->compiled.binary.empty())
      entry.task = makeRebuild(entry, *record);
    return success();
  }
  if (options.requireDb && isSampledProgram(entry.kernel)) {
    entry.report.result.error = "the database has no winner";
    return success();
  }
  if (options.requireDb && entry.isOurs)
    return emitError(entry.kernel.getLoc(), "the database has no winner for ")
           << entry.report.name << " at effort '" << getName(options.effort)
           << "', and require-db is set: "
           << session.getDatabase().explainMiss(entry.subject.key);
  entry.task = makeSearch(entry, std::move(stored),
                          entry.isOurs && options.effort != Effort::None);
  return success();
}

TuningTask Selector::makeSearch(Entry &entry,
                                std::optional<TuningResult> earlier,
                                bool isMeasurable) {
  constexpr size_t kHints = 2;
  DatabaseClient &database = session.getDatabase();
  TuningTask task{entry.subject.key.kernel,
                  entry.report.name,
                  serializeKernel(entry.kernel, target),
                  getSignature(entry.kernel, target),
                  std::move(entry.candidates),
                  isMeasurable,
                  entry.report.uses,
                  entry.report.variantOf};
  // The operands of a sampled program also hold its memrefs' sizes.
  if (entry.firstCall && !isSampledProgram(entry.kernel))
    addConstants(task.signature, entry.firstCall);
  task.plainest = findPlainest(task.candidates);
  task.hasUsersKnobs =
      getGeneratorFamily(task.candidates.front().generator).hasUsersKnobs ||
      entry.kernel->hasAttr(kScheduleAttrName);
  if (isMeasurable && options.effort != Effort::Exhaustive)
    task.floors = findFloors(*KernelStructure::analyze(entry.kernel),
                             task.candidates, devices.front());
  if (CachedBinaries cached = database.findBinaries(entry.subject);
      !cached.empty())
    for (auto [index, candidate] : llvm::enumerate(task.candidates))
      if (auto found = cached.find(toString(candidate)); found != cached.end())
        task.cached[index] = found->second;

  bool isFirstSearch = !earlier || earlier->effort == Effort::Check;
  if (earlier && earlier->winner.binary.empty())
    task.hints = {earlier->selected};
  else if (earlier)
    task.earlier = std::move(earlier);
  if (isFirstSearch && isMeasurable && options.effort > Effort::Check)
    for (const Candidate &winner : database.findNearbyWinners(entry.subject))
      if (size_t index =
              llvm::find(task.candidates, winner) - task.candidates.begin();
          index < task.candidates.size() && task.hints.size() < kHints &&
          !llvm::is_contained(task.hints, index))
        task.hints.push_back(index);
  return task;
}

/// An export has no binaries, so its winner is compiled again, for the device
/// that it won on.
TuningTask Selector::makeRebuild(Entry &entry, const Record &record) {
  entry.subject = record.subject;
  entry.expectedChecksum = record.checksum;
  auto original = TargetAttr::get(
      module.getContext(), target.getArch(), target.getModel(),
      record.subject.processors, record.subject.sharedBytes, target.getAllow());
  return {.name = entry.report.name,
          .source = serializeKernel(entry.kernel, original),
          .candidates = {record.winner.candidate},
          .isMeasurable = false};
}

void Selector::onResult(Entry &entry, const TuningTask &task,
                        TuningResult result) {
  TuningResult &kept = entry.report.result;
  if (!entry.report.isFromDatabase) {
    kept = std::move(result);
    if (task.earlier)
      kept.effort = std::max(kept.effort, task.earlier->effort);
  } else {
    kept.error = std::move(result.error);
    kept.winner = std::move(result.winner);
    if (kept.error.empty() &&
        getChecksum(kept.winner) != entry.expectedChecksum) {
      emitWarning(entry.kernel.getLoc(),
                  "the imported winner of this kernel now compiles to "
                  "another binary than the one that was checked and timed");
      kept.trials[kept.selected].status = Status::NotMeasured;
      return;
    }
  }
  session.getDatabase().store(entry.subject, kept);
  kept.runnersUp.clear();
}

/// On a quiet GPU, the quartiles of a kernel's samples are within 3% or a
/// microsecond of each other.
void Selector::warnIfDisturbed(ArrayRef<Entry *> tuned) {
  for (const Entry *entry : tuned) {
    const TuningResult &result = entry->report.result;
    if (target.isHost() || result.trials.empty() || !result.isMeasured())
      continue;
    const Trial &winner = result.trials[result.selected];
    if (!winner.isInherited && winner.spreadUs > 0.15 * winner.medianUs + 2)
      return session.warn(llvm::formatv(
          "times on {0} are unsteady, so another process or throttling may "
          "have changed the winners: {1} takes {2}, with {3} between its "
          "quartiles",
          winner.device, entry->report.name,
          formatMicroseconds(winner.medianUs),
          formatMicroseconds(winner.spreadUs)));
  }
}

LogicalResult Selector::tune() {
  std::vector<Entry *> pending;
  std::vector<TuningTask> tasks;
  size_t jobs = 0;
  for (Entry &entry : entries) {
    if (!entry.task)
      continue;
    pending.push_back(&entry);
    const TuningTask &task = tasks.emplace_back(std::move(*entry.task));
    jobs += task.isMeasurable
                ? 1 + std::min(task.candidates.size(),
                               getSearchLimit(options.effort, target.isHost()))
                : !task.cached.contains(0);
  }
  if (tasks.empty())
    return success();
  if (llvm::any_of(tasks, std::mem_fn(&TuningTask::isMeasurable)))
    session.startBenches(devices);
  session.startCompilers(jobs);

  DatabaseClient &database = session.getDatabase();
  TuningObserver observer{[&](size_t index, TuningResult result) {
                            onResult(*pending[index], tasks[index],
                                     std::move(result));
                          },
                          [&](const Progress &progress) {
                            session.progress.update(progress);
                            database.flushIfDue();
                          }};
  ProcessBackend &backend = session.getBackend();
  std::optional<DeferredInterrupts> deferral(std::in_place);
  llvm::Error error = runContests(
      backend, tasks, {options.effort, target.isHost(), options.seed},
      cantFail(parseBudget(options.budget)), observer);
  backend.abandon();
  database.flush();
  deferral.reset();
  session.progress.clear();
  if (!backend.getDeviceUsage().empty())
    session.report.devices = backend.getDeviceUsage();
  warnIfDisturbed(pending);
  if (!error && wasInterrupted())
    error = llvm::createStringError("interrupted");
  return error ? lack(std::move(error)) : success();
}

/// The tuner made up the variant's sizes, so it is no error if they do not suit
/// the kernel. Another variant, or the kernel itself, then serves them.
void Selector::dropVariant(Entry &entry, KernelOp owner) {
  emitRemark(entry.kernel.getLoc(), "this kernel is not tuned at the size ")
      << *entry.report.size << ", since " << entry.report.result.error
      << "; if its arguments' sizes depend on each other, give them with "
         "--shape";
  SmallVector<Attribute> others(
      owner->getAttrOfType<ArrayAttr>(kVariantsAttrName).getValue());
  llvm::erase(others, FlatSymbolRefAttr::get(entry.kernel));
  owner->setAttr(kVariantsAttrName,
                 ArrayAttr::get(module.getContext(), others));
  entry.kernel.erase();
}

LogicalResult Selector::markWinners() {
  bool hasFailed = false;
  for (Entry &entry : entries) {
    const TuningResult &result = entry.report.result;
    if (KernelOp owner = owners.lookup(entry.kernel);
        owner && isSampledProgram(entry.kernel) && !result.error.empty()) {
      dropVariant(entry, owner);
      continue;
    }
    if (isForParts && (!result.isMeasured() || result.effort < options.effort))
      continue;
    if (result.error.empty()) {
      for (const std::string &sentence : describeFailedGenerators(result))
        emitWarning(entry.kernel.getLoc(), sentence);
      if (!result.whyUnchecked.empty())
        emitWarning(entry.kernel.getLoc(), "cannot check this kernel, since ")
            << result.whyUnchecked << "; it gets the plain candidate "
            << toString(result.trials[result.selected].candidate)
            << ", which may be slow";
      entry.kernel.setWinnerAttr(WinnerAttr::get(
          module.getContext(), result.trials[result.selected].candidate,
          result.winner));
    } else {
      emitError(entry.kernel.getLoc(), "cannot tune this kernel: ")
          << result.error;
      if (isOutOfMemory(result.error))
        session.failure = ExitCode::MachineLacks;
      hasFailed = true;
    }
    // The host's times say nothing of whether parts are faster.
    if (result.isMeasured() && !owners.contains(entry.kernel) &&
        result.trials[result.selected].candidate.generator == "unfused" &&
        (!target.isHost() || result.trials.size() == 1))
      unfused.emplace_back(entry.report.name, !entry.report.isFromDatabase);
    session.report.kernels.push_back(std::move(entry.report));
  }
  return failure(hasFailed);
}

LogicalResult Selector::run() {
  llvm::StringMap<SmallVector<CallOp>> calls;
  // A function may have been cloned for samples, or for arguments that overlap.
  SetVector<std::pair<Location, StringAttr>> onHost;
  module.walk([&](Operation *op) {
    if (auto call = dyn_cast<CallOp>(op))
      calls[call.getKernel()].push_back(call);
    if (auto reason = op->getAttrOfType<StringAttr>(kOnHostAttrName))
      onHost.insert({op->getLoc(), reason});
  });
  session.report.leftOnHost.clear();
  for (auto [location, reason] : onHost)
    session.report.leftOnHost.push_back(
        {describeLocation(location), reason.str()});
  for (auto kernel : module.getOps<KernelOp>())
    for (KernelOp variant : kernel.getVariants()) {
      calls[variant.getName()] = calls.lookup(kernel.getName());
      owners[variant] = kernel;
    }
  for (auto kernel : module.getOps<KernelOp>())
    if (!kernel.getWinner() &&
        failed(readKernel(kernel, calls[kernel.getName()])))
      return failure();
  if (entries.empty())
    return success();
  if (failed(prepareTarget()))
    return failure();
  if (!isForParts)
    for (const DeviceInfo &device : devices)
      session.report.devices.push_back({device, 0});

  chooseShare();
  for (Entry &entry : entries) {
    entry.subject.key =
        makeResultKey(entry.kernel, entry.candidates, target, toolchain);
    entry.subject.processors = target.getProcessors();
    entry.subject.sharedBytes = target.getSharedBytes();
  }
  std::unique_ptr<DeviceLock> turn;
  // A check is short, and must not wait for a search.
  if (session.isResident() && options.effort > Effort::Check &&
      mayHaveToMeasure())
    turn = session.waitForTurn();
  for (Entry &entry : entries)
    if (failed(consultDatabase(entry)))
      return failure();
  return failure(failed(tune()) || failed(markWinners()));
}

void Selector::addParts(Parts &parts) {
  for (const auto &[name, isNew] : unfused) {
    auto canTune = [&](KernelOp part) {
      if (isNew && options.effort > Effort::Check)
        return true;
      std::optional<Record> stored = session.getDatabase().find(makeResultKey(
          part, CandidateAttr::getValues(part.getCandidatesAttr()), target,
          toolchain));
      return stored && stored->effort >= options.effort;
    };
    if (auto whole = module.lookupSymbol<KernelOp>(name))
      parts.add(whole, target, canTune);
  }
}

/// Parts get a round of their own, and may have parts in turn.
static LogicalResult selectAll(ModuleOp module, Session &session) {
  Parts parts(module);
  LogicalResult selected = success();
  do {
    Selector selector(module, session, /*isForParts=*/!parts.isEmpty());
    selected = selector.run();
    parts.settle(session.report);
    if (succeeded(selected))
      selector.addParts(parts);
  } while (!parts.isEmpty());
  session.releaseChildren();
  return selected;
}

namespace {
struct SelectPass : ModulePass<autotune::impl::SelectBase<SelectPass>> {
  explicit SelectPass(Session *session = nullptr)
      : ModulePass({Flag::device, Flag::effort, Flag::budget, Flag::jobs,
                    Flag::seed, Flag::db, Flag::noDb, Flag::requireDb,
                    Flag::report, Flag::trace, Flag::shard}),
        session(session) {}

  LogicalResult runAlone() {
    auto diagnose = [&](llvm::Error error) -> LogicalResult {
      if (!error)
        return success();
      return emitError(UnknownLoc::get(&getContext()),
                       toString(std::move(error)));
    };
    TuneOptions options = declared.get();
    if (failed(diagnose(options.validate())))
      return failure();
    Session own(options);
    LogicalResult selected = [&] {
      Timeline::Step step(own.timeline, getArgument().str());
      return selectAll(getOperation(), own);
    }();
    if (failed(selected) && own.report.kernels.empty())
      return failure();
    if (failed(diagnose(own.writeReport())) || failed(selected))
      return failure();
    printSummary(own.report, llvm::errs());
    return success();
  }

  LogicalResult run(ModuleOp module) override {
    if (failed(session ? selectAll(module, *session) : runAlone()))
      return failure();
    AUTOTUNE_COUNT(winners, llvm::range_size(module.getOps<KernelOp>()));
    return success();
  }

  Session *session;
};
} // namespace

std::unique_ptr<Pass> autotune::createSelect(Session &session) {
  return std::make_unique<SelectPass>(&session);
}
