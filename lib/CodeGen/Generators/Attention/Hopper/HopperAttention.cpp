//===- HopperAttention.cpp - Attention on Hopper --------------------------===//
//
// The kernel is persistent and warp-specialized. TMA fills a ring of stages for
// each of Q, K and V, and each consumer takes 64 queries (Kernel.cpp):
//
//   producer                          consumers
//   for each tile of queries:         for each tile of queries:
//     find its keys (TileMap.cpp)       P = softmax(Q K[0])
//     TMA Q                             for each later tile j of keys:
//     for each tile j of keys:            wait for the turn
//       TMA K[j + 1], then V[j]           start S = Q K[j], and O += P V[j - 1]
//                                         pass the turn
//                                         P = softmax(S), once S is there
//                                         rescale O, once that is there
//                                       O += P V[last]; store epilogue(O / l)
//
// So a softmax runs under the warpgroup's own product and under the others'.
//
// This file has the knobs, and says which settings to try first.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Attention/Attention.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Attention/Hopper/Kernel.h"
#include "lib/CodeGen/NVGPU/Wgmma.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

/// A line of a swizzled tile has this many elements.
constexpr int64_t kPanelElements = kLineBytes / 2;

void Stream::add(const Factor &original, int64_t sizeMN, int64_t sizeK) {
  SharedLayout layout{original.type, sizeMN, sizeK, original.isKMajor};
  parts.push_back(
      {original.findSlices() ? original : original.getCopy(original.isKMajor),
       &original, layout, stages.bytes});
  stages.bytes += layout.getBytes();
}

HopperConfig::HopperConfig(const Problem &problem, const Knobs &knobs)
    : problem(problem), queries(knobs.at("queries")), keys(knobs.at("keys")),
      consumers(queries / kSlabRows), isPingPong(knobs.at("turns") != 0),
      head(roundUp(problem.output.product.columns, 16)) {
  for (const MatmulProblem &each : problem.products) {
    int64_t depth = roundUp(each.product.depth, kPanelElements);
    q.add(each.lhs, queries, depth);
    k.add(each.rhs, keys, depth);
  }
  v.add(problem.output.rhs, roundUp(head, kPanelElements), keys);

  constexpr int64_t kBookkeepingBytes = 256;
  int64_t stages = knobs.at("stages"), warps = queries / kStripRows;
  int64_t room = problem.target.getSharedBytes() - kBookkeepingBytes -
                 q.stages.bytes - stages * (k.stages.bytes + v.stages.bytes);
  stripBytes = getStripBytes(problem.output, head);
  if (warps * stripBytes > room)
    stripBytes = 0;
  // With a second stage, the next Q comes while this one is still in use.
  int64_t queryStages = room - warps * stripBytes < q.stages.bytes ? 1 : 2;

  sharedBytes = 0;
  auto take = [&](int64_t bytes) {
    return std::exchange(sharedBytes, sharedBytes + bytes);
  };
  for (Stream *stream : {&q, &k, &v}) {
    stream->stages.count = stream == &q ? queryStages : stages;
    stream->stages.start = take(stream->stages.count * stream->stages.bytes);
  }
  buffersOffset = take(warps * stripBytes);
  jobsOffset = take(queryStages * Job::kBytes);
  for (Stream *stream : {&q, &k, &v})
    stream->barriers =
        take(stream->stages.count * MbarrierPipeline::kBarrierBytes);
}

namespace {
class HopperAttention final : public Generator {
public:
  explicit HopperAttention(std::unique_ptr<Problem> problem)
      : problem(std::move(problem)) {}

  SmallVector<Knob> getKnobs() const override {
    return {{"queries", {128, 192}},
            {"keys", getUsefulSizes({128, 176, 208, 112, 96, 80, 64},
                                    problem->getScores().columns)},
            {"stages", {2, 3}},
            {"turns", {1, 0}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override {
    addHopperLaunches({*problem, knobs}, candidate);
  }

private:
  std::unique_ptr<Problem> problem;
};
} // namespace

StringRef HopperAttention::findViolation(const Knobs &knobs) const {
  HopperConfig config(*problem, knobs);
  if (problem->countTileRegisters(config.keys, config.head) >
      (config.consumers == 2 ? 200 : 128))
    return "the scores and the sums must fit in registers";
  if (config.sharedBytes > problem->target.getSharedBytes())
    return "the stages must fit in shared memory";
  bool runsAlongKeys = config.v.parts.front().layout.isKMajor;
  for (const Stream::Part &part : config.k.parts)
    runsAlongKeys |= !part.layout.isKMajor;
  if (runsAlongKeys && config.keys % kPanelElements != 0)
    return "lines that run along the keys hold 64 of them";
  return "";
}

StringRef HopperAttention::findDrawback(const Knobs &knobs) const {
  if (problem->getScores().rows <= knobs.at("queries") - kSlabRows)
    return "a consumer would have no queries";
  return "";
}

/// Estimates the cycles that the busiest processor takes.
double HopperAttention::estimateCost(const Knobs &knobs) const {
  constexpr double kMultiplies = 2048, kScores = 16, kStep = 150, kTile = 1500;
  HopperConfig config(*problem, knobs);
  TileGrid grid = getGrid(*problem, config.queries, config.keys);
  auto pairs = double(config.queries * config.keys);
  double multiply = pairs * double(problem->countMultiplies()) / kMultiplies,
         softmax = pairs / kScores;
  double step = std::max(multiply, softmax) + kStep +
                std::min(multiply, softmax) / double(2 * config.consumers);
  auto waves = double(llvm::divideCeilSigned(grid.tiles.getSample(),
                                             problem->target.getProcessors()));
  return waves * (double(grid.steps.getSample()) * step + kTile) *
         (config.isPingPong ? 1 : 1.04) * (knobs.at("stages") == 2 ? 1 : 1.02);
}

Match autotune::matchHopperAttention(const KernelStructure &structure,
                                     TargetAttr target) {
  if (!hasFeature(target, GpuFeature::Wgmma) ||
      !hasFeature(target, GpuFeature::Tma))
    return Match::decline("the target lacks wgmma and TMA");
  return matchProblem(
      structure, target, [](std::unique_ptr<Problem> problem) -> Match {
        if (problem->isF32())
          return Match::decline("its factors are not of 16 bits");
        if (problem->getScores().rows <= kSlabRows)
          return Match::decline("it has too few queries for two warpgroups");
        return std::make_unique<HopperAttention>(std::move(problem));
      });
}
