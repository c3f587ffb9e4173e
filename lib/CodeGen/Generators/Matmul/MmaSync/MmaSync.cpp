//===- MmaSync.cpp - Tensor cores from sm_80 on ---------------------------===//
//
// Each block takes one tile of C, and each of its warps takes a rectangle of
// that:
//
//   C = 0
//   for each step along K:                       (Multistage.h)
//     cp.async a later step's tiles of A and B into shared memory
//     for each 32 bytes of K:
//       a, b = ldmatrix(A), ldmatrix(B);  C += mma.sync(a, b)
//   store epilogue(C)
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Matmul/MmaSync/MmaSync.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Contraction/TileWriter.h"
#include "lib/CodeGen/Generators/Matmul/FactorTypes.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"
#include "lib/CodeGen/Generators/Matmul/Multistage.h"
#include "lib/CodeGen/Generators/Matmul/SideLaunches.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

/// The registers that the sums of one row and column take.
static int64_t countSumWords(const MatmulProblem &problem) {
  return problem.product.countResults() * getByteSize(problem.sumType) / 4;
}

namespace {
/// Four warps share a tile, or eight for the largest tiles.
struct Warps {
  Warps(const MatmulProblem &problem, const Knobs &knobs)
      : rows(knobs.at("tile_m")), columns(knobs.at("tile_n")) {
    while (rows * columns * countSumWords(problem) > 64L * 64 ||
           (count < 4 && rows * columns > 16L * 16)) {
      (rows > columns ? rows : columns) /= 2;
      count *= 2;
    }
  }

  /// These are the sizes of each warp's share.
  int64_t rows, columns;
  int64_t count = 1;
};

class MmaSync final : public MatmulGenerator {
public:
  using MatmulGenerator::MatmulGenerator;

private:
  std::optional<Factor> proposeCopy(const Factor &factor) const override;
  SmallVector<Knob> getTileKnobs() const override;
  StringRef findTileViolation(const MatmulProblem &problem,
                              const Knobs &knobs) const override;
  StringRef findTileDrawback(const MatmulProblem &problem,
                             const Knobs &knobs) const override;
  double estimateCycles(const MatmulProblem &problem,
                        const Knobs &knobs) const override;
  Size predictCycles(const MatmulProblem &problem,
                     const Knobs &knobs) const override {
    return getModel(problem, knobs).predictCycles();
  }
  Traits describeTiles(const MatmulProblem &problem,
                       const Knobs &knobs) const override;
  MultistageModel getModel(const MatmulProblem &problem,
                           const Knobs &knobs) const;
  void addMainLaunch(const MatmulProblem &problem, const Knobs &knobs,
                     CandidateBuilder &candidate) const override;
};
} // namespace

/// ldmatrix transposes only elements of 16 bits. Those of 64 are loaded singly.
static bool needsKMajorTile(const Factor &factor) {
  return getByteSize(factor.type) != 2 && !factor.type.isF64();
}

static MultistageConfig getConfig(const MatmulProblem &problem,
                                  const Knobs &knobs, TargetAttr target) {
  auto layOut = [&](const Factor &factor, int64_t sizeMN) {
    return SharedLayout{factor.type, sizeMN, knobs.at("tile_k"),
                        needsKMajorTile(factor) || suitsKMajorTile(factor)};
  };
  return {problem,
          layOut(problem.lhs, knobs.at("tile_m")),
          layOut(problem.rhs, knobs.at("tile_n")),
          Warps(problem, knobs).count * kWarpThreads,
          knobs.at("stages"),
          target};
}

std::optional<Factor> MmaSync::proposeCopy(const Factor &factor) const {
  bool alongK = factor.isKMajor || needsKMajorTile(factor);
  if (factor.isInMemory && factor.run == getPieceElements(factor.type) &&
      alongK == factor.isKMajor)
    return std::nullopt;
  return factor.getCopy(alongK);
}

SmallVector<Generator::Knob> MmaSync::getTileKnobs() const {
  int64_t k = kMmaKBytes / getByteSize(original.lhs.type);
  SmallVector<int64_t> stores{kStoreByRows, kStoreDirectly};
  if (original.hasWidePairs() || original.sumType.isF64())
    stores = {kStoreDirectly};
  return {{"tile_m", getUsefulSizes({128, 256, 64, 32, 16}, product.rows)},
          {"tile_n", getUsefulSizes({128, 256, 64, 32, 16}, product.columns)},
          {"tile_k", getUsefulSizes({2 * k, 4 * k, 8 * k}, product.depth)},
          {"stages", {3, 4, 6, 2}},
          {"store", stores}};
}

StringRef MmaSync::findTileViolation(const MatmulProblem &problem,
                                     const Knobs &knobs) const {
  MultistageConfig config = getConfig(problem, knobs, target);
  const TileGrid &grid = config.grid;
  int64_t area = grid.tileM * grid.tileN * countSumWords(problem);
  if (area > int64_t{128} * 256)
    return "the sums must fit in registers";
  if (problem.splits > 1 && knobs.at("store") != kStoreDirectly)
    return "partial sums are stored directly";
  return config.findViolation();
}

StringRef MmaSync::findTileDrawback(const MatmulProblem &problem,
                                    const Knobs &knobs) const {
  MultistageConfig config = getConfig(problem, knobs, target);
  const TileGrid &grid = config.grid;
  int64_t area = grid.tileM * grid.tileN * countSumWords(problem);
  if ((grid.tileM > 4 * grid.tileN && grid.tilesN.getSample() > 1) ||
      (grid.tileN > 4 * grid.tileM && grid.tilesM.getSample() > 1))
    return "a squarer tile loads less";
  if (area > int64_t{64} * 64 &&
      (config.stages > 4 || grid.tileK * getByteSize(problem.lhs.type) > 128))
    return "a large tile hides the loads with less shared memory";
  return config.findDrawback();
}

MultistageModel MmaSync::getModel(const MatmulProblem &problem,
                                  const Knobs &knobs) const {
  // In a cycle, a processor does this many multiply-adds of bytes, and reads
  // this many bytes from shared memory.
  constexpr double kMultiplies = 2560, kF64Multiplies = 1024,
                   kSharedBytes = 128;
  MultistageConfig config = getConfig(problem, knobs, target);
  Warps warps(problem, knobs);
  int64_t area = config.grid.tileM * config.grid.tileN;
  auto bytesK = double(config.grid.tileK * getByteSize(problem.lhs.type));
  double multiply =
      std::max(double(area) /
                   (problem.sumType.isF64() ? kF64Multiplies : kMultiplies),
               double(warps.count * (warps.rows + warps.columns)) /
                   kSharedBytes) *
      bytesK;
  return {config, multiply, estimateEpilogueCycles(problem, area),
          64 + 3 * warps.rows * warps.columns * getByteSize(problem.sumType) /
                   256};
}

double MmaSync::estimateCycles(const MatmulProblem &problem,
                               const Knobs &knobs) const {
  bool prefersRows = problem.splits == 1 &&
                     knobs.at("tile_m") * knobs.at("tile_n") > int64_t{32} * 32;
  return getModel(problem, knobs).estimateCycles() *
         (prefersRows == (knobs.at("store") == kStoreByRows) ? 1 : 1.1);
}

Traits MmaSync::describeTiles(const MatmulProblem &problem,
                              const Knobs &knobs) const {
  // The cost model has seen no such product.
  if (problem.sumType.isF64())
    return {};
  MultistageModel model = getModel(problem, knobs);
  const MultistageConfig &config = model.config;
  double loop = model.multiply * double(config.grid.steps.getSample());
  Traits traits = describeGrid(config.grid);
  traits.append({{"prediction", model.predictCycles().getSample()},
                 {"ring", config.stages},
                 {"held", model.registers},
                 {"block_threads", config.threads},
                 {"blocks_that_fit", target.getSharedBytes() /
                                         (config.stages * config.stageBytes)},
                 {"loads", double(config.stageBytes) / model.multiply},
                 {"issues", config.lhs.estimateInstructions() +
                                config.rhs.estimateInstructions()},
                 {"staged", config.lhs.countRegisterElements() +
                                config.rhs.countRegisterElements()},
                 {"epilogue", model.epilogue / loop}});
  return traits;
}

void MmaSync::addMainLaunch(const MatmulProblem &problem, const Knobs &knobs,
                            CandidateBuilder &candidate) const {
  MultistageConfig config = getConfig(problem, knobs, target);
  Warps warps(problem, knobs);
  bool storesByRows = knobs.at("store") == kStoreByRows;
  int64_t stripBytes = storesByRows ? getStripBytes(problem, warps.columns) : 0;
  Launch launch = config.getLaunch();
  launch.sharedBytes =
      std::max<int64_t>(launch.sharedBytes, warps.count * stripBytes);

  auto buildKernel = [&](KernelFunction &function, const Coord &tile) {
    Emitter &emit = function.emit;
    Addressing &addressing = function.addressing;
    SharedMemory shared(function);
    int64_t across = config.grid.tileN / warps.columns;
    Int warp = emit.getThreadIndex() / kWarpThreads, row = warp / across,
        column = warp % across;
    WarpMma mma(
        emit,
        {row * warps.rows, column * warps.columns, warps.rows, warps.columns},
        {problem.lhs.type, problem.lhs.isUnsigned, problem.rhs.isUnsigned});
    std::vector<RegisterTile> c =
        runMultistageLoop(config, function, shared, tile, mma);

    TileWriter writer(problem, function, shared);
    Coord corner = tile.moveBy(
        addressing.addVariable(row, warps.count / across) * warps.rows,
        addressing.addVariable(column, across) * warps.columns);
    if (storesByRows)
      writer.storeByRows(corner, c, warp * stripBytes);
    else
      writer.storeDirectly(corner, c);
    joinParts(problem, config.grid, tile, function, emit.getThreadIndex(),
              config.threads);
  };
  addEarlierLaunches(problem, candidate);
  addTileLaunch(candidate, config.grid, launch, /*minResident=*/0, buildKernel);
}

Match autotune::matchMmaSync(const KernelStructure &structure,
                             TargetAttr target) {
  if (!hasFeature(target, GpuFeature::MmaSync))
    return Match::decline("the target lacks mma.sync");
  return matchTiledProduct(
      structure, target, [&](Contraction product) -> Match {
        if (hasF64Factors(product)) {
          if (!hasFeature(target, GpuFeature::MmaF64))
            return Match::decline(
                "the target lacks mma.sync of 16 rows in f64");
        } else if (!unifyTypes(product)) {
          if (!hasF32Factors(product))
            return Match::decline("no one type holds the factors: a float "
                                  "summed in f32, or i8 summed in i32");
          if (!allowsTf32(product, target))
            return Match::decline("f32 factors need --allow=tf32");
        }
        return std::make_unique<MmaSync>(std::move(product), target);
      });
}
