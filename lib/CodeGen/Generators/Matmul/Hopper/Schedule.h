//===- Schedule.h - What a setting of the knobs implies ---------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_SCHEDULE_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_SCHEDULE_H

#include "lib/CodeGen/Generators/Matmul/Hopper/Instructions.h"
#include "lib/CodeGen/Generators/Matmul/StripWriter.h"
#include "lib/CodeGen/Generators/Matmul/TileLoader.h"

namespace autotune::hopper {

using matmul::Factor;
using matmul::Matrix;
using matmul::Point;
using matmul::Problem;

/// The depth of one stage of the pipeline.
constexpr int64_t kTileDepth = kLineElements;
/// The copy engine stores from two buffers of this size for each consumer.
constexpr int64_t kChunkBytes = kMmaRows * kLineBytes;

/// How one factor's tile gets into a stage.
struct Supply {
  Supply(const Factor &factor, int64_t sides, int64_t blocks,
         TargetAttr target);

  /// The height of the copy engine's box.
  int64_t getBoxLines() const {
    return (layout.isDepthMajor ? layout.sides : kTileDepth) / blocks;
  }

  /// The factor, if the copy engine can read it.
  const Matrix *matrix;
  matmul::TileLayout layout;
  /// How the producer's threads gather it otherwise.
  matmul::LoadPlan plan;
  /// The blocks that each load a share of it for all.
  int64_t blocks;
};

struct Schedule {
  /// `result` is the kernel's, if the copy engine can write it.
  Schedule(const Problem &problem, const Knobs &knobs, TargetAttr target,
           const Matrix *result);

  bool gathers() const { return !lhs.matrix || !rhs.matrix; }
  /// Of each of a consumer's threads.
  int64_t countSums() const { return slabs * grid.tileN / 2; }

  const Problem &problem;
  const Matrix *result;
  matmul::TileGrid grid;
  Supply lhs, rhs;
  matmul::StoreKind store;
  /// Whether each of two consumers takes every other tile whole, so that one
  /// multiplies while the other runs its epilogue. Otherwise they share each.
  bool takesTurns;
  /// The warpgroups that multiply. Each takes `slabs` of `kMmaRows` rows.
  int64_t consumers, slabs;
  /// That run at once.
  int64_t clusters;

  /// Shared memory holds the stages, each consumer's buffer, then the barriers.
  int64_t stageBytes, bufferBytes, stages, buffersOffset, barriersOffset,
      sharedBytes;
};

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_SCHEDULE_H
