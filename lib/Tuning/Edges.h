//===- Edges.h - The awkward sizes of a dynamic kernel ----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_EDGES_H
#define AUTOTUNE_LIB_TUNING_EDGES_H

#include "autotune/CodeGen/Backend/Compiler.h"
#include "runtime/Tuner/Plan/Protocol.h"

namespace autotune {

/// Adds to `module`, which holds the kernel's reference, a reference for each
/// of its edges. A static kernel has none.
mlir::FailureOr<std::vector<Edge>> addEdges(mlir::gpu::GPUModuleOp module,
                                            KernelOp kernel, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_EDGES_H
