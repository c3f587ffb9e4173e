//===- SharedTile.h - A factor's tile in shared memory ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_SHAREDTILE_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_SHAREDTILE_H

#include "lib/CodeGen/NVGPU/SharedMemory.h"

namespace autotune {

/// Where the elements of a factor's tile lie in shared memory.
///
/// A swizzled tile is cut into panels whose lines have at most 128 bytes. The
/// 16-byte pieces of each line are permuted, so that the same piece of eight
/// lines touches every bank once. This is the layout that TMA writes, and that
/// wgmma and ldmatrix read. Other tiles have a piece of padding after each
/// line.
struct SharedLayout {
  int64_t getBytes() const;
  /// The offset of an element that lies a constant distance from another. As
  /// much of that as can be is added last, where instructions do it for free.
  Int getOffset(Int side, Int step, int64_t moreSides = 0,
                int64_t moreSteps = 0) const;

  mlir::Type type;
  int64_t sides, depth;
  /// Whether lines run along the depth.
  bool isKMajor;
  bool isSwizzled = true;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_SHAREDTILE_H
