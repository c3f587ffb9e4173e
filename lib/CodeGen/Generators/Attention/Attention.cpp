//===- Attention.cpp - Attention in one pass over the keys ----------------===//
//
// Each block takes a tile of queries, and the scores never leave its registers.
// For each query, a thread keeps the largest score m so far, its share of the
// sum l of exp(S - m), and its share of the output O, weighted in the same way:
//
//   for each tile of keys that no mask hides:    (KeyLoop.cpp, TileMap.cpp)
//     cp.async a later tile's K and V into shared memory
//     P = softmax(Q K), which also gives m'      (OnlineSoftmax.cpp)
//     O = O exp(m - m') + P V
//   store epilogue(O / l)
//
// A gradient has no softmax, so it keeps neither m nor l (Weighting.cpp). Its P
// may need a second product, whose factors go along with Q and K.
//
// With few queries that leaves processors idle. So in `split-attention`, each
// block takes a part of the keys, and a later launch joins them (Parts.cpp).
//
// This file has the knobs, and says which settings to try first.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Attention/Attention.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Attention/KeyLoop.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

/// The lines of wgmma's tiles have at least 64 elements.
static int64_t padHead(int64_t size, bool usesWgmma) {
  return std::max<int64_t>(static_cast<int64_t>(llvm::PowerOf2Ceil(size)),
                           usesWgmma ? 64 : 16);
}

/// In f32, the lines of every tile run along the head.
static SharedLayout layOut(const Factor &factor, int64_t sizeMN, int64_t sizeK,
                           bool isHeadK = true) {
  if (factor.type.isF32())
    return {factor.type, sizeMN, sizeK, isHeadK, /*isSwizzled=*/false};
  return {factor.type, sizeMN, sizeK, suitsKMajorTile(factor)};
}

static int64_t getKnob(const Knobs &knobs, StringRef name, int64_t plain) {
  const int64_t *value = knobs.find(name);
  return value ? *value : plain;
}

Config::Config(const Problem &problem, const Knobs &knobs)
    : problem(problem), usesWgmma(getKnob(knobs, "wgmma", 0) != 0),
      queries(knobs.at("queries")), keys(knobs.at("keys")),
      strips(getKnob(knobs, "strips", 1)), splits(getKnob(knobs, "split", 1)),
      threads(std::max<int64_t>(queries / countWarpRows(), 1) * kWarpThreads),
      stages(knobs.at("stages")),
      v(problem.output.rhs,
        layOut(problem.output.rhs,
               padHead(problem.output.product.columns, usesWgmma), keys,
               /*isHeadK=*/false),
        threads, problem.target),
      grid(getGrid(problem, queries, keys)) {
  for (const MatmulProblem &each : problem.products) {
    int64_t depth = padHead(each.product.depth, usesWgmma);
    q.emplace_back(each.lhs, layOut(each.lhs, queries, depth), threads,
                   problem.target);
    k.emplace_back(each.rhs, layOut(each.rhs, keys, depth), threads,
                   problem.target);
  }
}

int64_t Config::getSharedBytes() const {
  return std::max(getBytes(q) + stages * getStageBytes(),
                  threads / kWarpThreads *
                      getStripBytes(problem.output, v.layout.sizeMN));
}

/// Estimates what each thread needs.
static int64_t countRegisters(const Config &config) {
  return 44 + config.strips * config.problem.countTileRegisters(
                                  config.keys, config.v.layout.sizeMN);
}

/// With two strips, each fragment of K and V is loaded half as often.
static double getMultipliesPerCycle(const Config &config) {
  if (config.problem.isExactF32())
    return config.strips > 1 ? 96 : 64;
  if (config.problem.isF32())
    return config.strips > 1 ? 500 : 350;
  if (config.usesWgmma)
    return 2048;
  return config.strips > 1 ? 1280 : 1000;
}

namespace {
class AttentionGenerator final : public Generator {
public:
  AttentionGenerator(std::unique_ptr<Problem> matched, bool splitsKeys)
      : problem(std::move(matched)), target(problem->target),
        splitsKeys(splitsKeys) {}

  SmallVector<Knob> getKnobs() const override;
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  Config getConfig(const Knobs &knobs) const { return {*problem, knobs}; }
  int64_t countResidentBlocks(const Config &config) const {
    return std::clamp<int64_t>(
        std::min(getRegistersPerProcessor(target) /
                     (config.threads * roundUp(countRegisters(config), 8)),
                 target.getSharedBytes() / config.getSharedBytes()),
        1, splitsKeys ? 8 : 4);
  }

  std::unique_ptr<Problem> problem;
  TargetAttr target;
  bool splitsKeys;
};
} // namespace

SmallVector<Generator::Knob> AttentionGenerator::getKnobs() const {
  const Contraction &scores = problem->getScores();
  SmallVector<int64_t> keys{64, 32};
  if (problem->isF32())
    keys.push_back(16);
  else if (!splitsKeys)
    keys = {64, 128, 32};
  if (splitsKeys)
    return {{"queries", getUsefulSizes({16, 32, 64}, scores.rows)},
            {"keys", keys},
            {"stages", {3, 2, 4}},
            {"split", {2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64}}};
  SmallVector<int64_t> wgmma{0};
  if (hasFeature(target, GpuFeature::Wgmma) && !problem->isF32())
    wgmma.push_back(1);
  return {{"wgmma", wgmma},
          {"queries", getUsefulSizes({128, 64, 256, 32, 16}, scores.rows)},
          {"keys", getUsefulSizes(keys, scores.columns)},
          {"strips", {1, 2}},
          {"stages", {2, 3}}};
}

StringRef AttentionGenerator::findViolation(const Knobs &knobs) const {
  Config config = getConfig(knobs);
  if (config.usesWgmma &&
      (config.strips > 1 || config.queries < 64 || config.keys < 64))
    return "wgmma takes tiles of 64 by 64";
  if (countRegisters(config) >
      std::min<int64_t>(240, getRegistersPerProcessor(target) / config.threads))
    return "the scores and the sums must fit in registers";
  if (config.getSharedBytes() > target.getSharedBytes())
    return "the stages must fit in shared memory";
  if (config.splits > 1 &&
      config.grid.tiles.getMax() >= kMaxNarrowIndex / config.splits)
    return "the parts of all tiles must be counted in 32 bits";
  return config.stages > config.grid.steps.getMax() + 1
             ? "the stages must not reach past the last keys"
             : "";
}

StringRef AttentionGenerator::findDrawback(const Knobs &knobs) const {
  constexpr int64_t kEnoughBlocks = 4096;
  Config config = getConfig(knobs);
  if (config.strips > 1 && config.queries < 128)
    return "so few queries do better with more warps";
  if (config.splits > config.grid.steps.getSample() ||
      (config.splits > 2 &&
       config.splits * config.grid.tiles.getSample() > kEnoughBlocks))
    return "a smaller split gives enough blocks";
  return "";
}

/// Estimates the cycles that the busiest processor takes.
double AttentionGenerator::estimateCost(const Knobs &knobs) const {
  constexpr double kCacheBytes = 48, kMemoryBytes = 14, kLanes = 128,
                   kLatency = 800;
  Config config = getConfig(knobs);
  int64_t blocks = llvm::divideCeilSigned(
      config.grid.tiles.getSample() * config.splits, target.getProcessors());
  int64_t resident = std::min(blocks, countResidentBlocks(config));
  auto pairs = double(config.queries * config.keys);
  int64_t depth = config.v.layout.sizeMN;
  for (const LoadPlan &each : config.q)
    depth += each.layout.sizeK;
  double multiply = pairs * double(depth) / getMultipliesPerCycle(config);
  double softmax = (8 * pairs + double(config.queries * config.v.layout.sizeMN +
                                       60 * config.threads)) /
                   kLanes;
  // Other blocks multiply while one takes its exponentials.
  double work = std::max(multiply, softmax) +
                std::min(multiply, softmax) / double(resident);
  // A lone warp issues an instruction only every few cycles.
  work /= std::min(1.0, double(resident * config.threads) / (2 * kLanes));
  // Few queries read their keys from memory, and not from L2.
  double step = std::max({work,
                          double(config.getStageBytes()) /
                              (splitsKeys ? kMemoryBytes : kCacheBytes),
                          kLatency / double(resident * (config.stages - 1))});
  auto steps = double(
      llvm::divideCeilSigned(config.grid.steps.getSample(), config.splits));
  return double(blocks) * (steps * step + 2 * kLatency / double(resident)) +
         20 * double(config.splits);
}

void AttentionGenerator::build(const Knobs &knobs,
                               CandidateBuilder &candidate) const {
  Config config = getConfig(knobs);
  Tiles tiles(*problem, config.queries, config.keys);
  std::optional<Parts> parts;
  if (config.splits > 1)
    parts.emplace(*problem, config.splits, candidate);
  if (tiles.map)
    tiles.map->addLaunch(candidate);
  Launch launch;
  launch.block[0] = config.threads;
  launch.sharedBytes = config.getSharedBytes();
  TileGrid blocks = config.grid;
  blocks.clusters = blocks.tiles * config.splits;
  addGridLaunch(candidate, blocks, launch, countResidentBlocks(config),
                [&](KernelFunction &function) {
                  buildKeyLoop(config, tiles, parts ? &*parts : nullptr,
                               function);
                });
  if (parts)
    parts->addLaunch(candidate);
}

Match autotune::matchAttention(const KernelStructure &structure,
                               TargetAttr target) {
  if (!hasFeature(target, GpuFeature::MmaSync))
    return Match::decline("the target lacks mma.sync");
  return matchProblem(
      structure, target, [](std::unique_ptr<Problem> problem) -> Match {
        return std::make_unique<AttentionGenerator>(std::move(problem),
                                                    /*splitsKeys=*/false);
      });
}

Match autotune::matchSplitAttention(const KernelStructure &structure,
                                    TargetAttr target) {
  constexpr int64_t kFewestKeys = 128;
  if (!hasFeature(target, GpuFeature::MmaSync))
    return Match::decline("the target lacks mma.sync");
  return matchProblem(
      structure, target, [](std::unique_ptr<Problem> problem) -> Match {
        const Contraction &scores = problem->getScores();
        if (scores.rows > kFewQueries || scores.columns < kFewestKeys)
          return Match::decline("it is for a few queries and many keys");
        if (!problem->attention->softmax)
          return Match::decline("it joins only the parts of a softmax");
        return std::make_unique<AttentionGenerator>(std::move(problem),
                                                    /*splitsKeys=*/true);
      });
}
