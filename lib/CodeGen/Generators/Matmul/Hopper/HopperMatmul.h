//===- HopperMatmul.h - Matrix products on Hopper ---------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_HOPPERMATMUL_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_HOPPERMATMUL_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// Takes contractions of f16 or bf16 on `sm_90a`.
Match matchHopperMatmul(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_HOPPERMATMUL_H
