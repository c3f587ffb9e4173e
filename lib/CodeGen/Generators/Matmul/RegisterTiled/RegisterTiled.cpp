//===- RegisterTiled.cpp - Products without tensor cores ------------------===//
//
// Each block takes one tile of C, and each thread holds a few rows by a few
// columns of that:
//
//   C = 0
//   for each step along K:                       (Multistage.h)
//     load a later step's tiles of A and B into shared memory
//     for each k of the step:
//       a, b = the thread's rows of A and columns of B;  C += outer(a, b)
//   store epilogue(C)
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Matmul/RegisterTiled/RegisterTiled.h"

#include "lib/CodeGen/Generators/Contraction/TileWriter.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"
#include "lib/CodeGen/Generators/Matmul/MmaSync/MmaSync.h"
#include "lib/CodeGen/Generators/Matmul/Multistage.h"
#include "lib/CodeGen/Generators/Matmul/SideLaunches.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

namespace {
struct Threads {
  Threads(const MatmulProblem &problem, const Knobs &knobs)
      : rows(problem.sumType, knobs.at("tile_m"), knobs.at("thread_m")),
        columns(problem.sumType, knobs.at("tile_n"), knobs.at("thread_n")),
        count(rows.threads * columns.threads),
        registers(40 +
                  (rows.each * columns.each * problem.product.countResults() +
                   2 * (rows.each + columns.each)) *
                      getByteSize(problem.sumType) / 4) {}

  ThreadFma::Split rows, columns;
  int64_t count;
  /// Each thread needs about this many.
  int64_t registers;
};

class RegisterTiled final : public MatmulGenerator {
public:
  using MatmulGenerator::MatmulGenerator;

private:
  std::optional<Factor> proposeCopy(const Factor &) const override {
    return std::nullopt;
  }
  SmallVector<Knob> getTileKnobs() const override {
    return {{"tile_m", getUsefulSizes({128, 256, 64, 32, 16}, product.rows)},
            {"tile_n", getUsefulSizes({128, 256, 64, 32}, product.columns)},
            {"tile_k", getUsefulSizes({8, 16, 32}, product.depth)},
            {"thread_m", {8, 16, 4}},
            {"thread_n", {8, 16, 4}},
            {"stages", {3, 4, 2}}};
  }
  StringRef findTileViolation(const MatmulProblem &problem,
                              const Knobs &knobs) const override;
  StringRef findTileDrawback(const MatmulProblem &problem,
                             const Knobs &knobs) const override;
  double estimateCycles(const MatmulProblem &problem,
                        const Knobs &knobs) const override {
    return getModel(problem, knobs).estimateCycles();
  }
  Size predictCycles(const MatmulProblem &problem,
                     const Knobs &knobs) const override {
    return getModel(problem, knobs).predictCycles();
  }
  MultistageModel getModel(const MatmulProblem &problem,
                           const Knobs &knobs) const;
  void addMainLaunch(const MatmulProblem &problem, const Knobs &knobs,
                     CandidateBuilder &candidate) const override;
  MultistageConfig getConfig(const MatmulProblem &problem,
                             const Knobs &knobs) const;
};
} // namespace

MultistageConfig RegisterTiled::getConfig(const MatmulProblem &problem,
                                          const Knobs &knobs) const {
  auto layOut = [&](int64_t sizeMN) {
    return SharedLayout{problem.sumType, sizeMN, knobs.at("tile_k"),
                        /*isKMajor=*/false, /*isSwizzled=*/false};
  };
  return {problem,
          layOut(knobs.at("tile_m")),
          layOut(knobs.at("tile_n")),
          Threads(problem, knobs).count,
          knobs.at("stages"),
          target};
}

StringRef RegisterTiled::findTileViolation(const MatmulProblem &problem,
                                           const Knobs &knobs) const {
  Threads threads(problem, knobs);
  if (threads.rows.threads < ThreadFma::kWarpRows ||
      threads.columns.threads < ThreadFma::kWarpColumns || threads.count > 256)
    return "a block must have one to eight whole warps";
  if (threads.registers > 240)
    return "the sums must fit in registers";
  return getConfig(problem, knobs).findViolation();
}

StringRef RegisterTiled::findTileDrawback(const MatmulProblem &problem,
                                          const Knobs &knobs) const {
  Threads threads(problem, knobs);
  int64_t sums =
      threads.rows.each * threads.columns.each * product.countResults();
  if (threads.rows.each > 2 * threads.columns.each ||
      threads.columns.each > 2 * threads.rows.each)
    return "a squarer share reads less";
  if (sums > 32 && threads.count < 128)
    return "so few threads do better with smaller shares";
  if (sums * knobs.at("tile_k") > (sums > 32 ? 2048 : 512))
    return "a step would be too much code";
  return getConfig(problem, knobs).findDrawback();
}

MultistageModel RegisterTiled::getModel(const MatmulProblem &problem,
                                        const Knobs &knobs) const {
  constexpr double kLanes = 128;
  MultistageConfig config = getConfig(problem, knobs);
  Threads threads(problem, knobs);
  int64_t rows = threads.rows.each,
          columns = threads.columns.each * product.countResults();
  // A read of shared memory holds up about one multiply for each element.
  int64_t instructions =
      (rows * columns + rows + columns) * getByteSize(problem.sumType) / 4;
  // A longer loop misses in the instruction cache.
  double fetching = rows * columns * config.grid.tileK > 1024 ? 1.05 : 1;
  return {config,
          fetching * double(instructions * threads.count * config.grid.tileK) /
              kLanes,
          estimateEpilogueCycles(problem, rows * columns * threads.count),
          threads.registers};
}

void RegisterTiled::addMainLaunch(const MatmulProblem &problem,
                                  const Knobs &knobs,
                                  CandidateBuilder &candidate) const {
  MultistageConfig config = getConfig(problem, knobs);
  Threads threads(problem, knobs);
  // Left alone, ptxas may take just too many registers for a second block.
  int64_t minResident =
      threads.count == 256 && threads.registers <= 136 ? 2 : 0;
  auto buildKernel = [&](KernelFunction &function, const Coord &tile) {
    Emitter &emit = function.emit;
    SharedMemory shared(function);
    ThreadFma fma(emit, problem.sumType, threads.rows, threads.columns);
    std::vector<RegisterTile> c =
        runMultistageLoop(config, function, shared, tile, fma);

    ThreadOrigin origin = fma.getOrigin(function.addressing);
    SumWriter writer(problem, function);
    for (auto [index, at] : llvm::enumerate(c.front().layout.offsets)) {
      writer.finishAndAdd(
          tile.moveBy(origin.row + at.row, origin.column + at.column),
          getEach(c, index));
      if (index % 16 == 15)
        writer.flush();
    }
    joinParts(problem, config.grid, tile, function, emit.getThreadIndex(),
              config.threads);
  };
  addEarlierLaunches(problem, candidate);
  addTileLaunch(candidate, config.grid, config.getLaunch(), minResident,
                buildKernel);
}

Match autotune::matchRegisterTiled(const KernelStructure &structure,
                                   TargetAttr target) {
  return matchTiledProduct(
      structure, target, [&](Contraction product) -> Match {
        Type sum = getAccumulatorType(structure.anchor, 0);
        if (!sum.isF32() && !sum.isF64() && !sum.isInteger(32) &&
            !sum.isInteger(64))
          return Match::decline("the sums must have 32 or 64 bits");
        if (!product.lhs.value.getType().isF32() && !sum.isF64() &&
            matchMmaSync(structure, target))
          return Match::decline("tensor cores do better for these types");
        return std::make_unique<RegisterTiled>(std::move(product), target);
      });
}
