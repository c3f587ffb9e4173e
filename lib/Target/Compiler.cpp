//===- Compiler.cpp - From a kernel and a candidate to a binary -----------===//

#include "autotune/Target/Compiler.h"

#include "autotune/Analysis/Numerics.h"
#include "autotune/Target/Reference.h"
#include "autotune/Target/Targets.h"
#include "lib/Target/CodeGen.h"
#include "runtime/Plan/Protocol.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

using namespace mlir;
using namespace autotune;

void autotune::registerDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllGPUToLLVMIRTranslations(registry);
  registry.insert<AutotuneDialect>();
}

void autotune::loadGeneratorDialects(MLIRContext &context) {
  context
      .loadDialect<AutotuneDialect, bufferization::BufferizationDialect,
                   cf::ControlFlowDialect, func::FuncDialect, gpu::GPUDialect,
                   linalg::LinalgDialect, NVVM::NVVMDialect, scf::SCFDialect>();
}

std::string autotune::serializeKernel(KernelOp kernel, TargetAttr target) {
  OwningOpRef<ModuleOp> module =
      ModuleOp::create(UnknownLoc::get(kernel.getContext()));
  (*module)->setAttr(kTargetAttrName, target);
  KernelOp copy = kernel.clone();
  module->push_back(copy);
  copy.removeCandidatesAttr();
  copy.removeWinnerAttr();
  // Only the benchmark child needs the user's arrays.
  for (unsigned argument : llvm::seq(copy.getNumArguments()))
    if (copy.getArgAttrOfType<DenseI8ArrayAttr>(argument, kSampleAttrName))
      copy.removeArgAttr(argument, kSampleAttrName);
  // The binary must not depend on where the kernel came from.
  copy.setName("kernel");
  copy.walk([&](Operation *op) { op->setLoc(module->getLoc()); });

  std::string bytecode;
  llvm::raw_string_ostream stream(bytecode);
  (void)writeBytecodeToFile(*module, stream);
  return bytecode;
}

static void show(StageObserver observer, StringRef name, Operation *op) {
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
    if (!target.isHost() && !kernel.isReference)
      applyGpuPeepholes(*kernel.module, /*hasBFloat16=*/hasAsyncCopies(target));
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

static FailureOr<CompiledKernel> compileRequest(MLIRContext &context,
                                                const Message &message,
                                                StageObserver observer) {
  FailureOr<CompileRequest> request = orDiagnose(
      UnknownLoc::get(&context), parseJson<CompileRequest>(message.body));
  OwningOpRef<ModuleOp> module =
      parseSourceString<ModuleOp>(message.blobs.front(), &context);
  if (failed(request) || !module)
    return failure();
  show(observer, "kernel.mlir", *module);
  auto kernel = cast<KernelOp>(module->getBody()->front());
  auto target = (*module)->getAttrOfType<TargetAttr>(kTargetAttrName);
  FailureOr<GeneratedKernel> generated =
      request->candidate.generator.empty()
          ? generateReference(kernel, target)
          : generate(kernel, target, request->candidate);
  if (failed(generated))
    return failure();
  if (request->candidate.generator.empty())
    addInspection(*generated->module, getSignature(kernel, target));
  return compile(std::move(*generated), target, observer);
}

Message autotune::answerCompileRequest(MLIRContext &context,
                                       const Message &request,
                                       StageObserver observer) {
  CompileReply reply;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (reply.error.empty() &&
        diagnostic.getSeverity() == DiagnosticSeverity::Error)
      reply.error = diagnostic.str();
  });
  FailureOr<CompiledKernel> compiled =
      compileRequest(context, request, observer);
  if (failed(compiled))
    return {Message::Kind::Reply, printJson(reply), {}};
  reply.plan = std::move(compiled->plan);
  reply.registers = compiled->registers;
  return {
      Message::Kind::Reply, printJson(reply), {std::move(compiled->binary)}};
}
