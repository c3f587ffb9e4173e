//===- Numerics.h - Rounding, tolerances and test data ----------*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_NUMERICS_H
#define AUTOTUNE_ANALYSIS_NUMERICS_H

#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace autotune {

/// Marks an op whose sum has one step, but stands for a sum of any length.
constexpr llvm::StringLiteral kIsSumAttrName = "autotune.is_sum";

/// The ops of the body that carry a floating-point accumulator from one step to
/// the next, and the products that they add. These run in a wider type. Empty
/// if no accumulator is rounded, as in a maximum.
llvm::SmallPtrSet<mlir::Operation *, 4>
getAccumulatingOps(mlir::linalg::LinalgOp op);

/// How many steps each result of the op takes. A dynamic loop counts as one of
/// a typical length.
double getReductionLength(mlir::linalg::LinalgOp op);

/// Half of the distance from one to the next value of `type`.
double getUnitRoundoff(mlir::FloatType type);

/// Whether `step` multiplies two f32 values that were not narrower before.
bool multipliesSingles(mlir::Operation *step);

/// Whether the op has a product that is marked `autotune.tf32`.
bool isMarkedTf32(mlir::linalg::LinalgOp op);

/// For code through which no bound can be carried, such as a `gpu.launch`:
/// how far an honest result of the ops in `root` can be from the reference's,
/// as `Signature::tolerance`. It grows with the narrowest type that is rounded
/// to, with the length of the reductions, and with the relaxations in `allow`.
double getTolerance(mlir::Operation *root, llvm::StringRef allow);

/// Random values that suit what `input` is used for. Factors of long sums are
/// scaled so that the sums stay near one, indices stay in range, divisors
/// are not zero, and what goes into a root or a logarithm is positive.
Distribution chooseDistribution(mlir::Value input);

/// The operands are the kernel's arguments, then its results.
Signature getSignature(KernelOp kernel, TargetAttr target);

/// Gives the operands the small constants and the splats that `call` passes.
void addConstants(Signature &signature, CallOp call);

/// A scatter with more updates may group a sum of floats in any fixed way.
constexpr int64_t kMaxOrderedUpdates = 512;

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_NUMERICS_H
