//===- Values.h - Making and comparing arrays of elements -------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_MEASURE_VALUES_H
#define AUTOTUNE_RUNTIME_MEASURE_VALUES_H

#include "runtime/Plan/Signature.h"

namespace autotune {

/// The bytes of one element.
std::string encodeElement(ElementType type, double value);

/// The bytes of `count` random elements. Floats are normally distributed.
std::string makeRandomValues(ElementType type, size_t count,
                             const Distribution &values, uint64_t seed);

/// Of the finite elements of an array.
struct Magnitude {
  size_t finiteCount = 0;
  double rms = 0;

  /// Whether there are so few values, and those so near zero, that their size
  /// says little about the rounding errors of the sums that made them.
  bool mayBeCancelled() const {
    return finiteCount < 16 && rms > 0 && rms < 0.25;
  }
};

/// An array that others should match.
class ExpectedValues {
public:
  ExpectedValues(ElementType type, std::string bytes);

  const Magnitude &getMagnitude() const { return magnitude; }
  /// Whether agreeing with these values shows anything: some are finite.
  bool isInformative() const { return magnitude.finiteCount != 0; }
  bool isEmpty() const { return bytes.empty(); }

  /// Describes the elements of `actual` that fail
  /// `|got - ref| <= tolerance * (|ref| + rms(ref))`, if there are any.
  /// Integers must be equal, and NaN and infinity must match.
  std::optional<std::string> findMismatch(llvm::StringRef actual,
                                          double tolerance) const;

private:
  struct Differences {
    size_t count = 0;
    std::string first;
  };
  Differences compare(llvm::StringRef actual, double tolerance, size_t begin,
                      size_t end) const;

  ElementType type;
  std::string bytes;
  Magnitude magnitude;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_MEASURE_VALUES_H
