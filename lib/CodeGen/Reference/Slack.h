//===- Slack.h - Where two right programs may differ ------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_SLACK_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_SLACK_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace autotune {

/// How far one scalar op may take two right programs apart. Each figure is a
/// bound of about seven standard deviations, so independent ones add up as the
/// root of their squares.
struct Slack {
  /// Nothing for an op that gives the same bits on the same operands.
  static std::optional<Slack> get(mlir::Operation *op);
  void attachTo(mlir::Operation *op) const;

  /// Relative to the result.
  double result = 0;
  /// Relative to each operand, and absolute. The op may act as if its operands
  /// were off by this much.
  double operands = 0, offset = 0;
  /// In a step of a sum, the operand that carries the sum. Otherwise -1.
  int carried = -1;
  /// In a step of a sum, how many terms may have the same error.
  double sharers = 1;
};

/// The slack of rounding two nearly equal values to `type`.
double getRoundingSlack(mlir::FloatType type);

/// Whether the op rounds its result, and does nothing else that is inexact.
bool roundsCorrectly(mlir::Operation *op);

/// Gives a `Slack` to each op in `root` that docs/numerics.md lets a kernel
/// compute in another way, with the relaxations in `allow`. Named linalg ops
/// become generics.
///
/// With `sumsShareErrors`, the terms of each sum after the first are taken to
/// have a common error, as they do if all have the same mean taken from them.
void markSlack(mlir::Operation *root, llvm::StringRef allow,
               bool sumsShareErrors = false);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_SLACK_H
