//===- Transpose.h - Pointwise kernels that transpose -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_TRANSPOSE_TRANSPOSE_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_TRANSPOSE_TRANSPOSE_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// Takes a kernel without an anchor that reads an array across its lines.
Match matchTranspose(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_TRANSPOSE_TRANSPOSE_H
