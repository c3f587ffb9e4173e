//===- Window.h - Depthwise convolutions and pooling ------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_WINDOW_WINDOW_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_WINDOW_WINDOW_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

Match matchWindow(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_WINDOW_WINDOW_H
