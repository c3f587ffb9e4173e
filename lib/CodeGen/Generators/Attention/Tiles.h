//===- Tiles.h - Tiles of queries, and their keys ---------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_TILES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_TILES_H

#include "lib/CodeGen/Generators/Attention/TileMap.h"

namespace autotune::attention {

/// Says how an attention is cut into tiles, and in which order they are taken.
struct Tiles {
  /// It keeps the reference.
  Tiles(const Problem &problem, int64_t queries, int64_t keys);
  Tiles(const Tiles &) = delete;

  /// Gives the first query of the tile at `index`, which is below `grid.tiles`.
  Coord locate(KernelFunction &function, Int index) const;
  /// A whole warp must call this.
  TileMap::Range findRange(KernelFunction &function, const Coord &tile) const;
  /// Whether a step lies inside the keys and has no masks. Null stands for
  /// true.
  Int isPlain(KernelFunction &function, const Coord &tile, Int step) const;

  const Problem &problem;
  /// These are the tiles of the output, whose steps go over the keys.
  TileGrid grid;
  std::optional<TileMap> map;
};

/// Gives the grid of `Tiles`.
TileGrid getGrid(const Problem &problem, int64_t queries, int64_t keys);

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_TILES_H
