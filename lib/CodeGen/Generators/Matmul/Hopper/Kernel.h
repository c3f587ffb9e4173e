//===- Kernel.h - The persistent, warp-specialized main loop ----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_KERNEL_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_KERNEL_H

#include "lib/CodeGen/Generators/Matmul/Hopper/Config.h"

namespace autotune::hopper {

void addPipelineLaunch(const Config &config, CandidateBuilder &candidate);

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_KERNEL_H
