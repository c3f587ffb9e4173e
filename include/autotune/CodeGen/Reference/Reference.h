//===- Reference.h - The plain lowering that others must match --*- C++ -*-===//
//
// Upstream's bufferization and loops, with wide accumulators and one thread for
// each point of an op's parallel loops. It shares no code with the generators.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_CODEGEN_REFERENCE_REFERENCE_H
#define AUTOTUNE_CODEGEN_REFERENCE_REFERENCE_H

#include "autotune/CodeGen/Backend/Compiler.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {

void eraseUnusedGlobals(mlir::ModuleOp module);

/// One-shot bufferization with dense layouts at function boundaries. Arguments
/// that were tensors are never written. Kernels are left as they are.
mlir::LogicalResult bufferizePlainly(mlir::ModuleOp module);

/// Makes each floating-point sum on memrefs accumulate in the next wider type,
/// and round once at its end.
void widenAccumulators(mlir::Operation *root, bool widensF32 = true);

/// Replaces an op on memrefs with one parallel loop, and serial ones inside it.
mlir::LogicalResult lowerToLoops(mlir::linalg::LinalgOp op);
/// Moves `op` into a parallel loop of one iteration.
mlir::scf::ParallelOp wrapInParallelLoop(mlir::Operation *op);

/// Clones `op`, after the views and constants that it needs and `mapping`
/// lacks.
mlir::Operation *cloneWithOperands(mlir::OpBuilder &builder,
                                   mlir::Operation *op,
                                   mlir::IRMapping &mapping);

/// A module of one function with the kernel's body, which takes a memref for
/// each result after the kernel's arguments.
mlir::OwningOpRef<mlir::ModuleOp> wrapAsFunction(KernelOp kernel);

/// Adds a function that runs `op`, a linalg op or an `scf.parallel` of static
/// sizes. Its parameters stand for `buffers`: every scalar and memref that the
/// op's operands are views of, other than constants.
mlir::FailureOr<Launch> addPlainLaunch(mlir::gpu::GPUModuleOp module,
                                       mlir::Operation *op,
                                       mlir::ValueRange buffers);

/// The reference of a hand-written launch: the first value of each knob.
Candidate getBaseline(KernelOp kernel);

/// The reference of any other kernel. Its plan also gives a bound for each
/// element, unless the kernel works on vectors.
mlir::FailureOr<GeneratedKernel> generatePlainLoops(KernelOp kernel,
                                                    TargetAttr target);

/// The same, with a dynamic kernel's symbols at these values.
mlir::FailureOr<GeneratedKernel>
generatePlainLoops(KernelOp kernel, TargetAttr target,
                   llvm::ArrayRef<int64_t> symbols);

} // namespace autotune

#endif // AUTOTUNE_CODEGEN_REFERENCE_REFERENCE_H
