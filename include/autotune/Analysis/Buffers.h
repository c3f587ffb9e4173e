//===- Buffers.h - Which memrefs overlap, and who uses them -----*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_BUFFERS_H
#define AUTOTUNE_ANALYSIS_BUFFERS_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace autotune {

/// Marks the argument that receives one of a function's results.
constexpr llvm::StringLiteral kResultAttrName = "bufferize.result";

/// On a function's result, the position of the writable tensor whose memory the
/// caller may pass for it.
constexpr llvm::StringLiteral kUpdatesAttrName = "autotune.updates";

/// While `autotune-apply` runs, these mark an argument that was a tensor, and
/// an op that takes a buffer's address without letting it escape.
constexpr llvm::StringLiteral kWasTensorAttrName = "autotune.was_tensor";
constexpr llvm::StringLiteral kBorrowedAttrName = "borrowed";

/// Follows views back to the allocation, global or argument that they are of.
mlir::Value getUnderlyingBuffer(mlir::Value memref);

/// Follows only the views that stay inside a source which a kernel could take.
mlir::Value getViewedBuffer(mlir::Value memref);

/// Whether the memref has a static shape and the identity layout.
bool isDense(mlir::Value memref);
/// Whether a view's elements follow each other, from a multiple of 16 bytes
/// into its buffer on.
bool isAlignedRun(mlir::MemRefType view);

/// The ops that use `buffer` or a view of it, views included.
llvm::SmallVector<mlir::Operation *> getTransitiveUsers(mlir::Value buffer);
/// Whether `user` can make its memref operands reachable by other ways.
bool mayCapture(mlir::Operation *user);

/// Whether the memref is part of an allocation that only its views can reach.
bool isPrivateAllocation(mlir::Value memref);

/// Whether the memref is part of a constant global, or of an argument that was
/// a tensor.
bool isImmutable(mlir::Value memref);

/// Whether a write to one memref can change the other. A null value stands for
/// all that an unknown function can reach. Arguments may overlap each other
/// unless one has `llvm.noalias`.
bool mayOverlap(mlir::Value a, mlir::Value b);

struct BufferAccess {
  /// Null for all that an unknown function can reach.
  mlir::Value memref;
  bool isWrite = false;
};

/// What `op` and the ops inside it read and write, leaving out those for which
/// `skip` holds.
llvm::SmallVector<BufferAccess>
getBufferAccesses(mlir::Operation *op,
                  llvm::function_ref<bool(mlir::Operation *)> skip = nullptr);

/// Whether the order of the two lists' accesses can matter.
bool mayConflict(llvm::ArrayRef<BufferAccess> a,
                 llvm::ArrayRef<BufferAccess> b);

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_BUFFERS_H
