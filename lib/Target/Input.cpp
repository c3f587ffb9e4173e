//===- Input.cpp - Reading the user's files -------------------------------===//

#include "autotune/Target/Input.h"

#include "mlir/Parser/Parser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace autotune;

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
autotune::openInput(StringRef path) {
  if (uint64_t bytes = 0; path != "-" &&
                          !llvm::sys::fs::file_size(path, bytes) &&
                          bytes > kMaxFileGiB << 30)
    return llvm::createStringError("it is larger than " + Twine(kMaxFileGiB) +
                                   " GiB");
  return llvm::errorOrToExpected(llvm::MemoryBuffer::getFileOrSTDIN(path));
}

/// Upstream's advice is to allow unknown dialects, which would not help.
static LogicalResult explainUnknownDialect(Diagnostic &diagnostic) {
  std::string message = diagnostic.str();
  StringRef text = message;
  if (!text.contains("allow-unregistered-dialect") &&
      !text.starts_with("Dialect `"))
    return failure();
  SmallVector<StringRef> quoted;
  bool isNamed = llvm::Regex("[`'\"]([[:alnum:]_]+)['\"]").match(text, &quoted);

  Diagnostic clearer(diagnostic.getLocation(), DiagnosticSeverity::Error);
  clearer << (isNamed ? "the dialect '" + quoted[1] + "'"
                      : Twine("this op's dialect"))
          << " is not part of MLIR; lower it to linalg, TOSA or loops first";
  clearer.attachNote(UnknownLoc::get(diagnostic.getLocation().getContext()))
      << "use torch-mlir's output type 'linalg-on-tensors' for torch, and "
         "--stablehlo-legalize-to-linalg for StableHLO";
  diagnostic = std::move(clearer);
  return failure();
}

OwningOpRef<ModuleOp> autotune::parseInput(llvm::MemoryBufferRef file,
                                           MLIRContext *context) {
  StringRef text = file.getBuffer();
  text.consume_front("\xef\xbb\xbf");
  llvm::SourceMgr source;
  source.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(text, file.getBufferIdentifier()),
      SMLoc());
  ScopedDiagnosticHandler handler(context, explainUnknownDialect);
  return parseSourceFile<ModuleOp>(source, context);
}

LogicalResult autotune::verifyDepth(ModuleOp module) {
  unsigned depth = 0;
  WalkResult walk = module->walk([&](Operation *op, const WalkStage &stage) {
    if (op->getNumRegions() == 0)
      return WalkResult::advance();
    depth += stage.isBeforeAllRegions();
    depth -= stage.isAfterAllRegions();
    if (depth <= kMaxRegionDepth)
      return WalkResult::advance();
    emitError(op->getLoc(), "regions nest more than ")
        << kMaxRegionDepth << " deep here";
    return WalkResult::interrupt();
  });
  return failure(walk.wasInterrupted());
}
