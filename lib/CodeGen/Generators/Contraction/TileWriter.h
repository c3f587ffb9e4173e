//===- TileWriter.h - Storing what tensor cores leave -----------*- C++ -*-===//
//
// Both mma.sync and wgmma leave a warp with strips of 16 rows. Of every eight
// columns, lane l has four registers: columns 2 (l % 4) and the next, in rows
// l / 4 and 8 below.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_TILEWRITER_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_TILEWRITER_H

#include "lib/CodeGen/Generators/Contraction/SumWriter.h"
#include "lib/CodeGen/NVGPU/SharedTile.h"

namespace autotune {

constexpr int64_t kStripRows = 16;

/// The values of the knob `store`.
enum StoreKind : uint8_t {
  /// Each lane stores the sums that it has.
  kStoreDirectly,
  /// A strip goes through shared memory, so that lanes lie along its rows. This
  /// keeps accesses whole at any alignment.
  kStoreByRows,
  /// Hopper's copy engine stores the results.
  kStoreByTma,
};

/// The shared memory that a warp needs to store strips of `columns` by rows.
int64_t getStripBytes(const MatmulProblem &problem, int64_t columns);

/// A warp's strips, one below another.
struct Strips {
  /// The first sum of the first.
  Coord corner;
  int64_t columns;
  /// The rows from one to the next.
  int64_t pitch;
  /// A lane's registers, strip by strip.
  mlir::ValueRange sums;
};

class TileWriter {
public:
  TileWriter(const MatmulProblem &problem, KernelFunction &function,
             const SharedMemory &shared);

  void storeDirectly(const Strips &strips);
  /// `buffer` is the warp's own.
  void storeByRows(const Strips &strips, Int buffer);

  /// Takes a chunk's first sum, its number, and a lane's finished registers.
  using ChunkBody =
      llvm::function_ref<void(const Coord &, Int, mlir::ValueRange)>;
  /// Visits the strips `columns` at a time.
  void forEachChunk(const Strips &strips, int64_t columns, ChunkBody body);
  /// Gives the kernel's only result for each finished register.
  Values evaluate(const Coord &strip, mlir::ValueRange finished);

  /// The sum that a register holds.
  Coord locate(const Coord &strip, int64_t index) const;
  /// As `SumWriter::finish` does.
  Values finish(const Coord &strip, mlir::ValueRange sums);

private:
  void storeRows(const Coord &strip, int64_t columns, Int buffer);
  void syncWarp();

  const MatmulProblem &problem;
  KernelFunction &function;
  Emitter &emit;
  const SharedMemory &shared;
  SumWriter writer;
  Int lane;
  mlir::AffineExpr laneRow, laneColumn;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_TILEWRITER_H
