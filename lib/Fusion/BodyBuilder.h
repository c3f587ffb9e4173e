//===- BodyBuilder.h - Copying ops into a kernel ----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_FUSION_BODYBUILDER_H
#define AUTOTUNE_LIB_FUSION_BODYBUILDER_H

#include "autotune/Analysis/Sizes.h"

#include "mlir/IR/IRMapping.h"

namespace autotune {

/// Copies a group in an order that depends only on its structure, and not on
/// where its ops stood or which of them shared constants.
///
/// If the group is dynamic, the kernel takes each symbol that it needs as an
/// argument, and computes all sizes from those.
class BodyBuilder {
public:
  /// `kernel` has no body yet.
  BodyBuilder(KernelOp kernel,
              const llvm::SetVector<mlir::Operation *> &members);

  /// Gives the kernel its body and its type, and returns what its arguments
  /// stand for.
  llvm::SmallVector<mlir::Value>
  build(mlir::ValueRange results,
        llvm::ArrayRef<mlir::Operation *> effects = {});

private:
  mlir::Value copy(mlir::Value value);
  void copy(mlir::Operation *op);
  mlir::Value addArgument(mlir::Value input);
  mlir::Value getSymbol(unsigned position);
  void declareSymbols();

  KernelOp kernel;
  const llvm::SetVector<mlir::Operation *> &members;
  mlir::ImplicitLocOpBuilder builder;
  mlir::IRMapping mapping;
  llvm::SmallVector<mlir::Value> inputs;
  /// The function's symbols by position, and those that the kernel takes.
  llvm::SmallVector<SymbolOp> inScope, taken;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_FUSION_BODYBUILDER_H
