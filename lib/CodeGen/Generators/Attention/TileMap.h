//===- TileMap.h - The tiles that masks hide --------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_TILEMAP_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_TILEMAP_H

#include "lib/CodeGen/Generators/Attention/Problem.h"

namespace autotune::attention {

/// Says of each tile of scores whether the masks hide all of it, or none. A
/// launch of its own fills it.
class TileMap {
public:
  /// Returns nothing unless the attention has masks, and skipping may pay. It
  /// keeps the references.
  static std::optional<TileMap> plan(const Problem &problem,
                                     const TileGrid &grid);

  /// This adds its scratch too, so it must be the candidate's first launch.
  void addLaunch(CandidateBuilder &candidate);

  /// Some steps over the keys, as `i32`. There is at least one.
  struct Range {
    Int first, count;
  };
  /// Gives the steps from the first to the last that a tile of queries needs.
  /// A whole warp must call this.
  Range findRange(KernelFunction &function, const Coord &tile) const;
  /// Whether the masks change no score of a step.
  Int isPlain(KernelFunction &function, const Coord &tile, Int step) const;
  /// Gives an `i32` in global memory, which the launch sets to zero.
  mlir::Value getCounter(KernelFunction &function) const {
    return function.buffers[counter].pointer;
  }

  /// The ops that count as masks, each with the operand that is the score.
  llvm::DenseMap<mlir::Operation *, unsigned> masks;

private:
  TileMap(const Problem &problem, const TileGrid &grid)
      : problem(problem), grid(grid) {}
  Size countBatches() const {
    return repeats == 0 ? 1 : problem.getBatches().ceilDiv(repeats);
  }
  Size countTiles() const { return countBatches() * grid.tilesM * grid.steps; }
  Int classifyRow(KernelFunction &function, const Coord &first) const;
  Int load(KernelFunction &function, const Coord &tile, Int step) const;

  const Problem &problem;
  const TileGrid &grid;
  /// This many consecutive batches have the same masks. Zero stands for all.
  int64_t repeats = 0;
  /// If not, only minus infinity is sure to hide a key.
  bool seesAllMasks = false;
  unsigned flags = 0, counter = 0;
};

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_TILEMAP_H
