//===- Groups.h - The parts of fusion on tensors ----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_FUSION_GROUPS_H
#define AUTOTUNE_LIB_FUSION_GROUPS_H

#include "lib/Fusion/Fusion.h"

namespace autotune {

/// Ops for one kernel. The last gives its results.
using Group = llvm::SetVector<mlir::Operation *>;

/// Bounds the size of a kernel's code.
constexpr size_t kMaxGroupOps = 96;
/// Each shuffle uses the indices before it several times, so the size of an
/// address is exponential in their number.
constexpr unsigned kMaxShuffles = 4;

/// Whether an indexing map of the op has a quotient or a remainder.
bool dividesIndices(mlir::linalg::GenericOp op);

/// Cuts what would be too large for one kernel, or too slow in one. A cut is a
/// `tensor.cast` that changes nothing, and that is removed after fusion.
void addCuts(mlir::Block &block);
bool isCut(mlir::Operation *op);
void removeCuts(mlir::Block &block);

/// Whether all uses of the op's results are by, or inside, ops of `group`.
bool isUsedOnlyBy(mlir::Operation *op, const Group &group);

/// Whether the op's result will be stored in any case: it is returned, or a
/// product or another kernel reads it.
bool mustBeStored(mlir::Operation *op);

/// Lists what others use of the group, but for the results of its last op.
llvm::SmallVector<mlir::Value> listSideResults(const Group &group);

// These leave out `claimed` ops, and the producers that may join later.

/// The anchor, and the longest run of later ops that use each of its elements
/// once, and whose last op alone is used outside.
Group findEpilogue(mlir::linalg::GenericOp anchor,
                   const llvm::DenseSet<mlir::Operation *> &claimed);
/// The same for an anchor that is a kernel by itself. It may drop the edges of
/// a transposed convolution. If it `allowsSideResults`, it may pass tensors
/// that others need too, as a backward pass needs the input of an activation.
Group findWholeEpilogue(mlir::linalg::GenericOp anchor,
                        const llvm::DenseSet<mlir::Operation *> &claimed,
                        bool allowsSideResults);
/// The chain of reductions over rows that ends in `exit`. May be empty.
///
/// With `sideResults`, ops outside the chain may also use what it computes on
/// its way, such as a mean. Those values are added there, and their users are
/// moved after `exit`.
Group findRowChain(mlir::Operation *exit,
                   const llvm::DenseSet<mlir::Operation *> &claimed,
                   llvm::SmallVectorImpl<mlir::Value> *sideResults = nullptr);
/// The attention that ends in `anchor`, with its epilogue. May be empty. Its
/// statistics may be `sideResults`.
Group findAttention(mlir::linalg::GenericOp anchor,
                    const llvm::DenseSet<mlir::Operation *> &claimed,
                    llvm::SmallVectorImpl<mlir::Value> &sideResults);

/// A product with few rows, and an epilogue that spreads: it cuts the result
/// apart, as into Q, K and V, and rotates the parts or writes them into caches.
/// May be empty. The updates may be among the `claimed` ops.
Group findSpreadEpilogue(mlir::linalg::GenericOp anchor,
                         const llvm::DenseSet<mlir::Operation *> &claimed);
/// Gives each such product two sums at a point, where that lets its epilogue
/// take in more.
void pairColumns(mlir::Block &block);

/// Makes one op of each two reductions that have the same loops and read the
/// same large tensor.
void pairReductions(mlir::Block &block,
                    const llvm::DenseSet<mlir::Operation *> &claimed);

/// Writes a reduction of a few elements as pointwise ops, if all of its result
/// would be stored only for another reduction to read.
void unrollShortReductions(mlir::Block &block,
                           const llvm::DenseSet<mlir::Operation *> &claimed);

/// Moves the other users of the group's ops after its end, if they can all go.
bool moveUsersAfter(const Group &group);

/// The gradients of an attention share their scores. This gives each its own
/// copy of the ops that compute them, and leaves the originals unused.
void unshareScores(mlir::Block &block);

/// Says what the pointwise ops of a block are computed from.
class Origins {
public:
  explicit Origins(mlir::Block &block);

  /// Whether it is computed from constant arrays alone, and so is worth doing
  /// once. That excludes what unpacks a large one, such as dequantization.
  bool isPrecomputed(mlir::Operation *op) const {
    return origins.lookup(op).constantBytes > 0;
  }
  /// Whether it is cheap and reads no memory, as a mask made from indices is.
  bool isGenerated(mlir::Operation *op) const;
  /// Whether its result is the same in every call, and small enough to keep.
  bool isSmallTable(mlir::Operation *op) const;

private:
  struct Origin {
    /// Of the largest constant.
    int64_t constantBytes = 0;
    unsigned cost = 0;
  };
  /// Has only the ops that do not depend on the function's arguments.
  llvm::DenseMap<mlir::Operation *, Origin> origins;
};

/// Adds the producers that are better computed in the group's kernel. A remark
/// says why each other one stays apart. Returns the results of those that later
/// ops need too, which the kernel must then store.
llvm::SmallVector<mlir::Value>
addProducers(Group &group, const llvm::DenseSet<mlir::Operation *> &claimed,
             const Origins &origins);

/// If `op` writes a slice of a tensor that is state, returns that tensor. State
/// is a writable argument, a new allocation, what a loop carries, or an update
/// of one of those.
mlir::Value findUpdatedTensor(mlir::Operation *op);

/// Replaces a static concat with an update of a new tensor for each piece.
llvm::SmallVector<mlir::tensor::InsertSliceOp>
splitIntoUpdates(mlir::tensor::ConcatOp concat);

/// Whether `reader` reads state that has been updated once `exit` has run. To
/// fuse the two would then take a copy of all of that state.
bool isOverwrittenBefore(mlir::Operation *reader, mlir::Operation *exit);

} // namespace autotune

#endif // AUTOTUNE_LIB_FUSION_GROUPS_H
