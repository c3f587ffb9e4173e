//===- InPlace.h - Generators for kernels that work in place ----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_INPLACE_INPLACE_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_INPLACE_INPLACE_H

#include "lib/CodeGen/Core/CandidateBuilder.h"

namespace autotune {

/// Takes a kernel whose program is an `scf.parallel`.
Match matchNest(const KernelStructure &structure, TargetAttr target);

/// Takes such a kernel if neighbouring iterations read the same elements.
Match matchStencil(const KernelStructure &structure, TargetAttr target);

/// Takes a kernel whose program is a `gpu.launch`.
Match matchHandWritten(const KernelStructure &structure, TargetAttr target);

/// Copies the ops ahead of the kernel's program, with `arguments` for its own
/// and with its knobs set.
mlir::IRMapping copyPrologue(mlir::OpBuilder &builder, KernelOp kernel,
                             mlir::ValueRange arguments, const Knobs &knobs);

/// The launch's grid, block and shared memory with the knobs set. The block is
/// zero if any of them is known only at run time.
Launch getLaunchShape(mlir::gpu::LaunchOp launch, const Knobs &knobs);

/// Makes the launch's body that of `function`. `mapping` has what it captures.
void copyLaunchBody(mlir::gpu::LaunchOp launch, KernelFunction &function,
                    mlir::IRMapping &mapping);

inline Values getArguments(const KernelFunction &function) {
  return llvm::map_to_vector(
      function.buffers, [](const Buffer &buffer) { return buffer.pointer; });
}

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_INPLACE_INPLACE_H
