//===- Sort.h - Sorts and top-k ---------------------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SORT_SORT_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SORT_SORT_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

Match matchSort(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SORT_SORT_H
