//===- Remarks.h - Saying what was missed, and why --------------*- C++ -*-===//
//
// These go through upstream's remark engine, so they cost nothing and print
// nothing until a user asks for their category.
//
//===----------------------------------------------------------------------===//

#ifndef LIB_ANALYSIS_REMARKS_H
#define LIB_ANALYSIS_REMARKS_H

#include "mlir/IR/Operation.h"

namespace autotune {

constexpr llvm::StringLiteral kFusionRemarks = "autotune-fusion";
constexpr llvm::StringLiteral kGeneratorRemarks = "autotune-generators";
constexpr llvm::StringLiteral kStatisticsRemarks = "autotune-statistics";

/// Whether any category is asked for.
bool areRemarksEnabled(mlir::MLIRContext *context);

/// Returns `FILE:LINE:COLUMN`, or `unknown`.
std::string describeLocation(mlir::Location location);
/// Returns `the WHAT at line N`. A tuned program may hold this, as it has no
/// path.
std::string describeAt(llvm::StringRef what, mlir::Location location);

void remarkNotFused(mlir::Operation *producer, mlir::Location user,
                    const llvm::Twine &reason);

void remarkNotApplied(mlir::Operation *kernel, llvm::StringRef generator,
                      const llvm::Twine &reason);

/// Returns `amount`.
int64_t remarkStatistic(mlir::Operation *module, llvm::StringRef pass,
                        llvm::StringRef name, int64_t amount);

} // namespace autotune

#endif // LIB_ANALYSIS_REMARKS_H
