//===- ScoreForm.h - From an attention's weight to its score ----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_ANALYSIS_SCOREFORM_H
#define AUTOTUNE_LIB_ANALYSIS_SCOREFORM_H

#include "autotune/Analysis/Softmax.h"
#include "lib/Analysis/Scalar.h"

namespace autotune {

/// Gives what a key's V is multiplied by. It needs only the attention's
/// `output`, and `row` counts the queries of all batches.
Scalar getWeight(const IndexDomain &domain, const Attention &attention,
                 mlir::AffineExpr row, mlir::AffineExpr key);

/// Finds an exponential of which `product` is a multiple.
std::optional<Scalar> findExponential(const Scalar &product, int depth = 0);

} // namespace autotune

#endif // AUTOTUNE_LIB_ANALYSIS_SCOREFORM_H
