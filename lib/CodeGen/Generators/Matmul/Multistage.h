//===- Multistage.h - The main loop of sm_80 --------------------*- C++ -*-===//
//
// Each block takes one tile. All of its threads load and multiply, and a ring
// of stages in shared memory keeps the loads several steps ahead. A step has
// parts, and the registers for each part are loaded while the one before is
// multiplied:
//
//   for each step:
//     start the loads for the stage that the last step read
//     for each part:
//       if it is the last: wait for the next stage; synchronize
//       load the next part's fragments
//       multiply this part's
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MULTISTAGE_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MULTISTAGE_H

#include "lib/CodeGen/Generators/Contraction/TileLoader.h"

namespace autotune::matmul {

struct MultistageConfig {
  MultistageConfig(const MatmulProblem &problem, const SharedLayout &lhs,
                   const SharedLayout &rhs, int64_t threads, int64_t stages,
                   TargetAttr target);

  /// Returns why the loads cannot work, or nothing.
  llvm::StringRef findViolation() const;
  /// What the busiest processor spends, given the cycles of its arithmetic for
  /// one step and for one epilogue, and the registers of a thread.
  double estimateCycles(double multiply, double epilogue,
                        int64_t registers) const;
  Launch getLaunch() const;

  TargetAttr target;
  TileGrid grid;
  LoadPlan lhs, rhs;
  int64_t threads, stages, stageBytes;
};

/// A thread's share of the arithmetic.
class Multiplier {
public:
  virtual ~Multiplier() = default;

  virtual int64_t countParts() const = 0;
  virtual int64_t countSums() const = 0;
  /// Reads a part of a stage, whose two tiles are at `lhs` and `rhs`.
  virtual Values loadFragments(Int lhs, Int rhs, int64_t part) = 0;
  virtual Values multiply(mlir::ValueRange fragments,
                          mlir::ValueRange sums) = 0;
};

/// Returns the thread's sums for `tile`. Shared memory is free again
/// afterwards.
Values runBlockPipeline(const MatmulProblem &problem,
                        const MultistageConfig &config,
                        KernelFunction &function, const SharedMemory &shared,
                        const Coord &tile, Multiplier &multiplier);

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MULTISTAGE_H
