//===- Weighting.h - From products to the weights of V ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_WEIGHTING_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_WEIGHTING_H

#include "lib/CodeGen/Generators/Attention/Tiles.h"
#include "lib/CodeGen/Generators/Contraction/TileWriter.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"

namespace autotune::attention {

/// Weighs the keys for a warp's strips of queries, a tile at a time. This one
/// only runs the program's pointwise ops, and so keeps no state.
class Weighting {
public:
  /// Gives an `OnlineSoftmax` if the attention has a softmax.
  static std::unique_ptr<Weighting> create(const Tiles &tiles,
                                           KernelFunction &function,
                                           const SharedMemory &shared,
                                           int64_t strips);
  Weighting(const Tiles &tiles, KernelFunction &function,
            const SharedMemory &shared);
  virtual ~Weighting() = default;

  /// Gives what a loop over the keys must carry, after the caller's own.
  virtual llvm::SmallVector<Carried> carry(llvm::ArrayRef<Carried> others) {
    return llvm::to_vector(others);
  }
  /// Turns the problem's `products` for the tile at `corner` into f32 weights.
  /// `isPlain` is from `Tiles`.
  virtual RegisterTile weigh(const Coord &corner,
                             llvm::ArrayRef<RegisterTile> products,
                             Int isPlain);
  /// Brings the output so far into line with the latest weights.
  virtual RegisterTile rescale(const RegisterTile &output) const {
    return output;
  }
  /// Each of these is called once, after the last keys. The first needs no
  /// output yet, and stores the kernel's other results.
  virtual void conclude(const Coord &) {}
  virtual RegisterTile normalize(const RegisterTile &output) const {
    return output;
  }

protected:
  /// Gives `element` at each point of a tile, with the products bound. Past the
  /// last key, it gives `outside`.
  RegisterTile evaluate(const Coord &corner,
                        llvm::ArrayRef<RegisterTile> products, bool isPlain,
                        double outside,
                        llvm::function_ref<mlir::Value(const Coord &)> element);
  /// Emits `arm` for a plain tile and for any other, which give `count` f32.
  Values branch(Int isPlain, size_t count,
                llvm::function_ref<Values(int64_t isPlain)> arm);

  const Tiles &tiles;
  KernelFunction &function;
  Emitter &emit;
  /// There is one for each product.
  std::vector<TileWriter> writers;
};

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_WEIGHTING_H
