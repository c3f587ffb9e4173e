//===- StripWriter.h - Storing what tensor cores leave ----------*- C++ -*-===//
//
// Both mma.sync and wgmma leave a warp with strips of 16 rows. Of every eight
// columns, lane l has four registers: columns 2 (l % 4) and the next, in rows
// l / 4 and 8 below.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_GENERATORS_MATMUL_STRIPWRITER_H
#define AUTOTUNE_LIB_GENERATORS_MATMUL_STRIPWRITER_H

#include "lib/Generators/Matmul/SumWriter.h"
#include "lib/Generators/Matmul/TileLayout.h"

namespace autotune::matmul {

constexpr int64_t kStripRows = 16;

/// The values of the knob `store`.
enum StoreKind : uint8_t {
  /// Each lane stores the sums that it has.
  kStoreDirectly,
  /// A strip goes through shared memory, so that lanes lie along its rows. This
  /// keeps accesses whole at any alignment.
  kStoreByRows,
  /// Hopper's copy engine stores the results.
  kStoreByCopyEngine,
};

/// The shared memory that a warp needs to store strips of `columns` by rows.
int64_t getStripBytes(const Problem &problem, int64_t columns);

class StripWriter {
public:
  StripWriter(const Problem &problem, KernelFunction &function,
              const SharedMemory &shared);

  /// Each takes the strip's first sum, and a lane's registers.
  void storeDirectly(const Point &strip, mlir::ValueRange sums);
  /// `buffer` is the warp's own.
  void storeByRows(const Point &strip, mlir::ValueRange sums, Int buffer);
  /// Gives the kernel's only result for each register.
  Values evaluate(const Point &strip, mlir::ValueRange sums);

  /// The sum that a register holds.
  Point locate(const Point &strip, int64_t index) const;
  /// As `SumWriter::finish` does.
  Values finish(const Point &strip, mlir::ValueRange sums);

private:
  void storeRows(const Point &strip, int64_t columns, Int buffer);
  void syncWarp();

  const Problem &problem;
  KernelFunction &function;
  Emitter &emit;
  const SharedMemory &shared;
  SumWriter writer;
  Int lane;
  mlir::AffineExpr laneRow, laneColumn;
};

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_GENERATORS_MATMUL_STRIPWRITER_H
