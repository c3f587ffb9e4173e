//===- HopperMatmul.cpp - The knobs, and which to try first ---------------===//

#include "lib/Generators/HopperMatmul/HopperMatmul.h"

#include "lib/Generators/HopperMatmul/Pipeline.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

Schedule::Schedule(const Problem &problem, const Knobs &knobs)
    : tileM(knobs.at("tile_m")), tileN(knobs.at("tile_n")),
      stages(knobs.at("stages")), cluster(knobs.at("cluster")),
      group(knobs.at("group")), consumers(tileM == kMmaRows ? 1 : 2),
      slabs(tileM / kMmaRows / consumers),
      tilesM(llvm::divideCeilSigned(problem.product.rows, tileM * cluster)),
      tilesN(llvm::divideCeilSigned(problem.product.columns, tileN)),
      tiles(problem.product.batches * tilesM * tilesN),
      clusters(std::clamp<int64_t>(problem.processors / cluster, 1, tiles)),
      steps(llvm::divideCeilSigned(problem.product.depth, kTileDepth)),
      lhsBytes(tileM * kLineBytes), stageBytes(lhsBytes + tileN * kLineBytes),
      chunksOffset(stages * stageBytes),
      barriersOffset(chunksOffset +
                     (problem.result ? 2 * consumers * kChunkBytes : 0)),
      sharedBytes(barriersOffset + 2 * stages * kBarrierBytes) {}

namespace {
class HopperMatmul final : public Generator {
public:
  HopperMatmul(Problem problem, TargetAttr target)
      : problem(std::move(problem)), target(target) {}

  SmallVector<Knob> getKnobs() const override {
    return {{"tile_m", {128, 256, 64}},
            {"tile_n", {256, 192, 128, 64}},
            {"stages", {8, 6, 5, 4, 3}},
            {"cluster", {2, 1}},
            {"group", {8, 4, 16, 1}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;

  void build(const Knobs &knobs, CandidateBuilder &candidate) const override {
    Problem staged = problem;
    stageFactors(staged.product, staged.lhs, staged.rhs, candidate);
    addPipelineLaunch(staged, Schedule(staged, knobs), candidate);
  }

private:
  Problem problem;
  TargetAttr target;
};
} // namespace

StringRef HopperMatmul::findViolation(const Knobs &knobs) const {
  Schedule schedule(problem, knobs);
  if (schedule.slabs * schedule.tileN > 256)
    return "the accumulators must fit in 128 registers";
  if (schedule.sharedBytes > target.getSharedBytes())
    return "the stages must fit in shared memory";
  if (schedule.tileN >= problem.product.columns + kLineElements ||
      (schedule.tileM * schedule.cluster > kMmaRows &&
       schedule.tileM * schedule.cluster >= 2 * problem.product.rows))
    return "a smaller tile covers the same elements";
  if (schedule.group > 1 &&
      (schedule.group >= 2 * schedule.tilesM || schedule.tilesN == 1))
    return "a smaller group gives the same order";
  return "";
}

/// The cycles that the busiest processor takes.
double HopperMatmul::estimateCost(const Knobs &knobs) const {
  // A processor's multiply-adds and bytes from L2 in one cycle.
  constexpr double kMultiplies = 4096, kBytes = 40, kLatency = 1200;
  Schedule schedule(problem, knobs);
  auto rows = double(schedule.tileM), columns = double(schedule.tileN);
  auto cluster = double(schedule.cluster);

  // A narrow wgmma waits for shared memory, and a lone consumer for itself.
  double efficiency = std::min(1.0, 0.55 + columns / 512) *
                      (schedule.consumers == 1 ? 0.85 : 1);
  double multiply = rows * columns * kTileDepth / kMultiplies / efficiency;
  double load = (rows + columns / cluster) * kLineBytes / kBytes;
  double step = std::max(multiply, load) + 0.02 * load +
                0.2 * kLatency / double(schedule.stages - 1);
  double tile = double(schedule.steps) * step + rows * columns / 16;
  auto waves =
      double(llvm::divideCeilSigned(schedule.tiles, schedule.clusters));
  // The tiles in flight should make a square.
  double band =
      double(std::min(schedule.group, schedule.tilesM)) * cluster * rows;
  double side = std::sqrt(double(schedule.clusters) * cluster * rows * columns);
  double skew = waves > 1 ? std::abs(std::log2(band / side))
                          : double(schedule.group > 1) * 8;
  return (waves * tile + kLatency * (1 + cluster / 2)) * (1 + 0.02 * skew);
}

std::unique_ptr<Generator>
autotune::matchHopperMatmul(const KernelStructure &structure,
                            TargetAttr target) {
  std::optional<Contraction> product = Contraction::match(structure);
  if (target.getArch() != "sm_90a" || !product)
    return nullptr;
  Type type = getElementTypeOrSelf(product->lhs->get());
  if (!(type.isF16() || type.isBF16()) ||
      type != getElementTypeOrSelf(product->rhs->get()) ||
      !isa<TensorType>(product->lhs->get().getType()) ||
      !isa<TensorType>(product->rhs->get().getType()) ||
      !getAccumulatorType(structure.anchor, 0).isF32())
    return nullptr;
  // Below this, a tile is mostly padding. Above it, coordinates overflow.
  if (product->depth < kMmaDepth || product->columns == 1 ||
      (product->batches > 1 && product->rows * product->columns < 256) ||
      std::max({product->batches * product->rows, product->columns,
                product->depth}) >= 1 << 30)
    return nullptr;

  return std::make_unique<HopperMatmul>(
      Problem{*product, planFactor(*product, /*isLhs=*/true),
              planFactor(*product, /*isLhs=*/false), findResultMatrix(*product),
              target.getProcessors()},
      target);
}
