//===- Files.cpp - Reading the user's files -------------------------------===//

#include "autotune/Input/Files.h"

#include "mlir/Parser/Parser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace autotune;

namespace fs = llvm::sys::fs;
using File = llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>;

static File readStream(fs::file_t stream, StringRef name) {
  constexpr size_t kChunkBytes = 1 << 20;
  SmallVector<char, 0> bytes;
  for (size_t count = 1; count > 0;) {
    size_t size = bytes.size();
    if (size > kMaxStreamGiB << 30)
      return llvm::createStringError("a stream may have " +
                                     Twine(kMaxStreamGiB) +
                                     " GiB; pass a file instead");
    bytes.resize_for_overwrite(size + kChunkBytes);
    if (llvm::Error error =
            fs::readNativeFile(stream, MutableArrayRef(bytes).drop_front(size))
                .moveInto(count))
      return error;
    bytes.truncate(size + count);
  }
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(bytes),
                                                         name);
}

File autotune::openInput(StringRef path) {
  if (path == "-")
    return readStream(fs::getStdinHandle(), "<stdin>");
  if (uint64_t bytes = 0;
      fs::is_regular_file(path) && !fs::file_size(path, bytes)) {
    if (bytes > kMaxFileGiB << 30)
      return llvm::createStringError("it is larger than " + Twine(kMaxFileGiB) +
                                     " GiB");
    return llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path));
  }
  llvm::Expected<fs::file_t> stream = fs::openNativeFileForRead(path);
  if (!stream)
    return stream.takeError();
  File file = readStream(*stream, path);
  std::ignore = fs::closeFile(*stream);
  return file;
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
  clearer.attachNote()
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
