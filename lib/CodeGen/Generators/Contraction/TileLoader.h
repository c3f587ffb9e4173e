//===- TileLoader.h - Threads that fill a factor's tile ---------*- C++ -*-===//
//
// A factor that is in memory is copied asynchronously, with zeros for its
// padding and past its edges. Any other goes through registers, which is where
// casts and dequantization fuse. That has two halves, so that a caller can do
// other work while the loads are in flight.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_TILELOADER_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_TILELOADER_H

#include "lib/CodeGen/Generators/Contraction/MatmulProblem.h"
#include "lib/CodeGen/NVGPU/SharedTile.h"

namespace autotune {

/// How a tile is dealt out to threads, in pieces that lie along its lines.
struct LoadPlan {
  LoadPlan(const Factor &factor, const SharedLayout &layout, int64_t threads,
           TargetAttr target);

  /// Of one thread.
  int64_t countRegisterElements() const { return isAsync ? 0 : passes * piece; }
  /// The instructions that a thread issues for a tile.
  double estimateInstructions() const;

  const Factor &factor;
  SharedLayout layout;
  bool isAsync;
  /// The elements of a piece, and its extent in each direction.
  int64_t piece, pieceMN, pieceK;
  /// The threads in each direction, and the pieces of each.
  int64_t threadsMN, threadsK, passes;
};

/// Whether a tile that threads fill for tensor cores should have lines along
/// the depth. Without vectors, a thread best takes several steps of one side.
inline bool suitsKMajorTile(const Factor &factor) {
  return factor.isKMajor || factor.run == 1;
}

class TileLoader {
public:
  TileLoader(const LoadPlan &plan, KernelFunction &function,
             const SharedMemory &shared, Int thread);

  /// Starts the copies to the tile at `to`. Does nothing unless `isAsync`.
  void copy(const Coord &tile, mlir::AffineExpr depth, Int to);
  /// The two halves of a load through registers. They do nothing if `isAsync`.
  Values fetch(const Coord &tile, mlir::AffineExpr depth);
  void deposit(mlir::ValueRange fetched, Int to);

private:
  /// Gives the distance of each of a thread's pieces from its first.
  void forEachPiece(
      llvm::function_ref<void(int64_t sides, int64_t steps)> body) const;
  Factor::Position locate(const Coord &tile, mlir::AffineExpr depth,
                          int64_t sides, int64_t steps) const;
  Int isInTile(int64_t sides, int64_t steps);
  Int getOffset(int64_t sides, int64_t steps);

  const LoadPlan &plan;
  KernelFunction &function;
  const SharedMemory &shared;
  /// The thread's first piece.
  Int side, step;
  mlir::AffineExpr sideIndex, stepIndex;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_TILELOADER_H
