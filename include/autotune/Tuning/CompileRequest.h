//===- CompileRequest.h - The work of a compile worker ----------*- C++ -*-===//

#ifndef AUTOTUNE_TUNING_COMPILEREQUEST_H
#define AUTOTUNE_TUNING_COMPILEREQUEST_H

#include "autotune/CodeGen/Backend/Compiler.h"
#include "runtime/Tuner/Process/Message.h"

namespace autotune {

/// The bytecode of a module that holds just `kernel` and its target.
std::string serializeKernel(KernelOp kernel, TargetAttr target);

/// Whether the generated code with this digest has yet to be compiled.
using CodeFilter = llvm::function_ref<bool(llvm::StringRef digest)>;

/// What a compile worker does with a `CompileRequest`.
Message answerCompileRequest(mlir::MLIRContext &context, const Message &request,
                             StageObserver observer = nullptr,
                             CodeFilter isNew = nullptr);

/// Adds the functions of `runtime/Tuner/Plan/Inspection.h` that `signature`
/// needs.
void addInspection(mlir::gpu::GPUModuleOp module, const Signature &signature);

} // namespace autotune

#endif // AUTOTUNE_TUNING_COMPILEREQUEST_H
