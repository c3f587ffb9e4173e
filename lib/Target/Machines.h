//===- Machines.h - LLVM's target machines ----------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TARGET_MACHINES_H
#define AUTOTUNE_LIB_TARGET_MACHINES_H

#include "llvm/Target/TargetMachine.h"

namespace autotune {

std::string getHostFeatures();
std::unique_ptr<llvm::TargetMachine> createHostMachine();
/// For code whose sections may be placed far apart.
std::unique_ptr<llvm::TargetMachine> createJitMachine();
/// For any CPU of this architecture.
std::unique_ptr<llvm::TargetMachine> createPortableMachine();
std::unique_ptr<llvm::TargetMachine> createGpuMachine(llvm::StringRef arch);

} // namespace autotune

#endif // AUTOTUNE_LIB_TARGET_MACHINES_H
