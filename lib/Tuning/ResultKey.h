//===- ResultKey.h - What a kernel's result is stored under -----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_RESULTKEY_H
#define AUTOTUNE_LIB_TUNING_RESULTKEY_H

#include "autotune/Dialect/Autotune.h"
#include "runtime/Tuner/Database/Record.h"

namespace autotune {

/// `toolchain` is from `describeToolchain`.
ResultKey makeResultKey(KernelOp kernel, llvm::ArrayRef<Candidate> candidates,
                        TargetAttr target, llvm::StringRef toolchain);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_RESULTKEY_H
