//===- FactorTypes.h - Types for tensor cores -------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_FACTORTYPES_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_FACTORTYPES_H

#include "autotune/Analysis/Contraction.h"

namespace autotune::matmul {

/// One step of a product of 8-bit floats takes this much of K.
constexpr int64_t kScaleBlock = 128;

/// Gives both factors one type that tensor cores take and that holds them
/// exactly: f16 or bf16 for a sum in f32, and i8 for one in i32. Returns
/// whether there is one.
bool unifyTypes(Contraction &product);

/// If both factors are e4m3 or e5m2, perhaps times a scale for each block along
/// K, this sets those scales apart and returns true.
bool splitFloat8(Contraction &product);

/// Whether that type is both multiplied and summed.
bool hasF32Factors(const Contraction &product);
bool hasF64Factors(const Contraction &product);
bool allowsTf32(const Contraction &product, TargetAttr target);

} // namespace autotune::matmul

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_MATMUL_FACTORTYPES_H
