//===- Im2col.h - A convolution's windows, by TMA ---------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_IM2COL_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_IM2COL_H

#include "lib/CodeGen/Generators/Contraction/Factor.h"

namespace autotune::hopper {

/// A factor that is the windows of a static image whose channels come last. One
/// load brings a run of channels, at one tap, for each of a tile's windows. It
/// goes on from one row or image to the next, and gives zeros for padding.
class Im2col {
public:
  static std::optional<Im2col> match(const Factor &factor);

  /// These are as in `TmaCopy`, for a K-major tile.
  TensorMap getTensorMap(const SharedLayout &layout, int64_t blocks) const;
  void load(KernelFunction &function, const SharedTile &to, mlir::Value map,
            Factor::Position from, const Mbarrier &full, int64_t blocks,
            Int rank) const;

  /// Each run becomes a panel of the tile. With few channels, it is narrow.
  int64_t runBytes = 0;
  /// A step along K takes so much of the tile's lines.
  int64_t stepBytes = kLineBytes;

private:
  void loadPanel(KernelFunction &function, const SharedTile &to,
                 mlir::Value map, Factor::Position from, const Mbarrier &full,
                 int64_t blocks, Int rank) const;

  /// One side of the image. These expressions are of the anchor's loops.
  struct Side {
    int64_t size, stride;
    TensorMapShape::Sweep sweep;
    mlir::AffineExpr window, tap;
  };

  explicit Im2col(const Factor &factor)
      : product(factor.product), isLhs(factor.isLhs) {}
  bool addSide(const IndexDomain &domain, const Access &access,
               mlir::AffineExpr index, unsigned loop);
  int64_t foldTaps(const IndexDomain &domain, mlir::Type type);
  bool isWithinLimits(const IndexDomain &domain, mlir::Type type) const;

  const Contraction *product;
  bool isLhs;
  unsigned buffer = 0;
  int64_t offset = 0, channels = 0;
  mlir::AffineExpr channel;
  /// These are innermost first. The last one counts the images.
  llvm::SmallVector<Side, 4> sides;
};

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_IM2COL_H
