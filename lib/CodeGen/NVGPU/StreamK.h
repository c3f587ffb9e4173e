//===- StreamK.h - Blocks that share out steps, not tiles -------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_STREAMK_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_STREAMK_H

#include "lib/CodeGen/NVGPU/RegisterTile.h"
#include "lib/CodeGen/NVGPU/TileScheduler.h"

namespace autotune {

/// Some of a tile's steps along K. These are `i32`.
struct Segment {
  /// This is the tile's place in the grid.
  Int index;
  Int first, steps;
  /// The block has taken this many steps before.
  Int position;
};

/// Stream-K, for a persistent grid of static sizes whose last wave would not be
/// full. The steps of its last two waves are divided evenly:
///
///   tiles    |---- 0 ----|---- 1 ----|---- 2 ----|
///   blocks   |------- 0 -------|------- 1 -------|
///
/// A block goes through its share backwards. So it first posts its sums for the
/// tile that it leaves unfinished, and last waits for those of the tile that it
/// finishes. It waits only for lower blocks, which have started already, and
/// adds their sums in a fixed order.
class StreamK {
public:
  /// `threads` of a block hold sums, which have this `type`.
  StreamK(const TileGrid &grid, int64_t threads, mlir::Type type,
          int64_t sumsPerThread, CandidateBuilder &candidate);
  /// This must come before their launch. Unlike a memset, it overlaps others.
  void addResetLaunch(CandidateBuilder &candidate) const;

  /// Counts the steps that are divided.
  static int64_t countSharedSteps(const TileGrid &grid);

  /// `isLast` is an `i1`.
  void forEachSegment(
      KernelFunction &function,
      llvm::function_ref<void(const Segment &, Int isLast)> body) const;
  /// If the segment ends its tile, calls `finish` with the whole sums.
  /// Otherwise it posts them. `thread` is below `threads`.
  void join(KernelFunction &function, const Segment &segment, Int thread,
            RegisterTile sums,
            llvm::function_ref<void(const RegisterTile &)> finish) const;

private:
  /// Gives the first of a cluster's shared steps.
  Int getStart(Int cluster) const { return cluster * sharedSteps / clusters; }
  int64_t countFlags() const {
    return clusters * grid.cluster * threads / kWarpThreads;
  }

  const TileGrid &grid;
  int64_t threads, clusters, steps, sharedSteps, wholeWaves;
  /// Each warp has its own place for its sums, and a flag that they are there.
  unsigned sumsBuffer, flagsBuffer;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_STREAMK_H
