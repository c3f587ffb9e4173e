//===- Roofline.cpp - How near a kernel comes to its GPU's limits ---------===//

#include "runtime/Tuner/Search/Roofline.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

using namespace autotune;
using namespace llvm;

/// A kernel is slow below this share of both limits, if it takes this share of
/// the program's time, and clearly longer than a launch does.
constexpr double kSlowShare = 0.1, kTimeShare = 0.05, kShortestSlowUs = 20;

namespace {
/// The dense operations of one processor in one clock.
struct PeakRates {
  double tensor16 = 0, f32 = 0, f64 = 0, tensor64 = 0;
};
} // namespace

double autotune::getPeakFlops(const DeviceInfo &device, StringRef generator,
                              StringRef type) {
  auto rates = StringSwitch<PeakRates>(device.arch)
                   .Case("sm_70", {1024, 128, 64})
                   .Case("sm_75", {1024, 128, 4})
                   .Case("sm_80", {2048, 128, 64})
                   .Cases({"sm_86", "sm_89"}, {1024, 256, 4})
                   .Case("sm_90a", {4096, 256, 128, 256})
                   .Default({});
  double rate = type == "f64" ? rates.f64 : rates.f32;
  if (!is_contained({"loops", "register-tiled", "rows", "window"}, generator))
    rate = type == "f64" ? std::max(rates.f64, rates.tensor64)
                         : rates.tensor16 * StringSwitch<double>(type)
                                                .Case("i8", 2)
                                                .StartsWith("f8", 2)
                                                .Case("f32", 0.5)
                                                .Default(1);
  return rate * double(device.processors) * double(device.clockHz);
}

static double getWinnerUs(const KernelReport &kernel) {
  if (!kernel.result.error.empty())
    return 0;
  const Trial &winner = kernel.result.trials[kernel.result.selected];
  return winner.status == Status::Ok ? winner.medianUs : 0;
}

/// A kernel with variants counts once, at the slowest of them.
static double sumProgramUs(const Report &report) {
  StringMap<double> times;
  for (const KernelReport &kernel : report.kernels) {
    double &time =
        times[kernel.variantOf.empty() ? kernel.name : kernel.variantOf];
    time = std::max(time, getWinnerUs(kernel) * double(kernel.uses));
  }
  double total = 0;
  for (const auto &entry : times)
    total += entry.second;
  return total;
}

std::vector<Roofline> Roofline::list(const Report &report) {
  std::vector<Roofline> all(report.kernels.size());
  double programUs = sumProgramUs(report);
  for (auto [roofline, kernel] : zip_equal(all, report.kernels)) {
    double us = getWinnerUs(kernel);
    if (us == 0 || report.devices.empty())
      continue;
    const DeviceInfo &device = report.devices.front().device;
    double peak = getPeakFlops(
        device,
        kernel.result.trials[kernel.result.selected].candidate.generator,
        kernel.factorType);
    auto getShare = [&](double amount, double perSecond) {
      return perSecond > 0 ? amount / perSecond / (us * 1e-6) : 0;
    };
    roofline.compute = getShare(kernel.flops, peak);
    roofline.bandwidth = getShare(kernel.bytes, double(device.bytesPerSecond));
    roofline.isSlow =
        roofline.bandwidth > 0 && (kernel.flops == 0 || peak > 0) &&
        std::max(roofline.compute, roofline.bandwidth) < kSlowShare &&
        us >= kShortestSlowUs &&
        us * double(kernel.uses) >= kTimeShare * programUs;
  }
  return all;
}
