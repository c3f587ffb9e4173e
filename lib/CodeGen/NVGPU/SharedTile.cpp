//===- SharedTile.cpp - A factor's tile in shared memory ------------------===//

#include "lib/CodeGen/NVGPU/SharedTile.h"

#include "lib/CodeGen/NVGPU/GlobalMatrix.h"

using namespace mlir;
using namespace autotune;

/// All banks, once.
constexpr int64_t kBankBytes = 128;
constexpr int64_t kSwizzleLines = 8;

int64_t SharedLayout::getBytes() const {
  int64_t padding = isSwizzled ? 0 : (isKMajor ? sides : depth) * kPieceBytes;
  return sides * depth * getByteSize(type) + padding;
}

Int SharedLayout::getOffset(Int side, Int step, int64_t moreSides,
                            int64_t moreSteps) const {
  int64_t size = getByteSize(type);
  int64_t lines = isKMajor ? sides : depth,
          lineBytes = (isKMajor ? depth : sides) * size;
  Int line = isKMajor ? side : step, byte = (isKMajor ? step : side) * size;
  int64_t moreLines = isKMajor ? moreSides : moreSteps,
          moreBytes = (isKMajor ? moreSteps : moreSides) * size;
  if (!isSwizzled) {
    int64_t pitch = lineBytes + kPieceBytes;
    return line * pitch + byte + (moreLines * pitch + moreBytes);
  }

  int64_t pitch = std::min(lineBytes, kBankBytes);
  line = line + moreLines % kSwizzleLines;
  byte = byte + moreBytes % pitch;
  Int plain = (byte / pitch * lines + line) * pitch + byte % pitch;
  Int swizzled =
      plain ^ (plain / kBankBytes % (pitch / kPieceBytes) * kPieceBytes);
  return swizzled +
         (moreBytes / pitch * lines + moreLines - moreLines % kSwizzleLines) *
             pitch;
}
