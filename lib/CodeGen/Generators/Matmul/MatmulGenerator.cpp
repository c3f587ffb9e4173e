//===- MatmulGenerator.cpp - What tiled products share --------------------===//

#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Contraction/Copies.h"
#include "lib/CodeGen/Generators/Matmul/SideLaunches.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

Match matmul::matchTiledProduct(const KernelStructure &structure,
                                TargetAttr target,
                                function_ref<Match(Contraction)> match) {
  std::optional<Contraction> product = Contraction::match(structure);
  if (!product)
    return Match::decline("the kernel is not a sum of products");
  if (structure.mayBeEmpty())
    return Match::decline("one of its tensors may be empty");
  if (isMinifloat(structure.anchor.getResult(0).getType()))
    return Match::decline("it sums into a float of at most 8 bits");
  if (product->depth < 16 || product->columns == 1 ||
      (product->batches > 1 && product->rows * product->columns < 64))
    return Match::decline("its tiles would be mostly padding");
  if (product->isConvolution() && product->batches > 1 && product->rows == 1)
    return Match::decline("a depthwise convolution reuses too little");
  if (!isSmallEnough(*product, target))
    return Match::decline("the product is too large for this target's tiles");
  return match(std::move(*product));
}

/// Whether the parts of K are short, or the last is empty, at the sample.
static bool hasIdleParts(const TileGrid &grid) {
  int64_t splits = grid.shape.splits,
          partK = grid.steps.getSample() * grid.tileK;
  return splits > 1 &&
         (partK < 128 || (splits - 1) * partK >= grid.shape.k.getSample());
}

StringRef matmul::findSplitViolation(const TileGrid &grid) {
  if (grid.shape.splits == 1)
    return "";
  // A run-time K may leave parts empty. Those load zeros, and so add nothing.
  if (grid.shape.k.isStatic() && hasIdleParts(grid))
    return "each part of K must have work to do";
  if (grid.tiles.getMax() >= kMaxNarrowIndex / grid.cluster)
    return "the parts of all tiles must be counted in 32 bits";
  return "";
}

StringRef matmul::findSplitDrawback(const TileGrid &grid) {
  int64_t splits = grid.shape.splits,
          blocks = grid.tiles.getSample() * grid.cluster;
  if (hasIdleParts(grid))
    return "a part of K has too little to do";
  if (splits > 1 &&
      (blocks > 3 * kManyTiles || blocks / splits > kManyTiles / 2))
    return "a smaller split gives enough tiles";
  return "";
}

std::optional<Factor> MatmulGenerator::findCopy(const Factor &factor) const {
  // A copy repeats an image's pixel for each window that holds it.
  constexpr int64_t kMaxGrowth = 16;
  if (factor.countElements().getSample() > kMaxGrowth * factor.sourceElements)
    return std::nullopt;
  return proposeCopy(factor);
}

SmallVector<Generator::Knob> MatmulGenerator::getKnobs() const {
  SmallVector<Knob> knobs = getTileKnobs();
  Knob split{"split", {1}};
  if (product.batches * product.rows * product.columns <=
      kManyTiles * 128 * 128)
    for (int64_t parts : {2, 3, 4, 6, 8, 16, 32, 64})
      if (parts * 128 <= product.depth)
        split.values.push_back(parts);
  knobs.push_back(split);
  knobs.push_back({"join", {0}});
  if (split.values.size() > 1 && hasFeature(target, GpuFeature::Clusters))
    knobs.back().values.push_back(1);
  for (const Factor *factor : {&original.lhs, &original.rhs}) {
    knobs.push_back({factor->isLhs ? "copy_lhs" : "copy_rhs", {0}});
    if (findCopy(*factor))
      knobs.back().values.push_back(1);
  }
  return knobs;
}

StringRef MatmulGenerator::findViolation(const Knobs &knobs) const {
  constexpr int64_t kMaxCluster = 8;
  if (int64_t splits = knobs.at("split");
      knobs.at("join") && (splits == 1 || splits > kMaxCluster))
    return "a cluster joins two to eight parts";
  return findTileViolation(getProblem(knobs), knobs);
}

MatmulProblem MatmulGenerator::getProblem(const Knobs &knobs) const {
  MatmulProblem problem = original;
  problem.joins = knobs.at("join") != 0;
  problem.splits = knobs.at("split");
  for (Factor *factor : {&problem.lhs, &problem.rhs})
    if (knobs.at(factor->isLhs ? "copy_lhs" : "copy_rhs"))
      *factor = findCopy(*factor).value_or(*factor);
  return problem;
}

double MatmulGenerator::estimateEpilogueCycles(const MatmulProblem &problem,
                                               int64_t sums) const {
  constexpr double kLanes = 128;
  double instructions = (product.getN().isMultipleOf(2) ? 6 : 14) +
                        1.5 * problem.estimateFusedCost();
  return double(sums) * instructions / kLanes;
}

/// A processor gets this many bytes from memory in a cycle.
constexpr int64_t kMemoryBytes = 14;

Size MatmulGenerator::countSideBytes(const MatmulProblem &problem) const {
  Size bytes;
  for (const Factor *factor : {&problem.lhs, &problem.rhs})
    if (factor->isCopy)
      bytes = bytes + 2 * factor->countElements() * getByteSize(factor->type);
  // Partial sums are written, and read again.
  if (problem.splits > 1)
    bytes = bytes + 2 * problem.splits * product.getBatches() * product.getM() *
                        product.getN() * getByteSize(problem.sumType);
  return bytes;
}

double MatmulGenerator::estimateSideLatency(const MatmulProblem &problem) {
  constexpr double kLaunch = 3500;
  return kLaunch * ((problem.lhs.isCopy || problem.rhs.isCopy) +
                    (problem.splits > 1) * (problem.joins ? 0.8 : 1));
}

double MatmulGenerator::estimateCost(const Knobs &knobs) const {
  MatmulProblem problem = getProblem(knobs);
  return estimateCycles(problem, knobs) + estimateSideLatency(problem) +
         double(countSideBytes(problem).getSample()) /
             double(kMemoryBytes * target.getProcessors());
}

void MatmulGenerator::build(const Knobs &knobs,
                            CandidateBuilder &candidate) const {
  MatmulProblem problem = getProblem(knobs);
  addScratchBuffers(problem, candidate);
  addCopyLaunch({{&original.lhs, &problem.lhs}, {&original.rhs, &problem.rhs}},
                candidate);
  addMainLaunch(problem, knobs, candidate);
  addSumLaunch(problem, candidate);
  if (product.structure->isDynamic())
    candidate.setCycles(
        predictCycles(problem, knobs) +
        std::llround(estimateSideLatency(problem)) +
        countSideBytes(problem).ceilDiv(kMemoryBytes * target.getProcessors()));
}
