//===- Run.cpp - The run command ------------------------------------------===//

#include "tools/mlir-autotune/Driver.h"

#include "autotune/CodeGen/Backend/Compiler.h"
#include "autotune/Execution/Check.h"
#include "runtime/Shipped/Launch/Runtime.h"
#include "runtime/Tuner/Measure/Race.h"

using namespace autotune;
using namespace llvm;

using mlir::ModuleOp;
using mlir::func::FuncOp;

cl::SubCommand autotune::runCommand("run",
                                    "Run, check or time an output of tune");

namespace {
const cl::sub inRun(runCommand);
cl::opt<std::string> inputPath(cl::Positional, cl::Required, inRun,
                               cl::desc("<an output of tune, or ->"));
cl::opt<std::string> entryName(
    "entry", inRun,
    cl::desc("The function (default: main, else the only public one)"));
cl::opt<std::string>
    deviceName("device", inRun, cl::init("auto"),
               cl::desc("Where to run: auto, cuda[:N] or host"));
cl::list<std::string> shapes("shape", inRun, cl::value_desc("FUNC:ARG=4x512"),
                             cl::desc("The shape of a dynamic argument"));
cl::list<std::string> inputs("input", inRun,
                             cl::value_desc("FUNC:ARG=x.npy|NUMBER"),
                             cl::desc("An argument's value (default: random)"));
cl::opt<uint64_t> seed("seed", inRun, cl::desc("Seed of the random arguments"));
cl::list<std::string>
    outputs("output", inRun, cl::value_desc("y.npy"),
            cl::desc("Where to save a result; once for each"));
cl::opt<std::string> originalPath(
    "check", inRun, cl::value_desc("original"),
    cl::desc("Also run the untuned program, and fail unless they agree"));
cl::opt<bool> bench("bench", inRun, cl::desc("Time the whole function"));
} // namespace

static LogicalResult checkIsRunnable(ModuleOp module) {
  auto check = [](mlir::Operation *op) -> mlir::WalkResult {
    if (isa<mlir::gpu::GPUModuleOp>(op))
      return mlir::emitError(op->getLoc(),
                             "a gpu.module is for reading; run needs "
                             "the output of tune with --emit=binary");
    auto function = dyn_cast<mlir::FunctionOpInterface>(op);
    if (any_of(function ? function.getArgumentTypes()
                        : mlir::TypeRange(op->getResults()),
               IsaPred<mlir::TensorType>))
      return mlir::emitError(op->getLoc(),
                             "run takes an output of tune, but this "
                             "program still has tensors");
    return mlir::WalkResult::advance();
  };
  return failure(
      module.walk<mlir::WalkOrder::PreOrder>(check).wasInterrupted());
}

/// Makes sure that the program's kernels can run where the user asks.
static ExitCode chooseDevice(ModuleOp module, const DeviceRequest &request) {
  if (module.getOps<mlir::gpu::BinaryOp>().empty())
    return ExitCode::Success;
  std::string arch = getGpuArch(module);
  if (request.kind ==
      (arch.empty() ? DeviceRequest::Kind::Cuda : DeviceRequest::Kind::Host))
    return fail(ExitCode::BadInput, inputPath + " was tuned for " +
                                        (arch.empty() ? "the host" : arch) +
                                        ", and cannot run on the device '" +
                                        deviceName + "'");
  if (!arch.empty() && !request.ordinals.empty())
    mgpuSetDefaultDevice(static_cast<int32_t>(request.ordinals.front()));
  return ExitCode::Success;
}

static LogicalResult checkSameInputs(FuncOp entry, FuncOp original) {
  auto getTypes = [](FuncOp function) {
    return map_to_vector(getInputs(function).getTypes(), getKernelType);
  };
  if (getTypes(entry) == getTypes(original))
    return success();
  return mlir::emitError(original.getLoc(), "the original takes (")
         << getTypes(original) << "), but the program takes ("
         << getTypes(entry) << ")";
}

static ExitCode saveResults(ArrayRef<Array> results) {
  if (outputs.size() > results.size())
    return fail(ExitCode::BadUsage,
                formatv("--output is given {0} times, but there "
                        "are {1} results",
                        outputs.size(), results.size()));
  for (auto [path, result] : zip(outputs, results))
    if (Error error =
            writeFile(path, [&](raw_ostream &os) { printNpy(result, os); }))
      return fail(ExitCode::BadInput, std::move(error));
  return ExitCode::Success;
}

/// `original` is null if there is nothing to check against.
static ExitCode execute(FuncOp entry, FuncOp original,
                        const ArgumentOptions &options) {
  // The original shows how the arguments are used.
  FailureOr<std::vector<Array>> arguments =
      makeArguments(original ? original : entry, options);
  if (failed(arguments))
    return ExitCode::BadInput;
  std::string name = entry.getName().str();
  std::string gpuArch = getGpuArch(entry->getParentOfType<ModuleOp>());
  std::string allow = getRelaxations(entry->getParentOfType<ModuleOp>());
  auto program = Program::compile(entry, *arguments, /*isQuiet=*/false);
  if (failed(program))
    return ExitCode::BadInput;
  std::optional<Observations> first = (*program)->run(*arguments);
  std::fflush(stdout);

  ExitCode code = saveResults(first->results);
  if (code == ExitCode::Success && original) {
    // The check begins with the same arguments.
    Expected<Agreement> agreement = checkAgainstOriginal(
        original, options, gpuArch, allow, [&](ArrayRef<Array> drawn) {
          return first ? *std::exchange(first, std::nullopt)
                       : (*program)->run(drawn);
        });
    if (!agreement || agreement->arrays == 0)
      return fail(ExitCode::BadInput,
                  "check failed: " + (agreement
                                          ? kNothingToCompare.str()
                                          : toString(agreement.takeError())));
    errs() << "check passed: " << agreement->describe() << "\n";
  }
  if (code == ExitCode::Success && bench) {
    std::vector<double> samples = (*program)->time(*arguments);
    outs() << formatv("@{0}: median {1}, best {2}, {3} calls on the {4}\n",
                      name, formatMicroseconds(getMedian(samples)),
                      formatMicroseconds(*min_element(samples)), samples.size(),
                      gpuArch.empty() ? "CPU" : "GPU");
  }
  return code;
}

ExitCode autotune::run() {
  ArgumentOptions options{{}, {}, seed};
  DeviceRequest request;
  if (Error error =
          joinErrors(joinErrors(parseSettings(shapes, options.shapes),
                                parseSettings(inputs, options.inputs)),
                     DeviceRequest::parse(deviceName).moveInto(request)))
    return fail(ExitCode::BadUsage, std::move(error));

  Workspace workspace;
  loadGeneratorDialects(workspace.context);
  mlir::OwningOpRef<ModuleOp> module = workspace.read(inputPath);
  if (!module || failed(checkIsRunnable(*module)))
    return ExitCode::BadInput;
  FailureOr<FuncOp> entry = findEntry(*module, entryName);
  if (failed(entry))
    return ExitCode::BadInput;
  if (ExitCode code = chooseDevice(*module, request); code != ExitCode::Success)
    return code;
  if (originalPath.empty())
    return execute(*entry, nullptr, options);

  mlir::OwningOpRef<ModuleOp> source = workspace.read(originalPath);
  if (!source || failed(prepareOriginal(*source)))
    return ExitCode::BadInput;
  FailureOr<FuncOp> original = findEntry(*source, entry->getName());
  if (failed(original) || failed(checkSameInputs(*entry, *original)))
    return ExitCode::BadInput;
  return execute(*entry, *original, options);
}
