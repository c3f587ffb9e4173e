//===- TiledLaunch.h - Spreading points over threads ------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_CORE_TILEDLAUNCH_H
#define AUTOTUNE_LIB_CODEGEN_CORE_TILEDLAUNCH_H

#include "lib/CodeGen/Core/CandidateBuilder.h"

namespace autotune {

/// Lays a two-dimensional space over blocks of `blockX` by `blockY` threads.
/// Each thread takes `vector` consecutive points along x for each of `rows`
/// consecutive ones along y.
struct Tiling {
  int64_t blockX = 256;
  int64_t blockY = 1;
  /// Must divide the width.
  int64_t vector = 1;
  int64_t rows = 1;
};

/// One of a thread's points. Past the edge it repeats another, so it is always
/// safe to compute, and must be stored only if `isInside`.
struct TilePoint {
  mlir::AffineExpr x, y;
  Int isInside;
};

void addTiledLaunch(
    CandidateBuilder &candidate, llvm::StringRef suffix, const Size &width,
    const Size &height, const Tiling &tiling,
    llvm::function_ref<void(KernelFunction &, llvm::ArrayRef<TilePoint>)> body);

/// Adds a launch that stores `compute(offset)` at each offset of a buffer.
void addFillLaunch(
    CandidateBuilder &candidate, llvm::StringRef suffix, unsigned buffer,
    const Size &elements,
    llvm::function_ref<mlir::Value(KernelFunction &, mlir::AffineExpr)>
        compute);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_CORE_TILEDLAUNCH_H
