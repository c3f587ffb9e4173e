//===- Compiler.h - From a kernel and a candidate to a binary ---*- C++ -*-===//

#ifndef AUTOTUNE_CODEGEN_BACKEND_COMPILER_H
#define AUTOTUNE_CODEGEN_BACKEND_COMPILER_H

#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace autotune {

/// Marks an `arith.divf` whose divisor many others have too, and which may be
/// off in its last places if its dividend is close to underflow.
constexpr llvm::StringLiteral kSharedDivisorAttrName = "shared_divisor";

/// Kernel functions and how to launch them.
struct GeneratedKernel {
  mlir::OwningOpRef<mlir::gpu::GPUModuleOp> module;
  LaunchPlan plan;
  /// A reference is compiled without the peepholes that candidates get.
  bool isReference = false;
};

/// Registers upstream's dialects and ours, with all that compiling needs.
void registerDialects(mlir::DialectRegistry &registry);
/// Loads the dialects that generators and lowerings create ops of.
void loadGeneratorDialects(mlir::MLIRContext &context);

/// Is shown each stage of a compilation, with a name for its file.
using StageObserver =
    llvm::function_ref<void(llvm::StringRef name, llvm::StringRef contents)>;

/// Consumes the kernel's module.
mlir::FailureOr<CompiledKernel> compile(GeneratedKernel kernel,
                                        TargetAttr target,
                                        StageObserver observer = nullptr);

} // namespace autotune

#endif // AUTOTUNE_CODEGEN_BACKEND_COMPILER_H
