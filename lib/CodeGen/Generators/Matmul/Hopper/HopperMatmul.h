//===- HopperMatmul.h - Matrix products on Hopper ---------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_HOPPERMATMUL_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_HOPPERMATMUL_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// Takes contractions of floats of 8 or 16 bits, of tf32 and of i8 on `sm_90a`.
Match matchHopperMatmul(const KernelStructure &structure, TargetAttr target);
/// The same kernel computes the transposed product. A tile's height is then a
/// multiple of 64 columns, and its width any multiple of eight rows.
Match matchHopperSwapped(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_HOPPERMATMUL_H
