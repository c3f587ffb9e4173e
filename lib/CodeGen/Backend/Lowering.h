//===- Lowering.h - From the LLVM dialect to machine code -------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_BACKEND_LOWERING_H
#define AUTOTUNE_LIB_CODEGEN_BACKEND_LOWERING_H

#include "autotune/CodeGen/Backend/Compiler.h"
#include "lib/Target/Machines.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/Target/TargetMachine.h"

namespace autotune {

void optimize(llvm::Module &module, llvm::TargetMachine &machine,
              bool unrolls = true);

/// Translates, calls `link` if there is one, optimizes, and returns an object
/// file, or PTX for a GPU.
mlir::FailureOr<std::string>
emitMachineCode(mlir::Operation *module, llvm::TargetMachine &machine,
                llvm::function_ref<llvm::Error(llvm::Module &)> link = nullptr);

/// Lowers a module of host code, on memrefs, to the LLVM dialect.
mlir::LogicalResult lowerHostCode(mlir::ModuleOp module);

/// Turns each ranked `memref.copy` into a `linalg.copy`.
void lowerCopies(mlir::Operation *root);

/// Turns each `memref.expand_shape` that splits a dimension into several
/// dynamic ones into a `memref.reinterpret_cast`. Upstream's lowering crashes
/// on those.
void lowerDynamicSplits(mlir::Operation *root);

/// Gives a vector type with other elements, or for a scalar type, `element`.
inline mlir::Type withElement(mlir::Type type, mlir::Type element) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  return vector ? vector.clone(element) : element;
}

/// After the first, the only ops that compute with minifloats are conversions.
/// The second leaves none of those, other than for `f8E8M0FNU`.
void widenMinifloatOps(mlir::Operation *root);
void expandMinifloatConversions(mlir::Operation *root);

/// Expands the scalar ops that a backend lacks, or would get wrong.
std::unique_ptr<mlir::Pass> createExpandScalarOps(bool isForGpu);
/// Lowers structured ops and loops to branches, and then runs that pass.
void addScalarExpansion(mlir::OpPassManager &passes, bool isForGpu);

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

void shortenActivations(mlir::gpu::GPUModuleOp module);
void applyGpuPeepholes(mlir::gpu::GPUModuleOp module, TargetAttr target);

/// Prints `op` to the observer, if there is one.
void show(StageObserver observer, llvm::StringRef name, mlir::Operation *op);

/// These consume the kernel's module.
mlir::FailureOr<CompiledKernel> compileForGpu(GeneratedKernel &kernel,
                                              llvm::StringRef arch,
                                              StageObserver observer);
mlir::FailureOr<std::string> compileForHost(GeneratedKernel &kernel);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_BACKEND_LOWERING_H
