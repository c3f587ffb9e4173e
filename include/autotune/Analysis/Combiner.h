//===- Combiner.h - Joining the partial results of a loop -------*- C++ -*-===//
//
// The body of a reduction or a scan says how one more element changes its
// accumulators. Threads that share the loop also need to know how to join two
// sets of accumulators.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_ANALYSIS_COMBINER_H
#define AUTOTUNE_ANALYSIS_COMBINER_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace autotune {

struct Combiner {
  enum class Kind : uint8_t {
    /// Each accumulator takes its own term, by one associative and commutative
    /// `arith` op.
    Separate,
    /// All accumulators are replaced when a term beats the first, as in argmax.
    Selection,
    /// Welford's update of a mean, a sum of squared deviations, and perhaps a
    /// count, in that order.
    Moments,
    /// A maximum, and a sum of exponentials that is rescaled as that grows.
    LogSumExp,
    /// The op is marked associative. Unlike the others, this one may have no
    /// identity, and must see its terms in order.
    Declared,
  };

  /// `outputs` are those that the op carries from step to step.
  static std::optional<Combiner> match(mlir::linalg::GenericOp op,
                                       llvm::ArrayRef<unsigned> outputs);

  /// Whether there is one accumulator, combined by one of `Ops`.
  template <typename... Ops>
  bool is() const {
    return ops.size() == 1 && mlir::isa<Ops...>(ops.front());
  }

  Kind kind;
  /// The outputs, in the order that the kind gives them.
  llvm::SmallVector<unsigned, 3> outputs;
  /// Values of the body that depend on no accumulator. `Separate` and
  /// `Declared` have one for each output, and the others have one.
  llvm::SmallVector<mlir::Value, 3> terms;
  /// For `Separate`, the op of each output.
  llvm::SmallVector<mlir::Operation *, 3> ops;
  /// For `Selection`: which term wins, and which of several equal ones.
  bool takesGreatest = false, takesLast = false, isUnsigned = false;
};

/// The accumulators of the op's body, and all that is computed from them.
llvm::DenseSet<mlir::Value> findCarriedValues(mlir::linalg::GenericOp op);

/// Matches the kind `Selection`.
std::optional<Combiner> matchSelection(mlir::linalg::GenericOp op);

/// Matches the kinds `Moments` and `LogSumExp`.
std::optional<Combiner> matchStatistics(mlir::linalg::GenericOp op);

/// If a value of a generic's body only counts the steps of one loop, returns
/// that loop. It may come from an input that counts in the same way.
std::optional<unsigned> findCountedLoop(mlir::Value value);

/// The same for a tensor whose elements are their indices in one dimension.
std::optional<unsigned> findCountedDimension(mlir::Value tensor);

/// The value with which an `arith` op changes nothing, or null.
mlir::TypedAttr findNeutralElement(mlir::Operation *step);

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_COMBINER_H
