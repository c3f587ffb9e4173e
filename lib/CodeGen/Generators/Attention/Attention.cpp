//===- Attention.cpp - The knobs, and which to try first ------------------===//

#include "lib/CodeGen/Generators/Attention/Attention.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Attention/KeyLoop.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;
using namespace autotune::matmul;

/// The lines of wgmma's tiles have at least 64 elements.
static int64_t padHead(int64_t size, bool usesWgmma) {
  return std::max<int64_t>(static_cast<int64_t>(llvm::PowerOf2Ceil(size)),
                           usesWgmma ? 64 : 16);
}

static TileLayout layOut(const Factor &factor, int64_t sides, int64_t depth) {
  return {factor.type, sides, depth, suitsDepthMajorTile(factor)};
}

Schedule::Schedule(const Attention &attention, const Problem &scores,
                   const Problem &output, const Knobs &knobs, TargetAttr target)
    : attention(attention), scores(scores), output(output),
      usesWgmma(knobs.at("wgmma") != 0), queries(knobs.at("queries")),
      keys(knobs.at("keys")), strips(knobs.at("strips")),
      threads(std::max<int64_t>(queries / countWarpRows(), 1) * kWarpThreads),
      stages(knobs.at("stages")),
      tiles(llvm::divideCeilSigned(scores.product.rows, queries)),
      steps(llvm::divideCeilSigned(scores.product.columns, keys)),
      q(scores.lhs,
        layOut(scores.lhs, queries, padHead(scores.product.depth, usesWgmma)),
        threads, target),
      k(scores.rhs, layOut(scores.rhs, keys, q.layout.depth), threads, target),
      v(output.rhs,
        layOut(output.rhs, padHead(output.product.columns, usesWgmma), keys),
        threads, target) {}

int64_t Schedule::getSharedBytes() const {
  return std::max(q.layout.getBytes() + stages * getStageBytes(),
                  threads / kWarpThreads *
                      getStripBytes(output, v.layout.sides));
}

/// About what each thread needs.
static int64_t countRegisters(const Schedule &schedule) {
  return 44 + schedule.strips *
                  (3 * schedule.keys / 4 + schedule.v.layout.sides / 2);
}

namespace {
class AttentionGenerator final : public Generator {
public:
  AttentionGenerator(std::unique_ptr<Attention> matched, TargetAttr target)
      : attention(std::move(matched)), scores(attention->scores),
        output(attention->output), target(target) {}

  SmallVector<Knob> getKnobs() const override {
    SmallVector<int64_t> engines{0},
        queries = getUsefulSizes({128, 64, 256, 32, 16}, scores.product.rows);
    if (hasFeature(target, GpuFeature::Wgmma))
      engines.push_back(1);
    return {{"wgmma", engines},
            {"queries", queries},
            {"keys", getUsefulSizes({64, 128, 32}, scores.product.columns)},
            {"strips", {1, 2}},
            {"stages", {2, 3}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  Schedule getSchedule(const Knobs &knobs) const {
    return {*attention, scores, output, knobs, target};
  }
  int64_t countResidentBlocks(const Schedule &schedule) const {
    return std::clamp<int64_t>(
        std::min(getRegistersPerProcessor(target) /
                     (schedule.threads * roundUp(countRegisters(schedule), 8)),
                 target.getSharedBytes() / schedule.getSharedBytes()),
        1, 4);
  }

  std::unique_ptr<Attention> attention;
  Problem scores, output;
  TargetAttr target;
};
} // namespace

StringRef AttentionGenerator::findViolation(const Knobs &knobs) const {
  Schedule schedule = getSchedule(knobs);
  if (schedule.usesWgmma &&
      (schedule.strips > 1 || schedule.queries < 64 || schedule.keys < 64))
    return "wgmma takes tiles of 64 by 64";
  if (schedule.strips > 1 && schedule.queries < 128)
    return "so few queries do better with more warps";
  if (countRegisters(schedule) >
      std::min<int64_t>(240,
                        getRegistersPerProcessor(target) / schedule.threads))
    return "the scores and the sums must fit in registers";
  if (schedule.getSharedBytes() > target.getSharedBytes())
    return "the stages must fit in shared memory";
  return schedule.stages > schedule.steps + 1
             ? "fewer stages keep as many loads in flight"
             : "";
}

/// The cycles that the busiest processor takes.
double AttentionGenerator::estimateCost(const Knobs &knobs) const {
  constexpr double kCacheBytes = 48, kLanes = 128, kLatency = 800;
  Schedule schedule = getSchedule(knobs);
  int64_t blocks = llvm::divideCeilSigned(
      schedule.tiles * scores.product.batches, target.getProcessors());
  int64_t resident = std::min(blocks, countResidentBlocks(schedule));
  auto pairs = double(schedule.queries * schedule.keys);
  double multiply = pairs *
                    double(schedule.q.layout.depth + schedule.v.layout.sides) /
                    (schedule.usesWgmma    ? 2048
                     : schedule.strips > 1 ? 1280
                                           : 1000);
  double softmax =
      (8 * pairs + double(schedule.queries * schedule.v.layout.sides +
                          60 * schedule.threads)) /
      kLanes;
  // Other blocks multiply while one takes its exponentials.
  double work = std::max(multiply, softmax) +
                std::min(multiply, softmax) / double(resident);
  double step = std::max({work, double(schedule.getStageBytes()) / kCacheBytes,
                          kLatency / double(resident * (schedule.stages - 1))});
  return double(blocks) *
         (double(schedule.steps) * step + 2 * kLatency / double(resident));
}

void AttentionGenerator::build(const Knobs &knobs,
                               CandidateBuilder &candidate) const {
  Schedule schedule = getSchedule(knobs);
  Launch launch;
  launch.grid[0] = schedule.tiles * scores.product.batches;
  launch.block[0] = schedule.threads;
  launch.sharedBytes = schedule.getSharedBytes();
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    function.op->setAttr(NVVM::NVVMDialect::getMinctasmAttrName(),
                         function.emit.getI32IntegerAttr(static_cast<int32_t>(
                             countResidentBlocks(schedule))));
    buildKeyLoop(schedule, function);
  });
}

std::unique_ptr<Generator>
autotune::matchAttention(const KernelStructure &structure, TargetAttr target) {
  if (!structure.isCompound || !hasFeature(target, GpuFeature::MmaSync))
    return nullptr;
  std::unique_ptr<Attention> attention = Attention::match(
      llvm::filter_to_vector(getOps(structure.kernel), isAnchor).back());
  if (!attention || !isSmallEnough(attention->output, target))
    return nullptr;
  return std::make_unique<AttentionGenerator>(std::move(attention), target);
}
