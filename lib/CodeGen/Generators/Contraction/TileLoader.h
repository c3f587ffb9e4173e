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

/// Says how a tile is dealt out to threads, in pieces that lie along its lines.
struct LoadPlan {
  LoadPlan(const Factor &factor, const SharedLayout &layout, int64_t threads,
           TargetAttr target);

  /// These count what one thread holds and issues for a tile.
  int64_t countRegisterElements() const { return isAsync ? 0 : passes * piece; }
  double estimateInstructions() const;

  const Factor &factor;
  SharedLayout layout;
  bool isAsync;
  /// A piece has this many elements, and this extent along each axis.
  int64_t piece, pieceMN, pieceK;
  /// This many threads lie along each axis, and each loads `passes` pieces.
  int64_t threadsMN, threadsK, passes;
};

/// Whether a tile that threads fill for tensor cores should be K-major. Without
/// vectors, a thread best takes several neighbours along K.
inline bool suitsKMajorTile(const Factor &factor) {
  return factor.isKMajor || factor.run == 1;
}

/// Loads the factor's part of a `tile` of the product, from `k` on. The shared
/// tiles must have the plan's layout.
class TileLoader {
public:
  TileLoader(const LoadPlan &plan, KernelFunction &function, Int thread)
      : TileLoader(plan, plan.factor, function, thread) {}
  /// Loads a sibling of the plan's factor.
  TileLoader(const LoadPlan &plan, const Factor &factor,
             KernelFunction &function, Int thread);

  /// Emits the divisions by run-time sizes, and the reads of a routing, that
  /// all of a tile's loads share. A loop over K that follows reuses them,
  /// whereas LLVM would leave them in it.
  void hoistDivisions(const Coord &tile);

  /// Loads by whichever way the plan has chosen.
  void load(const Coord &tile, mlir::AffineExpr k, const SharedTile &to) {
    copy(tile, k, to);
    deposit(fetch(tile, k), to);
  }
  /// Starts the copies, if the plan `isAsync`.
  void copy(const Coord &tile, mlir::AffineExpr k, const SharedTile &to);
  /// If it is not, these are the two halves of a load through registers.
  Values fetch(const Coord &tile, mlir::AffineExpr k);
  void deposit(mlir::ValueRange fetched, const SharedTile &to);

private:
  /// Gives the distance of each of a thread's pieces from its first.
  void forEachPiece(
      llvm::function_ref<void(int64_t moreMN, int64_t moreK)> body) const;
  void copyPart(const Factor &part, const Coord &tile, mlir::AffineExpr k,
                const SharedTile &to);
  Values fetchPart(const Factor &part, const Coord &tile, mlir::AffineExpr k);
  Factor::Position locate(const Coord &tile, mlir::AffineExpr k, int64_t moreMN,
                          int64_t moreK) const;
  Int isInTile(int64_t moreMN, int64_t moreK);

  const LoadPlan &plan;
  const Factor &factor;
  KernelFunction &function;
  /// The thread's first piece is here, as values and as indices.
  Int ownMN, ownK;
  mlir::AffineExpr indexMN, indexK;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_TILELOADER_H
