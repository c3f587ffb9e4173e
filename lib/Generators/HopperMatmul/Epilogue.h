//===- Epilogue.h - From accumulators to the kernel's results ---*- C++ -*-===//

#ifndef AUTOTUNE_LIB_GENERATORS_HOPPERMATMUL_EPILOGUE_H
#define AUTOTUNE_LIB_GENERATORS_HOPPERMATMUL_EPILOGUE_H

#include "lib/Generators/HopperMatmul/Schedule.h"

namespace autotune::hopper {

/// Runs the fused ops on one consumer's part of each tile, and stores them.
class Epilogue {
public:
  Epilogue(const Problem &problem, const Schedule &schedule,
           KernelFunction &function, Instructions &gpu, Int consumer);

  /// `sums` has an accumulator for each of the consumer's slabs.
  void write(const Tile &tile, mlir::ValueRange sums);
  /// Waits until the stores have no more need of shared memory.
  void drain();

private:
  /// The first of a thread's elements in a tile.
  struct Origin {
    mlir::AffineExpr batch, row, column;
  };

  struct Element {
    Indices loops;
    Int isInside;
  };

  Element locate(const Origin &origin, int64_t slab, int64_t index);
  Values finishSums(llvm::ArrayRef<Element> elements, mlir::Value sum,
                    int64_t first);
  void copyOut(const Tile &tile, int64_t slab, int64_t chunk,
               llvm::ArrayRef<mlir::Value> values);

  const Problem &problem;
  const Schedule &schedule;
  KernelFunction &function;
  Emitter &emit;
  Instructions &gpu;
  Int consumer, member;
};

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_GENERATORS_HOPPERMATMUL_EPILOGUE_H
