//===- SharedMemory.cpp - A block's dynamic shared memory -----------------===//

#include "lib/CodeGen/NVGPU/SharedMemory.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

SharedMemory::SharedMemory(KernelFunction &function) : emit(function.emit) {
  constexpr StringLiteral kName = "shared_memory";
  OpBuilder module(function.op);
  auto global = function.op->getParentOfType<gpu::GPUModuleOp>()
                    .lookupSymbol<LLVM::GlobalOp>(kName);
  if (!global)
    global = LLVM::GlobalOp::create(
        module, emit.getLoc(), LLVM::LLVMArrayType::get(emit.getI8Type(), 0),
        /*isConstant=*/false, LLVM::Linkage::External, kName, Attribute(),
        /*alignment=*/1024,
        static_cast<unsigned>(NVVM::NVVMMemorySpace::Shared));
  base = LLVM::AddressOfOp::create(emit, global);
}

Value SharedMemory::getAddress(Int offset) const {
  return emit.advance(base, emit.getI8Type(), offset);
}

Values SharedMemory::load(Int offset, Type type, int64_t count) const {
  constexpr int64_t kMaxBytes = 16;
  if (int64_t half = count / 2; count * getByteSize(type) > kMaxBytes) {
    Values elements = load(offset, type, half);
    elements.append(load(offset + half * getByteSize(type), type, half));
    return elements;
  }
  // LLVM would split a plain load, and move one that feeds the next trip of a
  // loop into that trip.
  Type stored = Emitter::getStorageType(type);
  Value loaded = LLVM::LoadOp::create(
      emit, count == 1 ? stored : VectorType::get(count, stored),
      getAddress(offset), count * getByteSize(type), /*isVolatile=*/count > 1);
  return llvm::map_to_vector(
      count == 1 ? Values{loaded} : emit.unpack(loaded),
      [&](Value each) { return emit.fromStorage(each, type); });
}

void SharedMemory::store(Int offset, ValueRange elements) const {
  Values stored = llvm::map_to_vector(
      elements, [&](Value each) { return emit.toStorage(each); });
  LLVM::StoreOp::create(
      emit, stored.size() == 1 ? stored[0] : emit.pack(stored),
      getAddress(offset), stored.size() * getByteSize(stored[0].getType()));
}
