//===- Copies.h - Factors that are copied before they are read --*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_COPIES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_COPIES_H

#include "lib/CodeGen/Generators/Contraction/Factor.h"

namespace autotune {

/// Does nothing unless the factor `isCopy`.
void addBufferOfCopy(Factor &factor, CandidateBuilder &candidate);

/// Takes each factor as the kernel has it, and as later launches read it. One
/// launch makes all of those that are copies.
void addCopyLaunch(
    llvm::ArrayRef<std::pair<const Factor *, const Factor *>> factors,
    CandidateBuilder &candidate);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_COPIES_H
