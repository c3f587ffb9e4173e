//===- Outline.h - The steps of autotune-outline ----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TRANSFORMS_OUTLINE_OUTLINE_H
#define AUTOTUNE_LIB_TRANSFORMS_OUTLINE_OUTLINE_H

#include "autotune/Analysis/KernelStructure.h"

namespace autotune {

/// Inlines the calls of functions that hold work for the device, so that data
/// can stay there across them. Private functions that lose all uses are erased.
void inlineDeviceWork(mlir::ModuleOp module, bool includePublic);

/// Rewrites a linalg op that can be in a kernel as a plain `linalg.generic`.
/// Returns the op that is left, or null if it had nothing to do and is gone.
mlir::Operation *normalize(mlir::Operation *op);

/// Adds kernels to a module, one for each distinct structure.
class KernelTable {
public:
  explicit KernelTable(mlir::ModuleOp module);

  struct Outlined {
    KernelOp kernel;
    /// What the kernel's arguments stand for.
    llvm::SmallVector<mlir::Value> inputs;
  };

  /// Makes a kernel that computes `results` with copies of `members`.
  mlir::FailureOr<Outlined>
  outline(const llvm::SetVector<mlir::Operation *> &members,
          mlir::ValueRange results);

  /// Orders the kernels by their first calls, and gives each that location.
  void finish();

private:
  mlir::ModuleOp module;
  mlir::SymbolTable symbols;
  llvm::StringMap<KernelOp> byHash;
  llvm::DenseSet<mlir::Operation *> added;
};

/// The place of a group in the source: its anchor's, else its last op's.
mlir::Location getGroupLocation(llvm::ArrayRef<mlir::Operation *> members);

/// A producer whose elements are each used many times is fused, and so computed
/// again for each use, only up to this `estimateElementCost`.
constexpr unsigned kMaxRecomputedCost = 6;

/// These replace the block's groups of fusible ops with calls.
mlir::LogicalResult outlineTensorOps(mlir::Block &block, KernelTable &kernels);
mlir::LogicalResult outlineMemRefOps(mlir::Block &block, KernelTable &kernels);

/// Returns why an op on memrefs cannot be in a kernel, beyond `findObstacle`.
std::optional<std::string> findOverlapObstacle(mlir::Operation *op);

} // namespace autotune

#endif // AUTOTUNE_LIB_TRANSFORMS_OUTLINE_OUTLINE_H
