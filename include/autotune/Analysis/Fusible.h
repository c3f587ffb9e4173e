//===- Fusible.h - The ops that kernels are made of -------------*- C++ -*-===//
//
// An *anchor* is a `linalg.generic` that needs loops of its own, such as a
// reduction. Most kernels hold at most one. Every other op is *pointwise*: one
// element of its result can be computed on demand from single elements of its
// operands. A sort or a scatter is neither. It ends its kernel, and only
// pointwise ops come before it.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_ANALYSIS_FUSIBLE_H
#define AUTOTUNE_ANALYSIS_FUSIBLE_H

#include "autotune/Analysis/IndexDomain.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace autotune {

/// Returns why `op` cannot be part of a kernel, or nothing if it can.
std::optional<std::string> findObstacle(mlir::Operation *op);

/// The same, but an op may be dynamic if its sizes are known in symbols.
std::optional<std::string> findObstacleWithSymbols(mlir::Operation *op);

/// What is left of either if the op's sizes are taken for granted.
std::optional<std::string> findObstacleBesideSizes(mlir::Operation *op);

/// A launch has 4 KiB for its parameters, which include scratch buffers.
constexpr size_t kMaxGroupInputs = 128;

/// Whether `op` is on tensors, and can be part of a kernel.
bool isFusible(mlir::Operation *op);
/// Whether it also only moves elements.
bool isMove(mlir::Operation *op);

/// The loops whose iterations write distinct elements of every output, in the
/// order of the first output's dimensions. Iterator types are not trusted: real
/// files call loops parallel that their outputs omit.
llvm::SmallVector<unsigned> getParallelLoops(mlir::linalg::LinalgOp op);
llvm::SmallVector<unsigned> getSerialLoops(mlir::linalg::LinalgOp op);

/// The parallel loops, then those that step through every output as `2 * i + 1`
/// does. Only plain loop nests can run the latter in parallel.
llvm::SmallVector<unsigned> getIndependentLoops(mlir::linalg::LinalgOp op);

/// Whether the operand's dimensions are `loops` in some order, leaving aside
/// those of size one on both sides.
bool isPermutationOf(mlir::OpOperand &operand, llvm::ArrayRef<unsigned> loops);

/// Whether each element of each output belongs to one point of the parallel
/// loops.
bool coversOutputs(mlir::linalg::LinalgOp op);

bool isAnchor(mlir::Operation *op);
bool isSortOrScatter(mlir::Operation *op);
bool isReshape(mlir::Operation *op);
/// The tensor that a run of reshapes, which may be empty, starts from.
mlir::Value skipReshapes(mlir::Value tensor);

/// Whether the op's loops visit each element of `operand` exactly once.
bool isVisitedOnce(mlir::OpOperand &operand);

/// Whether the op's result depends on the operand's contents.
bool isRead(mlir::OpOperand &operand);

/// The work for one element of a pointwise op, in units of an addition. Zero if
/// it only moves data.
unsigned estimateElementCost(mlir::Operation *op);

/// The point of a generic's loops that visits `operand[indices]`. Loops that
/// the operand omits are zero.
Indices getLoopsAt(const IndexDomain &domain, mlir::OpOperand &operand,
                   llvm::ArrayRef<mlir::AffineExpr> indices);

/// The element of `operand` that its pointwise op reads for `result[indices]`.
/// For a pad, concat or insert, it is out of range where it is not read, other
/// than between the strides of an insert.
Indices getOperandIndices(const IndexDomain &domain, mlir::OpOperand &operand,
                          llvm::ArrayRef<mlir::AffineExpr> indices);

/// Where the element at `indices` of a slice is in the tensor that it is cut
/// from. Its strides must be static.
Indices getIndicesInWhole(const IndexDomain &domain,
                          mlir::OffsetSizeAndStrideOpInterface slice,
                          const llvm::SmallBitVector &droppedDims,
                          llvm::ArrayRef<mlir::AffineExpr> indices);

/// The inverse of `getOperandIndices`: the one element of the op's result that
/// reads `operand[indices]`. Nothing if there is not exactly one for every
/// element.
std::optional<Indices>
getResultIndices(const IndexDomain &domain, mlir::OpOperand &operand,
                 llvm::ArrayRef<mlir::AffineExpr> indices);

/// Erases the ops of the block that nothing needs.
void eraseDeadOps(mlir::Block &block);

inline llvm::ArrayRef<int64_t> getShape(mlir::Value value) {
  return mlir::cast<mlir::ShapedType>(value.getType()).getShape();
}

inline bool holdsComplex(mlir::Value value) {
  return mlir::isa<mlir::ComplexType>(mlir::getElementTypeOrSelf(value));
}

inline bool hasNoElements(mlir::Value value) {
  return llvm::is_contained(getShape(value), 0);
}

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_FUSIBLE_H
