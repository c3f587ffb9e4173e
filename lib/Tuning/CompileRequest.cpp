//===- CompileRequest.cpp - The work of a compile worker ------------------===//

#include "autotune/Tuning/CompileRequest.h"

#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/Analysis/Numerics.h"
#include "autotune/Tuning/Candidates.h"
#include "lib/CodeGen/Backend/Lowering.h"
#include "runtime/Tuner/Plan/Protocol.h"

#include "lib/Tuning/Edges.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace autotune;

std::string autotune::serializeKernel(KernelOp kernel, TargetAttr target) {
  OwningOpRef<ModuleOp> module =
      ModuleOp::create(UnknownLoc::get(kernel.getContext()));
  (*module)->setAttr(kTargetAttrName, target);
  KernelOp copy = kernel.clone();
  module->push_back(copy);
  copy.removeCandidatesAttr();
  copy.removeWinnerAttr();
  copy->removeAttr(kVariantsAttrName);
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

/// Covers all that a cubin depends on.
static std::string getDigest(const GeneratedKernel &kernel, TargetAttr target) {
  std::string text = target.getArch().str();
  llvm::raw_string_ostream stream(text);
  for (const Launch &launch : kernel.plan.launches)
    stream << " " << launch.tensorMaps.size();
  (void)writeBytecodeToFile(kernel.module.get(), stream);
  return hashText(text);
}

static FailureOr<CompiledKernel> compileRequest(MLIRContext &context,
                                                const Message &message,
                                                StageObserver observer,
                                                CodeFilter isNew,
                                                std::vector<Edge> &edges) {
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
  if (request->candidate.generator.empty()) {
    FailureOr<std::vector<Edge>> added =
        addEdges(*generated->module, kernel, target);
    if (failed(added))
      return failure();
    edges = std::move(*added);
    Signature all = getSignature(kernel, target);
    for (const Edge &edge : edges)
      llvm::append_range(all.operands, edge.signature.operands);
    addInspection(*generated->module, all);
  } else if (isNew && !target.isHost() &&
             !isNew(getDigest(*generated, target))) {
    return CompiledKernel{std::move(generated->plan)};
  }
  return compile(std::move(*generated), target, observer);
}

Message autotune::answerCompileRequest(MLIRContext &context,
                                       const Message &request,
                                       StageObserver observer,
                                       CodeFilter isNew) {
  CompileReply reply;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (reply.error.empty() &&
        diagnostic.getSeverity() == DiagnosticSeverity::Error)
      reply.error = diagnostic.str();
  });
  FailureOr<CompiledKernel> compiled =
      compileRequest(context, request, observer, isNew, reply.edges);
  if (failed(compiled))
    return {Message::Kind::Reply, printJson(reply), {}};
  reply.plan = std::move(compiled->plan);
  reply.registers = compiled->registers;
  return {
      Message::Kind::Reply, printJson(reply), {std::move(compiled->binary)}};
}
