//===- WarpInstructions.h - cp.async, ldmatrix and mma on a CPU -*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_WARPINSTRUCTIONS_H
#define AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_WARPINSTRUCTIONS_H

#include <cstdint>

namespace autotune {

/// The types of the two factors, as `mgpuHostMultiply` takes them.
enum class MmaKind : uint8_t { F16, BF16, TF32, S8S8, S8U8, U8S8, U8U8 };

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_SHIPPED_LAUNCH_WARPINSTRUCTIONS_H
