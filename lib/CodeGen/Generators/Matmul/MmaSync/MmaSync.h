//===- MmaSync.h - Tensor cores from sm_80 on -------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MMASYNC_MMASYNC_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MMASYNC_MMASYNC_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// Takes products of f16, bf16 and i8, and of f32 if tf32 is allowed.
Match matchMmaSync(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_MMASYNC_MMASYNC_H
