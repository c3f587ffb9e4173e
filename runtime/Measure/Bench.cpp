//===- Bench.cpp - What a benchmark child does with a request -------------===//

#include "runtime/Measure/Bench.h"

using namespace autotune;
using namespace llvm;

constexpr double kReferenceSeconds = 600;
/// A run may take this long, plus a multiple of the reference's time.
constexpr double kRunSeconds = 3;
constexpr double kRunsPerReference = 20;
/// Workloads are kept for the next candidates of their kernels up to this size.
constexpr size_t kHostCacheBytes = size_t{1} << 29;
constexpr size_t kGpuCacheBytes = size_t{1} << 34;

/// How many samples to take of each entrant, when one of each takes
/// `roundSeconds`. Short kernels are noisier, and get more.
static unsigned chooseRounds(const MeasureRequest &request,
                             double roundSeconds) {
  auto fit = [&](double seconds, double least, double most) {
    return static_cast<unsigned>(
        std::clamp(seconds / roundSeconds, least, most));
  };
  if (request.entrants.size() > 1)
    return fit(0.06, roundSeconds < 0.5 ? 5 : 1, 100);
  // The wall time of a checked run has some tens of microseconds of overhead.
  bool isClearLoser =
      request.bestUs > 0 && roundSeconds * 1e6 > 3 * request.bestUs + 200;
  return isClearLoser || roundSeconds > 0.02 ? 0 : fit(0.002, 5, 15);
}

Bench::Bench(Device &device, std::function<void(const Phase &)> announce)
    : device(device), info(device.describe()), announce(std::move(announce)),
      lock(info.uuid), stopwatch(device, info.cacheBytes) {}

Verdict Bench::prepare(const MeasureRequest &request,
                       const std::string &reference) {
  auto found = find_if(recent, [&](const Prepared &each) {
    return each.kernel == request.kernel;
  });
  if (found != recent.end()) {
    recent.splice(recent.begin(), recent, found);
    return {};
  }

  announce({kReferencePhase.str(), kReferenceSeconds});
  size_t limit = std::min<size_t>(
      info.isHost() ? kHostCacheBytes : kGpuCacheBytes, info.memoryBytes / 4);
  size_t kept = 0;
  recent.remove_if([&](const Prepared &each) {
    return (kept += each.workload.getBytes()) > limit;
  });
  Workload workload(device, request.signature);
  Verdict verdict =
      workload.prepare({request.reference, reference}, request.seed);
  double seconds = workload.getLastRunSeconds();
  if (verdict.status == Status::Ok)
    recent.push_front({request.kernel, std::move(workload), seconds});
  return verdict;
}

MeasureReply Bench::race(const MeasureRequest &request,
                         ArrayRef<std::string> binaries) {
  Workload &workload = recent.front().workload;
  double allowance =
      kRunSeconds + kRunsPerReference * recent.front().referenceSeconds;

  MeasureReply reply;
  std::vector<std::unique_ptr<LoadedKernel>> kernels;
  double roundSeconds = 0;
  for (auto [plan, binary] : zip_equal(request.entrants, binaries)) {
    // Comparing takes time too: allow a second for each 100 MB.
    announce({"check", allowance + 1e-8 * double(workload.getBytes())});
    kernels.push_back(workload.load({plan, binary}));
    Verdict verdict = workload.check(*kernels.back());
    if (verdict.status != Status::Ok)
      return {verdict.status, verdict.detail, false, {}};
    roundSeconds += workload.getLastRunSeconds();
    reply.mediansUs.push_back(workload.getLastRunSeconds() * 1e6);
  }

  // Without more rounds, the checked run is the only sample.
  if (unsigned rounds = chooseRounds(request, roundSeconds)) {
    announce({"time", allowance + kRunsPerReference * rounds * roundSeconds});
    reply.mediansUs = stopwatch.time(kernels, rounds);
  }
  if (Device::hasFailed())
    return {Status::Crashed, Device::takeError(), false, {}};
  return reply;
}

MeasureReply Bench::measure(const MeasureRequest &request,
                            ArrayRef<std::string> binaries) {
  announce({"lock", 0});
  std::scoped_lock turn(lock);
  Verdict verdict = prepare(request, binaries.front());
  if (verdict.status != Status::Ok)
    return {verdict.status, verdict.detail, /*blamesReference=*/true, {}};
  return race(request, binaries.drop_front());
}
