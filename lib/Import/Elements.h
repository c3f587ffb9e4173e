//===- Elements.h - Complex numbers, and integers with a sign ---*- C++ -*-===//

#ifndef AUTOTUNE_LIB_IMPORT_ELEMENTS_H
#define AUTOTUNE_LIB_IMPORT_ELEMENTS_H

#include "mlir/IR/PatternMatch.h"

namespace autotune {

/// Makes each linalg op on complex numbers a generic whose body makes the
/// complex scalars that it needs from real ones, so that it can be in a kernel.
void exposeComplexOps(mlir::Operation *root);

/// Replaces a cast between signed, unsigned and signless tensors with a
/// generic.
void lowerSignCast(mlir::RewriterBase &rewriter, mlir::Operation *op);

} // namespace autotune

#endif // AUTOTUNE_LIB_IMPORT_ELEMENTS_H
