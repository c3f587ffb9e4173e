//===- SharedMemory.h - A block's dynamic shared memory ---------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_SHAREDMEMORY_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_SHAREDMEMORY_H

#include "lib/CodeGen/Core/CandidateBuilder.h"

namespace autotune {

/// It is addressed by byte offsets from its start, which is aligned to 1024.
class SharedMemory {
public:
  explicit SharedMemory(KernelFunction &function);

  Emitter &getEmitter() const { return emit; }
  mlir::Value getAddress(Int offset) const;

  /// These access one aligned vector, whose elements take as many bytes as they
  /// do in global memory.
  Values load(Int offset, mlir::Type type, int64_t count) const;
  void store(Int offset, mlir::ValueRange elements) const;
  mlir::Value loadScalar(Int offset, mlir::Type type) const {
    return load(offset, type, 1).front();
  }

private:
  Emitter &emit;
  mlir::Value base;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_SHAREDMEMORY_H
