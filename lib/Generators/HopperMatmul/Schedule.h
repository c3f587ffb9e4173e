//===- Schedule.h - What a setting of the knobs implies ---------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_GENERATORS_HOPPERMATMUL_SCHEDULE_H
#define AUTOTUNE_LIB_GENERATORS_HOPPERMATMUL_SCHEDULE_H

#include "lib/Generators/HopperMatmul/Instructions.h"
#include "lib/Generators/HopperMatmul/Matrices.h"

namespace autotune::hopper {

struct Problem {
  Contraction product;
  Factor lhs, rhs;
  /// Without it, threads store their elements themselves.
  std::optional<Matrix> result;
  int64_t processors = 1;
};

/// The depth of one stage of the pipeline.
constexpr int64_t kTileDepth = kLineElements;
/// Results leave through two buffers of this size for each consumer.
constexpr int64_t kChunkBytes = kMmaRows * kLineBytes;

struct Schedule {
  Schedule(const Problem &problem, const Knobs &knobs);

  int64_t tileM, tileN, stages;
  /// The blocks of a cluster take tiles one below another, and share the loads
  /// of the right factor.
  int64_t cluster;
  /// Tiles are taken in bands of this many clusters' rows, column by column, so
  /// that those in flight share what is in L2.
  int64_t group;

  /// The warpgroups that multiply. Each takes `slabs` of `kMmaRows` rows.
  int64_t consumers, slabs;
  /// These count the work of whole clusters.
  int64_t tilesM, tilesN, tiles, clusters;
  int64_t steps;

  /// Shared memory holds the stages, the chunk buffers, then the barriers.
  int64_t lhsBytes, stageBytes, chunksOffset, barriersOffset, sharedBytes;
};

/// The first row and column of a block's part of one tile.
struct Tile {
  Int batch, row, column;
};

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_GENERATORS_HOPPERMATMUL_SCHEDULE_H
