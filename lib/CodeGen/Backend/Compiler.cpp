//===- Compiler.cpp - From a kernel and a candidate to a binary -----------===//

#include "autotune/CodeGen/Backend/Compiler.h"

#include "autotune/Dialect/TmTensor.h"
#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Backend/Lowering.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

using namespace mlir;
using namespace autotune;

void autotune::registerDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllGPUToLLVMIRTranslations(registry);
  registry.insert<AutotuneDialect, TmTensorDialect>();
}

void autotune::loadGeneratorDialects(MLIRContext &context) {
  context.loadDialect<AutotuneDialect, bufferization::BufferizationDialect,
                      cf::ControlFlowDialect, complex::ComplexDialect,
                      func::FuncDialect, gpu::GPUDialect, linalg::LinalgDialect,
                      NVVM::NVVMDialect, scf::SCFDialect>();
}

void autotune::show(StageObserver observer, StringRef name, Operation *op) {
  if (!observer)
    return;
  std::string text;
  llvm::raw_string_ostream(text) << *op << "\n";
  observer(name, text);
}

FailureOr<CompiledKernel> autotune::compile(GeneratedKernel kernel,
                                            TargetAttr target,
                                            StageObserver observer) {
  // Distributions build MLIR without assertions. Some verifiers look for the
  // enclosing module.
  OwningOpRef<ModuleOp> container = ModuleOp::create(kernel.module->getLoc());
  container->push_back(*kernel.module);
  show(observer, "candidate.mlir", *container);
  LogicalResult verified = verify(*container);
  if (succeeded(verified)) {
    lowerCopies(*container);
    expandCollectives(*kernel.module);
    if (!target.isHost() && !kernel.isReference) {
      shortenActivations(*kernel.module);
      applyGpuPeepholes(*kernel.module, target);
    }
  }
  kernel.module.get()->remove();
  if (failed(verified))
    return failure();
  if (!target.isHost())
    return compileForGpu(kernel, target.getArch(), observer);
  FailureOr<std::string> binary = compileForHost(kernel);
  if (failed(binary))
    return failure();
  return CompiledKernel{std::move(kernel.plan), std::move(*binary)};
}
