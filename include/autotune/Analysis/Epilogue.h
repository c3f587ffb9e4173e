//===- Epilogue.h - The ops after an anchor ---------------------*- C++ -*-===//

#ifndef AUTOTUNE_INCLUDE_AUTOTUNE_ANALYSIS_EPILOGUE_H
#define AUTOTUNE_INCLUDE_AUTOTUNE_ANALYSIS_EPILOGUE_H

#include "autotune/Analysis/Fusible.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace autotune {

/// An element of a tensor that needs only one point of an anchor's loops.
struct OwnedElement {
  bool operator==(const OwnedElement &other) const {
    return position == other.position &&
           std::ranges::is_permutation(zeros, other.zeros);
  }

  Indices position;
  /// The point has this element only if all of these are zero.
  Indices zeros;
};
using OwnedElements = llvm::SmallVector<OwnedElement, 1>;

/// Follows one point of an anchor's parallel loops into the ops after it.
///
/// A point usually owns one element of each tensor. If the epilogue may
/// *spread*, it also goes through slices, of which a point may own nothing, and
/// concats, of which it may own several elements.
class EpilogueTracker {
public:
  /// `loops` has an index for each of the anchor's loops.
  EpilogueTracker(const IndexDomain &domain, mlir::linalg::GenericOp anchor,
                  llvm::ArrayRef<mlir::AffineExpr> loops,
                  bool maySpread = false);

  /// Whether `op` uses a tracked value, also from inside its body.
  bool reaches(mlir::Operation *op) const;
  /// Tracks the result of `op`. Fails unless each of its elements needs just
  /// one point of the anchor's. Once that `isVerified` for all points, two ways
  /// to one element need not simplify to the same indices.
  mlir::LogicalResult follow(mlir::Operation *op, bool isVerified = false);

  bool contains(mlir::Value value) const { return owned.contains(value); }
  const OwnedElements &getElements(mlir::Value value) const {
    return owned.at(value);
  }
  Indices getPosition(mlir::Value value) const {
    return getElements(value).front().position;
  }

private:
  std::optional<OwnedElements> passThrough(mlir::Operation *op,
                                           bool isVerified) const;
  std::optional<OwnedElements> cut(mlir::tensor::ExtractSliceOp slice) const;
  std::optional<OwnedElements> join(mlir::tensor::ConcatOp concat) const;
  bool requireZero(OwnedElement &element, mlir::AffineExpr expr) const;

  const IndexDomain &domain;
  bool maySpread;
  llvm::DenseMap<mlir::Value, OwnedElements> owned;
};

/// Whether the op only overwrites some elements of a tensor, and can do so one
/// at a time. It is an insert_slice, or a scatter of a few slices.
bool isSmallUpdate(mlir::Operation *op);

} // namespace autotune

#endif // AUTOTUNE_INCLUDE_AUTOTUNE_ANALYSIS_EPILOGUE_H
