//===- Driver.h - What the driver's commands share --------------*- C++ -*-===//

#ifndef AUTOTUNE_TOOLS_MLIR_AUTOTUNE_DRIVER_H
#define AUTOTUNE_TOOLS_MLIR_AUTOTUNE_DRIVER_H

#include "autotune/Tuning/Session.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/SourceMgr.h"

namespace autotune {

extern llvm::cl::SubCommand tuneCommand, dumpCommand, runCommand, dbCommand,
    doctorCommand, serveCommand;

/// Runs in `resident` if that is given, and else in a session of its own.
ExitCode tune(Session *resident = nullptr);
ExitCode serve();
/// Runs `tune` in a server's session. `arguments` are those after the command.
ExitCode handleRequest(llvm::ArrayRef<std::string> arguments, Session &session);
/// The two ends of a server's socket.
ExitCode serveSocket(llvm::StringRef path, Session &session);
ExitCode askServer(llvm::StringRef path, llvm::ArrayRef<char *> arguments);
ExitCode dump();
ExitCode run();
ExitCode db();
ExitCode doctor();

/// Checks each public function of `tuned` against that of `source`, at each of
/// its samples. `source` is changed.
ExitCode verify(mlir::ModuleOp tuned, mlir::ModuleOp source, Session &session);

/// Prints an error that has no place in the input, and returns `code`.
ExitCode fail(ExitCode code, const llvm::Twine &message);
ExitCode fail(ExitCode code, llvm::Error error);

/// A context whose diagnostics show the lines of the files that it has read.
class Workspace {
public:
  Workspace();

  /// Reads text or bytecode; `-` is standard input. Null after an error.
  mlir::OwningOpRef<mlir::ModuleOp> read(llvm::StringRef path);

  mlir::MLIRContext context;

private:
  llvm::SourceMgr shownSources;
  mlir::SourceMgrDiagnosticHandler sourceHandler;
  mlir::ScopedDiagnosticHandler placelessHandler;
};

} // namespace autotune

#endif // AUTOTUNE_TOOLS_MLIR_AUTOTUNE_DRIVER_H
