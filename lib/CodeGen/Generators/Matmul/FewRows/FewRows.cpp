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
// vectors.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Matmul/FewRows/FewRows.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Contraction/SumWriter.h"
#include "lib/CodeGen/Generators/Matmul/FactorTypes.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"
#include "lib/CodeGen/Generators/Matmul/SideLaunches.h"
#include "lib/CodeGen/NVGPU/Pairs.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"
#include "lib/CodeGen/NVGPU/TiledMma.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

/// This many lanes lie along K, and eight along the rows or the columns.
constexpr int64_t kQuad = 4;

/// Gives how many neighbours along K a lane takes.
static int64_t getChunk(const Factor &weights) {
  return std::max<int64_t>((weights.isKMajor ? 128 : 32) / weights.sourceBits,
                           8);
}

namespace {
struct StreamConfig {
  StreamConfig(const MatmulProblem &problem, const Knobs &knobs)
      : problem(problem), warps(knobs.at("warps")), warpK(knobs.at("tile_k")),
        grid(problem.getShape(), knobs.at("tile_m"), knobs.at("tile_n"),
             warps * warpK) {}

  int64_t getSharedBytes() const {
    return warps * grid.tileM * grid.tileN * int64_t{sizeof(float)};
  }
  /// A lane holds a step's weights and rows, and its sums.
  int64_t countRegisters() const {
    int64_t bits =
        warpK * (grid.tileN * problem.rhs.sourceBits + grid.tileM * 16);
    return 40 + (bits / 32 + grid.tileM * grid.tileN) / kWarpThreads;
  }

  const MatmulProblem &problem;
  /// In each step, each warp takes `warpK` of K.
  int64_t warps, warpK;
  TileGrid grid;
};

class StreamKernel {
public:
  StreamKernel(const StreamConfig &config, KernelFunction &function)
      : config(config), problem(config.problem), grid(config.grid),
        function(function), emit(function.emit),
        addressing(function.addressing),
        tile(TileScheduler(grid, function).getTile()),
        warp(emit.getThreadIndex() / kWarpThreads),
        lane(emit.getThreadIndex() % kWarpThreads),
        line(addressing.addVariable(lane / kQuad, 8)) {}

  RegisterTile multiply();
  void addUpWarps(const RegisterTile &sums);

private:
  Fragments load(AffineExpr k, int64_t firstPair);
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
  using MatmulGenerator::MatmulGenerator;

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
    return {{"tile_m",
             {std::max<int64_t>(8, static_cast<int64_t>(std::bit_ceil<uint64_t>(
                                       product.rows)))}},
            {"tile_n", getUsefulSizes({16, 32, 64}, product.columns)},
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
  void addMainLaunch(const MatmulProblem &problem, const Knobs &knobs,
                     CandidateBuilder &candidate) const override;
};
} // namespace

/// Gives the fragments for two pairs of the lane's chunk, which starts at `k`.
/// A pair's weights lie 16 bits apart, and so in the two halves of a word.
Fragments StreamKernel::load(AffineExpr k, int64_t firstPair) {
  int64_t distance = std::max<int64_t>(16 / problem.rhs.sourceBits, 1);
  auto loadWord = [&](const Factor &factor, AffineExpr mn,
                      int64_t pair) -> Value {
    AffineExpr first = k + pair / distance * 2 * distance + pair % distance;
    Value a = factor.evaluate(function, {tile.batch, mn, first}),
          b = factor.evaluate(function, {tile.batch, mn, first + distance});
    return LLVM::BitcastOp::create(emit, emit.getI32Type(),
                                   packPair(emit, a, b));
  };
  Fragments fragments{{emit, {grid.tileN, 16}, {}},
                      {emit, {grid.tileM, 16}, {}}};
  auto add = [](RegisterTile &fragment, TileOffset at, Value word) {
    fragment.layout.offsets.push_back(at);
    fragment.registers.push_back(word);
  };
  AffineExpr column = tile.column + line * (grid.tileN / 8);
  for (int64_t strip = 0; strip < grid.tileN; strip += kStripRows)
    for (int64_t half : {0, 1})
      for (int64_t row : {strip, strip + 8})
        add(fragments.a, {row, 8 * half},
            loadWord(problem.rhs, column + getColumn(row), firstPair + half));
  for (int64_t row = 0; row < grid.tileM; row += 8)
    for (int64_t half : {0, 1})
      add(fragments.b, {row, 8 * half},
          loadWord(problem.lhs, tile.row + line + row, firstPair + half));
  return fragments;
}

/// Gives the warp's part of the sums, transposed.
RegisterTile StreamKernel::multiply() {
  int64_t chunk = getChunk(problem.rhs);
  WarpMma mma(emit, {{}, {}, grid.tileN, grid.tileM}, {problem.rhs.type});
  AffineExpr own = addressing.addVariable(warp, config.warps) * config.warpK +
                   addressing.addVariable(lane % kQuad, kQuad) * chunk;
  RegisterTile c = mma.getZeros();
  forEachStep(emit, grid.countSteps(function), {c}, [&](Int step) {
    AffineExpr first =
        own + grid.getK(addressing.getDomain(), tile,
                        addressing.addVariable(step, grid.steps));
    std::vector<Fragments> all;
    for (int64_t k = 0; k < config.warpK; k += kQuad * chunk)
      for (int64_t pair = 0; pair < chunk / 2; pair += 2)
        all.push_back(load(first + k, pair));
    for (const Fragments &fragments : all)
      c = mma.multiply(fragments, c);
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
    shared.store((own + (at.column * grid.tileN + getColumn(at.row))) * kBytes,
                 sum);
  });
  gpu::BarrierOp::create(emit);

  auto finish = [&](Int index, ValueRange) {
    Value total = shared.loadScalar(index * kBytes, problem.sumType);
    for (int64_t other = 1; other < config.warps; ++other)
      total = addSums(
          emit, total,
          shared.loadScalar((index + other * area) * kBytes, problem.sumType));
    Coord point =
        tile.moveBy(addressing.addVariable(index / grid.tileN, rows),
                    addressing.addVariable(index % grid.tileN, grid.tileN));
    SumWriter writer(problem, function);
    writer.add(point, writer.finish(point, total));
    writer.flush();
    return Values();
  };
  emit.loop(emit.getThreadIndex(), rows * grid.tileN, threads, {}, finish,
            Emitter::Unroll::Never);
  joinParts(problem, grid, tile, function, emit.getThreadIndex(), threads);
}

StringRef FewRows::findTileViolation(const MatmulProblem &problem,
                                     const Knobs &knobs) const {
  StreamConfig config(problem, knobs);
  if (config.warpK % (kQuad * getChunk(problem.rhs)) != 0)
    return "each lane must take whole vectors of weights";
  if (config.getSharedBytes() > target.getSharedBytes())
    return "the warps' sums must fit in shared memory";
  return findSplitViolation(config.grid);
}

StringRef FewRows::findTileDrawback(const MatmulProblem &problem,
                                    const Knobs &knobs) const {
  StreamConfig config(problem, knobs);
  const TileGrid &grid = config.grid;
  if (grid.tileN * config.warpK > 8192 ||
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
  StreamConfig config(problem, knobs);
  const TileGrid &grid = config.grid;
  const Factor &weights = problem.rhs;
  int64_t processors = target.getProcessors();
  double bytes = double(grid.tileN * grid.tileK * weights.sourceBits) / 8;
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
  StreamConfig config(problem, knobs);
  Launch launch;
  launch.block[0] = config.warps * kWarpThreads;
  launch.sharedBytes = config.getSharedBytes();
  addGridLaunch(candidate, config.grid, launch, /*minResident=*/0,
                [&](KernelFunction &function) {
                  StreamKernel kernel(config, function);
                  kernel.addUpWarps(kernel.multiply());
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
        bool isPlain = Factor(product, /*isLhs=*/false).isInMemory;
        if (product.rows > (isPlain ? 8 : kFewRows) ||
            product.isConvolution() || product.depth < 128)
          return Match::decline("it is for long sums and few rows");
        return std::make_unique<FewRows>(std::move(product), target);
      });
}
