//===- Config.h - What a setting of the knobs implies -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_CONFIG_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_CONFIG_H

#include "lib/CodeGen/Generators/Contraction/TileLoader.h"
#include "lib/CodeGen/Generators/Contraction/TileWriter.h"
#include "lib/CodeGen/Generators/Matmul/Hopper/Im2col.h"
#include "lib/CodeGen/NVGPU/Pipelines.h"
#include "lib/CodeGen/NVGPU/Wgmma.h"

namespace autotune::hopper {

/// A line of a swizzled tile has this many elements of 16 bits.
constexpr int64_t kLineElements = kLineBytes / 2;

/// A stage is one line deep along K.
inline int64_t getTileK(const Factor &factor) {
  return kLineBytes / getByteSize(factor.type);
}
/// Whether the consumers transpose the factor, on its way through registers.
inline bool isTransposedInRegisters(const Factor &factor) {
  return factor.isLhs && factor.matrix && !factor.isKMajor &&
         factor.type.isF32();
}
/// Whether TMA can bring the factor in an order that the consumers read.
inline bool suitsTma(const Factor &factor) {
  return isTransposedInRegisters(factor) ||
         (factor.matrix && (factor.isKMajor || getByteSize(factor.type) == 2));
}
/// TMA stores a chunk at a time, which is one line for each row of a slab.
constexpr int64_t kChunkBytes = kSlabRows * kLineBytes;

/// The columns of a tile after these are stored apart.
inline int64_t getWholeColumns(const TileGrid &grid) {
  int64_t chunk = grid.tileN < 32              ? grid.tileN
                  : grid.tileN < kLineElements ? 32
                                               : kLineElements;
  return grid.tileN / chunk * chunk;
}

/// The knob's digits are the rows, and the columns if there are several.
inline ClusterShape getClusterShape(int64_t knob) {
  return knob < 10 ? ClusterShape{knob, 1} : ClusterShape{knob / 10, knob % 10};
}

/// Says how one factor's tile gets into a stage.
struct FactorLoad {
  FactorLoad(const Factor &factor, const std::optional<Im2col> &image,
             int64_t sizeMN, Multicast multicast, TargetAttr target);
  bool isByTma() const { return matrix || windows; }

  /// One of these is the factor, or its first part, if TMA can read it.
  const GlobalMatrix *matrix;
  const Im2col *windows;
  SharedLayout layout;
  /// Otherwise, the producer's threads gather it by this plan.
  LoadPlan plan;
  Multicast multicast;
};

/// Holds what TMA can make of a kernel, whatever the knobs.
struct TmaViews {
  explicit TmaViews(const MatmulProblem &problem);

  std::optional<Im2col> lhs, rhs;
  std::optional<GlobalMatrix> result;
};

struct Config {
  Config(const MatmulProblem &problem, const Knobs &knobs, TargetAttr target,
         const TmaViews &views);

  bool gathers() const { return copiesAsync || storesToShared; }
  /// Whether each step's sums start from zero, and are then added to the rest.
  /// Tensor cores keep only some 14 bits of a sum of 8-bit floats.
  bool promotes() const { return isMinifloat(problem.lhs.type); }
  /// Counts the sums of each of a consumer's threads.
  int64_t countSums() const {
    return (slabs + promotes()) * countColumns() / 2;
  }
  /// One wgmma takes a tile's columns of all the anchor's results.
  int64_t countColumns() const {
    return grid.tileN * problem.product.countResults();
  }
  /// Counts what one side takes of a stage. The right one includes siblings.
  int64_t countBytes(const FactorLoad &side) const {
    return side.layout.getBytes() *
           (&side == &rhs ? problem.product.countResults() : 1);
  }
  SharedLayout getChunkLayout(int64_t columns = kLineElements) const {
    return {problem.getStoredType(), kSlabRows, columns,
            /*isKMajor=*/!problem.product.isSwapped};
  }
  /// A transposed chunk may have fewer columns, so TMA stores these after the
  /// rest.
  int64_t countLastColumns() const {
    return store == kStoreByTma && problem.product.isSwapped
               ? grid.tileN % kLineElements
               : 0;
  }

  const MatmulProblem &problem;
  const GlobalMatrix *result;
  TileGrid grid;
  FactorLoad lhs, rhs;
  StoreKind store;
  /// Whether each of two consumers takes every other tile whole, so that one
  /// multiplies while the other runs its epilogue. Otherwise they share each.
  /// Databases know this knob as `turns`.
  bool isPingPong;
  /// This many warpgroups multiply, and each takes `slabs` of a tile.
  int64_t consumers, slabs;
  /// The block has all of its processor's registers.
  int64_t registers;

  /// A stage is filled in up to three ways, and each arrives at its barrier.
  int64_t tmaBytes = 0;
  bool copiesAsync = false, storesToShared = false;

  /// Shared memory holds the stages, each consumer's buffer, then the barriers.
  int64_t stageBytes, bufferBytes, stages, buffersOffset, barriersOffset,
      sharedBytes;
};

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_CONFIG_H
