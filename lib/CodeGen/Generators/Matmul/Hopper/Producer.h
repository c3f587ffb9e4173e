//===- Producer.h - The warpgroup that fills the stages ---------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_PRODUCER_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_PRODUCER_H

#include "lib/CodeGen/Generators/Matmul/Hopper/Ring.h"

namespace autotune::hopper {

/// The arrivals that complete a stage's `full` barrier.
int64_t countProducerArrivals(const Config &config);

void produce(Ring &ring);

} // namespace autotune::hopper

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_HOPPER_PRODUCER_H
