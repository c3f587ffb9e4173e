//===- Attention.h - Attention in one pass over the keys --------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ATTENTION_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ATTENTION_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

Match matchAttention(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ATTENTION_H
