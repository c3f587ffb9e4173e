//===- Loops.h - The generator that takes any kernel ------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_LOOPS_LOOPS_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_LOOPS_LOOPS_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

Match matchLoops(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_LOOPS_LOOPS_H
