//===- RegisterTiled.cpp - Products without tensor cores ------------------===//
//
// For each step of the depth, a thread reads a few rows and columns from shared
// memory, and adds their outer product to its sums. Its rows come in vectors,
// and those of neighbouring threads lie between them. So do its columns.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Matmul/RegisterTiled/RegisterTiled.h"

#include "lib/CodeGen/Generators/Contraction/SumWriter.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"
#include "lib/CodeGen/Generators/Matmul/MmaSync/MmaSync.h"
#include "lib/CodeGen/Generators/Matmul/Multistage.h"
#include "lib/CodeGen/Generators/Matmul/SideLaunches.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

/// A warp's threads along the rows and the columns.
constexpr int64_t kWarpRows = 4, kWarpColumns = 8;

namespace {
/// How threads share one side of a tile.
struct Side {
  Side(const MatmulProblem &problem, int64_t tile, int64_t each)
      : each(each), threads(tile / each),
        vector(getPieceElements(problem.sumType)) {}
  /// From a thread's first element to the one at `index`.
  int64_t getDistance(int64_t index) const {
    return index / vector * threads * vector + index % vector;
  }

  int64_t each, threads, vector;
};

struct Threads {
  Threads(const MatmulProblem &problem, const Knobs &knobs)
      : rows(problem, knobs.at("tile_m"), knobs.at("thread_m")),
        columns(problem, knobs.at("tile_n"), knobs.at("thread_n")),
        count(rows.threads * columns.threads),
        registers(40 +
                  (rows.each * columns.each + 2 * (rows.each + columns.each)) *
                      getByteSize(problem.sumType) / 4) {}

  Side rows, columns;
  int64_t count;
  /// About what each one needs.
  int64_t registers;
};

class ThreadMultiplier final : public Multiplier {
public:
  ThreadMultiplier(const MultistageConfig &config, const Threads &threads,
                   Emitter &emit, const SharedMemory &shared);

  int64_t countParts() const override { return config.grid.tileK; }
  int64_t countSums() const override {
    return threads.rows.each * threads.columns.each;
  }
  Values loadFragments(Int lhs, Int rhs, int64_t part) override;
  Values multiply(ValueRange fragments, ValueRange sums) override;

  /// The thread's place among the others.
  Int row, column;

private:
  const MultistageConfig &config;
  const Threads &threads;
  Emitter &emit;
  const SharedMemory &shared;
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
  double estimateCycles(const MatmulProblem &problem,
                        const Knobs &knobs) const override;
  void addMainLaunch(const MatmulProblem &problem, const Knobs &knobs,
                     CandidateBuilder &candidate) const override;
  MultistageConfig getConfig(const MatmulProblem &problem,
                             const Knobs &knobs) const;
};
} // namespace

ThreadMultiplier::ThreadMultiplier(const MultistageConfig &config,
                                   const Threads &threads, Emitter &emit,
                                   const SharedMemory &shared)
    : config(config), threads(threads), emit(emit), shared(shared) {
  // Shared memory serves two lanes at once if they read the same vector and
  // differ in just one of the lowest two bits.
  Int warp = emit.getThreadIndex() / kWarpThreads,
      lane = emit.getThreadIndex() % kWarpThreads;
  int64_t across = threads.columns.threads / kWarpColumns;
  row = warp / across * kWarpRows + lane / 16 * 2 + lane % 2;
  column = warp % across * kWarpColumns + lane / 2 % kWarpColumns;
}

Values ThreadMultiplier::loadFragments(Int lhs, Int rhs, int64_t part) {
  Values fragments;
  auto load = [&](const SharedLayout &layout, Int tile, const Side &side,
                  Int place) {
    for (int64_t index = 0; index < side.each; index += side.vector)
      fragments.append(shared.load(
          tile + layout.getOffset(place * side.vector, emit.getI32(0),
                                  side.getDistance(index), part),
          layout.type, side.vector));
  };
  load(config.lhs.layout, lhs, threads.rows, row);
  load(config.rhs.layout, rhs, threads.columns, column);
  return fragments;
}

Values ThreadMultiplier::multiply(ValueRange fragments, ValueRange sums) {
  int64_t rows = threads.rows.each, columns = threads.columns.each;
  Values next = sums;
  for (int64_t down = 0; down < rows; ++down)
    for (int64_t turn = 0; turn < columns; ++turn) {
      // Going back and forth keeps one operand from each instruction to the
      // next.
      int64_t across = down % 2 ? columns - 1 - turn : turn;
      Value a = fragments[down], b = fragments[rows + across];
      Value &sum = next[down * columns + across];
      if (isa<FloatType>(sum.getType()))
        sum = LLVM::FMulAddOp::create(emit, a, b, sum);
      else
        sum = addSums(emit, sum, arith::MulIOp::create(emit, a, b));
    }
  return next;
}

MultistageConfig RegisterTiled::getConfig(const MatmulProblem &problem,
                                          const Knobs &knobs) const {
  auto layOut = [&](int64_t sides) {
    return SharedLayout{problem.sumType, sides, knobs.at("tile_k"),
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
  int64_t sums = threads.rows.each * threads.columns.each;
  if (threads.rows.threads < kWarpRows ||
      threads.columns.threads < kWarpColumns || threads.count > 256)
    return "a block must have one to eight whole warps";
  if (threads.registers > 240)
    return "the sums must fit in registers";
  if (threads.rows.each > 2 * threads.columns.each ||
      threads.columns.each > 2 * threads.rows.each)
    return "a squarer share reads less";
  if (sums > 32 && threads.count < 128)
    return "so few threads do better with smaller shares";
  if (sums * knobs.at("tile_k") > (sums > 32 ? 2048 : 512))
    return "a step must not be so much code";
  return getConfig(problem, knobs).findViolation();
}

double RegisterTiled::estimateCycles(const MatmulProblem &problem,
                                     const Knobs &knobs) const {
  constexpr double kLanes = 128;
  MultistageConfig config = getConfig(problem, knobs);
  Threads threads(problem, knobs);
  int64_t rows = threads.rows.each, columns = threads.columns.each;
  // A read of shared memory holds up about one multiply for each element.
  int64_t instructions =
      (rows * columns + rows + columns) * getByteSize(problem.sumType) / 4;
  // A longer loop misses in the instruction cache.
  double fetching = rows * columns * config.grid.tileK > 1024 ? 1.05 : 1;
  return config.estimateCycles(
      fetching * double(instructions * threads.count * config.grid.tileK) /
          kLanes,
      estimateEpilogueCycles(problem, rows * columns * threads.count),
      threads.registers);
}

void RegisterTiled::addMainLaunch(const MatmulProblem &problem,
                                  const Knobs &knobs,
                                  CandidateBuilder &candidate) const {
  MultistageConfig config = getConfig(problem, knobs);
  Threads threads(problem, knobs);
  candidate.addLaunch(config.getLaunch(), [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    // Left alone, ptxas may take just too many registers for a second block.
    if (threads.count == 256 && threads.registers <= 136)
      function.op->setAttr(NVVM::NVVMDialect::getMinctasmAttrName(),
                           emit.getI32IntegerAttr(2));
    SharedMemory shared(function);
    Coord tile =
        config.grid.locate(function, emit.getBlockIndex(), emit.getI32(0));
    ThreadMultiplier multiplier(config, threads, emit, shared);
    Values sums =
        runBlockPipeline(problem, config, function, shared, tile, multiplier);

    const Side &rows = threads.rows, &columns = threads.columns;
    Coord first = tile.moveBy(
        function.addressing.addVariable(multiplier.row, rows.threads) *
            rows.vector,
        function.addressing.addVariable(multiplier.column, columns.threads) *
            columns.vector);
    SumWriter writer(problem, function);
    for (int64_t index = 0; index < std::ssize(sums); ++index) {
      Coord point = first.moveBy(rows.getDistance(index / columns.each),
                                 columns.getDistance(index % columns.each));
      writer.add(point, writer.finish(point, sums[index]));
      if (index % 16 == 15)
        writer.flush();
    }
    joinParts(problem, config.grid, tile, function, emit.getThreadIndex(),
              config.threads);
  });
}

std::unique_ptr<Generator>
autotune::matchRegisterTiled(const KernelStructure &structure,
                             TargetAttr target) {
  std::optional<Contraction> product = matchTiledProduct(structure, target);
  if (!product)
    return nullptr;
  Type sum = getAccumulatorType(structure.anchor, 0);
  if (!sum.isF32() && !sum.isF64() && !sum.isInteger(32) && !sum.isInteger(64))
    return nullptr;
  if (!product->lhs.value.getType().isF32() && matchMmaSync(structure, target))
    return nullptr;
  return std::make_unique<RegisterTiled>(std::move(*product), target);
}
