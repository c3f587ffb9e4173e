//===- Softmax.h - Softmax and attention, however spelled -------*- C++ -*-===//
//
// Front ends cut these into different ops, with casts and reshapes between
// them. The matchers follow single elements back through all of that.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_ANALYSIS_SOFTMAX_H
#define AUTOTUNE_ANALYSIS_SOFTMAX_H

#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/Reduction.h"

namespace autotune {

/// Whether `max` is the maximum of each row of some x, and `sum` the sum of
/// exp(x - max), with no cast that rounds. One pass can then find both.
bool isShiftedSum(const Reduction &max, const Reduction &sum);

/// So many queries fit into one tile, as those of decoding do.
constexpr int64_t kFewQueries = 64;

/// A score that a mask takes below this is hidden.
constexpr double kHiddenScore = -9900;

/// An op on the way from Q K to the score that may hide a key: a sum with a
/// mask, or a choice between the score and a hiding constant.
struct MaskTerm {
  /// The op is in the body of `parent`, at this point of its loops.
  mlir::linalg::GenericOp parent;
  Indices loops;
  mlir::Operation *op;
  /// The one that is computed from Q K.
  unsigned scoreOperand;
  /// What the score gets for each unit of the other operand.
  double factor;
  /// Whether a hiding constant is in it. Otherwise it adds data, or a bias.
  bool isCertain;
};

/// What one score is made of, as far as that is linear.
struct ScoreForm {
  /// In the order in which they apply.
  llvm::SmallVector<MaskTerm, 2> terms;
  /// Whether nothing before them can hide a key.
  bool hasAllTerms = false;
  /// If it has one, the score is Q K times this wherever no term changes it.
  std::optional<double> scale;
};

/// `softmax(f(Q K)) V`, for any pointwise f, on factors of 16 bits or f32. Or
/// else `(exp(f(Q K)) g(Q K, A B)) V`, for any pointwise g. Each gradient of an
/// attention has that form, with the names of its factors shuffled.
struct Attention {
  /// `last` is the product with V. Other ops may need the results of `ops` too.
  static std::unique_ptr<Attention> match(mlir::Operation *last);
  /// Matches the last anchor of a kernel.
  static std::unique_ptr<Attention> match(KernelOp kernel);

  Attention() = default;
  Attention(const Attention &) = delete;

  /// `row` counts the queries of all batches.
  ScoreForm analyzeScore(const IndexDomain &domain, mlir::AffineExpr row,
                         mlir::AffineExpr key) const;
  /// Whether `value` is the `max` or the `sum` of each row, and one pass over
  /// the keys can give it as a result of its own.
  bool isStatistic(mlir::Value value) const;

  KernelStructure scoresLoops, gateLoops, outputLoops;
  /// The rows of both are the queries. The keys are the columns of the first,
  /// and the depth of the second.
  Contraction scores, output;
  /// This is A B, which has the shape of the scores.
  std::optional<Contraction> gate;

  struct Softmax {
    /// The term of `max` is f(Q K). Their rows are the batches and the queries.
    Reduction max, sum;
    /// Whether a row that is all minus infinity gives zeros, and not NaN.
    bool clearsMaskedRows = false;
  };
  std::optional<Softmax> softmax;
  /// Without a softmax, this is the op that takes the exponential.
  mlir::Operation *exponential = nullptr;
  /// Whether f ends by subtracting something that varies along a row. The rows
  /// are then the keys of some forward pass, and the columns its queries.
  bool isTransposed = false;

  /// From the first product to the last, in program order.
  llvm::SetVector<mlir::Operation *> ops;
};

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_SOFTMAX_H
