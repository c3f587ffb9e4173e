//===- Config.h - What a setting of the knobs implies -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_CONFIG_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_CONFIG_H

#include "lib/CodeGen/Generators/Contraction/TileLoader.h"
#include "lib/CodeGen/Generators/Contraction/TileWriter.h"
#include "lib/CodeGen/Generators/Matmul/Hopper/Instructions.h"

namespace autotune::hopper {

/// The depth of one stage of the pipeline.
constexpr int64_t kTileK = kLineElements;
/// The copy engine stores from two buffers of this size for each consumer.
constexpr int64_t kChunkBytes = kWgmmaRows * kLineBytes;

/// How one factor's tile gets into a stage.
struct FactorLoad {
  FactorLoad(const Factor &factor, int64_t sides, int64_t blocks,
             TargetAttr target);

  /// The height of the copy engine's box.
  int64_t getBoxLines() const {
    return (layout.isKMajor ? layout.sides : kTileK) / blocks;
  }

  /// The factor, if the copy engine can read it.
  const GlobalMatrix *matrix;
  SharedLayout layout;
  /// How the producer's threads gather it otherwise.
  LoadPlan plan;
  /// The blocks that each load a share of it for all.
  int64_t blocks;
};

struct Config {
  /// `result` is the kernel's, if the copy engine can write it.
  Config(const MatmulProblem &problem, const Knobs &knobs, TargetAttr target,
         const GlobalMatrix *result);

  bool gathers() const { return !lhs.matrix || !rhs.matrix; }
  /// Of each of a consumer's threads.
  int64_t countSums() const { return slabs * grid.tileN / 2; }

  const MatmulProblem &problem;
  const GlobalMatrix *result;
  TileGrid grid;
  FactorLoad lhs, rhs;
  StoreKind store;
  /// Whether each of two consumers takes every other tile whole, so that one
  /// multiplies while the other runs its epilogue. Otherwise they share each.
  bool isPingPong;
  /// The warpgroups that multiply. Each takes `slabs` of `kWgmmaRows` rows.
  int64_t consumers, slabs;
  /// That run at once.
  int64_t clusters;

  /// Shared memory holds the stages, each consumer's buffer, then the barriers.
  int64_t stageBytes, bufferBytes, stages, buffersOffset, barriersOffset,
      sharedBytes;
};

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_CONFIG_H
