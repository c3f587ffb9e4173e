//===- RaisedChain.h - Ops on memrefs, as ops on tensors --------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_FUSION_RAISEDCHAIN_H
#define AUTOTUNE_LIB_FUSION_RAISEDCHAIN_H

#include "lib/Fusion/Fusion.h"

namespace autotune {

/// A copy of a chain on tensors, from which a kernel can be made. Its dynamic
/// sizes are bound to symbols. It lies in the function until it is destroyed,
/// or what the ops' bodies capture would not be found.
class RaisedChain {
public:
  explicit RaisedChain(llvm::ArrayRef<mlir::linalg::GenericOp> ops);

  const llvm::SetVector<mlir::Operation *> &getMembers() const {
    return members;
  }
  /// Computes, from the memrefs, what a value that the members use stands for.
  mlir::Value lower(mlir::ImplicitLocOpBuilder &builder,
                    mlir::Value value) const;

private:
  mlir::OwningOpRef<mlir::scf::ExecuteRegionOp> holder;
  llvm::SetVector<mlir::Operation *> members;
};

/// Gives the memref the static sizes that a tensor of it was found to have.
mlir::Value castToShapeOf(mlir::ImplicitLocOpBuilder &builder,
                          mlir::Value memref, mlir::Value tensor);

} // namespace autotune

#endif // AUTOTUNE_LIB_FUSION_RAISEDCHAIN_H
