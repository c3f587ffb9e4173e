//===- Harness.h - One C signature for any entry ----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_EXECUTION_HARNESS_H
#define AUTOTUNE_LIB_EXECUTION_HARNESS_H

#include "autotune/Execution/Arguments.h"
#include "autotune/Execution/Program.h"

namespace autotune {

/// `void harness(void **arguments)` calls the entry. Each
/// argument is the address of its storage; a stream is itself.
constexpr llvm::StringLiteral kHarnessName = "mlir_autotune_harness";
/// `void sizes(void **arguments, int64_t *sizes)` gives each dynamic dimension
/// of the arguments that receive results. It exists only if there is one.
constexpr llvm::StringLiteral kSizesName = "mlir_autotune_sizes";
/// `void observe(int64_t site, int64_t rank, void *descriptor)` is called with
/// each result and each memref that is printed.
constexpr llvm::StringLiteral kObserverName = "mlir_autotune_observe";

/// The external function that an original passes its error bounds to.
constexpr llvm::StringLiteral kBoundsPrinterName = "print_mlir_autotune_bounds";

struct Harness {
  struct Site {
    ElementType type;
    std::vector<Array> Observations::*list;
  };

  /// How one of the entry's arguments lies in its storage.
  struct Storage {
    Array contents;
    llvm::SmallVector<int64_t> strides;
    int64_t offset = 0;
    bool isScalar = false;
    /// The earlier storage that a result shares, if it updates an argument.
    std::optional<size_t> shared;

    int64_t getBytes() const;
  };

  std::vector<Site> sites;
  /// For the inputs, then for the arguments that receive results.
  std::vector<Storage> storage;
  size_t dynamicSizes = 0;
};

/// Adds the harness and the observer's calls to the entry's module.
mlir::FailureOr<Harness> addHarness(mlir::func::FuncOp entry,
                                    llvm::ArrayRef<Array> arguments,
                                    bool isQuiet);

} // namespace autotune

#endif // AUTOTUNE_LIB_EXECUTION_HARNESS_H
