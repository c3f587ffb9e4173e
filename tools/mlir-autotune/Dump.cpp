//===- Dump.cpp - The dump command ----------------------------------------===//
//
// Compiles one candidate as a worker would, but in this process. Each stage is
// written as soon as it exists, so a crash leaves the input of the next.
//
//===----------------------------------------------------------------------===//

#include "tools/mlir-autotune/TuneFlags.h"

#include "autotune/Pipelines/Pipelines.h"
#include "autotune/Tuning/CompileRequest.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace autotune;
using namespace llvm;

static Expected<KernelOp> findKernel(mlir::ModuleOp module) {
  SmallVector<KernelOp> kernels(module.getOps<KernelOp>());
  SmallVector<StringRef> names;
  for (KernelOp kernel : kernels) {
    if (kernel.getName() == flags::kernel ||
        (flags::kernel.empty() && kernels.size() == 1))
      return kernel;
    names.push_back(kernel.getName());
  }
  return createStringError(names.empty() ? "the input has no kernel"
                                         : "--kernel must be one of " +
                                               join(names, ", "));
}

/// The reference is the candidate without a generator.
static Expected<Candidate> findCandidate(KernelOp kernel) {
  if (flags::candidate == "reference")
    return Candidate{};
  mlir::ArrayAttr candidates = kernel.getCandidatesAttr();
  size_t count = candidates ? candidates.size() : 0, index = 0;
  if (!to_integer(flags::candidate, index, 10) || index >= count)
    return createStringError("--candidate must be 'reference' or a number "
                             "below " +
                             Twine(count));
  return cast<CandidateAttr>(candidates[index]).getValue();
}

static ExitCode writeStages(KernelOp kernel, const Candidate &candidate) {
  const std::string &folder = flags::outputPath;
  if (std::error_code error = sys::fs::create_directories(folder))
    return fail(ExitCode::BadInput,
                "cannot create " + folder + ": " + error.message());
  // Another candidate's later stages would pass for this one's.
  for (const char *name : {"candidate.mlir", "candidate.ptx", "ptxas.log",
                           "candidate.cubin", "candidate.so", "launches.json"})
    (void)sys::fs::remove(folder + "/" + name);
  ExitCode code = ExitCode::Success;
  auto keep = [&](StringRef name, StringRef contents) {
    std::string path = folder + "/" + name.str();
    if (Error error = writeFile(path, [&](raw_ostream &os) { os << contents; }))
      code = fail(ExitCode::BadInput, std::move(error));
    else
      errs() << "wrote " << path << "\n";
  };
  auto target =
      kernel->getParentOp()->getAttrOfType<TargetAttr>(kTargetAttrName);
  errs() << kernel.getName() << ": "
         << (candidate.generator.empty() ? "reference" : toString(candidate))
         << "\n";
  loadGeneratorDialects(*kernel.getContext());
  Message reply = answerCompileRequest(*kernel.getContext(),
                                       {Message::Kind::Request,
                                        printJson(CompileRequest{candidate}),
                                        {serializeKernel(kernel, target)}},
                                       keep);
  CompileReply outcome = cantFail(parseJson<CompileReply>(reply.body));
  if (reply.blobs.empty())
    return fail(ExitCode::BadInput, "it does not compile: " + outcome.error);
  keep(target.isHost() ? "candidate.so" : "candidate.cubin",
       reply.blobs.front());
  keep("launches.json", formatv("{0:2}\n", toJson(outcome.plan)).str());
  return code;
}

ExitCode autotune::dump() {
  TuneOptions options = flags::getTuneOptions();
  if (Error error = options.validate())
    return fail(ExitCode::BadUsage, std::move(error));
  if (flags::outputPath == "-")
    return fail(ExitCode::BadUsage, "dump needs -o FOLDER");

  Session session(options);
  Workspace workspace;
  flags::enableRemarks(workspace.context);
  mlir::OwningOpRef<mlir::ModuleOp> module = workspace.read(flags::inputPath);
  if (!module)
    return ExitCode::BadInput;
  mlir::PassManager passes(&workspace.context);
  passes.addPass(createOutlineFor(options));
  passes.addPass(createEmitCandidates(session));
  if (failed(passes.run(*module)))
    return session.failure;

  Expected<KernelOp> kernel = findKernel(*module);
  Expected<Candidate> candidate =
      kernel ? findCandidate(*kernel) : kernel.takeError();
  if (!candidate)
    return fail(ExitCode::BadUsage, candidate.takeError());
  return writeStages(*kernel, *candidate);
}
