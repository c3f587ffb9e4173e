//===- Reference.h - The plain lowering that others must match --*- C++ -*-===//
//
// Upstream's bufferization and loops, with wide accumulators and one thread for
// each point of an op's parallel loops. It shares no code with the generators.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_TARGET_REFERENCE_H
#define AUTOTUNE_TARGET_REFERENCE_H

#include "autotune/Generators/Generator.h"

namespace autotune {

void eraseUnusedGlobals(mlir::ModuleOp module);

/// One-shot bufferization with dense layouts at function boundaries. Arguments
/// that were tensors are never written. Kernels are left as they are.
mlir::LogicalResult bufferizePlainly(mlir::ModuleOp module);

/// Makes each floating-point sum on memrefs accumulate in the next wider type,
/// and round once at its end.
void widenAccumulators(mlir::Operation *root);

/// Adds a function that runs `op`, which has static shapes. Its parameters
/// stand for `buffers`: every scalar and memref that the op's operands are
/// views of, other than constants.
mlir::FailureOr<Launch> addPlainLaunch(mlir::gpu::GPUModuleOp module,
                                       mlir::linalg::LinalgOp op,
                                       mlir::ValueRange buffers);

mlir::FailureOr<GeneratedKernel> generateReference(KernelOp kernel);

} // namespace autotune

#endif // AUTOTUNE_TARGET_REFERENCE_H
