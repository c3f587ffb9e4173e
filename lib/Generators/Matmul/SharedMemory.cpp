//===- SharedMemory.cpp - A block's dynamic shared memory -----------------===//

#include "lib/Generators/Matmul/SharedMemory.h"

#include "lib/Generators/Matmul/Matrix.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::matmul;

/// All banks, once.
constexpr int64_t kBankBytes = 128;
constexpr int64_t kSwizzleLines = 8;

SharedMemory::SharedMemory(KernelFunction &function) : emit(function.emit) {
  OpBuilder module(function.op);
  auto global = LLVM::GlobalOp::create(
      module, emit.getLoc(), LLVM::LLVMArrayType::get(emit.getI8Type(), 0),
      /*isConstant=*/false, LLVM::Linkage::External, "shared_memory",
      Attribute(), kSwizzleLines * kBankBytes,
      static_cast<unsigned>(NVVM::NVVMMemorySpace::Shared));
  base = LLVM::AddressOfOp::create(emit, global);
}

Value SharedMemory::getAddress(Int offset) const {
  return emit.advance(base, emit.getI8Type(), offset);
}

Values SharedMemory::load(Int offset, Type type, int64_t count) const {
  // LLVM would split a plain load, and move one that feeds the next trip of a
  // loop into that trip.
  Value loaded = LLVM::LoadOp::create(
      emit, count == 1 ? type : VectorType::get(count, type),
      getAddress(offset), count * getByteSize(type), /*isVolatile=*/count > 1);
  if (count == 1)
    return {loaded};
  Values elements;
  for (int64_t lane = 0; lane < count; ++lane)
    elements.push_back(
        LLVM::ExtractElementOp::create(emit, loaded, emit.getI32(lane)));
  return elements;
}

void SharedMemory::store(Int offset, ValueRange elements) const {
  LLVM::StoreOp::create(emit, emit.pack(elements), getAddress(offset),
                        elements.size() * getByteSize(elements[0].getType()));
}

int64_t TileLayout::getBytes() const {
  int64_t padding =
      isSwizzled ? 0 : (isDepthMajor ? sides : depth) * kPieceBytes;
  return sides * depth * getByteSize(type) + padding;
}

Int TileLayout::getOffset(Int side, Int step, int64_t moreSides,
                          int64_t moreSteps) const {
  int64_t size = getByteSize(type);
  int64_t lines = isDepthMajor ? sides : depth,
          lineBytes = (isDepthMajor ? depth : sides) * size;
  Int line = isDepthMajor ? side : step,
      byte = (isDepthMajor ? step : side) * size;
  int64_t moreLines = isDepthMajor ? moreSides : moreSteps,
          moreBytes = (isDepthMajor ? moreSteps : moreSides) * size;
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
