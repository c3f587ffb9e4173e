//===- Variants.h - Covering a range of sizes with a few kernels *- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_VARIANTS_H
#define AUTOTUNE_LIB_TUNING_VARIANTS_H

#include "autotune/Dialect/Autotune.h"

namespace autotune {

/// If the kernel has a symbol without a sample, gives it samples and variants.
/// The kernel must have been analyzed.
void addVariants(KernelOp kernel, TargetAttr target,
                 mlir::SymbolTable &symbols);

/// Gives variants to the nests and hand-written kernels among `kernels` that
/// cannot be measured as they are, if their calls' sizes follow from those of
/// their functions' arguments.
void addProgramVariants(llvm::ArrayRef<KernelOp> kernels, TargetAttr target,
                        mlir::SymbolTable &symbols);

/// Whether the kernel runs only at sizes that nobody asked to tune for.
bool isFallback(KernelOp kernel);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_VARIANTS_H
