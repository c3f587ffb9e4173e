//===- Multistage.cpp - The main loop without TMA -------------------------===//

#include "lib/CodeGen/Generators/Matmul/Multistage.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"
#include "lib/CodeGen/NVGPU/Pipelines.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

MultistageConfig::MultistageConfig(const MatmulProblem &problem,
                                   const SharedLayout &lhs,
                                   const SharedLayout &rhs, int64_t threads,
                                   int64_t stages, TargetAttr target)
    : problem(problem), target(target),
      grid(problem.getShape(), lhs.sizeMN, rhs.sizeMN, lhs.sizeK, /*group=*/8),
      lhs(problem.lhs, lhs, threads, target),
      rhs(problem.rhs, rhs, threads, target), threads(threads), stages(stages),
      stageBytes(lhs.getBytes() +
                 problem.product.countResults() * rhs.getBytes()) {}

StringRef MultistageConfig::findViolation() const {
  int64_t results = problem.product.countResults(),
          held = lhs.countRegisterElements() +
                 results * rhs.countRegisterElements();
  if (stages * stageBytes > target.getSharedBytes())
    return "the stages must fit in shared memory";
  if (stages > grid.steps.getMax() + 1 ||
      (stages > 2 && !lhs.isAsync && !rhs.isAsync) || (stages > 3 && held > 0))
    return "fewer stages keep as many loads in flight";
  if (stages == 2 && held == 0 && grid.steps.getMax() > 1)
    return "asynchronous copies need three stages";
  if (held > 64 || lhs.passes + results * rhs.passes > 48)
    return "a thread's share of the loads must fit in registers";
  return findSplitViolation(grid);
}

StringRef MultistageConfig::findDrawback() const {
  if (stages > 3 && stages > grid.steps.getSample() + 1)
    return "the sample has too few steps to fill the stages";
  return findSplitDrawback(grid);
}

std::pair<double, double> MultistageModel::estimateBlock(int64_t blocks) const {
  constexpr double kCacheBytes = 40, kLatency = 1000, kSchedulers = 4;
  const auto &[problem, target, grid, lhs, rhs, threads, stages, stageBytes] =
      config;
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
  return {step, epilogue / busy + 2 * kLatency / double(resident)};
}

double MultistageModel::estimateCycles() const {
  int64_t blocks = llvm::divideCeilSigned(config.grid.tiles.getSample(),
                                          config.target.getProcessors());
  auto [step, rest] = estimateBlock(blocks);
  return double(blocks) * (double(config.grid.steps.getSample()) * step + rest);
}

/// A processor's first block is slow, and the others hide its waits. The
/// factors are measured, and make these cycles compare with those of
/// `hopper-matmul`.
Size MultistageModel::predictCycles() const {
  auto predictBlock = [&](int64_t blocks, double factor) {
    auto [step, rest] = estimateBlock(blocks);
    return config.grid.steps * std::llround(factor * step) +
           std::llround(rest / factor);
  };
  Size blocks = config.grid.tiles.ceilDiv(config.target.getProcessors());
  return predictBlock(1, 1.7) + (blocks - 1) * predictBlock(4, 1.3);
}

Launch MultistageConfig::getLaunch() const {
  Launch launch;
  launch.block[0] = threads;
  launch.sharedBytes = stages * stageBytes;
  return launch;
}

std::vector<RegisterTile>
matmul::runMultistageLoop(const MultistageConfig &config,
                          KernelFunction &function, const SharedMemory &shared,
                          const Coord &tile, const TiledMma &mma) {
  Emitter &emit = function.emit;
  const TileGrid &grid = config.grid;
  const IndexDomain &domain = function.addressing.getDomain();
  CpAsyncPipeline pipeline(
      emit, {config.stages, config.stageBytes},
      {.hasCopies = config.lhs.isAsync || config.rhs.isAsync});
  // The left factor comes first, and then the right one of each result.
  Int thread = emit.getThreadIndex();
  std::vector<TileLoader> loaders{{config.lhs, function, thread}};
  for (const Factor *factor : config.problem.getRightFactors())
    loaders.emplace_back(config.rhs, *factor, function, thread);
  auto getTile = [&](int64_t factor, Int stage) {
    if (factor == 0)
      return SharedTile{shared, config.lhs.layout, stage};
    return SharedTile{shared, config.rhs.layout,
                      stage + config.lhs.layout.getBytes() +
                          (factor - 1) * config.rhs.layout.getBytes()};
  };
  int64_t factors = std::ssize(loaders);

  // A load through registers is fetched early in a step, and deposited late.
  std::vector<Values> fetched(factors);
  auto startLoads = [&](AffineExpr k, Int stage) {
    for (int64_t factor : llvm::seq(factors))
      loaders[factor].copy(tile, k, getTile(factor, stage));
    for (int64_t factor : llvm::seq(factors))
      fetched[factor] = loaders[factor].fetch(tile, k);
  };
  auto finishLoads = [&](Int stage) {
    for (int64_t factor : llvm::seq(factors))
      loaders[factor].deposit(fetched[factor], getTile(factor, stage));
  };
  // Of the fragments of A, all but the first are dead code.
  auto loadFragments = [&](Int stage, int64_t k) {
    std::vector<RegisterTile> fragments;
    for (int64_t factor : llvm::seq<int64_t>(1, factors)) {
      auto [a, b] = mma.load(getTile(0, stage), getTile(factor, stage), k);
      if (factor == 1)
        fragments.push_back(a);
      fragments.push_back(b);
    }
    return fragments;
  };

  int64_t ahead = pipeline.getLookahead();
  for (int64_t step = 0; step < ahead; ++step) {
    Int stage = pipeline.getStage(emit.getI32(step));
    startLoads(grid.getK(domain, tile, step), stage);
    finishLoads(stage);
    pipeline.commit();
  }
  pipeline.wait();

  // The loads of the last few steps are needless, but a branch would cost more.
  bool loadsMore = grid.steps.getMax() > ahead;
  Int read = emit.getI32(0), write = pipeline.getStage(emit.getI32(ahead));
  std::vector<RegisterTile> sums(factors - 1, mma.getZeros()),
      now = loadFragments(read, 0);
  SmallVector<Carried> carried{read, write};
  llvm::append_range(carried, llvm::concat<RegisterTile>(sums, now));
  forEachStep(emit, grid.countSteps(function), carried, [&](Int step) {
    AffineExpr index = function.addressing.addVariable(step, grid.steps);
    if (loadsMore)
      startLoads(grid.getK(domain, tile, index + ahead), write);
    for (int64_t k = 0; k < grid.tileK; k += mma.getFragmentK()) {
      int64_t nextK = (k + mma.getFragmentK()) % grid.tileK;
      if (nextK == 0) {
        if (loadsMore)
          finishLoads(write);
        pipeline.commit();
        pipeline.wait();
        write = std::exchange(read, pipeline.getNext(read));
      }
      std::vector<RegisterTile> next = loadFragments(read, nextK);
      for (auto [c, b] : llvm::zip_equal(sums, llvm::drop_begin(now)))
        c = mma.multiply({now.front(), b}, c);
      llvm::copy(next, now.begin());
    }
  });
  pipeline.drain();
  return sums;
}
