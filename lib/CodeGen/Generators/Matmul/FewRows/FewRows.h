//===- FewRows.h - Weights that stream past few rows ------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_FEWROWS_FEWROWS_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_FEWROWS_FEWROWS_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

Match matchFewRows(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_FEWROWS_FEWROWS_H
