//===- Attention.cpp - Attention in one pass over the keys ----------------===//
//
// Each block takes a tile of queries, and the scores never leave its registers.
// For each query, a thread keeps the largest score m so far, its share of the
// sum l of exp(S - m), and its share of the output O, weighted in the same way:
//
//   for each tile of keys:                       (KeyLoop.cpp)
//     cp.async a later tile's K and V into shared memory
//     S = f(Q K);  m' = max(m, rowmax(S));  P = exp(S - m')
//     l = l exp(m - m') + rowsum(P)
//     O = O exp(m - m') + P V
//   store epilogue(O / l)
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

static SharedLayout layOut(const Factor &factor, int64_t sizeMN,
                           int64_t sizeK) {
  return {factor.type, sizeMN, sizeK, suitsKMajorTile(factor)};
}

Config::Config(const Attention &attention, const MatmulProblem &scores,
               const MatmulProblem &output, const Knobs &knobs,
               TargetAttr target)
    : attention(attention), scores(scores), output(output),
      usesWgmma(knobs.at("wgmma") != 0), queries(knobs.at("queries")),
      keys(knobs.at("keys")), strips(knobs.at("strips")),
      threads(std::max<int64_t>(queries / countWarpRows(), 1) * kWarpThreads),
      stages(knobs.at("stages")),
      q(scores.lhs,
        layOut(scores.lhs, queries, padHead(scores.product.depth, usesWgmma)),
        threads, target),
      k(scores.rhs, layOut(scores.rhs, keys, q.layout.sizeK), threads, target),
      v(output.rhs,
        layOut(output.rhs, padHead(output.product.columns, usesWgmma), keys),
        threads, target),
      grid({scores.product.getBatches(), scores.product.getM(),
            output.product.getN(), scores.product.getN()},
           queries, v.layout.sizeMN, keys) {}

int64_t Config::getSharedBytes() const {
  return std::max(q.layout.getBytes() + stages * getStageBytes(),
                  threads / kWarpThreads *
                      getStripBytes(output, v.layout.sizeMN));
}

/// Estimates what each thread needs.
static int64_t countRegisters(const Config &config) {
  return 44 +
         config.strips * (3 * config.keys / 4 + config.v.layout.sizeMN / 2);
}

namespace {
class AttentionGenerator final : public Generator {
public:
  AttentionGenerator(std::unique_ptr<Attention> matched, TargetAttr target)
      : attention(std::move(matched)), scores(attention->scores),
        output(attention->output), target(target) {}

  SmallVector<Knob> getKnobs() const override {
    SmallVector<int64_t> wgmma{0},
        queries = getUsefulSizes({128, 64, 256, 32, 16}, scores.product.rows);
    if (hasFeature(target, GpuFeature::Wgmma))
      wgmma.push_back(1);
    return {{"wgmma", wgmma},
            {"queries", queries},
            {"keys", getUsefulSizes({64, 128, 32}, scores.product.columns)},
            {"strips", {1, 2}},
            {"stages", {2, 3}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  Config getConfig(const Knobs &knobs) const {
    return {*attention, scores, output, knobs, target};
  }
  int64_t countResidentBlocks(const Config &config) const {
    return std::clamp<int64_t>(
        std::min(getRegistersPerProcessor(target) /
                     (config.threads * roundUp(countRegisters(config), 8)),
                 target.getSharedBytes() / config.getSharedBytes()),
        1, 4);
  }

  std::unique_ptr<Attention> attention;
  MatmulProblem scores, output;
  TargetAttr target;
};
} // namespace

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
  return config.stages > config.grid.steps.getMax() + 1
             ? "the stages must not reach past the last keys"
             : "";
}

StringRef AttentionGenerator::findDrawback(const Knobs &knobs) const {
  if (knobs.at("strips") > 1 && knobs.at("queries") < 128)
    return "so few queries do better with more warps";
  return "";
}

/// Estimates the cycles that the busiest processor takes.
double AttentionGenerator::estimateCost(const Knobs &knobs) const {
  constexpr double kCacheBytes = 48, kLanes = 128, kLatency = 800;
  Config config = getConfig(knobs);
  int64_t blocks = llvm::divideCeilSigned(config.grid.tiles.getSample(),
                                          target.getProcessors());
  int64_t resident = std::min(blocks, countResidentBlocks(config));
  auto pairs = double(config.queries * config.keys);
  double multiply = pairs *
                    double(config.q.layout.sizeK + config.v.layout.sizeMN) /
                    (config.usesWgmma    ? 2048
                     : config.strips > 1 ? 1280
                                         : 1000);
  double softmax = (8 * pairs + double(config.queries * config.v.layout.sizeMN +
                                       60 * config.threads)) /
                   kLanes;
  // Other blocks multiply while one takes its exponentials.
  double work = std::max(multiply, softmax) +
                std::min(multiply, softmax) / double(resident);
  double step = std::max({work, double(config.getStageBytes()) / kCacheBytes,
                          kLatency / double(resident * (config.stages - 1))});
  return double(blocks) * (double(config.grid.steps.getSample()) * step +
                           2 * kLatency / double(resident));
}

void AttentionGenerator::build(const Knobs &knobs,
                               CandidateBuilder &candidate) const {
  Config config = getConfig(knobs);
  Launch launch;
  launch.block[0] = config.threads;
  launch.sharedBytes = config.getSharedBytes();
  addGridLaunch(
      candidate, config.grid, launch, countResidentBlocks(config),
      [&](KernelFunction &function) { buildKeyLoop(config, function); });
}

Match autotune::matchAttention(const KernelStructure &structure,
                               TargetAttr target) {
  if (!hasFeature(target, GpuFeature::MmaSync))
    return Match::decline("the target lacks mma.sync");
  std::unique_ptr<Attention> attention =
      structure.isCompound
          ? Attention::match(
                llvm::filter_to_vector(getOps(structure.kernel), isAnchor)
                    .back())
          : nullptr;
  if (!attention)
    return Match::decline("the kernel is not an attention");
  if (structure.mayBeEmpty())
    return Match::decline("one of its tensors may be empty");
  if (!isSmallEnough(attention->output, target))
    return Match::decline("the attention is too large for this target's tiles");
  return std::make_unique<AttentionGenerator>(std::move(attention), target);
}
