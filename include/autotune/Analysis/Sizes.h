//===- Sizes.h - The sizes of a kernel's values -----------------*- C++ -*-===//
//
// A kernel declares its arguments' sizes in terms of its symbols, and host code
// has `autotune.symbol` and `autotune.shaped` for that. The sizes of every
// other value follow from the op that makes it.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_ANALYSIS_SIZES_H
#define AUTOTUNE_ANALYSIS_SIZES_H

#include "autotune/Analysis/IndexDomain.h"
#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/OwningOpRef.h"

namespace autotune {

/// Each of the kernel's symbols, in order.
Shape getSymbolSizes(KernelOp kernel);

/// Whether the symbol leaves the kernel's work as it is. Such are the offset of
/// a slice, and the room that a slice or a window leaves in its source.
bool isIdleSymbol(KernelOp kernel, unsigned position);

/// `expr` at the given values of its dimensions and symbols, if sizes can
/// express it.
std::optional<Size> toSize(mlir::AffineExpr expr, llvm::ArrayRef<Size> dims,
                           llvm::ArrayRef<Size> symbols);

/// The inverse, with `symbols[i]` for each symbol `i`.
mlir::AffineExpr toAffineExpr(const Size &size,
                              llvm::ArrayRef<mlir::AffineExpr> symbols,
                              mlir::MLIRContext *context);

/// The size that an `index` outside a generic's body holds, if it is computed
/// from the symbols in a way that sizes can express.
std::optional<Size> findSize(mlir::Value index);

/// The same for each of `values`.
std::optional<Shape> findSizes(llvm::ArrayRef<mlir::OpFoldResult> values);

/// The sizes of a tensor, if each is static or is such a size.
std::optional<Shape> findSizes(mlir::Value tensor);

/// As `findSizes`, for a static tensor or one of a kernel that has been
/// analyzed.
Shape getSizes(mlir::Value tensor);

/// The extents of the op's loops. Unless its operands are such tensors, a
/// dynamic one is the constant `ShapedType::kDynamic`.
Shape getLoopSizes(mlir::linalg::LinalgOp op);

/// Whether the op has a tensor of a dynamic shape, or a dynamic offset or pad.
bool hasDynamicSizes(mlir::Operation *op);

/// What must hold for an op to be valid: that `value` is zero, or at least
/// zero.
struct Requirement {
  bool holds() const { return isEquality ? value == 0 : value.isAtLeast(0); }

  Size value;
  bool isEquality;
  /// What to tell the user if it cannot be shown.
  std::string complaint;
};

/// Lists what `op` requires of its sizes, if they are all known.
std::optional<std::vector<Requirement>> listRequirements(mlir::Operation *op);

/// Returns why the sizes of `op` are not known, or do not agree for every value
/// of the symbols.
std::optional<std::string> findSizeObstacle(mlir::Operation *op);

/// The `autotune.symbol` of each position that is in scope in `block`, and null
/// for the others.
llvm::SmallVector<SymbolOp> listSymbolsInScope(mlir::Block *block);

/// Computes `size` from `symbols`, which has a value for each that it uses.
mlir::OpFoldResult
createSize(mlir::OpBuilder &builder, mlir::Location location, const Size &size,
           llvm::function_ref<mlir::Value(unsigned)> symbols);

/// Makes a `tensor.empty` in host code with the sizes of `tensor`, but without
/// a use of it. The elements are `tensor`'s unless a type is given.
mlir::Value createEmptyLike(mlir::OpBuilder &builder, mlir::Value tensor,
                            mlir::Type elementType = {});

/// The same for a given type, whose dimensions have `sizes`.
mlir::Value createEmpty(mlir::OpBuilder &builder, mlir::Location location,
                        mlir::RankedTensorType type, const Shape &sizes);

/// Gives `op` the sizes, offsets and pads that `get` returns for its present
/// ones. The types of its results are not changed.
void replaceSizeOperands(
    mlir::Operation *op,
    llvm::function_ref<mlir::OpFoldResult(mlir::OpFoldResult)> get);

/// Returns a copy of an analyzed kernel in which the symbols have these values,
/// so that all sizes are static.
mlir::OwningOpRef<KernelOp> specialize(KernelOp kernel,
                                       llvm::ArrayRef<int64_t> symbols);

/// The same, at the symbols' samples.
mlir::OwningOpRef<KernelOp> specializeAtSamples(KernelOp kernel);

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_SIZES_H
