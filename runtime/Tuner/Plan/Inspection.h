//===- Inspection.h - Kernels that read a large array -----------*- C++ -*-===//
//
// Copying an array to the host takes a hundred times as long as the kernel that
// wrote it. So a reference's binary also has two functions for each element
// type of its large operands. All their integers have 64 bits.
//
//   find_difference(actual, count, expected, period, tolerance, rms, flag,
//                   bounds)
//     Sets the `i32` at `flag` if any `actual[i]` is not close to
//     `expected[i % period]`. It takes a thread for each element of `expected`.
//     `bounds` is null, or has an `f32` for each of those too.
//   sum_squares(values, count, sums)
//     Each thread stores two `f64`: how many of its values are finite, and the
//     sum of their squares. A block reads `kSummedPerBlock` values.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_INSPECTION_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_INSPECTION_H

#include "runtime/Tuner/Plan/Signature.h"

namespace autotune::inspection {

constexpr uint32_t kThreads = 256;
constexpr int64_t kSummedPerBlock = int64_t{1024} * kThreads;

inline bool isLarge(const Operand &operand) {
  return operand.getBytes() > size_t{256} * 1024;
}

inline std::string getDifferenceEntry(ElementType type) {
  return "find_difference_" + getName(type).str();
}

inline std::string getSquaresEntry(ElementType type) {
  return "sum_squares_" + getName(type).str();
}

} // namespace autotune::inspection

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_INSPECTION_H
