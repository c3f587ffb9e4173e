//===- CodeGen.h - From the LLVM dialect to machine code --------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TARGET_CODEGEN_H
#define AUTOTUNE_LIB_TARGET_CODEGEN_H

#include "autotune/Target/Compiler.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/Target/TargetMachine.h"

namespace autotune {

std::string getHostFeatures();
std::unique_ptr<llvm::TargetMachine> createHostMachine();
/// For code whose sections may be placed far apart.
std::unique_ptr<llvm::TargetMachine> createJitMachine();
/// For any CPU of this architecture.
std::unique_ptr<llvm::TargetMachine> createPortableMachine();
std::unique_ptr<llvm::TargetMachine> createGpuMachine(llvm::StringRef arch);

void optimize(llvm::Module &module, llvm::TargetMachine &machine,
              bool unrolls = true);

/// Translates, calls `link` if there is one, optimizes, and returns an object
/// file, or PTX for a GPU.
mlir::FailureOr<std::string>
emitMachineCode(mlir::Operation *module, llvm::TargetMachine &machine,
                llvm::function_ref<llvm::Error(llvm::Module &)> link = nullptr);

/// Turns each ranked `memref.copy` into a `linalg.copy`.
void lowerCopies(mlir::Operation *root);

/// Lowers a module of host code, on memrefs, to the LLVM dialect.
mlir::LogicalResult lowerHostCode(mlir::ModuleOp module);

/// Expands the scalar ops that a backend lacks, or would get wrong.
std::unique_ptr<mlir::Pass> createExpandScalarOps(bool isForGpu);
/// Lowers structured ops and loops to branches, and then runs that pass.
void addScalarExpansion(mlir::OpPassManager &passes, bool isForGpu);

/// Rewrites the pads and concats that have a piece without elements, except in
/// kernels.
void dropEmptyPieces(mlir::Operation *root);

/// A memref of the static `type` whose storage starts at `pointer`.
mlir::Value viewAsMemRef(mlir::ImplicitLocOpBuilder &builder,
                         mlir::Value pointer, mlir::MemRefType type);

/// Emits the error at `location`, if there is one.
template <typename T>
mlir::FailureOr<T> orDiagnose(mlir::Location location,
                              llvm::Expected<T> value) {
  if (!value)
    return mlir::emitError(location, toString(value.takeError()));
  return std::move(*value);
}

/// Rewrites reductions over blocks and subgroups, and other compound `gpu` ops,
/// in terms of shuffles, barriers and indices.
void expandCollectives(mlir::gpu::GPUModuleOp module);

void applyGpuPeepholes(mlir::gpu::GPUModuleOp module, bool hasBFloat16);

/// These consume the kernel's module.
mlir::FailureOr<CompiledKernel> compileForGpu(GeneratedKernel &kernel,
                                              llvm::StringRef arch,
                                              StageObserver observer);
mlir::FailureOr<std::string> compileForHost(GeneratedKernel &kernel);

} // namespace autotune

#endif // AUTOTUNE_LIB_TARGET_CODEGEN_H
