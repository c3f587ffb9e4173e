//===- Tune.cpp - The tune command ----------------------------------------===//

#include "tools/mlir-autotune/TuneFlags.h"

#include "autotune/CodeGen/Backend/Compiler.h"
#include "autotune/Execution/SharedLibrary.h"
#include "autotune/Pipelines/Pipelines.h"
#include "autotune/Target/Toolchain.h"
#include "runtime/Tuner/Process/Interrupts.h"

#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace autotune;
using namespace llvm;
using flags::inputPath, flags::outputPath, flags::verifies;

namespace {
/// Puts the four stages on the timeline, without the passes that they run.
class PassSteps final : public mlir::PassInstrumentation {
public:
  explicit PassSteps(Timeline &timeline) : timeline(timeline) {}

  void runBeforePass(mlir::Pass *pass, mlir::Operation *) override {
    if (depth++ == 0)
      step.emplace(timeline, pass->getArgument().str());
  }
  void runAfterPass(mlir::Pass *, mlir::Operation *) override {
    if (--depth == 0)
      step.reset();
  }
  void runAfterPassFailed(mlir::Pass *pass, mlir::Operation *op) override {
    runAfterPass(pass, op);
  }

private:
  Timeline &timeline;
  std::optional<Timeline::Step> step;
  unsigned depth = 0;
};
} // namespace

/// Finds out before tuning, not after it.
static Error checkWritable(StringRef path) {
  if (path.empty() || path == "-")
    return Error::success();
  StringRef folder = sys::path::parent_path(path);
  std::error_code error = sys::fs::is_directory(path)
                              ? std::make_error_code(std::errc::is_a_directory)
                              : sys::fs::access(sys::fs::exists(path) ? path
                                                : folder.empty()      ? "."
                                                                      : folder,
                                                sys::fs::AccessMode::Write);
  if (error)
    return createStringError("cannot write " + path + ": " + error.message());
  return Error::success();
}

/// Only the output may take the place of another file, the input.
static Error checkDistinct(const TuneOptions &options) {
  StringMap<StringRef> users;
  for (auto [flag, given] :
       {std::pair<StringRef, StringRef>{"the input", inputPath},
        {"-o", outputPath},
        {"--db", options.db},
        {"--report", options.report},
        {"--trace", options.trace}}) {
    if (given.empty() || given == "-" ||
        (sys::fs::exists(given) && !sys::fs::is_regular_file(given)))
      continue;
    SmallString<128> path(given), real;
    (void)sys::fs::make_absolute(path);
    sys::path::remove_dots(path);
    auto [first, isNew] =
        users.try_emplace(sys::fs::real_path(path, real) ? path : real, flag);
    if (!isNew && flag != "-o")
      return createStringError(first->second + " and " + flag +
                               " are the same file, " + given);
  }
  return Error::success();
}

/// The header of `libmodel.so` is `libmodel.h`.
static ExitCode writeSharedLibrary(mlir::ModuleOp module) {
  SmallString<128> headerPath(outputPath);
  sys::path::replace_extension(headerPath, "h");
  StringRef stem = sys::path::stem(outputPath);
  stem.consume_front("lib");
  loadGeneratorDialects(*module.getContext());
  FailureOr<SharedLibrary> library = buildSharedLibrary(module, stem);
  if (failed(library))
    return ExitCode::BadInput;
  Error error =
      writeFile(headerPath, [&](raw_ostream &os) { os << library->header; });
  if (!error)
    error =
        writeFile(outputPath, [&](raw_ostream &os) { os << library->binary; });
  return error ? fail(ExitCode::BadInput, std::move(error)) : ExitCode::Success;
}

static ExitCode writeModule(mlir::ModuleOp module) {
  Error error = writeFile(outputPath, [&](raw_ostream &os) {
    module.print(os, mlir::OpPrintingFlags().assumeVerified());
  });
  return error ? fail(ExitCode::BadInput, std::move(error)) : ExitCode::Success;
}

ExitCode autotune::tune(Session *resident) {
  TuneOptions options = flags::getTuneOptions();
  if (Error error = options.validate())
    return fail(ExitCode::BadUsage, std::move(error));
  if (Error error = checkDistinct(options))
    return fail(ExitCode::BadUsage, std::move(error));
  if (verifies && options.emit == Emit::Mlir)
    return fail(ExitCode::BadUsage,
                "--verify cannot run the output of --emit=mlir");
  if (options.emit == Emit::Shared) {
    if (outputPath == "-" || sys::path::extension(outputPath) == ".h")
      return fail(ExitCode::BadUsage, "--emit=shared needs -o FILE.so");
    if (Error error = findLinker().takeError())
      return fail(ExitCode::MachineLacks, std::move(error));
  }
  for (const std::string &path :
       {outputPath.getValue(), options.report, options.trace})
    if (Error error = checkWritable(path))
      return fail(ExitCode::BadInput, std::move(error));

  exitOnInterrupt();
  std::optional<Session> own;
  Session &session = resident ? *resident : own.emplace(options);
  if (resident)
    session.beginRun(options);
  session.startIfCold();
  std::optional<Timeline::Step> step(std::in_place, session.timeline, "parse");
  Workspace workspace;
  flags::enableRemarks(workspace.context);
  mlir::OwningOpRef<mlir::ModuleOp> module = workspace.read(inputPath);
  if (!module)
    return ExitCode::BadInput;
  mlir::OwningOpRef<mlir::ModuleOp> source =
      verifies ? module->clone() : nullptr;
  step.reset();

  // Kernels list their candidates in parallel.
  workspace.context.enableMultithreading();
  mlir::PassManager passes(&workspace.context);
  passes.addInstrumentation(std::make_unique<PassSteps>(session.timeline));
  // Each stage verifies its own result, which costs less than after each pass.
  passes.enableVerifier(false);
  buildPipeline(passes, options, &session);
  ExitCode code =
      succeeded(passes.run(*module)) ? ExitCode::Success : session.failure;
  if (code == ExitCode::Success && verifies) {
    Timeline::Step verifying(session.timeline, "verify");
    code = verify(*module, *source, session);
  }
  if (code == ExitCode::Success) {
    Timeline::Step writing(session.timeline, "write");
    code = options.emit == Emit::Shared ? writeSharedLibrary(*module)
                                        : writeModule(*module);
  }
  // The report also says why the candidates of a kernel failed.
  if (code == ExitCode::Success || !session.report.kernels.empty())
    if (Error error = session.writeReport())
      return fail(ExitCode::BadInput, std::move(error));
  if (code == ExitCode::Success)
    printSummary(session.report, errs());
  return code;
}
