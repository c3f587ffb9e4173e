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

/// Whether a generator whose best guess is at `position` has no chance against
/// that of the first candidate. These are among the slowest to compile or to
/// run. The rules hold for 300 such kernels of KernelBench and of whole models.
static bool isOutclassed(const KernelStructure &structure,
                         ArrayRef<Candidate> candidates, size_t position,
                         const DeviceInfo &device) {
  constexpr size_t kFarBehind = 128;
  constexpr int64_t kQueriesPerProcessor = 128;
  StringRef leader = candidates.front().generator,
            generator = candidates[position].generator;
  // The cost model has ranked all three, unless the sizes vary.
  if (leader == "hopper-matmul")
    return !structure.isDynamic() && position >= kFarBehind &&
           llvm::is_contained({"mma-sync", "loops"}, generator);
  if (leader != "hopper-attention" || generator != "unfused")
    return false;
  // Storing the scores can only pay where there are too few queries to share.
  std::unique_ptr<Attention> attention =
      Attention::match(KernelOp(structure.kernel));
  return (attention->scores.getBatches() * attention->scores.getM()).getMin() >=
         kQueriesPerProcessor * device.processors;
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
  for (auto [position, candidate] : llvm::enumerate(candidates))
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
      entry->second = isOutclassed(structure, candidates, position, device)
                          ? INFINITY
                          : kLaunchUs + 1e6 * seconds;
      least = std::min(least, entry->second);
    }
  // The winner of a dynamic kernel also serves other sizes than its sample.
  if (hasFixedTraffic(structure) && !structure.isDynamic())
    floors.kernel =
        std::max(least, kLaunchUs + 1e6 * work.bytes /
                                        (kBandwidthShare *
                                         double(device.bytesPerSecond)));
  return floors;
}
