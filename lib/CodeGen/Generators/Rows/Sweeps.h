//===- Sweeps.h - The reductions that share a read of a row -----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_SWEEPS_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_SWEEPS_H

#include "autotune/Analysis/Reduction.h"

namespace autotune::rows {

/// One reduction, or two of which the second can do without the first's total.
struct Tally {
  enum class Kind : uint8_t {
    Plain,
    /// A maximum, and a sum of exponentials that is rescaled as that grows.
    Softmax,
    /// A sum, and the squares around each thread's own mean.
    Variance
  };

  /// Those of the first reduction's state, and then what the second needs.
  llvm::SmallVector<mlir::Type> getStateTypes() const;

  Kind kind;
  llvm::ArrayRef<Reduction> reductions;
};

/// Tallies that need none of each other's results.
using Sweep = llvm::SmallVector<Tally, 1>;

llvm::SmallVector<mlir::Type> getStateTypes(const Sweep &sweep);

/// Orders the chain's reductions so as to read a row as seldom as possible. One
/// that `staysInRegisters` costs nothing to read again.
llvm::SmallVector<Sweep> planSweeps(const RowChain &chain,
                                    bool staysInRegisters);

} // namespace autotune::rows

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ROWS_SWEEPS_H
