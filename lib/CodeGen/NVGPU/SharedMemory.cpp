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
  Value loaded = LLVM::LoadOp::create(
      emit, count == 1 ? type : VectorType::get(count, type),
      getAddress(offset), count * getByteSize(type), /*isVolatile=*/count > 1);
  return count == 1 ? Values{loaded} : emit.unpack(loaded);
}

void SharedMemory::store(Int offset, ValueRange elements) const {
  LLVM::StoreOp::create(
      emit, elements.size() == 1 ? elements[0] : emit.pack(elements),
      getAddress(offset), elements.size() * getByteSize(elements[0].getType()));
}

static Type getStoredType(Type type) {
  return type.isIntOrIndex()
             ? IntegerType::get(type.getContext(), getStorageBits(type))
             : type;
}

Value SharedMemory::loadScalar(Int offset, Type type) const {
  return emit.wrap(load(offset, getStoredType(type), 1).front()).to(type);
}

void SharedMemory::storeScalar(Int offset, Value value) const {
  store(offset, Value(emit.wrap(value).to(getStoredType(value.getType()))));
}
