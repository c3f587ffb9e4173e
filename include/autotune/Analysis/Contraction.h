//===- Contraction.h - Kernels that are matrix products ---------*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_CONTRACTION_H
#define AUTOTUNE_ANALYSIS_CONTRACTION_H

#include "autotune/Analysis/KernelStructure.h"

namespace autotune {

/// A product with at most so many rows is bound by reading its right factor.
constexpr int64_t kFewRows = 32;
/// With at most so many, even plain weights are best streamed past the rows.
constexpr int64_t kStreamedRows = 8;

/// A right factor that is a concat is read as fast as its operands are, if each
/// has a multiple of so many columns.
constexpr int64_t kPartColumns = 64;

/// What the anchor's body multiplies, before it widens it. This is one of the
/// body's arguments, or computed from them, as when weights are dequantized.
struct Multiplicand {
  mlir::Type getType() const { return widened ? widened : value.getType(); }

  mlir::Value value;
  bool isUnsigned = false;
  /// A generator may set these: a type that holds the value exactly, and what
  /// the body multiplies it by, if that is the same for a block along K.
  mlir::Type widened;
  mlir::Value scale;
};

/// Leaves out the ops of the body that only widen `value`.
Multiplicand skipWidening(mlir::linalg::GenericOp op, mlir::Value value);

/// `value` and all that it is computed from in the body of `op`.
llvm::SetVector<mlir::Value> getBodySlice(mlir::linalg::GenericOp op,
                                          mlir::Value value);
/// Whether `value`, in the body of `op`, may change along a loop.
bool dependsOnLoop(mlir::linalg::GenericOp op, mlir::Value value,
                   unsigned loop);

/// An anchor of the form `out[b, m, n] += lhs[b, m, k] * rhs[b, n, k]`, where
/// each letter stands for any number of loops, flattened. Loops get their role
/// from the maps that use them, so a convolution is one too. `-=` will do for
/// `+=`.
struct Contraction {
  static std::optional<Contraction> match(const KernelStructure &structure);
  /// This also takes an anchor with several such sums of one left factor, as a
  /// gated MLP has.
  static std::optional<Contraction>
  matchWithSiblings(const KernelStructure &structure);

  /// The anchor's loops at a point of the four flattened ones.
  Indices getLoops(const IndexDomain &domain, mlir::AffineExpr batch,
                   mlir::AffineExpr row, mlir::AffineExpr column,
                   mlir::AffineExpr depth) const;

  /// Divides the rows of all batches into other batches, in the same order. The
  /// right factor must be the same for all the rows of a new batch.
  void regroup(const Size &newBatches, const Size &newRows);

  /// Makes it the transposed product. It must have no siblings.
  void swapFactors();

  /// Whether an operand is read through a sliding window.
  bool isConvolution() const;

  int64_t countResults() const { return 1 + std::ssize(siblings); }

  /// The exact sizes. In a dynamic kernel, the numbers below are samples, which
  /// are good only for estimates.
  Size getBatches() const {
    return regrouped ? regrouped->first : countPoints(batchLoops);
  }
  Size getM() const {
    return regrouped ? regrouped->second : countPoints(rowLoops);
  }
  Size getN() const { return countPoints(columnLoops); }
  Size getK() const { return countPoints(structure->serialLoops); }
  Size countPoints(llvm::ArrayRef<unsigned> loops) const {
    return structure->getSizes(loops).getProduct();
  }

  const KernelStructure *structure = nullptr;
  /// Ordered so that the output's innermost loop is a column, if it can be.
  Multiplicand lhs, rhs;
  bool subtracts = false;
  llvm::SmallVector<unsigned> batchLoops, rowLoops, columnLoops;
  int64_t batches = 1, rows = 1, columns = 1, depth = 1;
  /// The batches and the rows, if those are no longer whole loops.
  std::optional<std::pair<Size, Size>> regrouped;
  /// The right factors of the anchor's other results. They have the type and
  /// the loops of `rhs`.
  llvm::SmallVector<Multiplicand, 1> siblings;
  /// Whether the output's innermost loop has been made a row.
  bool isSwapped = false;
};

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_CONTRACTION_H
