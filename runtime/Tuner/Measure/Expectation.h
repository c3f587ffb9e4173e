//===- Expectation.h - What an operand should hold --------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_MEASURE_EXPECTATION_H
#define AUTOTUNE_RUNTIME_TUNER_MEASURE_EXPECTATION_H

#include "runtime/Shipped/Device/Handles.h"
#include "runtime/Tuner/Measure/Values.h"

namespace autotune {

/// The values of an operand, kept on the device. A large operand is compared
/// there, and comes to the host only to have its differences described.
class Expectation {
public:
  /// Copies the first `period` elements at `values`. The rest repeat them.
  /// `module` has the functions of `Inspection.h`. All three references must
  /// outlive this.
  Expectation(Device &device, void *module, const Operand &operand,
              void *values, uint64_t period);

  /// Makes `values` what is expected.
  void restore(void *values) const;
  /// Copies an f32 bound for each element from `values`. The reference has
  /// computed this `share` of them. Returns false if some are useless, and a
  /// tolerance must stand in for them.
  bool setBounds(const void *values, double share);
  /// Returns the share of the elements that are finite and have a finite bound.
  /// Must come before a comparison with a tolerance.
  double measureCheckable();
  const Magnitude &measure();
  /// As `ExpectedValues::findMismatch`.
  std::optional<std::string> findMismatch(void *values, double tolerance) const;

private:
  std::string download(const void *values, size_t bytes) const;
  ExpectedValues downloadExpected() const;
  /// Nothing if their squares overflow.
  std::optional<Magnitude> measureOnDevice(ElementType type,
                                           void *values) const;
  bool mayDiffer(void *values, double tolerance) const;

  Device &device;
  void *module;
  const Operand &operand;
  uint64_t period;
  size_t patternBytes;
  /// The pattern, and after it a flag for the comparison.
  DeviceHandle pattern;
  /// May be null.
  DeviceHandle bounds;
  Magnitude magnitude;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_MEASURE_EXPECTATION_H
