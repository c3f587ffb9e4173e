//===- KernelStructure.h - The loops of a kernel ----------------*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_KERNELSTRUCTURE_H
#define AUTOTUNE_ANALYSIS_KERNELSTRUCTURE_H

#include "autotune/Analysis/Epilogue.h"
#include "autotune/Analysis/Sizes.h"
#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace autotune {

/// An element of a kernel's argument.
struct Access {
  mlir::BlockArgument argument;
  mlir::AffineExpr offset;
  /// Indices, each with its extent. Where one is out of range, the element is a
  /// zero of some padding, and the offset means nothing.
  llvm::SmallVector<std::pair<mlir::AffineExpr, int64_t>> bounds;
  /// The exact extent of each of those, of which `bounds` has the sample.
  Shape boundSizes;
  /// For a gathered element, the indices on which its place in the table
  /// depends.
  std::optional<std::vector<mlir::AffineExpr>> picks;
};

/// A kernel seen as one nest of loops: its anchor's, or without an anchor, the
/// dimensions of its result. One that works in place has none of these.
///
/// A *compound* kernel is a `RowChain` or an `Attention`. It has no one anchor,
/// and neither has one that ends in a sort or a scatter.
class KernelStructure {
public:
  /// Emits an error if the body is not one that generators can take.
  static mlir::FailureOr<KernelStructure> analyze(KernelOp kernel);

  /// The loops of one anchor, which need not be in a kernel.
  static KernelStructure ofAnchor(mlir::linalg::GenericOp anchor);

  /// For each result, the tensor that the loops compute: the result itself, or
  /// what an update writes into a tied result.
  llvm::SmallVector<mlir::Value> getComputedValues() const;

  /// The offset in a result's memory of the element at `position` of its
  /// computed value.
  mlir::AffineExpr
  getResultOffset(const IndexDomain &domain, unsigned result,
                  llvm::ArrayRef<mlir::AffineExpr> position) const;

  /// For each computed value, the elements that belong to a point of the loops.
  /// The anchor must cover its outputs, or be a scan.
  llvm::SmallVector<OwnedElements>
  getOwnedElements(const IndexDomain &domain,
                   llvm::ArrayRef<mlir::AffineExpr> loops) const;
  /// The same if it is not spread, and so has one element of each.
  llvm::SmallVector<Indices>
  getResultPositions(const IndexDomain &domain,
                     llvm::ArrayRef<mlir::AffineExpr> loops) const;

  /// What the anchor, or else the whole kernel, reads at a point of the loops.
  /// Gathers are left out.
  llvm::SmallVector<Access>
  getAccesses(const IndexDomain &domain,
              llvm::ArrayRef<mlir::AffineExpr> loops) const;

  llvm::SmallVector<int64_t> getExtents(llvm::ArrayRef<unsigned> loops) const;
  /// The number of points that `loops` span.
  int64_t countPoints(llvm::ArrayRef<unsigned> loops) const;

  /// The exact extents of `loops`, which may be known only at run time.
  Shape getSizes(llvm::ArrayRef<unsigned> loops) const;

  bool isDynamic() const { return kernel.isDynamic(); }
  bool hasTies() const;
  /// Whether some values of the symbols leave one of its tensors empty.
  bool mayBeEmpty() const;

  // Ops are handles, whose accessors are not const.
  mutable KernelOp kernel;
  /// May be null.
  mutable mlir::linalg::GenericOp anchor;
  bool isCompound = false;
  /// Whether it is pointwise, but its results have no one shape. Its loops are
  /// then those of the first.
  bool isBundle = false;
  /// Whether it is a product whose epilogue spreads, or ends in a scatter.
  bool isSpread = false;
  /// The loops do not compute so many of the kernel's last results.
  unsigned sideResults = 0;
  /// May be null.
  mlir::Operation *sortOrScatter = nullptr;
  /// In a dynamic kernel these are samples, which are good only for estimates.
  llvm::SmallVector<int64_t> extents;
  /// In the order that the first result has in memory.
  llvm::SmallVector<unsigned> parallelLoops;
  /// In the order in which they must run.
  llvm::SmallVector<unsigned> serialLoops;
  /// The exact extent of each loop.
  Shape sizes;
  KernelKind kind = KernelKind::Pointwise;
};

/// The ops of a kernel on tensors, without its terminator.
llvm::SmallVector<mlir::Operation *> getOps(KernelOp kernel);

/// The largest magnitude among the op's flattened loops, and the parts of its
/// index expressions.
int64_t findLargestIndex(mlir::linalg::GenericOp op);
/// Below this, indices have 32 bits. The margin is for tiles past the edges.
constexpr int64_t kMaxNarrowIndex = 1 << 30;

/// The operand whose elements `op` passes on unchanged, or null.
mlir::OpOperand *getMovedOperand(mlir::Operation *op);

/// The operand of a concat that surely holds `result[indices]`, or null.
mlir::OpOperand *findConcatPiece(const IndexDomain &domain, mlir::Operation *op,
                                 llvm::ArrayRef<mlir::AffineExpr> indices);

/// What computing `tensor[position]` reads, gathers aside. Gives no bounds.
llvm::SmallVector<Access>
collectAccesses(const IndexDomain &domain, mlir::Value tensor,
                llvm::ArrayRef<mlir::AffineExpr> position);

/// The loop that a gather's index is, if clamping it to `size` changes nothing.
std::optional<unsigned> findPlainLoop(mlir::linalg::GenericOp op,
                                      mlir::Value index, const Size &size);

/// The read of a pointwise op that only copies whole rows from a table, as an
/// embedding or a paged cache does. Null for any other op.
mlir::tensor::ExtractOp findRowGather(mlir::Operation *op);

/// Gives an index of a gather, which is below `size`, at a point of its loops.
using Picker = llvm::function_ref<mlir::AffineExpr(
    mlir::linalg::GenericOp op, mlir::Value index,
    llvm::ArrayRef<mlir::AffineExpr> loops, const Size &size)>;

/// Where `tensor[indices]` is in memory, if only ops that move data or pad it
/// with zeros lie between it and an argument of the kernel. With `pick`, one of
/// them may gather rows.
std::optional<Access> findInMemory(const IndexDomain &domain,
                                   mlir::Value tensor,
                                   llvm::ArrayRef<mlir::AffineExpr> indices,
                                   Picker pick = nullptr);

/// The constant that fills `tensor`, or null.
mlir::Attribute getFillValue(mlir::Value tensor);
/// Whether every bit of the scalar or tensor is known to be zero.
bool isAllZeros(mlir::Value value);

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_KERNELSTRUCTURE_H
