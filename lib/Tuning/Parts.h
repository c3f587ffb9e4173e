//===- Parts.h - Kernels that are faster in parts ---------------*- C++ -*-===//
//
// An `unfused` candidate races with the best guess for each of its parts. Where
// it wins, the parts become kernels like any other: tuned, stored, and shared
// with their equals. They take the whole kernel's place once all have winners.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_TUNING_PARTS_H
#define AUTOTUNE_LIB_TUNING_PARTS_H

#include "autotune/Dialect/Autotune.h"
#include "runtime/Tuner/Search/Report.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace autotune {

class Parts {
public:
  explicit Parts(mlir::ModuleOp module) : module(module) {}

  /// Adds to the module those parts of `whole` that it lacks, with their
  /// candidates. It adds nothing unless `canTune` accepts them all.
  void add(KernelOp whole, TargetAttr target,
           llvm::function_ref<bool(KernelOp)> canTune);
  bool isEmpty() const { return splits.empty(); }

  /// Replaces each kernel whose parts all have winners, in the module and in
  /// the report, and removes the parts that are then of no use.
  void settle(Report &report);

private:
  struct Split {
    KernelOp whole;
    /// This does the same by calling the parts.
    mlir::func::FuncOp function;
  };

  void replace(const Split &split, Report &report);

  mlir::ModuleOp module;
  llvm::SmallVector<Split> splits;
  llvm::SmallVector<KernelOp> added;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_PARTS_H
