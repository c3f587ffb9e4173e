//===- HopperMatmul.cpp - Matrix products on Hopper -----------------------===//
//
// The kernel is persistent and warp-specialized. One block stays on each
// processor, and a ring of stages joins its two kinds of warpgroups:
//
//   producer (Producer.cpp)          consumers (Consumer.cpp)
//   for each tile:                   for each tile:
//     for each step along K:           for each step along K:
//       wait until a stage is empty      wait until its stage is full
//       TMA A and B into it              start C += wgmma(A, B)
//                                        finish the step before; release it
//                                      store epilogue(C)
//
// With 8-bit floats, a consumer finishes each step by itself, and adds it to C
// times the step's scales.
//
// The producer runs ahead into the next tile during the epilogue. In ping-pong,
// two consumers take alternate tiles, so the tensor cores do too.
//
// This file has the knobs, and says which settings to try first.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/HopperMatmul.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Matmul/FactorTypes.h"
#include "lib/CodeGen/Generators/Matmul/Hopper/Kernel.h"
#include "lib/CodeGen/Generators/Matmul/Hopper/Waves.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;
using namespace autotune::matmul;

/// These are the values of `stages`, which is an upper bound.
constexpr int64_t kMostStages = 16, kFewStages = 4;

/// With fewer steps, passing sums on costs more than a last wave wastes.
constexpr int64_t kMinStreamKDepth = 1536;

namespace {
class HopperMatmul final : public MatmulGenerator {
public:
  HopperMatmul(Contraction contraction, TargetAttr target)
      : MatmulGenerator(std::move(contraction), target), views(original) {
    if (!product.structure->isDynamic() && !original.lhs.routing &&
        (suitsTma(original.rhs) || views.rhs) &&
        original.rhs.getParts().size() == 1)
      fitted = FittedWidths(product, target.getProcessors());
  }

private:
  std::optional<Factor> proposeCopy(const Factor &factor) const override {
    if (suitsTma(factor) && !isTransposedInRegisters(factor))
      return std::nullopt;
    return factor.getCopy(factor.isKMajor || getByteSize(factor.type) != 2);
  }
  SmallVector<Knob> getTileKnobs() const override;
  StringRef findTileViolation(const MatmulProblem &problem,
                              const Knobs &knobs) const override;
  StringRef findTileDrawback(const MatmulProblem &problem,
                             const Knobs &knobs) const override;
  double estimateCycles(const MatmulProblem &problem,
                        const Knobs &knobs) const override;
  Size predictCycles(const MatmulProblem &problem,
                     const Knobs &knobs) const override;
  Traits describeTiles(const MatmulProblem &problem,
                       const Knobs &knobs) const override;
  double estimateEpilogue(const Config &config) const;
  void addMainLaunch(const MatmulProblem &problem, const Knobs &knobs,
                     CandidateBuilder &candidate) const override;
  bool offersStreamK() const override {
    return !product.structure->isDynamic() && !original.lhs.routing &&
           !product.isSwapped && product.depth >= kMinStreamKDepth;
  }

  Config getConfig(const MatmulProblem &problem, const Knobs &knobs) const {
    return {problem, knobs, target, views};
  }
  StoreKind guessStore(const Config &config) const;
  double estimateStep(const Config &config) const;

  TmaViews views;
  FittedWidths fitted;
};
} // namespace

/// TMA is slower on lines that do not start where those of the cache do.
static bool straddlesLines(const GlobalMatrix &matrix, int64_t tileK) {
  return !matrix.lineStride.isMultipleOf(tileK);
}

/// Whether loads are slow enough that the left factor is worth sharing too.
static bool gainsFromWideClusters(const MatmulProblem &problem) {
  auto isPlain = [](const Factor &factor) {
    return suitsTma(factor) && !factor.routing && factor.getParts().size() == 1;
  };
  return !problem.product.structure->isDynamic() && isPlain(problem.lhs) &&
         isPlain(problem.rhs) &&
         (straddlesLines(*problem.lhs.matrix, getTileK(problem.lhs)) ||
          straddlesLines(*problem.rhs.matrix, getTileK(problem.rhs)));
}

SmallVector<Generator::Knob> HopperMatmul::getTileKnobs() const {
  SmallVector<int64_t> widths{256, 192, 128, 64},
      stores{kStoreByRows, kStoreDirectly};
  if (original.rhs.isKMajor || getByteSize(original.rhs.type) != 2)
    widths.append({96, 32, 16});
  if (views.result)
    stores.insert(stores.begin() + 1, kStoreByTma);
  if (product.isSwapped)
    llvm::erase(stores, kStoreByRows);
  SmallVector<int64_t> heights =
      getUsefulSizes({128, 256, 192, 64}, product.rows);
  widths = getUsefulSizes(widths, product.columns);
  for (int64_t height : heights)
    for (int64_t width : fitted.byHeight.lookup(height))
      if (!llvm::is_contained(widths, width))
        widths.push_back(width);
  SmallVector<int64_t> clusters{2, 1, 4};
  if (gainsFromWideClusters(original))
    clusters.append({12, 22, 14, 24, 42});
  return {{"tile_m", heights},   {"tile_n", widths},
          {"turns", {0, 1}},     {"stages", {kMostStages, kFewStages}},
          {"cluster", clusters}, {"group", {8, 4, 16, 1}},
          {"store", stores}};
}

static StringRef findRegisterViolation(const Config &config) {
  int64_t sums = config.gathers() || isTransposedInRegisters(config.problem.lhs)
                     ? 128
                     : 192;
  if (config.consumers == 3)
    sums = config.gathers() ? 64 : 96;
  if (config.countSums() > sums || config.countColumns() > 256 ||
      (config.isPingPong && config.slabs > 2))
    return "the sums must fit in registers";
  int64_t held = 0;
  for (const FactorLoad *side : {&config.lhs, &config.rhs})
    if (!side->isByTma())
      held += (side->plan.isAsync ? side->plan.passes
                                  : side->plan.countRegisterElements()) *
              (side == &config.lhs ? 1 : config.problem.product.countResults());
  return held > 96 ? "the producer's share of the loads must fit in registers"
                   : "";
}

/// Most settings fail here, before their costly `Config` is made.
static StringRef findKnobViolation(const MatmulProblem &problem,
                                   const Knobs &knobs) {
  bool isPingPong = knobs.at("turns") != 0;
  auto [rows, columns] = getClusterShape(knobs.at("cluster"));
  if (problem.splits > 1 && (knobs.at("store") != kStoreDirectly ||
                             knobs.at("group") > 1 || isPingPong))
    return "the parts of a split are few, and are stored directly";
  if (problem.joins && rows * columns > 1)
    return "a cluster either shares loads or joins parts";
  bool isLarge = rows * columns > 2;
  if (problem.isStreamK && (isPingPong || isLarge))
    return "stream-K needs blocks that stay, and work on one tile at a time";
  return isPingPong && isLarge
             ? "each block of a large cluster has only one tile"
             : "";
}

StringRef HopperMatmul::findTileViolation(const MatmulProblem &problem,
                                          const Knobs &knobs) const {
  if (StringRef violation = findKnobViolation(problem, knobs);
      !violation.empty())
    return violation;
  Config config = getConfig(problem, knobs);
  const TileGrid &grid = config.grid;
  if (StringRef violation = findRegisterViolation(config); !violation.empty())
    return violation;
  if (isTransposedInRegisters(problem.lhs) &&
      grid.tileK != getTileK(problem.lhs))
    return "a factor that passes through registers needs whole steps";
  if (problem.lhs.type.isF32() && config.gathers())
    return "only TMA rounds to tf32, and wgmma would cut the digits off";
  if (config.stages < 3)
    return "three stages must fit in shared memory";
  if (grid.clusterShape.rows > 1 &&
      (!config.rhs.isByTma() || grid.tileM >= grid.shape.m.getMax() ||
       grid.tileN < kLineElements))
    return "a cluster must have a wide matrix to share";
  if (config.store == kStoreByTma && grid.tileN < kLineElements)
    return "TMA stores 64 columns at a time";
  if (!problem.siblings.empty() && config.rhs.layout.sizeMN != grid.tileN)
    return "the tiles of siblings must lie side by side";
  if (problem.isStreamK) {
    int64_t steps = StreamK::countSharedSteps(grid),
            clusters = grid.clusters.getMax();
    if (steps < clusters ||
        (grid.tiles * grid.steps).getMax() >= kMaxNarrowIndex / clusters)
      return "each block needs a step, and all must be counted in 32 bits";
  }
  if (config.isPingPong && config.promotes())
    return "one consumer must multiply while the other adds up a step";
  return findSplitViolation(grid);
}

/// Returns the group for a sample at which the order of the tiles changes
/// little. With run-time sizes, it matters at larger ones.
static int64_t getPlainGroup(const TileGrid &grid) {
  return !grid.tiles.isStatic() && grid.shape.splits == 1 &&
                 grid.tilesM.getMax() > 1 && grid.tilesN.getMax() > 1
             ? 8
             : 1;
}

StringRef HopperMatmul::findTileDrawback(const MatmulProblem &problem,
                                         const Knobs &knobs) const {
  Config config = getConfig(problem, knobs);
  const TileGrid &grid = config.grid;
  int64_t tilesM = grid.tilesM.getSample(), tilesN = grid.tilesN.getSample(),
          blocks = grid.tiles.getSample() * grid.cluster;
  bool swapsForWaves =
      product.isSwapped && !isTransposedInRegisters(original.lhs);
  if (product.isSwapped && problem.lhs.isCopy)
    return "a copy makes the swap needless";
  if ((swapsForWaves || !isUsualWidth(grid.tileN)) &&
      !llvm::is_contained(fitted.byHeight.lookup(grid.tileM), grid.tileN))
    return "other tiles fill the last wave better";
  if (problem.isStreamK) {
    int64_t clusters = grid.clusters.getMax(), tiles = grid.tiles.getMax();
    if (grid.tileM * config.countColumns() < 128L * 128 ||
        !isUsualWidth(grid.tileN) || 3 * tiles < clusters ||
        roundUp(tiles, clusters) * 100 < tiles * 105)
      return "stream-K gains only if large tiles leave a wave partly empty";
  }
  auto [rows, columns] = grid.clusterShape;
  if (rows / 2 * grid.tileM >= product.rows ||
      columns / 2 * grid.tileN >= product.columns)
    return "at the sample, half of a cluster's blocks have no tile";
  if (columns > 1 && (2 * blocks < kManyTiles || grid.steps.getSample() < 8 ||
                      knobs.at("stages") == kFewStages))
    return "so few loads do not strain L2";
  if (grid.cluster > 2 && (blocks > kManyTiles || config.gathers()))
    return "a large cluster gains only where one wave of tiles waits for TMA";
  if (knobs.at("stages") == kFewStages &&
      (grid.steps.getSample() <= kFewStages ||
       (kFewStages + 2) * config.stageBytes +
               config.consumers * config.bufferBytes >
           target.getSharedBytes()))
    return "the bound on the stages changes little";
  if (grid.group != getPlainGroup(grid) &&
      (std::max(grid.group, getPlainGroup(grid)) >= 2 * tilesM || tilesN == 1 ||
       tilesM * tilesN * grid.cluster <= kManyTiles))
    return "another group gives as good an order";
  if (config.isPingPong && blocks <= kManyTiles)
    return "ping-pong gains only with several tiles for each block";
  if (grid.tileN < kLineElements && tilesN > 1 && blocks > 4 * kManyTiles)
    return "a wider tile gives enough tiles";
  return findSplitDrawback(grid);
}

StoreKind HopperMatmul::guessStore(const Config &config) const {
  const MatmulProblem &problem = config.problem;
  if (product.isSwapped)
    return views.result && problem.splits == 1 &&
                   config.grid.tileN >= kLineElements
               ? kStoreByTma
               : kStoreDirectly;
  bool isDirect = problem.splits > 1 || config.grid.tileN < kLineElements ||
                  problem.hasWidePairs();
  return isDirect ? kStoreDirectly : kStoreByRows;
}

/// Counts what one step takes from L2, with lines that straddle as dearer.
static double countLoadedBytes(const Config &config) {
  double bytes = 0;
  for (const FactorLoad *side : {&config.lhs, &config.rhs}) {
    bool isSlow =
        side->matrix && straddlesLines(*side->matrix, config.grid.tileK);
    bytes += double(config.countBytes(*side)) / double(side->multicast.blocks) *
             (isSlow ? 1.7 : 1);
  }
  return bytes;
}

double HopperMatmul::estimateStep(const Config &config) const {
  // In a cycle, a processor does this many multiply-adds of 16 bits, reads this
  // many bytes from shared memory, and could take this many from L2 if it were
  // alone.
  constexpr double kMultiplies = 2048, kSharedBytes = 128, kPortBytes = 90;
  const TileGrid &grid = config.grid;
  auto slabs = double(grid.tileM) / kSlabRows,
       columns = double(config.countColumns());
  double reads =
      (slabs * (kSlabRows + columns) * kLineBytes + double(config.stageBytes)) /
      kSharedBytes;
  double multiply =
      std::max(0.9 * slabs * kSlabRows * columns * kLineElements / kMultiplies,
               0.6 * reads) +
      0.09 * reads;

  double load = countLoadedBytes(config) / kPortBytes, gather = 0;
  for (const FactorLoad *side : {&config.lhs, &config.rhs})
    if (side->windows && side->windows->runBytes < kLineBytes)
      // TMA takes as long for a narrow line as for a whole one.
      load += double(config.countBytes(*side)) /
              double(side->windows->runBytes * side->multicast.blocks);
    else if (!side->isByTma())
      gather += 4 * side->plan.estimateInstructions() +
                (side->plan.isAsync ? 0 : kLatency / 2);
  return std::max({multiply, load, gather}) + 0.05 * (load + gather) +
         0.1 * kLatency / double(config.stages - 1);
}

double HopperMatmul::estimateEpilogue(const Config &config) const {
  // One warpgroup alone issues about every other cycle.
  return kLatency +
         estimateEpilogueCycles(config.problem,
                                config.grid.tileM * config.grid.tileN) *
             (config.isPingPong || config.consumers == 1 ? 1.6 : 1.4);
}

/// What matters most from one size to the next is the number of waves.
Size HopperMatmul::predictCycles(const MatmulProblem &problem,
                                 const Knobs &knobs) const {
  // A processor's share of L2's bandwidth, which all the blocks strain
  // together.
  constexpr double kCacheBytes = 100;
  Config config = getConfig(problem, knobs);
  const TileGrid &grid = config.grid;
  int64_t processors =
      countUsableProcessors(target, grid.countLaunchedTogether());
  Size blocks = grid.tiles * grid.cluster, waves = blocks.ceilDiv(processors);
  Size crowding = (blocks * grid.steps *
                   std::llround(countLoadedBytes(config) / kCacheBytes))
                      .ceilDiv(processors);
  if (problem.isStreamK) {
    // A block posts one tile of sums, and collects those that it lacks.
    int64_t exchange = config.countSums() * config.consumers * 12;
    return (blocks * grid.steps * std::llround(1.03 * estimateStep(config)))
               .ceilDiv(processors) +
           crowding + waves * std::llround(estimateEpilogue(config)) +
           exchange * (1 + Size(processors).ceilDiv(blocks.getMax())) +
           std::llround(3 * kLatency);
  }
  // With ping-pong, only the last epilogue is not hidden.
  return waves * grid.steps * std::llround(estimateStep(config)) + crowding +
         (config.isPingPong ? 1 : waves) *
             std::llround(estimateEpilogue(config)) +
         std::llround(kLatency * (grid.cluster > 1 ? 1.2 : 1));
}

/// How far the tiles in flight are from making a square.
static double findSkew(const TileGrid &grid) {
  auto rows = double(grid.clusterShape.rows * grid.tileM);
  double side = std::sqrt(double(grid.clusters.getSample() *
                                 grid.clusterShape.columns * grid.tileN) *
                          rows);
  double height = double(std::min(grid.group, grid.tilesM.getSample())) * rows;
  return std::abs(std::log2(height / side));
}

double HopperMatmul::estimateCycles(const MatmulProblem &problem,
                                    const Knobs &knobs) const {
  Config config = getConfig(problem, knobs);
  const TileGrid &grid = config.grid;
  auto cycles = double(predictCycles(problem, knobs).getSample());
  auto waves = double(llvm::divideCeilSigned(
      grid.tiles.getSample() * grid.cluster, target.getProcessors()));
  // An epilogue that is longer than the other consumer's loop is not all
  // hidden.
  if (config.isPingPong)
    cycles += (waves - 1) / 2 *
              std::max(0.0, estimateEpilogue(config) -
                                double(grid.steps.getSample()) *
                                    estimateStep(config));

  double skew =
      waves > 1 ? findSkew(grid) : double(grid.group != getPlainGroup(grid));
  // The search comes to the lesser knobs once it has compared the tiles.
  double lesser = skew + 2 * ((config.store != guessStore(config)) +
                              (knobs.at("stages") == kFewStages));
  return cycles * (1 + 0.06 * lesser);
}

Traits HopperMatmul::describeTiles(const MatmulProblem &problem,
                                   const Knobs &knobs) const {
  Config config = getConfig(problem, knobs);
  const TileGrid &grid = config.grid;
  double step = estimateStep(config),
         loop = step * double(grid.steps.getSample());
  Traits traits = describeGrid(grid);
  traits.append({{"prediction", predictCycles(problem, knobs).getSample()},
                 {"skew", findSkew(grid)},
                 {"ring", config.stages},
                 {"held", config.countSums()},
                 {"block_threads", config.consumers * kWarpgroupThreads},
                 {"loads", countLoadedBytes(config) / step},
                 {"epilogue", estimateEpilogue(config) / loop},
                 {"cluster_blocks", grid.cluster},
                 {"gathers", config.gathers()},
                 {"chunk", std::gcd(grid.tileN, 128)},
                 {"is_usual_width", isUsualWidth(grid.tileN)},
                 {"is_usual_store", config.store == guessStore(config)}});
  return traits;
}

void HopperMatmul::addMainLaunch(const MatmulProblem &problem,
                                 const Knobs &knobs,
                                 CandidateBuilder &candidate) const {
  Config config = getConfig(problem, knobs);
  std::optional<StreamK> streamK;
  if (problem.isStreamK)
    streamK.emplace(config.grid, config.consumers * kWarpgroupThreads,
                    problem.sumType, config.slabs * config.countColumns() / 2,
                    candidate);
  addEarlierLaunches(problem, candidate);
  if (streamK)
    streamK->addResetLaunch(candidate);
  addKernel(config, streamK ? &*streamK : nullptr, candidate);
}

/// Swaps the factors, if that spares a copy, or if the tiles then fill their
/// waves clearly better.
static bool swapFactors(Contraction &product, int64_t processors) {
  constexpr double kClearGain = 1.025;
  if (!product.siblings.empty() ||
      std::min(product.rows, product.columns) <= kSlabRows)
    return false;
  auto needsNoCopy = [&] {
    return suitsTma(Factor(product, /*isLhs=*/true)) &&
           suitsTma(Factor(product, /*isLhs=*/false));
  };
  double before =
      needsNoCopy() ? FittedWidths(product, processors).leastCost : INFINITY;
  product.swapFactors();
  return needsNoCopy() &&
         kClearGain * FittedWidths(product, processors).leastCost < before;
}

static Match matchHopper(const KernelStructure &structure, TargetAttr target,
                         bool swaps) {
  if (!hasFeature(target, GpuFeature::Wgmma) ||
      !hasFeature(target, GpuFeature::Tma))
    return Match::decline("the target lacks wgmma and TMA");
  return matchTiledProduct(
      structure, target, [&](Contraction product) -> Match {
        if (!splitFloat8(product) && !unifyTypes(product) &&
            !(hasF32Factors(product) && allowsTf32(product, target)))
          return Match::decline(
              "no one type holds the factors: a float of 8 or 16 bits or tf32 "
              "summed in f32, or i8 summed in i32");
        if (product.lhs.getType().isInteger() &&
            product.lhs.isUnsigned != product.rhs.isUnsigned)
          return Match::decline("wgmma mixes signs only from PTX 8.4 on");
        if (swaps && !swapFactors(product, target.getProcessors()))
          return Match::decline(
              "swapping the factors spares no copy, and fills no wave better");
        return std::make_unique<HopperMatmul>(std::move(product), target);
      });
}

Match autotune::matchHopperMatmul(const KernelStructure &structure,
                                  TargetAttr target) {
  return matchHopper(structure, target, /*swaps=*/false);
}

Match autotune::matchHopperSwapped(const KernelStructure &structure,
                                   TargetAttr target) {
  return matchHopper(structure, target, /*swaps=*/true);
}
