//===- Client.cpp - A program written against this release's headers ------===//
//
// It includes every installed header, and then tunes, runs and checks the file
// that it is given, step by step.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/IndexDomain.h"
#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/Analysis/KernelStructure.h"
#include "autotune/Analysis/Numerics.h"
#include "autotune/Analysis/Reduction.h"
#include "autotune/Analysis/Softmax.h"
#include "autotune/Analysis/Work.h"
#include "autotune/Dialect/Autotune.h"
#include "autotune/Execution/Arguments.h"
#include "autotune/Execution/Array.h"
#include "autotune/Execution/Check.h"
#include "autotune/Execution/Program.h"
#include "autotune/Execution/SharedLibrary.h"
#include "autotune/Generators/Generator.h"
#include "autotune/Target/Compiler.h"
#include "autotune/Target/FrontEnds.h"
#include "autotune/Target/Input.h"
#include "autotune/Target/KernelAbi.h"
#include "autotune/Target/Reference.h"
#include "autotune/Target/Targets.h"
#include "autotune/Target/Toolchain.h"
#include "autotune/Transforms/Options.h"
#include "autotune/Transforms/Passes.h"
#include "autotune/Transforms/Session.h"
#include "runtime/Database/Database.h"
#include "runtime/Database/DatabaseClient.h"
#include "runtime/Database/Export.h"
#include "runtime/Database/Record.h"
#include "runtime/Database/Sqlite.h"
#include "runtime/Device/BFloat16.h"
#include "runtime/Device/CudaDriver.h"
#include "runtime/Device/Device.h"
#include "runtime/Device/Handles.h"
#include "runtime/Launch/Fibers.h"
#include "runtime/Launch/Runtime.h"
#include "runtime/Launch/State.h"
#include "runtime/Launch/WarpInstructions.h"
#include "runtime/Measure/Bench.h"
#include "runtime/Measure/DeviceLock.h"
#include "runtime/Measure/Expectation.h"
#include "runtime/Measure/Race.h"
#include "runtime/Measure/Stopwatch.h"
#include "runtime/Measure/Values.h"
#include "runtime/Measure/Workload.h"
#include "runtime/Plan/Candidate.h"
#include "runtime/Plan/Inspection.h"
#include "runtime/Plan/Json.h"
#include "runtime/Plan/Knobs.h"
#include "runtime/Plan/LaunchPlan.h"
#include "runtime/Plan/Protocol.h"
#include "runtime/Plan/Signature.h"
#include "runtime/Process/Child.h"
#include "runtime/Process/EventLoop.h"
#include "runtime/Process/Interrupts.h"
#include "runtime/Process/Lifeline.h"
#include "runtime/Process/MemoryFile.h"
#include "runtime/Process/Message.h"
#include "runtime/Process/ParentChannel.h"
#include "runtime/Process/Stopped.h"
#include "runtime/Process/Worker.h"
#include "runtime/Tuner/Backend.h"
#include "runtime/Tuner/Contest.h"
#include "runtime/Tuner/Machine.h"
#include "runtime/Tuner/Neighbourhood.h"
#include "runtime/Tuner/ProcessBackend.h"
#include "runtime/Tuner/Report.h"
#include "runtime/Tuner/Scheduler.h"
#include "runtime/Tuner/Search.h"
#include "runtime/Tuner/Task.h"
#include "runtime/Tuner/Timeline.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"

using namespace autotune;

static void describeKernels(mlir::ModuleOp module) {
  TargetAttr target = getTarget(module.getContext(), describeHost(0), "");
  for (auto kernel : module.getOps<KernelOp>()) {
    KernelStructure structure = *KernelStructure::analyze(kernel);
    Candidate guess = enumerateCandidates(structure, target).front();
    CompiledKernel compiled =
        *compile(*generate(kernel, target, guess), target);
    llvm::outs() << KernelSketch::get(structure).getName() << " "
                 << hashKernel(kernel) << ": "
                 << getSignature(kernel, target).operands.size()
                 << " operands, " << guess.generator << ", "
                 << compiled.plan.launches.size() << " launch of "
                 << compiled.plan.launches.front().block[0] << " threads\n";
  }
}

static void planSearch() {
  std::vector<Trial> trials{{{"grid", {{"x", 0}, {"y", 0}}}},
                            {{"grid", {{"x", 0}, {"y", 1}}}}};
  llvm::outs() << "a wave of "
               << Search(trials, Allowance::share(16, 1)).takeWave().size()
               << ", at a distance of "
               << Neighbourhood(trials, 0).getDistance(trials[1].candidate)
               << "\n";
}

int main(int /*argc*/, char **argv) {
  mlir::DialectRegistry registry;
  registerDialects(registry);
  mlir::MLIRContext context(registry);
  loadGeneratorDialects(context);
  auto read = [&] {
    return mlir::parseSourceFile<mlir::ModuleOp>(argv[1], &context);
  };
  TuneOptions options{.device = "host", .effort = Effort::Quick, .noDb = true};

  mlir::OwningOpRef<mlir::ModuleOp> outlined = read(), tuned = read(),
                                    original = read();
  mlir::PassManager outlining(&context), tuning(&context);
  outlining.addPass(createOutlineFor(options));
  Session session(options);
  buildPipeline(tuning, options, &session);
  if (failed(outlining.run(*outlined)) || failed(tuning.run(*tuned)) ||
      failed(lowerFrontEndOps(*original)))
    return 1;
  describeKernels(*outlined);
  planSearch();
  printSummary(session.report, llvm::outs());

  mlir::func::FuncOp entry = *findEntry(*original, "");
  std::vector<Array> arguments = *makeArguments(entry, {.seed = 1});
  double tolerance = getTolerance(*original, getLiberties(*tuned));
  if (failed(lowerOriginal(*original, getGpuArch(*tuned))))
    return 1;
  auto run = [&](mlir::func::FuncOp function) {
    return (*Program::compile(function, arguments, /*isQuiet=*/true))
        ->run(arguments);
  };
  llvm::outs() << llvm::cantFail(compare(run(*findEntry(*tuned, "")),
                                         run(entry), {}, tolerance))
               << " agrees\n";
  return 0;
}
