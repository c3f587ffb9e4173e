//===- Bench.cpp - What a benchmark child does with a request -------------===//

#include "runtime/Tuner/Measure/Bench.h"

#include "runtime/Tuner/Measure/Race.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace autotune;
using namespace llvm;

constexpr double kReferenceSeconds = 600;
/// A run may take this long, plus a multiple of the reference's time.
constexpr double kRunSeconds = 3;
constexpr double kRunsPerReference = 20;
/// Beside the largest, workloads are kept for the next candidates of their
/// kernels up to this size.
constexpr size_t kHostCacheBytes = size_t{1} << 29;
constexpr size_t kGpuCacheBytes = size_t{1} << 34;

Bench::Bench(Device &device, std::function<void(const Phase &)> announce)
    : device(device), info(device.describe()), announce(std::move(announce)),
      lock(info.uuid), stopwatch(device, info.cacheBytes) {}

size_t Bench::Prepared::getBytes() const {
  size_t bytes = workload->getBytes();
  for (const auto &edge : edges)
    bytes += edge->getBytes();
  return bytes;
}

/// Says at which sizes a workload has failed.
static Verdict atSizes(Verdict verdict, const Workload &edge) {
  ArrayRef<int64_t> symbols = edge.getSignature().symbols;
  verdict.detail =
      formatv("with its symbols at {0}, {1}",
              make_range(symbols.begin(), symbols.end()), verdict.detail);
  return verdict;
}

Verdict Bench::prepareEdges(const MeasureRequest &request,
                            const std::string &reference, Prepared &prepared) {
  for (const Edge &edge : request.edges) {
    auto workload = std::make_unique<Workload>(device, edge.signature);
    Verdict verdict =
        workload->prepare({edge.reference, reference}, request.seed);
    // A mean of nothing, for one, gives no number to compare.
    if (verdict.status == Status::WrongResult)
      continue;
    if (verdict.status != Status::Ok)
      return atSizes(verdict, *workload);
    prepared.edges.push_back(std::move(workload));
  }
  return {};
}

Verdict Bench::checkAtEdges(const CompiledKernel &kernel) {
  for (const auto &edge : recent.front().edges)
    if (Verdict verdict = edge->check(*edge->load(kernel));
        verdict.status != Status::Ok)
      return atSizes(verdict, *edge);
  return {};
}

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
  size_t kept = Workload::countBytes(request.signature), largest = kept;
  recent.remove_if([&](const Prepared &each) {
    largest = std::max(largest, each.getBytes());
    return (kept += each.getBytes()) - largest > limit;
  });
  auto attempt = [&] {
    auto workload = std::make_unique<Workload>(device, request.signature);
    Verdict verdict =
        workload->prepare({request.reference, reference}, request.seed);
    double seconds = workload->getLastRunSeconds();
    Prepared prepared{request.kernel, std::move(workload), seconds, {}};
    if (verdict.status == Status::Ok)
      verdict = prepareEdges(request, reference, prepared);
    if (verdict.status == Status::Ok)
      recent.push_front(std::move(prepared));
    return verdict;
  };
  Verdict verdict = attempt();
  if (!isOutOfMemory(verdict.detail) || recent.empty())
    return verdict;
  recent.clear();
  return attempt();
}

/// A vendor's library is large, and may have to come from the disk.
constexpr double kLibrarySeconds = 60;

MeasureReply Bench::checkAndTime(const MeasureRequest &request,
                                 ArrayRef<std::string> binaries) {
  Workload &workload = *recent.front().workload;
  double allowance =
      kRunSeconds + kRunsPerReference * recent.front().referenceSeconds;

  std::vector<std::unique_ptr<LoadedKernel>> kernels;
  std::vector<double> seconds;
  for (auto [plan, binary] : zip_equal(request.entrants, binaries)) {
    // Comparing takes time too: allow a second for each 100 MB.
    announce({"check", allowance + 1e-8 * double(workload.getBytes()) +
                           (plan.vendorCall ? kLibrarySeconds : 0)});
    kernels.push_back(workload.load({plan, binary}));
    Verdict verdict = workload.check(*kernels.back());
    // The entrants of a race have each been here alone.
    if (verdict.status == Status::Ok && request.entrants.size() == 1)
      verdict = checkAtEdges({plan, binary});
    if (verdict.status != Status::Ok)
      return {verdict.status, verdict.detail, false, {}};
    seconds.push_back(workload.getLastRunSeconds());
  }

  auto sample = [&](ArrayRef<size_t> entrants, unsigned rounds) {
    announce(
        {"time", allowance + kRunsPerReference * rounds * sum_of(seconds)});
    return stopwatch.time(
        map_to_vector(entrants,
                      [&](size_t entrant) { return kernels[entrant].get(); }),
        rounds);
  };
  MeasureReply reply;
  if (kernels.size() == 1)
    reply.timings = {timeAlone(sample, seconds.front(), request.bestUs)};
  else
    reply.timings = race(sample, seconds);
  if (Device::hasFailed())
    return {Status::Crashed, Device::takeError(), false, {}};
  return reply;
}

MeasureReply Bench::measure(const MeasureRequest &request,
                            ArrayRef<std::string> binaries) {
  if (request.entrants.empty()) {
    recent.clear();
    return {};
  }
  announce({kLockPhase.str(), 0});
  std::scoped_lock turn(lock);
  Verdict verdict = prepare(request, binaries.front());
  if (verdict.status != Status::Ok)
    return {verdict.status, verdict.detail, /*blamesReference=*/true, {}};
  return checkAndTime(request, binaries.drop_front());
}
