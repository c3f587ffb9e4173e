//===- HopperMatmul.cpp - The knobs, and which to try first ---------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/HopperMatmul.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Matmul/Hopper/Pipeline.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;
using namespace autotune::matmul;

/// The values of `stages`, which is an upper bound.
constexpr int64_t kMostStages = 16, kFewStages = 4;

namespace {
class HopperMatmul final : public MatmulGenerator {
public:
  HopperMatmul(Contraction contraction, TargetAttr target)
      : MatmulGenerator(std::move(contraction), target) {
    if (getByteSize(getElementTypeOrSelf(
            product.structure->kernel.getResultTypes().front())) == 2)
      result = findResultMatrix(product);
  }

private:
  std::optional<Factor> proposeCopy(const Factor &factor) const override {
    return factor.matrix ? std::nullopt
                         : std::optional(factor.getCopy(factor.isDepthMajor));
  }
  SmallVector<Knob> getTileKnobs() const override;
  StringRef findTileViolation(const Problem &problem,
                              const Knobs &knobs) const override;
  double estimateCycles(const Problem &problem,
                        const Knobs &knobs) const override;
  void addMainLaunch(const Problem &problem, const Knobs &knobs,
                     CandidateBuilder &candidate) const override {
    addPipelineLaunch(getSchedule(problem, knobs), candidate);
  }

  Schedule getSchedule(const Problem &problem, const Knobs &knobs) const {
    return {problem, knobs, target, result ? &*result : nullptr};
  }
  StoreKind guessStore(const Schedule &schedule) const;
  double estimateStep(const Schedule &schedule) const;

  std::optional<Matrix> result;
};
} // namespace

SmallVector<Generator::Knob> HopperMatmul::getTileKnobs() const {
  SmallVector<int64_t> widths{256, 192, 128, 64},
      stores{kStoreByRows, kStoreDirectly};
  if (original.rhs.isDepthMajor)
    widths.append({96, 32, 16});
  if (result)
    stores.insert(stores.begin() + 1, kStoreByCopyEngine);
  return {{"tile_m", getUsefulSizes({128, 256, 192, 64}, product.rows)},
          {"tile_n", getUsefulSizes(widths, product.columns)},
          {"turns", {0, 1}},
          {"stages", {kMostStages, kFewStages}},
          {"cluster", {2, 1}},
          {"group", {8, 4, 16, 1}},
          {"store", stores}};
}

static StringRef findRegisterViolation(const Schedule &schedule) {
  int64_t sums = schedule.gathers() ? 128 : 192;
  if (schedule.consumers == 3)
    sums = schedule.gathers() ? 64 : 96;
  if (schedule.countSums() > sums ||
      (schedule.takesTurns && schedule.slabs > 2))
    return "the sums must fit in registers";
  int64_t held = 0;
  for (const Supply *supply : {&schedule.lhs, &schedule.rhs})
    if (!supply->matrix)
      held += supply->plan.isAsync ? supply->plan.passes
                                   : supply->plan.countRegisterElements();
  return held > 96 ? "the producer's share of the loads must fit in registers"
                   : "";
}

StringRef HopperMatmul::findTileViolation(const Problem &problem,
                                          const Knobs &knobs) const {
  Schedule schedule = getSchedule(problem, knobs);
  const TileGrid &grid = schedule.grid;
  int64_t blocks = grid.tiles * grid.cluster;
  if (StringRef violation = findRegisterViolation(schedule); !violation.empty())
    return violation;
  if (schedule.stages < 3)
    return "three stages must fit in shared memory";
  if (knobs.at("stages") == kFewStages &&
      (grid.steps <= kFewStages ||
       (kFewStages + 2) * schedule.stageBytes +
               schedule.consumers * schedule.bufferBytes >
           target.getSharedBytes()))
    return "the bound on the stages changes little";
  if (grid.cluster > 1 && (!schedule.rhs.matrix || grid.tileM >= product.rows ||
                           grid.tileN < kLineElements))
    return "a cluster must have a wide matrix to share";
  if (grid.group > 1 &&
      (grid.group >= 2 * grid.tilesM || grid.tilesN == 1 ||
       grid.tilesM * grid.tilesN * grid.cluster <= kManyTiles))
    return "a smaller group gives as good an order";
  if (schedule.takesTurns && blocks <= kManyTiles)
    return "consumers take turns only at several tiles";
  if (grid.tileN < kLineElements && grid.tilesN > 1 && blocks > 4 * kManyTiles)
    return "a wider tile gives enough tiles";
  if (schedule.store == kStoreByCopyEngine && grid.tileN % kLineElements != 0)
    return "the copy engine stores 64 columns at a time";
  if (problem.splits > 1 && (schedule.store != kStoreDirectly ||
                             grid.group > 1 || schedule.takesTurns))
    return "the parts of a split are few, and are stored directly";
  if (problem.joins && grid.cluster > 1)
    return "a cluster either shares loads or joins parts";
  return grid.findSplitViolation();
}

StoreKind HopperMatmul::guessStore(const Schedule &schedule) const {
  const Problem &problem = schedule.problem;
  bool isDirect = problem.splits > 1 || schedule.grid.tileN < kLineElements ||
                  problem.hasWidePairs();
  return isDirect ? kStoreDirectly : kStoreByRows;
}

double HopperMatmul::estimateStep(const Schedule &schedule) const {
  // A processor's multiply-adds, and its bytes from shared memory, in a cycle.
  constexpr double kMultiplies = 2048, kSharedBytes = 128;
  const TileGrid &grid = schedule.grid;
  auto slabs = double(grid.tileM) / kMmaRows, columns = double(grid.tileN);
  double reads = (slabs * (kMmaRows + columns) * kLineBytes +
                  double(schedule.stageBytes)) /
                 kSharedBytes;
  double multiply =
      std::max(slabs * kMmaRows * columns * kTileDepth / kMultiplies, reads) +
      0.1 * reads + (schedule.consumers == 1 ? 80 : 20);

  double load = 0, gather = 0;
  for (const Supply *supply : {&schedule.lhs, &schedule.rhs}) {
    load += double(supply->layout.getBytes()) / double(supply->blocks) /
            kCacheBytes;
    if (!supply->matrix)
      gather += 4 * supply->plan.estimateInstructions() +
                (supply->plan.isAsync ? 0 : kLatency / 2);
  }
  return std::max({multiply, load, gather}) + 0.05 * (load + gather) +
         0.3 * kLatency / double(schedule.stages - 1);
}

double HopperMatmul::estimateCycles(const Problem &problem,
                                    const Knobs &knobs) const {
  Schedule schedule = getSchedule(problem, knobs);
  const TileGrid &grid = schedule.grid;
  double loop = double(grid.steps) * estimateStep(schedule);
  // One warpgroup alone issues about every other cycle.
  double epilogue =
      200 + estimateEpilogueCycles(problem, grid.tileM * grid.tileN) *
                (schedule.takesTurns || schedule.consumers == 1 ? 1.6 : 1);
  auto waves = double(llvm::divideCeilSigned(grid.tiles * grid.cluster,
                                             target.getProcessors()));
  double busy = waves * (loop + epilogue);
  if (schedule.takesTurns)
    busy =
        loop + epilogue + (waves - 1) * std::max(loop, (loop + epilogue) / 2);

  // The tiles in flight should make a square.
  auto rows = double(grid.cluster * grid.tileM);
  double side = std::sqrt(double(schedule.clusters * grid.tileN) * rows);
  double band = double(std::min(grid.group, grid.tilesM)) * rows;
  double skew =
      waves > 1 ? std::abs(std::log2(band / side)) : double(grid.group > 1);
  // The search comes to the lesser knobs once it has compared the tiles.
  double lesser = skew + 2 * ((schedule.store != guessStore(schedule)) +
                              (knobs.at("stages") == kFewStages));
  return (busy + kLatency * (1 + double(grid.cluster) / 2)) *
         (1 + 0.06 * lesser);
}

std::unique_ptr<Generator>
autotune::matchHopperMatmul(const KernelStructure &structure,
                            TargetAttr target) {
  std::optional<Contraction> product = matchTiledProduct(structure, target);
  if (!product || !hasFeature(target, GpuFeature::Wgmma) ||
      !hasFeature(target, GpuFeature::Tma))
    return nullptr;
  Type type = product->lhs.value.getType();
  if (!(type.isF16() || type.isBF16()) ||
      type != product->rhs.value.getType() ||
      !getAccumulatorType(structure.anchor, 0).isF32())
    return nullptr;
  return std::make_unique<HopperMatmul>(std::move(*product), target);
}
