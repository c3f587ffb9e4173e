//===- KernelFloors.h - The floors of a kernel on a GPU ---------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_KERNELFLOORS_H
#define AUTOTUNE_LIB_TUNING_KERNELFLOORS_H

#include "autotune/Analysis/KernelStructure.h"
#include "runtime/Tuner/Plan/Protocol.h"
#include "runtime/Tuner/Search/Floors.h"

namespace autotune {

Floors findFloors(const KernelStructure &structure,
                  llvm::ArrayRef<Candidate> candidates,
                  const DeviceInfo &device);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_KERNELFLOORS_H
