//===- TileScheduler.h - Which block takes which tile -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_TILESCHEDULER_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_TILESCHEDULER_H

#include "lib/CodeGen/NVGPU/SharedMemory.h"

namespace autotune {

/// The place of a sum, or of the first one of a tile. Its row and column may be
/// past the edges.
struct Coord {
  Coord moveBy(auto rows, auto columns) const {
    return {split, batch, row + rows, column + columns, group};
  }

  mlir::AffineExpr split, batch, row, column;
  /// This is null unless the batches are listed.
  mlir::AffineExpr group;
};

/// The sizes of a batch of products.
struct MatmulShape {
  Size batches, m, n, k;
  /// K is cut into this many parts, and each part of a tile goes to another
  /// block. If it `joins` them, those blocks are one cluster.
  int64_t splits = 1;
  bool joins = false;

  /// An earlier launch may say how many batches there are. It leaves that
  /// number in a `buffer`, and then which of the `groups` each batch is of.
  struct List {
    unsigned buffer;
    Size groups;
  };
  std::optional<List> list;
};

/// The blocks of a cluster take a rectangle of tiles, column by column.
struct ClusterShape {
  int64_t rows = 1, columns = 1;
};

/// Says how a product is cut into tiles, and in which order they are taken.
struct TileGrid {
  /// The raster order goes column by column through each `group` of clusters'
  /// rows, so that the tiles in flight share what is in L2. It is a power of
  /// two.
  TileGrid(const MatmulShape &shape, int64_t tileM, int64_t tileN,
           int64_t tileK, int64_t group = 1, ClusterShape clusterShape = {});

  /// Launches at most one block for each processor, which then loops over
  /// tiles. At run time there may be fewer tiles, and then some blocks have
  /// none.
  void makePersistent(int64_t processors);
  /// The blocks of a cluster, whether those share loads or join parts.
  int64_t countLaunchedTogether() const {
    return shape.joins ? shape.splits : cluster;
  }
  /// Gives `steps` as an `i32`.
  Int countSteps(KernelFunction &function) const;
  /// Gives where along K a step of a tile starts. That may be past its end.
  mlir::AffineExpr getK(const IndexDomain &domain, const Coord &tile,
                        auto step) const {
    return (tile.split * domain.getExpr(steps) + step) * tileK;
  }

  MatmulShape shape;
  int64_t tileM, tileN, tileK, group;
  ClusterShape clusterShape;
  /// A cluster has this many blocks.
  int64_t cluster;
  /// These count the work of whole clusters.
  Size tilesM, tilesN, tiles;
  /// A tile takes this many steps along K.
  Size steps;
  /// This many are launched.
  Size clusters;
  /// Whether `group` is the launch's one scalar, so that one binary serves all.
  bool passesGroup = false;
};

/// Hands the tiles of a grid to the block that is running.
class TileScheduler {
public:
  TileScheduler(const TileGrid &grid, KernelFunction &function);

  /// Visits every `stride`th of the block's tiles, from its tile `first` on,
  /// which is below `stride`. A tile has an `index` in the grid, and a `number`
  /// among the block's tiles.
  void forEachTile(Int first, int64_t stride,
                   llvm::function_ref<void(Int index, Int number)> body) const;
  Coord locate(Int index) const;
  Int hasTile(Int number) const { return getIndex(number) < countTiles(); }

  /// Gives the block's place in its cluster.
  Int getRank() const { return rank; }

private:
  Int getI32(const Size &size) const;
  Int getIndex(Int number) const;
  Int countTiles() const;
  std::pair<Int, Int> findRowAndColumn(Int inMatrix) const;

  const TileGrid &grid;
  llvm::ArrayRef<Buffer> buffers;
  Emitter &emit;
  Addressing &addressing;
  Int rank;
  /// The logarithm of the grid's group, if that is passed.
  Int groupBits;
};

/// Adds `launch`, with the blocks and the clusters that `grid` needs. Unless
/// `minResident` is zero, ptxas leaves registers for that many blocks on an SM.
void addGridLaunch(CandidateBuilder &candidate, const TileGrid &grid,
                   Launch launch, int64_t minResident,
                   llvm::function_ref<void(KernelFunction &)> body);
/// The same for a grid that is not persistent. `body` gets the block's tile.
void addTileLaunch(
    CandidateBuilder &candidate, const TileGrid &grid, Launch launch,
    int64_t minResident,
    llvm::function_ref<void(KernelFunction &, const Coord &)> body);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_TILESCHEDULER_H
