//===- Workspace.cpp - A context and the files that it has read -----------===//

#include "tools/mlir-autotune/Driver.h"

#include "autotune/CodeGen/Backend/Compiler.h"
#include "autotune/Input/Files.h"

using namespace autotune;
using namespace llvm;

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
  Expected<std::unique_ptr<MemoryBuffer>> file = openInput(path);
  if (!file) {
    fail(ExitCode::BadInput, "cannot open input file '" + path +
                                 "': " + toString(file.takeError()));
    return nullptr;
  }
  MemoryBufferRef contents = **file;
  shownSources.AddNewSourceBuffer(std::move(*file), SMLoc());
  return parseInput(contents, &context);
}
