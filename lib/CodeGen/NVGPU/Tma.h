//===- Tma.h - The tensor memory accelerator --------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_TMA_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_TMA_H

#include "lib/CodeGen/NVGPU/Barriers.h"
#include "lib/CodeGen/NVGPU/SharedTile.h"

namespace autotune {

/// A batch of matrices in global memory whose lines are contiguous and aligned
/// to `kPieceBytes`, as TMA needs. Offsets and strides count elements.
struct GlobalMatrix {
  /// A variable of a domain, with its extent.
  struct Axis {
    Axis(IndexDomain &domain, const Size &extent)
        : index(domain.addVariable(extent)), extent(extent) {}
    mlir::AffineExpr index;
    Size extent;
  };

  /// Reads `offset` as a matrix with lines along `element`, if it is one. Its
  /// sizes and strides may be known only at run time, but its start may not.
  static std::optional<GlobalMatrix>
  match(const IndexDomain &domain, mlir::AffineExpr offset, mlir::Type type,
        const Axis &batch, const Axis &line, const Axis &element);

  bool isBatched() const { return batches != 1; }

  unsigned buffer = 0;
  int64_t offset = 0;
  Size width = 1;
  Size lines = 1;
  Size lineStride = 0;
  /// This is one if all of the batch shares one matrix.
  Size batches = 1;
  Size batchStride = 0;
};

/// The blocks of a cluster that each load a share of a tile, and send it to all
/// of them. Their ranks are `stride` apart.
struct Multicast {
  Int getShare(Int rank) const { return rank / stride % blocks; }

  int64_t blocks = 1, stride = 1;
};

/// Copies between a matrix and swizzled tiles whose lines run the same way. One
/// thread starts a copy. It reads zeros past the matrix's edges, and writes
/// nothing there.
struct TmaCopy {
  /// This is where a tile starts in the matrix, in `i32`.
  struct Position {
    Int batch, mn, k;
  };

  /// Gives what the launch must pass as `map`. With several `blocks`, each
  /// loads a share of a tile's lines and multicasts it to all of them.
  static TensorMap getTensorMap(const GlobalMatrix &matrix,
                                const SharedLayout &layout, int64_t blocks = 1);

  /// Starts the share of the cluster's block `rank`. The bytes of all shares
  /// arrive at `full` in each block.
  void load(const SharedTile &to, const Position &from, const Mbarrier &full,
            Int rank) const;
  /// Starts a store, as a group of its own.
  void store(const SharedTile &from, const Position &to) const;

  const GlobalMatrix &matrix;
  mlir::Value map;
  Multicast multicast;
  /// Whether it is read only once, and so should be the first to leave L2.
  bool isStreamed = false;
};

/// Starts a load by any tensor map. The `taps` of an im2col load are `i16`.
void startTmaLoad(const SharedMemory &shared, Int offset, mlir::Value map,
                  mlir::ValueRange coordinates, const Mbarrier &full,
                  Multicast multicast, Int rank, bool isStreamed,
                  mlir::ValueRange taps = {});

void prefetchTensorMap(Emitter &emit, mlir::Value map);
/// Waits until all but `pending` of the thread's stores have read their tiles.
void waitForTmaStores(Emitter &emit, unsigned pending);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_TMA_H
