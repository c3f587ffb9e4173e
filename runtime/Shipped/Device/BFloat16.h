//===- BFloat16.h - Conversions of bf16 -------------------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_SHIPPED_DEVICE_BFLOAT16_H
#define AUTOTUNE_RUNTIME_SHIPPED_DEVICE_BFLOAT16_H

#include <bit>
#include <cmath>
#include <cstdint>

namespace autotune {

struct BFloat16 {
  BFloat16() = default;

  /// Rounds to nearest, ties to even.
  explicit BFloat16(float value) {
    auto wide = std::bit_cast<uint32_t>(value);
    bits = std::isnan(value) ? (wide >> 16) | 0x40
                             : (wide + 0x7fff + ((wide >> 16) & 1)) >> 16;
  }

  explicit BFloat16(double value) : BFloat16(roundToOdd(value)) {}

  explicit operator double() const {
    return std::bit_cast<float>(uint32_t{bits} << 16);
  }

  uint16_t bits = 0;

private:
  /// Keeps an inexact value off the ties, so that rounding twice is right.
  static float roundToOdd(double value) {
    auto narrow = static_cast<float>(value);
    if (narrow == value || std::isnan(value))
      return narrow;
    auto bits = std::bit_cast<uint32_t>(narrow);
    if (std::abs(narrow) > std::abs(value))
      --bits;
    return std::bit_cast<float>(bits | 1);
  }
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_SHIPPED_DEVICE_BFLOAT16_H
