//===- Wgmma.h - Hopper's asynchronous products -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_WGMMA_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_WGMMA_H

#include "lib/CodeGen/NVGPU/RegisterTile.h"
#include "lib/CodeGen/NVGPU/SharedTile.h"

namespace autotune {

/// One wgmma computes a slab of this many rows. Each of the warpgroup's four
/// warps holds one strip of it.
constexpr int64_t kSlabRows = 64;

/// A warpgroup's accumulator, one slab below another. The tensor cores own
/// its registers from a `multiplyAsync` until `wait`, so it is not a
/// `RegisterTile` in between. The tiles of A and B are swizzled, and fill
/// their panels' lines. Their elements have 16 bits, or 8 or 32 if both are
/// K-major.
class WgmmaTile {
public:
  /// The first product must overwrite this one.
  static WgmmaTile getUndefined(Emitter &emit, int64_t slabs, int64_t columns);
  /// A loop must carry this one instead. If its accumulator starts undefined,
  /// ptxas before 12.9 serializes the loop's wgmmas.
  static WgmmaTile getZeros(Emitter &emit, int64_t slabs, int64_t columns,
                            mlir::Type sum);
  explicit WgmmaTile(const RegisterTile &sums);

  /// Each of these starts one group of wgmmas over all of K. They add A B to
  /// the tile if the `i1` `accumulates` is true, and otherwise replace it. The
  /// first reads A from its slab `firstSlab` on; the second takes it from
  /// `toOperandA`. A `depth` leaves out the padding at the end of K.
  void multiplyAsync(const SharedTile &a, Int firstSlab, const SharedTile &b,
                     Int accumulates, int64_t depth = INT64_MAX);
  void multiplyAsync(const RegisterTile &a, const SharedTile &b,
                     Int accumulates);
  /// The same for one `half` of K, and an M-major A of tf32, which wgmma cannot
  /// read. It passes through registers that are in use until the group ends.
  void multiplyHalfAsync(const SharedTile &a, Int firstSlab,
                         const SharedTile &b, Int accumulates, int64_t half);

  /// Waits until at most `pending` of the warpgroup's groups are unfinished.
  /// None of those may write this tile.
  void wait(unsigned pending = 0);
  /// Gives the warp's strips, after `wait`.
  RegisterTile read() const;

  /// There is one LLVM struct for each slab.
  Values registers;
  /// Whether the factors are integers without a sign.
  bool isUnsigned = false;

private:
  WgmmaTile(Emitter &emit, int64_t columns) : emit(emit), columns(columns) {}
  void pin();
  /// Spells the types of A and B, as the instruction's name ends.
  std::string spellTypes(mlir::Type a, mlir::Type b) const;

  Emitter &emit;
  int64_t columns;
};

/// Waits as `WgmmaTile::wait` does, for the sake of the operands' memory.
void waitForWgmmas(Emitter &emit, unsigned pending);

/// Each warp of a warpgroup writes its `strip` of 16-bit values to `slab`,
/// which is one swizzled panel. If that is MN-major, its lines are the columns.
void storeSlab(const RegisterTile &strip, const SharedTile &slab);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_WGMMA_H
