//===- Rows.h - Reductions by teams of threads ------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_ROWS_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_ROWS_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// Takes a `RowChain`, or one long `Reduction` with its epilogue.
Match matchRows(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_ROWS_H
