//===- Builtins.cpp - Helpers that LLVM's host code calls -----------------===//
//
// libgcc has these only from version 13. A bf16 is returned in the low half of
// a floating-point register, which a `float` with those bits also is.
//
//===----------------------------------------------------------------------===//

#include "runtime/Shipped/Device/BFloat16.h"

using autotune::BFloat16;

static float toRegister(BFloat16 value) {
  return std::bit_cast<float>(uint32_t{value.bits});
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" float __truncsfbf2(float value) {
  return toRegister(BFloat16(value));
}

extern "C" float __truncdfbf2(double value) {
  return toRegister(BFloat16(value));
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
