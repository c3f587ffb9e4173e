//===- Values.h - Making and comparing arrays of elements -------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_MEASURE_VALUES_H
#define AUTOTUNE_RUNTIME_TUNER_MEASURE_VALUES_H

#include "runtime/Tuner/Plan/Signature.h"

namespace autotune {

/// The bytes of `count` random elements. Floats are normally distributed.
std::string makeRandomValues(ElementType type, size_t count,
                             const Distribution &values, uint64_t seed,
                             Draw draw = Draw::Usual);

/// Of the finite elements of an array.
struct Magnitude {
  size_t finiteCount = 0;
  double rms = 0;

  /// Whether there are so few values, and those so near zero, that their size
  /// says little about the rounding errors of the sums that made them.
  bool mayBeCancelled() const {
    return finiteCount < 16 && rms > 0 && rms < 0.25;
  }
  /// The size of the data. Results may cancel, but random inputs are near one.
  double getScale() const { return std::max(rms, 1.0); }
};

/// An array that others should match.
class ExpectedValues {
public:
  ExpectedValues(ElementType type, std::string bytes);

  const Magnitude &getMagnitude() const { return magnitude; }
  /// Whether agreeing with these values shows anything: some are finite.
  bool isInformative() const { return magnitude.finiteCount != 0; }
  bool isEmpty() const { return bytes.empty(); }
  llvm::StringRef getBytes() const { return bytes; }

  /// Gives each element an f32 that says how far it may be off. With one that
  /// is infinite or NaN, anything passes.
  void setBounds(llvm::StringRef contents);
  /// Raises each bound to `factor` times the distance to `other`, if it is
  /// less.
  void widenBounds(llvm::StringRef other, double factor);
  /// A bound that is larger than the data lets anything pass. A few may be, at
  /// poles and jumps. If too many are, sets those to zero and returns true.
  bool dropUselessBounds();
  llvm::ArrayRef<float> getBounds() const { return bounds; }
  /// The median of the finite elements' bounds, or zero without any.
  double getTypicalBound() const;
  /// How many elements are finite and have a finite bound.
  size_t countCheckable() const;

  /// Describes the elements of `actual` that are off by more than their bound,
  /// if there are any. A float also passes if
  /// `|got - ref| <= tolerance * (|ref| + rms(ref))`. NaN and infinity must
  /// match.
  std::optional<std::string> findMismatch(llvm::StringRef actual,
                                          double tolerance) const;

private:
  struct Differences {
    size_t count = 0;
    std::string first;
  };
  double getBound(size_t index) const {
    return bounds.empty() ? 0 : bounds[index];
  }
  Differences compare(llvm::StringRef actual, double tolerance, size_t begin,
                      size_t end) const;

  ElementType type;
  std::string bytes;
  /// Empty if they are all zero.
  std::vector<float> bounds;
  Magnitude magnitude;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_MEASURE_VALUES_H
