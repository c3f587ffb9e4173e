//===- KeyLoop.h - A block's pass over the keys -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_KEYLOOP_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_KEYLOOP_H

#include "lib/CodeGen/Generators/Attention/Config.h"

namespace autotune::attention {

void buildKeyLoop(const Config &config, KernelFunction &function);

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_KEYLOOP_H
