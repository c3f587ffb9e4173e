//===- BoundsChecks.h - Stopping at an access out of bounds -----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_REFERENCE_BOUNDSCHECKS_H
#define AUTOTUNE_LIB_CODEGEN_REFERENCE_BOUNDSCHECKS_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace autotune {

/// Makes the module's functions trap before they leave a memref. Sizes that the
/// tuner has made up may not fit a kernel, and a stray write could spoil the
/// checks of other kernels.
void addBoundsChecks(mlir::gpu::GPUModuleOp module);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_REFERENCE_BOUNDSCHECKS_H
