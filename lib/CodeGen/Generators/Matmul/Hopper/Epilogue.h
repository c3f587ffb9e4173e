//===- Epilogue.h - From accumulators to the kernel's results ---*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_EPILOGUE_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_EPILOGUE_H

#include "lib/CodeGen/Generators/Matmul/Hopper/Ring.h"

namespace autotune::hopper {

/// Runs the fused ops on one consumer's part of each tile, and stores them.
class Epilogue {
public:
  Epilogue(Ring &ring, Int consumer, Int firstSlab);

  /// `accumulators` has one for each of the consumer's slabs.
  void write(const Coord &tile, mlir::ValueRange accumulators);
  /// Waits until the stores have no more need of shared memory.
  void drain();

private:
  void copyOut(const Coord &corner, Int sequence,
               llvm::ArrayRef<mlir::Value> values);

  Ring &ring;
  const Config &config;
  Emitter &emit;
  Instructions &gpu;
  TileWriter writer;
  Int consumer, buffer, warp;
  /// In a tile, the consumer's first row. In a slab, the warp's.
  mlir::AffineExpr consumerRow, warpRow;
};

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_EPILOGUE_H
