//===- FewRows.cpp - Weights that stream past few rows --------------------===//
//
// With few rows, a product only waits for its right factor, the weights. These
// go from memory straight into registers, are dequantized there, and become the
// A of mma.sync, whose narrow side then has the rows:
//
//   each warp, for each step along its share of K:
//     load 16 bytes at a time of each of a lane's columns of W
//     C' += mma.sync(dequantize(W'), X')
//   add up the warps' C in shared memory;  store epilogue(C)
//
// A sum does not care for the order of K, nor a tile for that of its columns.
// So each lane takes neighbours along both, and any layout loads as whole
// vectors. The weights pass through L2 without pushing out anything else.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Matmul/FewRows/FewRows.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Contraction/TileWriter.h"
#include "lib/CodeGen/Generators/Matmul/FactorTypes.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"
#include "lib/CodeGen/Generators/Matmul/SideLaunches.h"
#include "lib/CodeGen/NVGPU/Pairs.h"
#include "lib/CodeGen/NVGPU/Pipelines.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"
#include "lib/CodeGen/NVGPU/TiledMma.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

/// This many lanes lie along K, and eight along the rows or the columns.
constexpr int64_t kQuad = 4;
constexpr int64_t kPrefetchedLines = 128;

/// Gives how many neighbours along K a lane takes.
static int64_t getChunk(const Factor &weights) {
  return std::max<int64_t>((weights.isKMajor ? 128 : 32) / weights.sourceBits,
                           8);
}

namespace {
struct StreamConfig {
  StreamConfig(const MatmulProblem &problem, const Knobs &knobs,
               TargetAttr target)
      : problem(problem), warps(knobs.at("warps")), warpK(knobs.at("tile_k")),
        grid(problem.getShape(), knobs.at("tile_m"), knobs.at("tile_n"),
             warps * warpK),
        isStreamed(!target.isHost() && readsWeightsOnce(problem, grid)) {}

  int64_t getSharedBytes() const {
    return warps * grid.tileM * countColumns() * int64_t{sizeof(float)};
  }
  /// Counts a tile's columns in all of the anchor's results.
  int64_t countColumns() const {
    return grid.tileN * problem.product.countResults();
  }
  /// A lane holds a step's weights and rows, and its sums.
  int64_t countRegisters() const {
    int64_t bits =
        warpK * (countColumns() * problem.rhs.sourceBits + grid.tileM * 16);
    return 40 + (bits / 32 + grid.tileM * countColumns()) / kWarpThreads;
  }

  const MatmulProblem &problem;
  /// In each step, each warp takes `warpK` of K.
  int64_t warps, warpK;
  TileGrid grid;
  bool isStreamed;
};

class StreamKernel {
public:
  StreamKernel(const StreamConfig &config, KernelFunction &function,
               const Coord &tile)
      : config(config), problem(config.problem), grid(config.grid),
        function(function), emit(function.emit),
        addressing(function.addressing), tile(tile),
        warp(emit.getThreadIndex() / kWarpThreads),
        lane(emit.getThreadIndex() % kWarpThreads),
        line(addressing.addVariable(lane / kQuad, 8)) {}

  void run();

private:
  /// These are the weights of each result, and the tile within them.
  struct Weights {
    SmallVector<const Factor *, 2> factors;
    Coord tile;
  };
  Values withWeights(TypeRange types,
                     function_ref<Values(const Weights &)> body);
  void prefetch(const Factor &factor, const Coord &corner);
  Value loadWord(const Factor &factor, const Coord &sum, AffineExpr k,
                 int64_t pair);
  RegisterTile loadWeights(const Weights &weights, AffineExpr k,
                           int64_t firstPair);
  std::vector<RegisterTile>
  loadRows(ArrayRef<std::pair<AffineExpr, int64_t>> places);
  RegisterTile multiply(const Weights &weights, const WarpMma &mma);
  void addUpWarps(const RegisterTile &sums);
  /// Gives which of a lane's columns a row of the accumulator stands for.
  static int64_t getColumn(int64_t row) { return row / 8; }

  const StreamConfig &config;
  const MatmulProblem &problem;
  const TileGrid &grid;
  KernelFunction &function;
  Emitter &emit;
  Addressing &addressing;
  Coord tile;
  Int warp, lane;
  /// This is the lane's place along the rows and along the columns.
  AffineExpr line;
};

class FewRows final : public MatmulGenerator {
public:
  FewRows(Contraction contraction, TargetAttr target)
      : MatmulGenerator(std::move(contraction), target) {
    if (!product.siblings.empty())
      Factor::divideAlike(
          ArrayRef<Factor *>(original.getFactors()).drop_front());
  }

private:
  /// Every block would compute the rows again.
  std::optional<Factor> proposeCopy(const Factor &factor) const override {
    if (!factor.isLhs ||
        (factor.isInMemory && factor.isKMajor && factor.run > 1))
      return std::nullopt;
    return factor.getCopy(/*alongK=*/true);
  }
  SmallVector<Knob> getTileKnobs() const override {
    int64_t least = kQuad * getChunk(original.rhs);
    SmallVector<int64_t> widths{16, 32, 64};
    if (!product.siblings.empty())
      widths.insert(widths.begin(), 8);
    return {{"tile_m",
             {std::max<int64_t>(8, static_cast<int64_t>(std::bit_ceil<uint64_t>(
                                       product.rows)))}},
            {"tile_n",
             getUsefulSizes(widths, std::max<int64_t>(product.columns, 16))},
            {"tile_k",
             getUsefulSizes({4 * least, 2 * least, least}, product.depth)},
            {"warps", {8, 4, 16}}};
  }
  StringRef findTileViolation(const MatmulProblem &problem,
                              const Knobs &knobs) const override;
  StringRef findTileDrawback(const MatmulProblem &problem,
                             const Knobs &knobs) const override;
  double estimateCycles(const MatmulProblem &problem,
                        const Knobs &knobs) const override {
    return double(predictCycles(problem, knobs).getSample());
  }
  Size predictCycles(const MatmulProblem &problem,
                     const Knobs &knobs) const override;
  Traits describeTiles(const MatmulProblem &problem,
                       const Knobs &knobs) const override {
    return describeGrid(StreamConfig(problem, knobs, target).grid);
  }
  void addMainLaunch(const MatmulProblem &problem, const Knobs &knobs,
                     CandidateBuilder &candidate) const override;
};
} // namespace

/// Gives a pair of the lane's chunk, which starts at `k`. A pair's weights lie
/// 16 bits apart, and so in the two halves of a word.
Value StreamKernel::loadWord(const Factor &factor, const Coord &sum,
                             AffineExpr k, int64_t pair) {
  int64_t distance = std::max<int64_t>(16 / problem.rhs.sourceBits, 1);
  AffineExpr first = k + pair / distance * 2 * distance + pair % distance;
  Value a = factor.evaluate(function, factor.getPosition(sum, first)),
        b = factor.evaluate(function,
                            factor.getPosition(sum, first + distance));
  return LLVM::BitcastOp::create(emit, emit.getI32Type(), packPair(emit, a, b));
}

/// Gives the fragment for two pairs of each of the lane's columns.
RegisterTile StreamKernel::loadWeights(const Weights &weights, AffineExpr k,
                                       int64_t firstPair) {
  RegisterTile fragment(emit, {config.countColumns(), 16}, {});
  Coord columns = weights.tile.moveBy(0, line * (grid.tileN / 8));
  for (int64_t strip = 0; strip < config.countColumns(); strip += kStripRows)
    for (int64_t half : {0, 1})
      for (int64_t row : {strip, strip + 8}) {
        fragment.layout.offsets.push_back({row, 8 * half});
        fragment.registers.push_back(
            loadWord(*weights.factors[row / grid.tileN],
                     columns.moveBy(0, getColumn(row % grid.tileN)), k,
                     firstPair + half));
      }
  return fragment;
}

/// Gives the other fragment for each chunk and first pair. If most lanes have
/// no row, they stay out, since quantized weights leave L1 no time to spare.
std::vector<RegisterTile>
StreamKernel::loadRows(ArrayRef<std::pair<AffineExpr, int64_t>> places) {
  RegisterLayout layout{grid.tileM, 16};
  for (int64_t row = 0; row < grid.tileM; row += 8)
    layout.offsets.append({{row, 0}, {row, 8}});
  Values zeros(places.size() * layout.offsets.size(), emit.getI32(0));
  auto load = [&](int64_t hasRow) {
    if (!hasRow)
      return zeros;
    Values words;
    for (auto [k, firstPair] : places)
      for (TileOffset at : layout.offsets)
        words.push_back(loadWord(problem.lhs, tile.moveBy(line + at.row, 0), k,
                                 firstPair + at.column / 8));
    return words;
  };
  Values words = grid.shape.m.getMax() <= 4 && problem.rhs.sourceBits < 16
                     ? emit.choose(addressing.isInRange(line, grid.shape.m), 2,
                                   ValueRange(zeros).getTypes(), load)
                     : load(1);
  std::vector<RegisterTile> fragments;
  for (ArrayRef<Value> rest = words; !rest.empty();
       rest = rest.drop_front(layout.offsets.size()))
    fragments.emplace_back(emit, layout,
                           Values(rest.take_front(layout.offsets.size())));
  return fragments;
}

Values StreamKernel::withWeights(TypeRange types,
                                 function_ref<Values(const Weights &)> body) {
  return problem.rhs.inPart(
      function, tile, types, [&](size_t part, const Coord &inPart) {
        Weights weights{problem.getRightFactors(), inPart};
        for (const Factor *&factor : weights.factors)
          factor = &factor->getParts()[part];
        return body(weights);
      });
}

/// Has L2 fetch the block's first weights, one line for each of a few threads.
/// That is safe even while an earlier kernel writes them. More would be slower.
void StreamKernel::prefetch(const Factor &factor, const Coord &corner) {
  int64_t perLine = kLineBytes * 8 / factor.sourceBits;
  int64_t stepMN = factor.isKMajor ? 1 : perLine,
          stepK = factor.isKMajor ? perLine : 1,
          across = llvm::divideCeilSigned(grid.tileN, stepMN),
          down = std::max<int64_t>(
              kPrefetchedLines / across / problem.product.countResults(), 1);
  Int thread = emit.getThreadIndex();
  emit.when(thread < across * down, [&] {
    auto [batch, mn, k] = factor.getPosition(
        corner.moveBy(0,
                      addressing.addVariable(thread / down, across) * stepMN),
        grid.getK(addressing.getDomain(), corner, 0) +
            addressing.addVariable(thread % down, down) * stepK);
    std::optional<Access> read = factor.findLargestRead(
        addressing.getDomain(), {batch, addressing.clamp(mn, factor.sizeMN),
                                 addressing.clamp(k, factor.sizeK)});
    if (!read)
      return;
    Size elements = getSizes(read->argument).getProduct();
    prefetchIntoL2(emit, addressing.getAddress(
                             function.buffers[read->argument.getArgNumber()],
                             addressing.clamp(read->offset, elements)));
  });
}

/// Gives the warp's part of the sums, transposed.
RegisterTile StreamKernel::multiply(const Weights &weights,
                                    const WarpMma &mma) {
  int64_t chunk = getChunk(problem.rhs);
  for (const Factor *factor : weights.factors)
    if (std::optional<Access> read = factor->findLargestRead(
            addressing.getDomain(),
            factor->getPosition(weights.tile, tile.split));
        read && config.isStreamed)
      function.stream(read->argument);
  AffineExpr own = addressing.addVariable(warp, config.warps) * config.warpK +
                   addressing.addVariable(lane % kQuad, kQuad) * chunk;
  RegisterTile c = mma.getZeros();
  forEachStep(emit, grid.countSteps(function), {c}, [&](Int step) {
    AffineExpr first =
        own + grid.getK(addressing.getDomain(), tile,
                        addressing.addVariable(step, grid.steps));
    SmallVector<std::pair<AffineExpr, int64_t>> places;
    for (int64_t k = 0; k < config.warpK; k += kQuad * chunk)
      for (int64_t pair = 0; pair < chunk / 2; pair += 2)
        places.emplace_back(first + k, pair);
    std::vector<RegisterTile> rows = loadRows(places), columns;
    for (auto [k, pair] : places)
      columns.push_back(loadWeights(weights, k, pair));
    for (auto [a, b] : llvm::zip_equal(columns, rows))
      c = mma.multiply(Fragments{a, b}, c);
  });
  return c;
}

void StreamKernel::addUpWarps(const RegisterTile &sums) {
  constexpr int64_t kBytes = sizeof(float);
  SharedMemory shared(function);
  int64_t area = grid.tileM * grid.tileN, threads = config.warps * kWarpThreads,
          rows = std::min(grid.tileM, grid.shape.m.getMax());
  Int own = warp * area + lane % kQuad * (2 * grid.tileN) +
            lane / kQuad * (grid.tileN / 8);
  sums.forEach([&](TileOffset at, Value sum) {
    int64_t offset = at.row / grid.tileN * config.warps * area +
                     at.column * grid.tileN + getColumn(at.row % grid.tileN);
    shared.store((own + offset) * kBytes, sum);
  });
  gpu::BarrierOp::create(emit);

  auto finish = [&](Int index, ValueRange) {
    Values totals(problem.product.countResults());
    for (int64_t part : llvm::seq(config.warps * std::ssize(totals))) {
      Value sum = shared.loadScalar((index + part * area) * kBytes,
                                    problem.sumType),
            &total = totals[part / config.warps];
      total = total ? addSums(emit, total, sum) : sum;
    }
    Coord point =
        tile.moveBy(addressing.addVariable(index / grid.tileN, rows),
                    addressing.addVariable(index % grid.tileN, grid.tileN));
    SumWriter writer(problem, function);
    writer.finishAndAdd(point, totals);
    writer.flush();
    return Values();
  };
  emit.loop(emit.getThreadIndex(), rows * grid.tileN, threads, {}, finish,
            Emitter::Unroll::Never);
  joinParts(problem, grid, tile, function, emit.getThreadIndex(), threads);
}

void StreamKernel::run() {
  // A routed tile is known only after the wait.
  if (function.startsEarly && !problem.lhs.routing) {
    withWeights({}, [&](const Weights &weights) {
      for (const Factor *factor : weights.factors)
        prefetch(*factor, weights.tile);
      return Values();
    });
    function.waitForEarlierKernels();
  }
  WarpMma mma(emit, {{}, {}, config.countColumns(), grid.tileM},
              {problem.rhs.type});
  RegisterTile sums = mma.getZeros();
  sums.registers = withWeights(
      ValueRange(sums.registers).getTypes(),
      [&](const Weights &weights) { return multiply(weights, mma).registers; });
  addUpWarps(sums);
}

StringRef FewRows::findTileViolation(const MatmulProblem &problem,
                                     const Knobs &knobs) const {
  StreamConfig config(problem, knobs, target);
  if (config.warpK % (kQuad * getChunk(problem.rhs)) != 0)
    return "each lane must take whole vectors of weights";
  if (config.getSharedBytes() > target.getSharedBytes())
    return "the warps' sums must fit in shared memory";
  return findSplitViolation(config.grid);
}

StringRef FewRows::findTileDrawback(const MatmulProblem &problem,
                                    const Knobs &knobs) const {
  StreamConfig config(problem, knobs, target);
  const TileGrid &grid = config.grid;
  if (config.countColumns() * config.warpK > 8192 ||
      config.countRegisters() >
          std::min<int64_t>(224, getRegistersPerProcessor(target) /
                                     kWarpThreads / config.warps))
    return "a step's loads would not fit in registers";
  if (config.warps > 4 && grid.tileK * problem.splits >= 2 * product.depth)
    return "half of the warps would have nothing to do";
  return findSplitDrawback(grid);
}

/// Each processor needs enough loads in flight, and blocks to the end.
Size FewRows::predictCycles(const MatmulProblem &problem,
                            const Knobs &knobs) const {
  constexpr double kMemoryBytes = 14, kCacheBytes = 48, kSectorBits = 256;
  StreamConfig config(problem, knobs, target);
  const TileGrid &grid = config.grid;
  const Factor &weights = problem.rhs;
  int64_t processors = target.getProcessors();
  double bytes =
      double(config.countColumns() * grid.tileK * weights.sourceBits) / 8;
  if (!weights.isKMajor)
    bytes *= std::max(1.0, 2 * kSectorBits /
                               double(grid.tileN * weights.sourceBits));
  double resident =
      std::clamp(double(grid.tiles.getSample()) / double(processors), 1.0,
                 std::max(1.0, 24 / double(config.warps)));
  double rows =
      2 * double(product.rows * grid.tileK) * (problem.lhs.isInMemory ? 1 : 3);
  double memory = bytes / kMemoryBytes, waiting = kLatency / resident;
  double step = std::max(memory, waiting) + 0.2 * std::min(memory, waiting) +
                0.5 * rows / kCacheBytes;
  return grid.tiles.ceilDiv(processors) *
             (grid.steps * std::llround(step) + 10 * config.warps) +
         std::llround(kLatency);
}

void FewRows::addMainLaunch(const MatmulProblem &problem, const Knobs &knobs,
                            CandidateBuilder &candidate) const {
  StreamConfig config(problem, knobs, target);
  Launch launch;
  launch.block[0] = config.warps * kWarpThreads;
  launch.sharedBytes = config.getSharedBytes();
  addEarlierLaunches(problem, candidate);
  // Left alone, ptxas saves registers by putting loads off until their use.
  int64_t minResident =
      std::clamp<int64_t>(getRegistersPerProcessor(target) / launch.block[0] /
                              (config.countRegisters() + 8),
                          1, 2048 / launch.block[0]);
  addTileLaunch(candidate, config.grid, launch, minResident,
                [&](KernelFunction &function, const Coord &tile) {
                  StreamKernel(config, function, tile).run();
                });
}

Match autotune::matchFewRows(const KernelStructure &structure,
                             TargetAttr target) {
  if (!hasFeature(target, GpuFeature::MmaSync))
    return Match::decline("the target lacks mma.sync");
  return matchTiledProduct(
      structure, target, [&](Contraction product) -> Match {
        if (!unifyTypes(product) || product.lhs.getType().isInteger())
          return Match::decline("f16 or bf16 must hold the factors");
        // TMA can bring plain weights for more rows, and share these.
        Factor weights(product, /*isLhs=*/false, 0, Routing::match(product));
        weights.divide();
        if (product.rows > (weights.isInMemory ? kStreamedRows : kFewRows) ||
            product.isConvolution() || product.depth < 128)
          return Match::decline("it is for long sums and few rows");
        return std::make_unique<FewRows>(std::move(product), target);
      });
}
