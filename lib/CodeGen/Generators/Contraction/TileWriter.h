//===- TileWriter.h - Storing what tensor cores leave -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_TILEWRITER_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_TILEWRITER_H

#include "lib/CodeGen/Generators/Contraction/SumWriter.h"
#include "lib/CodeGen/NVGPU/TiledMma.h"

namespace autotune {

/// These are the values of the knob `store`.
enum StoreKind : uint8_t {
  /// Each lane stores the sums that it has.
  kStoreDirectly,
  /// A strip goes through shared memory, so that lanes lie along its rows. This
  /// keeps accesses whole at any alignment.
  kStoreByRows,
  /// The results go through shared memory, and TMA stores them.
  kStoreByTma,
};

/// Gives the shared memory that a warp needs to store `columns` by rows.
int64_t getStripBytes(const MatmulProblem &problem, int64_t columns);

/// Tiles of one layout: one for each of the anchor's results.
using Sums = llvm::ArrayRef<RegisterTile>;

/// Gives the register `index` of each.
Values getEach(Sums sums, size_t index);

/// Runs the epilogue on a warp's accumulator, whose first sum is at `corner`.
class TileWriter {
public:
  TileWriter(const MatmulProblem &problem, KernelFunction &function,
             const SharedMemory &shared);

  void storeDirectly(const Coord &corner, Sums sums);
  /// `buffer` is the warp's own.
  void storeByRows(const Coord &corner, Sums sums, Int buffer);

  using ChunkBody =
      llvm::function_ref<void(const Coord &corner, Int number, Sums finished)>;
  /// Finishes and visits each strip, `columns` at a time.
  void forEachChunk(const Coord &corner, Sums sums, int64_t columns,
                    ChunkBody body);

  /// These do to a tile what `SumWriter`'s do to one sum.
  RegisterTile finish(const Coord &corner, const RegisterTile &sums,
                      unsigned result = 0);
  RegisterTile evaluate(const Coord &corner, Sums finished);
  Coord locate(const Coord &corner, TileOffset at) const {
    return corner.moveBy(origin.row + at.row, origin.column + at.column);
  }

private:
  void storeRows(const Coord &strip, int64_t columns, Int buffer);

  const MatmulProblem &problem;
  KernelFunction &function;
  Emitter &emit;
  const SharedMemory &shared;
  SumWriter writer;
  Int lane;
  ThreadOrigin origin;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_TILEWRITER_H
