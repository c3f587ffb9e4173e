//===- Fusion.h - What the passes that fuse share ---------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_FUSION_FUSION_H
#define AUTOTUNE_LIB_FUSION_FUSION_H

#include "autotune/Analysis/KernelStructure.h"
#include "lib/Analysis/HostOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {

/// Adds kernels to a module, one for each distinct structure. They have no
/// location until `autotune-order-kernels` gives them that of their first call.
class KernelTable {
public:
  explicit KernelTable(mlir::ModuleOp module);

  struct Outlined {
    KernelOp kernel;
    /// What the kernel's arguments stand for.
    llvm::SmallVector<mlir::Value> inputs;
  };

  /// Makes a kernel that computes `results` with copies of `members`. Each
  /// result is tied to its tensor in `updated`, if it has one and the kernel's
  /// reads allow it.
  mlir::FailureOr<Outlined>
  outline(const llvm::SetVector<mlir::Operation *> &members,
          mlir::ValueRange results, llvm::ArrayRef<mlir::Value> updated = {});

  /// Replaces an `scf.parallel` or a `gpu.launch` with a call. The kernel also
  /// gets copies of `prologue`, which is in program order.
  mlir::LogicalResult
  outlineInPlace(mlir::Operation *program,
                 llvm::ArrayRef<mlir::Operation *> prologue = {});

  /// How many groups and loops it has been given.
  int64_t getCallCount() const { return calls; }

private:
  mlir::FailureOr<KernelOp> add(mlir::OwningOpRef<KernelOp> kernel);

  mlir::ModuleOp module;

  llvm::StringMap<KernelOp> byHash;
  int64_t calls = 0;
};

/// The place of a group in the source: its anchor's, else its last op's.
mlir::Location getGroupLocation(llvm::ArrayRef<mlir::Operation *> members);

/// A producer whose elements are each used many times is fused, and so computed
/// again for each use, only up to this `estimateElementCost`.
constexpr unsigned kMaxRecomputedCost = 6;

/// The largest groups that fusion may form.
enum class Fusion : uint8_t { OneAnchor, RowChains, Attention };

/// Replaces the block's groups of fusible ops with calls.
mlir::LogicalResult outlineTensorOps(mlir::Block &block, KernelTable &kernels,
                                     Fusion fusion);

/// Replaces a product with siblings by one op for each of its results.
void separateSiblings(mlir::linalg::GenericOp op);

/// Makes each `gpu.launch` a kernel. Host code gets the first values of knobs.
mlir::LogicalResult outlineLaunches(mlir::ModuleOp module,
                                    KernelTable &kernels);

/// Returns why an op on memrefs cannot be in a kernel, beyond `findObstacle`.
std::optional<std::string> findOverlapObstacle(mlir::Operation *op);

/// Returns why a sequential loop gave no kernel.
std::string explainSequential(mlir::Operation *loop);

/// Tells of each function with a kernel that cannot be timed as it stands.
void suggestSamples(mlir::ModuleOp module);

} // namespace autotune

#endif // AUTOTUNE_LIB_FUSION_FUSION_H
