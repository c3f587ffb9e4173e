//===- Compiler.h - From a kernel and a candidate to a binary ---*- C++ -*-===//

#ifndef AUTOTUNE_TARGET_COMPILER_H
#define AUTOTUNE_TARGET_COMPILER_H

#include "autotune/Generators/Generator.h"
#include "runtime/Process/Message.h"

namespace autotune {

/// Registers upstream's dialects and ours, with all that compiling needs.
void registerDialects(mlir::DialectRegistry &registry);
/// Loads the dialects that generators and lowerings create ops of.
void loadGeneratorDialects(mlir::MLIRContext &context);

/// The bytecode of a module that holds just `kernel` and its target.
std::string serializeKernel(KernelOp kernel, TargetAttr target);

/// Is shown each stage of a compilation, with a name for its file.
using StageObserver =
    llvm::function_ref<void(llvm::StringRef name, llvm::StringRef contents)>;

/// Consumes the kernel's module.
mlir::FailureOr<CompiledKernel> compile(GeneratedKernel kernel,
                                        TargetAttr target,
                                        StageObserver observer = nullptr);

/// What a compile worker does with a `CompileRequest`.
Message answerCompileRequest(mlir::MLIRContext &context, const Message &request,
                             StageObserver observer = nullptr);

} // namespace autotune

#endif // AUTOTUNE_TARGET_COMPILER_H
