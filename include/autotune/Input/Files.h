//===- Files.h - Reading the user's files -----------------------*- C++ -*-===//

#ifndef AUTOTUNE_INPUT_FILES_H
#define AUTOTUNE_INPUT_FILES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBuffer.h"

namespace autotune {

constexpr uint64_t kMaxFileGiB = 64;
/// A stream cannot be mapped, and may never end.
constexpr uint64_t kMaxStreamGiB = 2;
constexpr unsigned kMaxRegionDepth = 1000;

/// `-` is standard input. A file over the limit is refused unread. The error
/// does not name the file.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
openInput(llvm::StringRef path);

/// Parses text or bytecode from `openInput`. Bytecode refers to its blobs in
/// place, so `file` must outlive them. Null after an error.
mlir::OwningOpRef<mlir::ModuleOp> parseInput(llvm::MemoryBufferRef file,
                                             mlir::MLIRContext *context);

/// Upstream's passes recurse into regions, and some take quadratic time in it.
mlir::LogicalResult verifyDepth(mlir::ModuleOp module);

} // namespace autotune

#endif // AUTOTUNE_INPUT_FILES_H
