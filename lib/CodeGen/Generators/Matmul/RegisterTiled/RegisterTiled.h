//===- RegisterTiled.h - Products without tensor cores ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_REGISTERTILED_REGISTERTILED_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_REGISTERTILED_REGISTERTILED_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// Takes products that are summed in f32, f64, i32 or i64, unless tensor cores
/// give the same result.
Match matchRegisterTiled(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_REGISTERTILED_REGISTERTILED_H
