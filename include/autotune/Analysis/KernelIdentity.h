//===- KernelIdentity.h - Telling kernels apart -----------------*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_KERNELIDENTITY_H
#define AUTOTUNE_ANALYSIS_KERNELIDENTITY_H

#include "autotune/Analysis/KernelStructure.h"

namespace autotune {

/// A short digest of `text`, in hexadecimal.
std::string hashText(llvm::StringRef text);

/// Flags that print all data, whatever the process's command line asks for.
mlir::OpPrintingFlags getStablePrintingFlags();

/// Equal for kernels with the same ops, types, symbols and ties, whatever their
/// names, locations and candidates.
std::string hashKernel(KernelOp kernel);

/// What a kernel roughly is.
struct KernelSketch {
  static KernelSketch get(const KernelStructure &structure);

  /// A name for people, such as `matmul_256x1024x512_bf16`. It depends only on
  /// the structure, so a stored binary fits every kernel with its hash.
  std::string getName() const;

  /// Such as `matmul` or `reduce`.
  std::string kind;
  std::vector<int64_t> sizes;
  /// Of the first result. Empty for a kernel that works in place.
  std::string elementType;
  /// The positions in `sizes` that are samples. The name has `N` for them.
  std::vector<size_t> dynamicSizes;
};

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_KERNELIDENTITY_H
