//===- Pairs.h - Two 16-bit floats at once ----------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_NVGPU_PAIRS_H
#define AUTOTUNE_LIB_CODEGEN_NVGPU_PAIRS_H

#include "lib/CodeGen/Core/Emitter.h"

namespace autotune {

/// Gives a vector of two f16 or bf16, as `Emitter::pack` does. Where like ops
/// have computed them, it emits those again for both at once, and leaves the
/// scalar ones unused.
mlir::Value packPair(Emitter &emit, mlir::Value a, mlir::Value b);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_NVGPU_PAIRS_H
