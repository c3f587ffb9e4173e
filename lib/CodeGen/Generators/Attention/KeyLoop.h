//===- KeyLoop.h - A block's pass over the keys -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_KEYLOOP_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_KEYLOOP_H

#include "autotune/Analysis/Softmax.h"
#include "lib/CodeGen/Generators/Contraction/TileLoader.h"
#include "lib/CodeGen/Generators/Contraction/TileWriter.h"

namespace autotune::attention {

/// Holds what a setting of the knobs implies.
struct Config {
  /// It keeps the references.
  Config(const Attention &attention, const MatmulProblem &scores,
         const MatmulProblem &output, const Knobs &knobs, TargetAttr target);

  int64_t countWarpRows() const { return strips * kStripRows; }
  int64_t getStageBytes() const {
    return k.layout.getBytes() + v.layout.getBytes();
  }
  int64_t getSharedBytes() const;

  const Attention &attention;
  const MatmulProblem &scores, &output;
  bool usesWgmma;
  /// A block takes this many queries, and a step this many keys.
  int64_t queries, keys;
  /// Each warp has this many strips of queries.
  int64_t strips;
  int64_t threads, stages;
  /// Shared memory holds Q, then the stages of K and V.
  LoadPlan q, k, v;
  /// These are the tiles of the output, whose steps go over the keys.
  TileGrid grid;
};

void buildKeyLoop(const Config &config, KernelFunction &function);

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_KEYLOOP_H
