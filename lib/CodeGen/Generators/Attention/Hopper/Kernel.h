//===- Kernel.h - The roles of the warpgroups -------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_HOPPER_KERNEL_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_HOPPER_KERNEL_H

#include "lib/CodeGen/Generators/Attention/Weighting.h"
#include "lib/CodeGen/NVGPU/Pipelines.h"

namespace autotune::attention {

/// Says how TMA brings Q, K or V into a ring of stages. A stage of Q or K has a
/// tile for each of the problem's products.
struct Stream {
  struct Part {
    /// If TMA cannot read the `original`, this is a copy of it.
    Factor factor;
    const Factor *original;
    SharedLayout layout;
    /// Its offset in a stage, and its place among the launch's tensor maps.
    int64_t offset;
    size_t map = 0;
  };
  void add(const Factor &original, int64_t sizeMN, int64_t sizeK);

  llvm::SmallVector<Part, 2> parts;
  Stages stages{};
  int64_t barriers = 0;
};

/// Holds what a setting of the knobs implies.
struct HopperConfig {
  /// It keeps the reference.
  HopperConfig(const Problem &problem, const Knobs &knobs);

  const Problem &problem;
  /// Each of the consumers takes a slab of the queries.
  int64_t queries, keys, consumers;
  bool isPingPong;
  /// The columns of the output that wgmma computes.
  int64_t head;
  Stream q, k, v;
  /// Each warp's buffer for the output, or zero if there is no room for those.
  int64_t stripBytes;
  /// Shared memory holds the stages, those buffers, a `Job` for each stage of
  /// Q, and the barriers.
  int64_t buffersOffset, jobsOffset, sharedBytes;
};

/// What the producer tells the consumers with each tile of Q.
struct Job {
  static constexpr int64_t kBytes = 16;
  /// With a count of zero, there are no more tiles.
  Int index, first, count;
};

void addHopperLaunches(HopperConfig config, CandidateBuilder &candidate);

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_HOPPER_KERNEL_H
