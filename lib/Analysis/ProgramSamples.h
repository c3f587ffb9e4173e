//===- ProgramSamples.h - Variants of nests and launches --------*- C++ -*-===//
//
// A nest or a hand-written kernel with run-time sizes is measured through its
// variants: copies whose arguments all have samples. Their code still takes any
// sizes.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_ANALYSIS_PROGRAMSAMPLES_H
#define AUTOTUNE_LIB_ANALYSIS_PROGRAMSAMPLES_H

#include "autotune/Dialect/Autotune.h"

namespace autotune {

inline bool isSampledProgram(KernelOp kernel) {
  return kernel.getProgram() && kernel->hasAttr(kSizeAttrName);
}

/// The type of a memref argument at its sample, or null if it has none.
mlir::MemRefType getSampledType(mlir::BlockArgument argument);

/// Folds an integer of a kernel that works in place. Knobs have the values in
/// `knobs`, or else their first. Samples count only in a variant.
std::optional<int64_t> foldInProgram(mlir::Value value,
                                     const Knobs &knobs = {});

/// Returns a copy of a variant in which all sizes and integers are constants.
/// It has the same parameters: each dynamic size and stride is left as an
/// argument that nothing uses.
mlir::OwningOpRef<KernelOp> specializeProgram(KernelOp variant);

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_PROGRAMSAMPLES_H
