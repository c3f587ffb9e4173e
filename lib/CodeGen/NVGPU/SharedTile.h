//===- SharedTile.h - A tile in shared memory -------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_SHAREDTILE_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_SHAREDTILE_H

#include "lib/CodeGen/NVGPU/SharedMemory.h"

namespace autotune {

/// A piece is the widest access of a thread, and the unit of a swizzle.
constexpr int64_t kPieceBytes = 16;
/// A line of this size touches every bank of shared memory once.
constexpr int64_t kLineBytes = 128;
/// A swizzle repeats after this many lines.
constexpr int64_t kSwizzleLines = 8;

inline int64_t getPieceElements(mlir::Type type) {
  return kPieceBytes / getByteSize(type);
}
inline int64_t roundUp(int64_t value, int64_t multiple) {
  return llvm::divideCeilSigned(value, multiple) * multiple;
}
inline Size roundUp(const Size &size, int64_t multiple) {
  return size.ceilDiv(multiple) * multiple;
}

/// Says where the elements of an operand's tile lie in shared memory. A is
/// M x K and B is N x K, so the axis of either that is not K is called MN.
///
/// A swizzled tile is cut into panels whose lines have at most `panelBytes`.
/// The pieces of each line are permuted, so that the same piece of eight lines
/// touches every bank once. This is the layout that TMA writes, and that wgmma
/// and ldmatrix read. Other tiles have a piece of padding after each line.
struct SharedLayout {
  int64_t countLines() const { return isKMajor ? sizeMN : sizeK; }
  int64_t getLineElements() const { return isKMajor ? sizeK : sizeMN; }
  int64_t getBytes() const;
  /// Gives the offset of the element (mn + moreMN, k + moreK). As much of the
  /// constants as can be is added last, where instructions do it for free.
  Int getOffset(Int mn, Int k, int64_t moreMN = 0, int64_t moreK = 0) const;

  mlir::Type type;
  int64_t sizeMN, sizeK;
  /// Whether lines run along K.
  bool isKMajor;
  bool isSwizzled = true;
  int64_t panelBytes = kLineBytes;
};

/// A layout at a place in shared memory. Copying it copies no elements.
struct SharedTile {
  Emitter &getEmitter() const { return memory.getEmitter(); }
  /// Gives an element's offset in `memory`.
  Int getOffset(Int mn, Int k, int64_t moreMN = 0, int64_t moreK = 0) const {
    return start + layout.getOffset(mn, k, moreMN, moreK);
  }

  const SharedMemory &memory;
  SharedLayout layout;
  Int start;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_SHAREDTILE_H
