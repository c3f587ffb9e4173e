//===- ProcessBackend.cpp - Compile workers and benchmark children --------===//

#include "runtime/Tuner/Search/ProcessBackend.h"

#include "runtime/Tuner/Measure/DeviceLock.h"
#include "runtime/Tuner/Process/Interrupts.h"
#include "runtime/Tuner/Search/Machine.h"

using namespace autotune;
using namespace llvm;

using Outcome = Worker::Outcome;

constexpr double kCompileSeconds = 120;
/// A benchmark child announces its first phase at once.
constexpr double kAcknowledgeSeconds = 30;
/// Tuners that take turns on a GPU seldom wait longer.
constexpr double kSilentLockSeconds = 3;
/// For the progress line and for interrupts, `wait` returns at least this
/// often.
constexpr double kTickSeconds = 0.1;

std::string autotune::getDeviceId(const DeviceInfo &device) {
  return (device.isHost() ? "host:" : "cuda:") + std::to_string(device.ordinal);
}

ProcessBackend::ProcessBackend(EventLoop &loop, Timeline &timeline,
                               std::function<void(const Twine &)> warn)
    : loop(loop), timeline(timeline), warn(std::move(warn)),
      alarm(loop, [] {}) {}

static Timeline::Row getCompilerRow(size_t number) {
  return {Timeline::Row::Kind::Worker, number,
          "worker " + std::to_string(number)};
}

void ProcessBackend::record(Timeline::Span job, const Outcome &outcome) {
  double end = job.end = timeline.now();
  timeline.add(job);
  for (const auto &[name, begun] : reverse(outcome.phases)) {
    double start = timeline.toSeconds(begun);
    timeline.add(
        {job.row, "phase", name, "", start, std::exchange(end, start)});
  }
}

void ProcessBackend::recordStarts(const Timeline::Row &row,
                                  const Worker &worker) {
  for (const Worker::Usage &process : worker.getUsage())
    if (process.ready && timeline.toSeconds(process.spawned) >= 0)
      timeline.add({row, "start", "start", formatv("pid {0}", process.pid),
                    timeline.toSeconds(process.spawned),
                    timeline.toSeconds(*process.ready)});
}

void ProcessBackend::startCompilers(const Command &command, size_t count) {
  while (compilers.size() < count)
    compilers.emplace_back(loop, command);
}

void ProcessBackend::startBench(const std::string &program,
                                const DeviceInfo &device,
                                std::unique_ptr<Worker> running) {
  Command command =
      makeBenchCommand(program, device.isHost() ? "host" : "cuda");
  if (!device.isHost())
    command.environment.insert(command.environment.end(),
                               {"CUDA_VISIBLE_DEVICES", device.uuid});
  auto checkDevice = [this, device](StringRef hello) -> Error {
    Expected<DeviceInfo> actual = parseJson<DeviceInfo>(hello);
    if (!actual)
      return actual.takeError();
    if (actual->uuid == device.uuid)
      return Error::success();
    mixUp = "cannot measure on " + getDeviceId(device) +
            ": its child was given " + device.uuid + " but runs on " +
            actual->uuid;
    return createStringError(mixUp);
  };
  if (running)
    running->reassign(command, checkDevice);
  else
    running = std::make_unique<Worker>(loop, command, checkDevice);
  benches.push_back(
      {{device, 0},
       {Timeline::Row::Kind::Device, benches.size(), getDeviceId(device)},
       std::move(running)});
}

void ProcessBackend::endRun() {
  if (std::exchange(isRunOver, true))
    return;
  for (auto [number, compiler] : enumerate(compilers))
    recordStarts(getCompilerRow(number), compiler);
  for (const BenchChild &bench : benches)
    recordStarts(bench.row, *bench.worker);
}

void ProcessBackend::stop() {
  stopMeasuring();
  for (Worker &compiler : compilers)
    compiler.stop();
  endRun();
}

void ProcessBackend::abandon() {
  binaries = {};
  for (Worker &compiler : compilers)
    compiler.abandon();
  for (BenchChild &bench : benches) {
    bench.worker->abandon();
    bench.heldFailure = nullptr;
  }
}

void ProcessBackend::rest() {
  abandon();
  auto settle = [&](const Worker &worker) {
    while (!worker.isIdle() && !worker.hasEnded() && !wasInterrupted())
      loop.runOnce();
    return worker.isIdle();
  };
  for (BenchChild &bench : benches)
    if (std::exchange(bench.holdsInputs, false) && settle(*bench.worker)) {
      bench.worker->submit(
          {Message::Kind::Request, printJson(MeasureRequest()), {}},
          kAcknowledgeSeconds, [](const Outcome &) {});
      settle(*bench.worker);
    }
  endRun();
}

void ProcessBackend::resume(size_t jobs, bool keepsBenches) {
  isRunOver = false;
  mixUp.clear();
  if (any_of(compilers, std::mem_fn(&Worker::hasEnded)))
    compilers.clear();
  while (compilers.size() > jobs)
    compilers.pop_back();
  if (!keepsBenches || any_of(benches, [](const BenchChild &bench) {
        return bench.worker->hasEnded();
      }))
    benches.clear();
  for (Worker &compiler : compilers)
    compiler.resetUsage();
  for (BenchChild &bench : benches) {
    bench.worker->resetUsage();
    bench.usage.measured = 0;
  }
}

void ProcessBackend::stopMeasuring() {
  for (BenchChild &bench : benches) {
    bench.worker->stop();
    bench.heldFailure = nullptr;
  }
}

std::vector<Worker::Usage> ProcessBackend::getCompilerUsage() const {
  std::vector<Worker::Usage> usage;
  for (const Worker &compiler : compilers)
    append_range(usage, compiler.getUsage());
  return usage;
}

std::vector<DeviceUsage> ProcessBackend::getDeviceUsage() const {
  std::vector<DeviceUsage> usage;
  transform(benches, std::back_inserter(usage),
            std::mem_fn(&BenchChild::usage));
  return usage;
}

bool ProcessBackend::hasIdleCompiler() const {
  return any_of(compilers, std::mem_fn(&Worker::isIdle));
}

static CompileResult toCompileResult(Outcome outcome) {
  if (outcome.kind == Outcome::Kind::TimedOut)
    return {Status::CompileTimeout, outcome.detail, {}, /*isPassing=*/true};
  if (outcome.kind != Outcome::Kind::Replied)
    return {Status::CompileFailed,
            "the compiler " + outcome.detail,
            {},
            outcome.kind == Outcome::Kind::Killed};
  Expected<CompileReply> reply = parseJson<CompileReply>(outcome.reply.body);
  if (!reply)
    return {Status::CompileFailed, toString(reply.takeError()), {}};
  if (outcome.reply.blobs.empty())
    return {Status::CompileFailed, reply->error, {}};
  return {Status::NotMeasured,
          "",
          {std::move(reply->plan), std::move(outcome.reply.blobs.front()),
           reply->registers},
          /*isPassing=*/false,
          std::move(reply->edges)};
}

void ProcessBackend::compile(const TuningTask &task, const Candidate &candidate,
                             std::function<void(CompileResult)> onDone) {
  auto compiler = find_if(compilers, std::mem_fn(&Worker::isIdle));
  Timeline::Span job{
      getCompilerRow(compiler - compilers.begin()), "compile", task.name,
      candidate.generator.empty() ? "reference" : toString(candidate),
      timeline.now()};
  auto shared = std::make_shared<SharedBinaries::Job>(
      SharedBinaries::Job{std::move(onDone)});
  compiler->submit(
      {Message::Kind::Request,
       printJson(CompileRequest{candidate}),
       {task.source}},
      kCompileSeconds,
      [this, job, shared](Outcome outcome) {
        record(job, outcome);
        binaries.finish(*shared, toCompileResult(std::move(outcome)));
      },
      [this, shared](StringRef digest) {
        return binaries.claim(*shared, digest);
      });
}

std::vector<std::string> ProcessBackend::getDevices() const {
  std::vector<std::string> devices;
  for (const BenchChild &bench : benches)
    if (!bench.worker->isBroken())
      devices.push_back(bench.row.name);
  return devices;
}

std::vector<std::string> ProcessBackend::getIdleDevices() const {
  std::multimap<int64_t, std::string> byUse;
  for (const BenchChild &bench : benches)
    if (bench.worker->isIdle())
      byUse.emplace(bench.usage.measured, bench.row.name);
  std::vector<std::string> devices;
  append_range(devices, make_second_range(byUse));
  return devices;
}

static MeasureResult toMeasureResult(const Outcome &outcome, size_t entrants) {
  if (outcome.kind != Outcome::Kind::Replied)
    return {{outcome.kind == Outcome::Kind::TimedOut ? Status::Timeout
                                                     : Status::Crashed,
             outcome.detail,
             !outcome.phases.empty() &&
                 outcome.phases.back().name == kReferencePhase},
            /*isPassing=*/outcome.kind != Outcome::Kind::Died};
  Expected<MeasureReply> reply = parseJson<MeasureReply>(outcome.reply.body);
  if (!reply)
    return {{Status::Crashed, toString(reply.takeError())}};
  if (reply->status == Status::Ok && reply->timings.size() != entrants)
    return {{Status::Crashed, "the child's reply lacks times"}};
  return {*reply, /*isPassing=*/isOutOfMemory(reply->detail)};
}

ProcessBackend::BenchChild &
ProcessBackend::getBench(const std::string &device) {
  return *find_if(
      benches, [&](const BenchChild &each) { return each.row.name == device; });
}

void ProcessBackend::measure(const std::string &device, const JobLabel &label,
                             MeasureRequest request,
                             std::vector<std::string> binaries,
                             std::function<void(MeasureResult)> onDone) {
  BenchChild &bench = getBench(device);
  bench.holdsInputs = true;
  size_t entrants = request.entrants.size();
  Message message{Message::Kind::Request, printJson(request),
                  std::move(binaries)};

  Timeline::Span job{bench.row, "measure", label.kernel, label.detail,
                     timeline.now()};
  auto onOutcome = [this, &bench, job, entrants,
                    onDone = std::move(onDone)](const Outcome &outcome) {
    record(job, outcome);
    MeasureResult result = toMeasureResult(outcome, entrants);
    auto deliver = [&bench, entrants, result,
                    onDone](bool isDeviceLost) mutable {
      result.isDeviceLost = isDeviceLost;
      // Finalists were counted when they were first measured.
      bench.usage.measured +=
          entrants == 1 && !isDeviceLost && !result.blamesReference;
      onDone(std::move(result));
    };
    if (result.status == Status::Ok)
      deliver(/*isDeviceLost=*/false);
    else
      bench.heldFailure = std::move(deliver);
  };
  bench.worker->submit(std::move(message), kAcknowledgeSeconds,
                       std::move(onOutcome));
}

void ProcessBackend::dropDevice(const std::string &device,
                                const std::string &reason) {
  if (Worker &worker = *getBench(device).worker; !worker.isBroken())
    worker.giveUp(reason);
}

void ProcessBackend::reviewLockWait(BenchChild &bench) {
  const Worker::BegunPhase *phase = bench.worker->getPhase();
  if (!phase || phase->name != kLockPhase)
    return;
  double waited = timeline.now() - timeline.toSeconds(phase->start);
  std::string path = DeviceLock::getPath(bench.usage.device.uuid);
  if (waited > lockSeconds)
    bench.worker->giveUp(formatv(
        "another process has held its lock, {0}, for {1:f0} s", path, waited));
  else if (waited > kSilentLockSeconds &&
           !std::exchange(bench.hasToldOfLock, true))
    warn(formatv("waiting up to {0:f0} s for {1}: another process holds its "
                 "lock, {2}; `lslocks` says which",
                 lockSeconds, bench.row.name, path));
}

void ProcessBackend::reviewBenches() {
  if (!mixUp.empty())
    return;
  for (BenchChild &bench : benches)
    reviewLockWait(bench);
  for (BenchChild &bench : benches)
    if (bench.heldFailure &&
        (bench.worker->isIdle() || bench.worker->isBroken()))
      std::exchange(bench.heldFailure, nullptr)(bench.worker->isBroken());
  for (BenchChild &bench : benches)
    if (bench.worker->isBroken() && !std::exchange(bench.isDropped, true) &&
        !getDevices().empty())
      warn("going on without " + bench.row.name + ": " +
           bench.worker->getProblem());
}

Error ProcessBackend::checkHealth() const {
  if (wasInterrupted())
    return createStringError("interrupted");
  if (!mixUp.empty())
    return createStringError(mixUp);
  if (!compilers.empty() && all_of(compilers, std::mem_fn(&Worker::isBroken)))
    return createStringError("cannot start a compile worker: " +
                             compilers.front().getProblem());
  if (!benches.empty() && getDevices().empty())
    return createStringError("cannot measure on " + benches.front().row.name +
                             ": " + benches.front().worker->getProblem());
  return Error::success();
}

Error ProcessBackend::wait(double deadline) {
  if (Error error = checkHealth())
    return error;
  alarm.start(std::min(deadline - getTime(), kTickSeconds));
  loop.runOnce();
  alarm.stop();
  reviewBenches();
  return checkHealth();
}
