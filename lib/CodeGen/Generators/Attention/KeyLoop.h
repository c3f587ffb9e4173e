//===- KeyLoop.h - A block's pass over the keys -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_KEYLOOP_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_KEYLOOP_H

#include "lib/CodeGen/Generators/Attention/Parts.h"
#include "lib/CodeGen/Generators/Contraction/TileLoader.h"

namespace autotune::attention {

/// Gives the size of these tiles, one after another.
inline int64_t getBytes(llvm::ArrayRef<LoadPlan> tiles) {
  return llvm::sum_of(llvm::map_range(
      tiles, [](const LoadPlan &each) { return each.layout.getBytes(); }));
}

/// Holds what a setting of the knobs implies.
struct Config {
  /// It keeps the reference. A knob that a family lacks has its plain value.
  Config(const Problem &problem, const Knobs &knobs);

  int64_t countWarpRows() const { return strips * kStripRows; }
  int64_t getStageBytes() const { return getBytes(k) + v.layout.getBytes(); }
  int64_t getSharedBytes() const;

  const Problem &problem;
  bool usesWgmma;
  /// A block takes this many queries, and a step this many keys.
  int64_t queries, keys;
  /// Each warp has this many strips of queries.
  int64_t strips;
  /// This many blocks share the keys of a tile of queries.
  int64_t splits;
  int64_t threads, stages;
  /// Shared memory holds Q, then the stages of K and V. Each of the problem's
  /// products has a Q and a K.
  llvm::SmallVector<LoadPlan, 2> q, k;
  LoadPlan v;
  TileGrid grid;
};

/// `parts` is null unless the keys are split.
void buildKeyLoop(const Config &config, const Tiles &tiles, const Parts *parts,
                  KernelFunction &function);

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_KEYLOOP_H
