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
  std::optional<Contraction> product =
      Contraction::matchWithSiblings(structure);
  if (!product)
    return Match::decline("the kernel is not a sum of products");
  if (structure.mayBeEmpty())
    return Match::decline("one of its tensors may be empty");
  if (isMinifloat(structure.anchor.getResult(0).getType()))
    return Match::decline("it sums into a float of at most 8 bits");
  // The samples that guide the knobs are those of a group, with room to spare.
  if (std::optional<Routing> routing = Routing::match(*product)) {
    int64_t groups = std::min(routing->groups.getSample(), product->batches);
    product->rows = llvm::divideCeilSigned(product->batches * 5 / 4, groups);
    product->batches = groups;
  }
  if (product->depth < 16 || product->columns == 1 ||
      (product->batches > 1 && product->rows * product->columns < 64))
    return Match::decline("its tiles would be mostly padding");
  if (product->isConvolution() && product->batches > 1 && product->rows == 1)
    return Match::decline("a depthwise convolution reuses too little");
  if (!isSmallEnough(*product, target))
    return Match::decline("the product is too large for this target's tiles");
  return match(std::move(*product));
}

MatmulGenerator::MatmulGenerator(Contraction contraction, TargetAttr target)
    : product(std::move(contraction)),
      original(product, Routing::match(product)), target(target) {
  if (product.siblings.empty())
    original.rhs.divide();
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

bool matmul::copiesFactor(const Knobs &knobs) {
  return llvm::any_of(ArrayRef{"copy_lhs", "copy_rhs"}, [&](const char *name) {
    const int64_t *copies = knobs.find(name);
    return copies && *copies;
  });
}

bool matmul::readsWeightsOnce(const MatmulProblem &problem,
                              const TileGrid &grid) {
  const Factor &weights = problem.rhs;
  return grid.tilesM.getSample() == 1 && !weights.isCopy &&
         problem.product.rows <= grid.tileM &&
         (weights.routing || problem.product.batches == 1) &&
         weights.countElements().getSample() * weights.sourceBits >=
             8 * kStreamedBytes;
}

std::optional<Factor> MatmulGenerator::findCopy(const Factor &factor) const {
  // A copy repeats an image's pixel for each window that holds it.
  constexpr int64_t kMaxGrowth = 16;
  if (factor.countElements().getSample() > kMaxGrowth * factor.sourceElements)
    return std::nullopt;
  // Tiles that are not listed have no rows to copy.
  if (factor.routing && factor.isLhs)
    return std::nullopt;
  return proposeCopy(factor);
}

SmallVector<Generator::Knob> MatmulGenerator::getKnobs() const {
  SmallVector<Knob> knobs = getTileKnobs();
  Knob split{"split", {1}};
  if (!original.lhs.routing &&
      product.batches * product.rows * product.columns <=
          kManyTiles * 128 * 128)
    for (int64_t parts : {2, 3, 4, 6, 8, 16, 32, 64, 128, 256})
      if (parts * (parts > 64 ? 1024 : 128) <= product.depth)
        split.values.push_back(parts);
  Knob join{"join", {0}};
  if (split.values.size() > 1 && hasFeature(target, GpuFeature::Clusters))
    join.values.push_back(1);
  if (offersStreamK())
    split.values.push_back(0);
  knobs.append({split, join});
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
      knobs.at("join") && (splits < 2 || splits > kMaxCluster))
    return "a cluster joins two to eight parts";
  if (!knobs.at("copy_rhs") &&
      llvm::any_of(original.rhs.getParts(), [&](const Factor &part) {
        return part.firstMN % knobs.at("tile_n") != 0;
      }))
    return "a tile must lie within one operand of a concat";
  return findTileViolation(getProblem(knobs), knobs);
}

/// With a `candidate`, the problem gets its scratch buffers.
MatmulProblem MatmulGenerator::getProblem(const Knobs &knobs,
                                          CandidateBuilder *candidate) const {
  MatmulProblem problem = original;
  problem.joins = knobs.at("join") != 0;
  problem.splits = std::max<int64_t>(knobs.at("split"), 1);
  problem.isStreamK = knobs.at("split") == 0;
  if (std::optional<Routing> routing = original.lhs.routing) {
    routing->tileRows = knobs.at("tile_m");
    if (candidate)
      routing->addScratch(*candidate);
    for (Factor *factor : problem.getFactors())
      factor->reroute(*routing);
  }
  for (Factor *factor : problem.getFactors())
    if (knobs.at(factor->isLhs ? "copy_lhs" : "copy_rhs"))
      *factor = proposeCopy(*factor).value_or(*factor);
  if (candidate)
    addScratchBuffers(problem, *candidate);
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
      bytes = bytes + 2 * factor->countElements() * getByteSize(factor->type) *
                          (factor->isLhs ? 1 : product.countResults());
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

Traits MatmulGenerator::describeGrid(const TileGrid &grid) const {
  Traits traits = describeWaves(grid.tiles.getSample() * grid.cluster, target,
                                grid.countLaunchedTogether());
  int64_t rows = grid.tilesM.getSample() * grid.clusterShape.rows,
          columns = grid.tilesN.getSample() * grid.clusterShape.columns;
  traits.append(
      {{"steps", grid.steps.getSample()},
       {"tiles_down", rows},
       {"tiles_across", columns},
       {"row_padding", double(rows * grid.tileM) / double(product.rows) - 1},
       {"column_padding",
        double(columns * grid.tileN) / double(product.columns) - 1}});
  return traits;
}

Traits MatmulGenerator::describe(const Knobs &knobs) const {
  MatmulProblem problem = getProblem(knobs);
  Traits traits = describeTiles(problem, knobs);
  if (traits.empty())
    return traits;
  double cycles = estimateCycles(problem, knobs),
         side = double(countSideBytes(problem).getSample()) /
                double(kMemoryBytes * target.getProcessors());
  traits.append(
      {{"cycles", cycles},
       {"side_traffic", side / cycles},
       {"side_latency", estimateSideLatency(problem) / cycles},
       {"fused", problem.estimateFusedCost()},
       {"factor_bytes", getByteSize(problem.lhs.type)},
       {"lhs_bytes", problem.lhs.isInMemory
                         ? problem.lhs.run * getByteSize(problem.lhs.type)
                         : 0},
       {"rhs_bytes", problem.rhs.isInMemory
                         ? problem.rhs.run * getByteSize(problem.rhs.type)
                         : 0},
       {"lhs_along_k", problem.lhs.isKMajor},
       {"rhs_along_k", problem.rhs.isKMajor},
       {"depth_alignment", std::gcd(product.depth, 64)},
       {"is_convolution", product.isConvolution()},
       {"siblings", product.siblings.size()}});
  return traits;
}

void MatmulGenerator::addEarlierLaunches(const MatmulProblem &problem,
                                         CandidateBuilder &candidate) const {
  if (problem.lhs.routing)
    problem.lhs.routing->addLaunches(candidate);
  SmallVector<std::pair<const Factor *, const Factor *>> factors{
      {&original.lhs, &problem.lhs}};
  for (auto [source, copy] :
       llvm::zip_equal(original.getRightFactors(), problem.getRightFactors()))
    factors.emplace_back(source, copy);
  addCopyLaunch(factors, candidate);
}

void MatmulGenerator::build(const Knobs &knobs,
                            CandidateBuilder &candidate) const {
  MatmulProblem problem = getProblem(knobs, &candidate);
  addMainLaunch(problem, knobs, candidate);
  if (problem.splits > 1 && !problem.joins)
    addSumLaunch(problem, candidate);
  if (product.structure->isDynamic())
    candidate.setCycles(
        predictCycles(problem, knobs) +
        std::llround(estimateSideLatency(problem)) +
        countSideBytes(problem).ceilDiv(kMemoryBytes * target.getProcessors()));
}
