//===- Engine.h - The two products, on tensor cores -------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ENGINE_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ENGINE_H

#include "lib/CodeGen/Generators/Attention/Config.h"

namespace autotune::attention {

/// Both take tiles in shared memory, and give a lane's registers of the warp's
/// strips, one strip after another.
class Engine {
public:
  static std::unique_ptr<Engine> create(const Config &config, Emitter &emit,
                                        const SharedMemory &shared);
  virtual ~Engine() = default;

  /// Comes between a thread's writes to a tile and the barrier after them.
  virtual void publish() {}
  virtual Values score(Int q, Int k) = 0;
  /// `weights` are laid out as the scores are, two to a word.
  virtual Values accumulate(mlir::ValueRange weights, Int v,
                            mlir::ValueRange sums) = 0;
};

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ENGINE_H
