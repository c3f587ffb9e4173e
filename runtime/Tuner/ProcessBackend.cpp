//===- ProcessBackend.cpp - Compile workers and benchmark children --------===//

#include "runtime/Tuner/ProcessBackend.h"

using namespace autotune;
using namespace llvm;

using Outcome = Worker::Outcome;

constexpr double kCompileSeconds = 120;
/// A benchmark child announces its first phase at once.
constexpr double kAcknowledgeSeconds = 30;
/// The progress line shows the time, so `wait` returns at least this often.
constexpr double kTickSeconds = 0.1;

std::string autotune::getDeviceId(const DeviceInfo &device) {
  return (device.isHost() ? "host:" : "cuda:") + std::to_string(device.ordinal);
}

ProcessBackend::ProcessBackend(EventLoop &loop, Clock::time_point startTime)
    : loop(loop), startTime(startTime), alarm(loop, [] {}) {}

void ProcessBackend::startCompilers(const Command &command, size_t count) {
  while (compilers.size() < count)
    compilers.emplace_back(loop, command);
}

void ProcessBackend::startBench(const std::string &program,
                                const DeviceInfo &device) {
  Command command{{program, device.isHost() ? "host" : "cuda"}, {}};
  // The driver reads these once, as it loads, so they are set at the spawn.
  if (!device.isHost())
    command.environment = {{"CUDA_VISIBLE_DEVICES", device.uuid},
                           {"CUDA_MODULE_LOADING", "EAGER"},
                           {"CUDA_LAUNCH_BLOCKING", std::nullopt}};
  auto checkDevice = [uuid = device.uuid](StringRef hello) -> Error {
    Expected<DeviceInfo> actual = parseJson<DeviceInfo>(hello);
    if (!actual)
      return actual.takeError();
    if (actual->uuid != uuid)
      return createStringError("its child was given " + uuid + " but runs on " +
                               actual->uuid);
    return Error::success();
  };
  benches.push_back(
      {{device, 0}, std::make_unique<Worker>(loop, command, checkDevice)});
}

void ProcessBackend::watchInterrupts() {
  for (int signal : {SIGINT, SIGTERM})
    interrupts.emplace_back(loop, signal);
}

bool ProcessBackend::wasInterrupted() const {
  return any_of(interrupts, std::mem_fn(&SignalWatcher::hasFired));
}

void ProcessBackend::stop() {
  stopMeasuring();
  for (Worker &compiler : compilers)
    compiler.stop();
}

void ProcessBackend::stopMeasuring() {
  for (BenchChild &bench : benches)
    bench.worker->stop();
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
    return {Status::CompileTimeout, outcome.detail, {}};
  if (outcome.kind == Outcome::Kind::Died)
    return {Status::CompileFailed, "the compiler " + outcome.detail, {}};
  Expected<CompileReply> reply = parseJson<CompileReply>(outcome.reply.body);
  if (!reply)
    return {Status::CompileFailed, toString(reply.takeError()), {}};
  if (outcome.reply.blobs.empty())
    return {Status::CompileFailed, reply->error, {}};
  return {Status::NotMeasured,
          "",
          {std::move(reply->plan), std::move(outcome.reply.blobs.front())}};
}

void ProcessBackend::compile(const std::string &source,
                             const Candidate &candidate,
                             std::function<void(CompileResult)> onDone) {
  find_if(compilers, std::mem_fn(&Worker::isIdle))
      ->submit({Message::Kind::Request,
                printJson(CompileRequest{candidate}),
                {source}},
               kCompileSeconds, [onDone = std::move(onDone)](Outcome outcome) {
                 onDone(toCompileResult(std::move(outcome)));
               });
}

std::vector<std::string> ProcessBackend::getIdleDevices() const {
  std::multimap<int64_t, std::string> byUse;
  for (const BenchChild &bench : benches)
    if (bench.worker->isIdle())
      byUse.emplace(bench.usage.measured, getDeviceId(bench.usage.device));
  std::vector<std::string> devices;
  append_range(devices, make_second_range(byUse));
  return devices;
}

static MeasureReply toMeasureReply(const Outcome &outcome, size_t entrants) {
  if (outcome.kind != Outcome::Kind::Replied)
    return {outcome.kind == Outcome::Kind::TimedOut ? Status::Timeout
                                                    : Status::Crashed,
            outcome.detail,
            outcome.phase == kReferencePhase,
            {}};
  Expected<MeasureReply> reply = parseJson<MeasureReply>(outcome.reply.body);
  if (!reply)
    return {Status::Crashed, toString(reply.takeError()), false, {}};
  if (reply->status == Status::Ok && reply->mediansUs.size() != entrants)
    return {Status::Crashed, "the child's reply lacks times", false, {}};
  return *reply;
}

void ProcessBackend::measure(const std::string &device,
                             const MeasureRequest &request,
                             std::vector<std::string> binaries,
                             std::function<void(MeasureReply)> onDone) {
  BenchChild &bench = *find_if(benches, [&](const BenchChild &each) {
    return getDeviceId(each.usage.device) == device;
  });
  size_t entrants = request.entrants.size();
  // Finalists were counted when they were first measured.
  bench.usage.measured += entrants == 1;
  bench.worker->submit(
      {Message::Kind::Request, printJson(request), std::move(binaries)},
      kAcknowledgeSeconds,
      [entrants, onDone = std::move(onDone)](const Outcome &outcome) {
        onDone(toMeasureReply(outcome, entrants));
      });
}

double ProcessBackend::getTime() const {
  return std::chrono::duration<double>(Clock::now() - startTime).count();
}

Error ProcessBackend::checkHealth() const {
  if (wasInterrupted())
    return createStringError("interrupted");
  if (!compilers.empty() && all_of(compilers, std::mem_fn(&Worker::isBroken)))
    return createStringError("cannot start a compile worker: " +
                             compilers.front().getProblem());
  for (const BenchChild &bench : benches)
    if (bench.worker->isBroken())
      return createStringError("cannot measure on " +
                               getDeviceId(bench.usage.device) + ": " +
                               bench.worker->getProblem());
  return Error::success();
}

Error ProcessBackend::wait(double deadline) {
  if (Error error = checkHealth())
    return error;
  alarm.start(std::min(deadline - getTime(), kTickSeconds));
  loop.runOnce();
  alarm.stop();
  return checkHealth();
}
