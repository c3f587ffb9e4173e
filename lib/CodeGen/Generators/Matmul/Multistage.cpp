//===- Multistage.cpp - The main loop of sm_80 ----------------------------===//

#include "lib/CodeGen/Generators/Matmul/Multistage.h"

#include "autotune/Target/Targets.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

MultistageConfig::MultistageConfig(const MatmulProblem &problem,
                                   const SharedLayout &lhs,
                                   const SharedLayout &rhs, int64_t threads,
                                   int64_t stages, TargetAttr target)
    : target(target),
      grid(problem, lhs.sides, rhs.sides, lhs.depth, /*group=*/8),
      lhs(problem.lhs, lhs, threads, target),
      rhs(problem.rhs, rhs, threads, target), threads(threads), stages(stages),
      stageBytes(lhs.getBytes() + rhs.getBytes()) {}

StringRef MultistageConfig::findViolation() const {
  int64_t held = lhs.countRegisterElements() + rhs.countRegisterElements();
  if (stages * stageBytes > target.getSharedBytes())
    return "the stages must fit in shared memory";
  if (stages > grid.steps + 1 || (stages > 2 && !lhs.isAsync && !rhs.isAsync) ||
      (stages > 3 && held > 0))
    return "fewer stages keep as many loads in flight";
  if (stages == 2 && held == 0 && grid.steps > 1)
    return "asynchronous copies need three stages";
  if (held > 64 || lhs.passes + rhs.passes > 48)
    return "a thread's share of the loads must fit in registers";
  return grid.findSplitViolation();
}

double MultistageConfig::estimateCycles(double multiply, double epilogue,
                                        int64_t registers) const {
  constexpr double kCacheBytes = 40, kLatency = 1000, kSchedulers = 4;
  int64_t blocks = llvm::divideCeilSigned(grid.tiles, target.getProcessors());
  int64_t resident = std::max<int64_t>(
      1, std::min({blocks, target.getSharedBytes() / (stages * stageBytes),
                   getRegistersPerProcessor(target) / (threads * registers)}));
  // A warp has one scheduler to itself at best.
  auto warps = double(threads) / kWarpThreads;
  double busy = std::min(1.0, warps * double(resident) / kSchedulers);
  double issue =
      (lhs.estimateInstructions() + rhs.estimateInstructions() + 40) * warps /
      kSchedulers;
  double wait = kLatency / double(lhs.isAsync && rhs.isAsync ? stages - 1 : 1) /
                double(resident);
  double work =
      std::max((multiply + issue) / busy, double(stageBytes) / kCacheBytes);
  double step = std::max(work, wait) + 0.1 * std::min(work, wait);
  return double(blocks) * (double(grid.steps) * step + epilogue / busy +
                           2 * kLatency / double(resident));
}

Launch MultistageConfig::getLaunch() const {
  Launch launch;
  launch.grid[0] = grid.tiles;
  launch.block[0] = threads;
  launch.sharedBytes = stages * stageBytes;
  return launch;
}

namespace {
class BlockPipeline {
public:
  BlockPipeline(const MultistageConfig &config, KernelFunction &function,
                const SharedMemory &shared, const Coord &tile)
      : config(config), function(function), emit(function.emit), tile(tile),
        lhs(config.lhs, function, shared, emit.getThreadIndex()),
        rhs(config.rhs, function, shared, emit.getThreadIndex()) {}

  Values run(Multiplier &multiplier, Type sumType);

private:
  /// The loads of one step that have begun.
  struct Loads {
    Int stage;
    Values lhs, rhs;
  };

  Int getRhs(Int stage) const { return stage + config.lhs.layout.getBytes(); }
  Loads begin(AffineExpr depth, Int stage);
  void end(const Loads &loads);
  void wait(int64_t pending);

  const MultistageConfig &config;
  KernelFunction &function;
  Emitter &emit;
  Coord tile;
  TileLoader lhs, rhs;
};
} // namespace

BlockPipeline::Loads BlockPipeline::begin(AffineExpr depth, Int stage) {
  lhs.copy(tile, depth, stage);
  rhs.copy(tile, depth, getRhs(stage));
  return {stage, lhs.fetch(tile, depth), rhs.fetch(tile, depth)};
}

void BlockPipeline::end(const Loads &loads) {
  if (loads.stage) {
    lhs.deposit(loads.lhs, loads.stage);
    rhs.deposit(loads.rhs, getRhs(loads.stage));
  }
  if (config.lhs.isAsync || config.rhs.isAsync)
    NVVM::CpAsyncCommitGroupOp::create(emit);
}

/// Waits for the block's loads of all but the last `pending` steps.
void BlockPipeline::wait(int64_t pending) {
  if (config.lhs.isAsync || config.rhs.isAsync)
    NVVM::CpAsyncWaitGroupOp::create(emit, pending);
  gpu::BarrierOp::create(emit);
}

Values BlockPipeline::run(Multiplier &multiplier, Type sumType) {
  const TileGrid &grid = config.grid;
  int64_t ahead = config.stages - 1, last = ahead * config.stageBytes;
  for (int64_t step = 0; step < ahead; ++step)
    end(begin((tile.split * grid.steps + step) * grid.tileK,
              emit.getI32(step * config.stageBytes)));
  wait(ahead - 1);

  // Carries the stages to read and to fill, the sums, then the fragments.
  int64_t count = multiplier.countSums(), parts = multiplier.countParts();
  Int zero = emit.getI32(0);
  Values initial{zero, emit.getI32(last)};
  initial.append(count, emit.getZero(sumType));
  initial.append(multiplier.loadFragments(zero, getRhs(zero), 0));
  auto runStep = [&](Int step, ValueRange carried) {
    Int stage = emit.wrap(carried[0]);
    Values sums = carried.slice(2, count),
           fragments = carried.drop_front(2 + count);
    // The last few loads are needless, but a branch would cost more.
    Loads loads;
    if (grid.steps > ahead)
      loads = begin(grid.getDepth(function, tile, step) + ahead * grid.tileK,
                    emit.wrap(carried[1]));
    for (int64_t part = 1; part <= parts; ++part) {
      if (part == parts) {
        end(loads);
        wait(ahead - 1);
        stage = emit.wrap(
            emit.select(stage.equals(last), zero, stage + config.stageBytes));
      }
      Values next =
          multiplier.loadFragments(stage, getRhs(stage), part % parts);
      sums = multiplier.multiply(fragments, sums);
      fragments = next;
    }
    Values result{stage, carried[0]};
    result.append(sums);
    result.append(fragments);
    return result;
  };
  Values result =
      emit.loop(zero, grid.steps, 1, initial, runStep, Emitter::Unroll::Never);
  wait(0);
  return ValueRange(result).slice(2, count);
}

Values matmul::runBlockPipeline(const MatmulProblem &problem,
                                const MultistageConfig &config,
                                KernelFunction &function,
                                const SharedMemory &shared, const Coord &tile,
                                Multiplier &multiplier) {
  return BlockPipeline(config, function, shared, tile)
      .run(multiplier, problem.sumType);
}
