//===- Attention.h - Attention in one pass over the keys --------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ATTENTION_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ATTENTION_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

Match matchAttention(const KernelStructure &structure, TargetAttr target);
/// For a few queries, as in decoding, blocks share out the keys.
Match matchSplitAttention(const KernelStructure &structure, TargetAttr target);
Match matchHopperAttention(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_ATTENTION_H
