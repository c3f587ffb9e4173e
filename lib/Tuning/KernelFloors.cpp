//===- KernelFloors.cpp - The floors of a kernel on a GPU -----------------===//

#include "lib/Tuning/KernelFloors.h"

#include "autotune/Analysis/Softmax.h"
#include "autotune/Analysis/Work.h"
#include "runtime/Tuner/Search/Roofline.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace autotune;

/// The shortest kernels take this long between their events.
constexpr double kLaunchUs = 3.5;
/// The best kernels reach this share of the memory's peak rate.
constexpr double kBandwidthShare = 0.92;
/// An instruction waits this long for the result of the one before.
constexpr double kDependentCycles = 4;

/// Attention skips what its mask hides, and a gather may read the same rows
/// again.
static bool hasFixedTraffic(const KernelStructure &structure) {
  using enum KernelKind;
  KernelOp kernel = structure.kernel;
  return llvm::is_contained({Pointwise, Reduction, Scan, Contraction},
                            structure.kind) &&
         !kernel.walk([](tensor::ExtractOp) { return WalkResult::interrupt(); })
              .wasInterrupted();
}

/// `unfused` writes an attention's scores, reads them, writes the weights and
/// reads those. Zero if that may pay, since the queries are too few to share.
static double countUnfusedBytes(const KernelStructure &structure,
                                const DeviceInfo &device) {
  constexpr int64_t kQueriesPerProcessor = 128;
  constexpr double kBytesPerScore = 4 * 2;
  std::unique_ptr<Attention> attention = Attention::match(structure.kernel);
  const Contraction &scores = attention->scores;
  int64_t queries = (scores.getBatches() * scores.getM()).getMin();
  return queries < kQueriesPerProcessor * device.processors
             ? 0
             : kBytesPerScore * double(queries) *
                   double(scores.getN().getMin());
}

static double getTrafficUs(double bytes, const DeviceInfo &device) {
  return kLaunchUs +
         1e6 * bytes / (kBandwidthShare * double(device.bytesPerSecond));
}

/// These generators are among the slowest to compile or to run. In KernelBench
/// and in whole models, they have never beaten Hopper's from so far behind.
static void raiseForHopper(Floors &floors, const KernelStructure &structure,
                           ArrayRef<Candidate> candidates,
                           const DeviceInfo &device) {
  constexpr size_t kFarBehind = 128;
  constexpr double kOverKernel = 3;
  auto raise = [&](StringRef generator, double us) {
    if (auto own = floors.generators.find(generator);
        own != floors.generators.end())
      own->second = std::max(own->second, us);
  };
  StringRef leader = candidates.front().generator;
  if (leader == "hopper-attention")
    raise("unfused",
          getTrafficUs(countUnfusedBytes(structure, device), device));
  if (leader != "hopper-matmul")
    return;
  for (StringRef generator : {"mma-sync", "loops"})
    if (llvm::none_of(
            candidates.take_front(kFarBehind),
            [&](const Candidate &each) { return each.generator == generator; }))
      raise(generator, kOverKernel * floors.kernel);
}

Floors autotune::findFloors(const KernelStructure &structure,
                            ArrayRef<Candidate> candidates,
                            const DeviceInfo &device) {
  Floors floors;
  if (device.bytesPerSecond == 0 || device.clockHz == 0 ||
      KernelOp(structure.kernel).getProgram())
    return floors;
  Work work = Work::get(structure.kernel);
  double least = INFINITY;
  for (const Candidate &candidate : candidates)
    if (auto [entry, isNew] =
            floors.generators.try_emplace(candidate.generator);
        isNew) {
      double peak = getPeakFlops(device, candidate.generator, work.factorType),
             seconds = peak > 0 && structure.kind == KernelKind::Contraction
                           ? work.flops / peak
                           : 0;
      if (candidate.generator == "loops")
        seconds = std::max(
            seconds, kDependentCycles *
                         double(structure.countPoints(structure.serialLoops)) /
                         double(device.clockHz));
      entry->second = kLaunchUs + 1e6 * seconds;
      least = std::min(least, entry->second);
    }
  // The winner of a dynamic kernel also serves other sizes than its sample.
  if (structure.isDynamic())
    return floors;
  if (hasFixedTraffic(structure))
    floors.kernel = std::max(least, getTrafficUs(work.bytes, device));
  raiseForHopper(floors, structure, candidates, device);
  return floors;
}
