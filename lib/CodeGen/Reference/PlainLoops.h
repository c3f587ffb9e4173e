//===- PlainLoops.h - Structured ops as loops, with wide sums ---*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_PLAINLOOPS_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_PLAINLOOPS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {

/// Replaces each linalg op and copy of a function on memrefs with loops, and
/// widens its sums. Those in a `gpu.launch` stay ops. Tells `onLoop` of each
/// parallel loop that stands for an op, and how many iterations that had.
mlir::LogicalResult lowerToPlainLoops(
    mlir::func::FuncOp function,
    llvm::function_ref<void(mlir::scf::ParallelOp, int64_t)> onLoop = nullptr);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_PLAINLOOPS_H
