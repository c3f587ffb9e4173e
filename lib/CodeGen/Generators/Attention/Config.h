//===- Config.h - What a setting of the knobs implies -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_CONFIG_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_CONFIG_H

#include "autotune/Analysis/Softmax.h"
#include "lib/CodeGen/Generators/Contraction/TileLoader.h"
#include "lib/CodeGen/Generators/Contraction/TileWriter.h"

namespace autotune::attention {

struct Config {
  /// Keeps the references.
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
  /// A block's queries, and the keys of a step.
  int64_t queries, keys;
  /// Of each warp.
  int64_t strips;
  int64_t threads, stages, tiles, steps;
  /// Shared memory holds Q, then the stages of K and V.
  LoadPlan q, k, v;
};

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_CONFIG_H
