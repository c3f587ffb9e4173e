//===- Multistage.h - The main loop without TMA -----------------*- C++ -*-===//
//
// All of a block's threads load and multiply. A ring of stages keeps the loads
// from global memory several steps ahead, and each set of fragments is loaded
// from shared memory while the one before is multiplied:
//
//   for each step along K:
//     start the loads for the stage that the step before read
//     for each fragment of the stage:
//       if it is the last: wait for the next stage
//       load the next fragments of A and B
//       C += A B
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MULTISTAGE_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MULTISTAGE_H

#include "lib/CodeGen/Generators/Contraction/TileLoader.h"
#include "lib/CodeGen/NVGPU/TiledMma.h"

namespace autotune::matmul {

struct MultistageConfig {
  MultistageConfig(const MatmulProblem &problem, const SharedLayout &lhs,
                   const SharedLayout &rhs, int64_t threads, int64_t stages,
                   TargetAttr target);

  /// Returns why the loads cannot work, or nothing.
  llvm::StringRef findViolation() const;
  /// Returns why they are not worth trying, or nothing.
  llvm::StringRef findDrawback() const;
  Launch getLaunch() const;

  const MatmulProblem &problem;
  TargetAttr target;
  TileGrid grid;
  LoadPlan lhs, rhs;
  int64_t threads, stages, stageBytes;
};

/// Estimates what the busiest processor spends.
struct MultistageModel {
  /// At the sample.
  double estimateCycles() const;
  /// At every size, less exactly.
  Size predictCycles() const;
  /// The cycles of each step and of the rest of a block, for a processor that
  /// gets so many blocks.
  std::pair<double, double> estimateBlock(int64_t blocks) const;

  MultistageConfig config;
  /// The cycles of the arithmetic of one step, and of one epilogue.
  double multiply, epilogue;
  /// Of a thread.
  int64_t registers;
};

/// Returns the thread's sums for `tile`, for each of the anchor's results.
/// Shared memory is free again afterwards.
std::vector<RegisterTile> runMultistageLoop(const MultistageConfig &config,
                                            KernelFunction &function,
                                            const SharedMemory &shared,
                                            const Coord &tile,
                                            const TiledMma &mma);

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MULTISTAGE_H
