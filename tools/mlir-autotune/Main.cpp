//===- Main.cpp - The mlir-autotune driver --------------------------------===//

#include "tools/mlir-autotune/Driver.h"

#include "autotune/Target/Compiler.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace autotune;
using namespace llvm;

ExitCode autotune::fail(ExitCode code, const Twine &message) {
  WithColor::error(errs(), "mlir-autotune") << message << "\n";
  return code;
}

ExitCode autotune::fail(ExitCode code, Error error) {
  return fail(code, toString(std::move(error)));
}

static LogicalResult printIfPlaceless(mlir::Diagnostic &diagnostic) {
  if (!isa<mlir::UnknownLoc>(diagnostic.getLocation()) ||
      diagnostic.getSeverity() != mlir::DiagnosticSeverity::Error)
    return failure();
  fail(ExitCode::BadInput, diagnostic.str());
  return success();
}

Workspace::Workspace()
    : context(mlir::MLIRContext::Threading::DISABLED),
      sourceHandler(shownSources, &context),
      placelessHandler(&context, printIfPlaceless) {
  mlir::DialectRegistry registry;
  registerDialects(registry);
  context.appendDialectRegistry(registry);
  context.printOpOnDiagnostic(false);
}

mlir::OwningOpRef<mlir::ModuleOp> Workspace::read(StringRef path) {
  std::string problem;
  std::unique_ptr<MemoryBuffer> file = mlir::openInputFile(path, &problem);
  if (!file) {
    fail(ExitCode::BadInput, problem);
    return nullptr;
  }
  StringRef text = file->getBuffer(), name = file->getBufferIdentifier();
  text.consume_front("\xef\xbb\xbf");
  // Bytecode refers to its blobs in place, so the file lasts as long as they
  // do.
  SourceMgr source;
  source.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(text, name), SMLoc());
  shownSources.AddNewSourceBuffer(std::move(file), SMLoc());
  return mlir::parseSourceFile<mlir::ModuleOp>(source, &context);
}

int main(int argc, char **argv) {
  InitLLVM llvm(argc, argv);
  // LLVM takes the limit on file size for a crash. Let the write fail instead.
  std::signal(SIGXFSZ, SIG_IGN);
  setBugReportMsg("mlir-autotune crashed. Please report it with its input.\n");
  cl::HideUnrelatedOptions(ArrayRef<const cl::OptionCategory *>());
  cl::SetVersionPrinter([](raw_ostream &os) {
    os << "mlir-autotune " AUTOTUNE_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  ExitCode code = ExitCode::BadUsage;
  if (!cl::ParseCommandLineOptions(
          argc, argv, "Tunes the GPU kernels of an MLIR program\n", &errs()))
    return static_cast<int>(code);
  if (tuneCommand)
    code = tune();
  else if (runCommand)
    code = run();
  else if (dbCommand)
    code = db();
  else if (doctorCommand)
    code = doctor();
  else
    fail(code, "expected a command: tune, run, db or doctor; see --help");
  return static_cast<int>(code);
}
