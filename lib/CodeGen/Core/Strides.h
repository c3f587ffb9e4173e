//===- Strides.h - How a kernel's loops step through memory -----*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_CORE_STRIDES_H
#define AUTOTUNE_LIB_CODEGEN_CORE_STRIDES_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// Holds the strides of the largest array that a kernel reads, and of its first
/// result.
class Strides {
public:
  explicit Strides(const KernelStructure &structure);

  /// Says how well loads and stores merge, if a thread and a warp take tiles
  /// with these sides along the loops.
  Traits describe(llvm::ArrayRef<int64_t> thread,
                  llvm::ArrayRef<int64_t> warp) const;

private:
  /// The loop with the shortest step through an array.
  struct Walk {
    int64_t countBytes(llvm::ArrayRef<int64_t> tile) const;

    int64_t elementBytes = 0;
    std::optional<unsigned> loop;
    int64_t extent = 1, step = 0;
  };

  Walk read, write;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_CORE_STRIDES_H
