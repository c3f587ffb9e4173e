//===- Session.cpp - One run's processes, database and report -------------===//

#include "autotune/Tuning/Session.h"

#include "autotune/Target/Targets.h"
#include "autotune/Target/Toolchain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/xxhash.h"

#include <mutex>

using namespace autotune;
using namespace llvm;

static std::string chooseDatabase(const TuneOptions &options) {
  if (options.noDb)
    return "";
  return options.db.empty() ? Database::getDefaultPath() : options.db;
}

Session::Session(TuneOptions given)
    : options(std::move(given)),
      backend(loop, timeline, [this](const Twine &message) { warn(message); }),
      database(chooseDatabase(options),
               [this](const Twine &message) { warn(message); }) {
  if (options.jobs == 0)
    options.jobs = countUsableCores();
}

void Session::beginRun(TuneOptions given) {
  keepsChildren = true;
  if (given.jobs == 0)
    given.jobs = countUsableCores();
  backend.resume(given.jobs, /*keepsBenches=*/given.device == options.device &&
                                 given.target == options.target);
  options = std::move(given);
  database = {chooseDatabase(options),
              [this](const Twine &message) { warn(message); }};
  timeline = {};
  report = {};
  progress.restart();
  failure = ExitCode::BadInput;
  isCold = false;
}

void Session::releaseChildren() {
  if (keepsChildren)
    backend.rest();
  else
    backend.stop();
}

std::unique_ptr<DeviceLock> Session::waitForTurn() {
  SmallString<128> path;
  if (options.noDb || sys::fs::real_path(chooseDatabase(options), path))
    return nullptr;
  Timeline::Step step(timeline, "wait");
  auto turn =
      std::make_unique<DeviceLock>("db-" + utohexstr(xxh3_64bits(path)));
  if (progress.redirect)
    progress.redirect("waiting for other tuners of this database");
  turn->lock();
  return turn;
}

void Session::warn(const Twine &message) {
  progress.clear();
  WithColor::warning(errs(), "mlir-autotune") << message << "\n";
}

/// Starting the driver takes longer than a whole run that the database answers,
/// so the probe's answer is kept, in the process and in the database.
Expected<std::vector<DeviceInfo>> Session::listGpus() {
  static std::mutex mutex;
  static std::vector<DeviceInfo> known;
  std::scoped_lock lock(mutex);
  std::optional<std::string> key = getProbeCacheKey();
  if (known.empty() && key)
    known = database.findProbe(*key);
  if (!known.empty())
    return known;

  Timeline::Step step(timeline, "probe");
  if (!probe)
    probe.emplace(loop, getInstalledPath(kBenchChildPath));
  if (Error error = probe->wait().moveInto(known))
    return error;
  // A container may hide the folders by which the key knows of slices.
  if (key && none_of(known, [](const DeviceInfo &gpu) {
        return gpu.uuid.starts_with("MIG-");
      }))
    database.storeProbe(*key, known);
  return known;
}

static Expected<std::vector<DeviceInfo>> chooseGpus(ArrayRef<DeviceInfo> gpus,
                                                    ArrayRef<int64_t> ordinals,
                                                    const DeviceInfo *wanted) {
  std::vector<DeviceInfo> chosen =
      ordinals.empty() ? gpus : ArrayRef<DeviceInfo>();
  for (int64_t ordinal : ordinals) {
    if (ordinal >= std::ssize(gpus))
      return createStringError(
          formatv("there is no cuda:{0}; the GPUs here are cuda:0 to cuda:{1}",
                  ordinal, gpus.size() - 1));
    chosen.push_back(gpus[ordinal]);
  }
  if (!wanted)
    return chosen;
  DeviceInfo first = chosen.front();
  erase_if(chosen, [&](const DeviceInfo &gpu) {
    // Code for sm_90 runs on sm_90a.
    return (gpu.arch != wanted->arch && gpu.arch != wanted->arch + "a") ||
           (!wanted->model.empty() && gpu.model != wanted->model);
  });
  if (chosen.empty())
    return createStringError(
        formatv("no GPU here is {0}{1}{2}: the first is {3}:{4}", wanted->arch,
                wanted->model.empty() ? "" : ":", wanted->model, first.arch,
                first.model));
  return chosen;
}

Expected<std::vector<DeviceInfo>>
Session::findDevices(const DeviceInfo *wanted) {
  using Kind = DeviceRequest::Kind;
  DeviceRequest request = cantFail(DeviceRequest::parse(options.device));
  if (wanted && request.kind == (wanted->isHost() ? Kind::Cuda : Kind::Host))
    return createStringError("the device '" + options.device +
                             "' cannot run code for " + wanted->arch);
  if (request.kind == Kind::Host || (wanted && wanted->isHost())) {
    std::vector<DeviceInfo> hosts;
    for (int64_t ordinal :
         seq(std::max<int64_t>(std::ssize(request.ordinals), 1)))
      hosts.push_back(describeHost(ordinal));
    return hosts;
  }

  Expected<std::vector<DeviceInfo>> gpus = listGpus();
  if (!gpus) {
    std::string reason = toString(gpus.takeError());
    if (wanted || request.kind == Kind::Cuda)
      return createStringError("no GPU to measure on: " + reason);
    WithColor::note(errs(), "mlir-autotune")
        << "no GPU found, using the host device: " << reason << "\n";
    return std::vector{describeHost(0)};
  }
  gpus = chooseGpus(std::vector(std::move(*gpus)), request.ordinals, wanted);
  if (!gpus)
    return gpus;
  std::string model = gpus->front().model;
  if (std::erase_if(*gpus,
                    [&](const DeviceInfo &gpu) { return gpu.model != model; }))
    warn("the GPUs are of several models; using only " + model);
  return gpus;
}

void Session::startCompilers(size_t jobs) {
  // ptxas inherits this. It otherwise spends a quarter of its time on faults,
  // as its heap grows page by page.
  std::string tunables =
      "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x4000000:"
      "glibc.malloc.tcache_count=1000";
  // An empty entry would make glibc ignore them all.
  if (std::string own = sys::Process::GetEnv("GLIBC_TUNABLES").value_or("");
      !own.empty())
    tunables += ":" + own;
  backend.startCompilers(
      {{getInstalledPath(kCompileWorkerPath)}, {{"GLIBC_TUNABLES", tunables}}},
      std::min<size_t>(jobs, options.jobs));
}

void Session::startIfCold() {
  isCold = options.effort != Effort::None && !options.requireDb &&
           database.isEmpty();
  if (!isCold)
    return;
  auto [kind, ordinals] = cantFail(DeviceRequest::parse(options.device));
  if (kind != DeviceRequest::Kind::Host && backend.getDeviceUsage().empty())
    probe.emplace(loop, getInstalledPath(kBenchChildPath),
                  /*opensFirst=*/ordinals.empty() || is_contained(ordinals, 0));
  startCompilers(options.jobs);
}

void Session::startBenches(ArrayRef<DeviceInfo> devices) {
  if (!backend.getDeviceUsage().empty())
    return;
  for (const DeviceInfo &device : devices) {
    std::unique_ptr<Worker> running =
        probe ? probe->takeBench(device) : nullptr;
    if (running)
      probe.reset();
    backend.startBench(getInstalledPath(kBenchChildPath), device,
                       std::move(running));
  }
}

void Session::startBenchesIfCold(ArrayRef<DeviceInfo> devices) {
  if (isCold)
    startBenches(devices);
}

Error Session::writeReport() {
  probe.reset();
  releaseChildren();
  report.seconds = timeline.now();
  report.workers = backend.getCompilerUsage();
  if (!options.trace.empty())
    if (Error error = writeFile(
            options.trace, [&](raw_ostream &os) { timeline.printTrace(os); }))
      return error;
  if (options.report.empty())
    return Error::success();
  return writeFile(options.report, [&](raw_ostream &os) {
    if (StringRef path = options.report; path.ends_with_insensitive(".html") ||
                                         path.ends_with_insensitive(".htm"))
      printHtmlReport(report, timeline, os);
    else
      printJsonReport(report, os);
  });
}

/// Returns the stream's error, which it would otherwise make fatal.
static Error takeError(raw_fd_ostream &os) {
  os.flush();
  std::error_code error = os.error();
  os.clear_error();
  return errorCodeToError(error);
}

static Error replaceFile(StringRef path,
                         function_ref<void(raw_ostream &)> write) {
  Expected<sys::fs::TempFile> temporary =
      sys::fs::TempFile::create(path + ".part-%%%%%%");
  if (!temporary)
    return temporary.takeError();
  raw_fd_ostream os(temporary->FD, /*shouldClose=*/false);
  write(os);
  if (Error error = takeError(os))
    return joinErrors(std::move(error), temporary->discard());
  return temporary->keep(path);
}

Error autotune::writeFile(StringRef path,
                          function_ref<void(raw_ostream &)> write) {
  auto attempt = [&]() -> Error {
    // A pipe or a device cannot be replaced, and a link should stay one.
    if (path != "-" &&
        (!sys::fs::exists(path) || sys::fs::is_regular_file(path))) {
      SmallString<128> real;
      return replaceFile(sys::fs::real_path(path, real) ? path : real.str(),
                         write);
    }
    std::error_code error;
    raw_fd_ostream os(path, error);
    if (error)
      return errorCodeToError(error);
    write(os);
    return takeError(os);
  };
  if (Error error = attempt())
    return createStringError("cannot write " + path + ": " +
                             toString(std::move(error)));
  return Error::success();
}
