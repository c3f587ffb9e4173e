//===- SharedTile.cpp - A tile in shared memory ---------------------------===//

#include "lib/CodeGen/NVGPU/SharedTile.h"

using namespace mlir;
using namespace autotune;

int64_t SharedLayout::getBytes() const {
  return countLines() * (getLineElements() * getByteSize(type) +
                         (isSwizzled ? 0 : kPieceBytes));
}

Int SharedLayout::getOffset(Int mn, Int k, int64_t moreMN,
                            int64_t moreK) const {
  int64_t size = getByteSize(type), lines = countLines(),
          lineBytes = getLineElements() * size;
  Int line = isKMajor ? mn : k, byte = (isKMajor ? k : mn) * size;
  int64_t moreLines = isKMajor ? moreMN : moreK,
          moreBytes = (isKMajor ? moreK : moreMN) * size;
  if (!isSwizzled) {
    int64_t pitch = lineBytes + kPieceBytes;
    return line * pitch + byte + (moreLines * pitch + moreBytes);
  }

  int64_t pitch = std::min(lineBytes, panelBytes);
  line = line + moreLines % kSwizzleLines;
  byte = byte + moreBytes % pitch;
  Int plain = (byte / pitch * lines + line) * pitch + byte % pitch;
  Int swizzled =
      plain ^ (plain / kLineBytes % (pitch / kPieceBytes) * kPieceBytes);
  return swizzled +
         (moreBytes / pitch * lines + moreLines - moreLines % kSwizzleLines) *
             pitch;
}
