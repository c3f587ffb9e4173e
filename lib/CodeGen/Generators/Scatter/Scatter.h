//===- Scatter.h - Scatters -------------------------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_SCATTER_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_SCATTER_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

Match matchScatter(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SCATTER_SCATTER_H
