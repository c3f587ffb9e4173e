//===- Pipeline.h - The persistent, warp-specialized main loop --*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_PIPELINE_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_PIPELINE_H

#include "lib/CodeGen/Generators/Matmul/Hopper/Schedule.h"

namespace autotune::hopper {

void addPipelineLaunch(const Schedule &schedule, CandidateBuilder &candidate);

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_PIPELINE_H
