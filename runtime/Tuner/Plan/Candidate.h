//===- Candidate.h - A variant of a kernel, and its fate --------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_CANDIDATE_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_CANDIDATE_H

#include "runtime/Tuner/Plan/Knobs.h"
#include "runtime/Tuner/Plan/LaunchPlan.h"

namespace autotune {

/// How many of a kernel's candidates are measured.
enum class Effort : uint8_t { None, Check, Quick, Default, Exhaustive };

inline llvm::ArrayRef<llvm::StringLiteral> getNames(Effort) {
  static constexpr llvm::StringLiteral names[] = {"none", "check", "quick",
                                                  "default", "exhaustive"};
  return names;
}

struct Candidate {
  std::string generator;
  Knobs knobs;

  friend auto operator<=>(const Candidate &, const Candidate &) = default;
};

enum class Status : uint8_t {
  Ok,
  NotMeasured,
  Duplicate,
  CompileFailed,
  CompileTimeout,
  LaunchFailed,
  Crashed,
  Timeout,
  WrongResult,
  OutOfBounds,
};

inline llvm::ArrayRef<llvm::StringLiteral> getNames(Status) {
  static constexpr llvm::StringLiteral names[] = {"ok",
                                                  "not-measured",
                                                  "duplicate",
                                                  "compile-failed",
                                                  "compile-timeout",
                                                  "launch-failed",
                                                  "crashed",
                                                  "timeout",
                                                  "wrong-result",
                                                  "out-of-bounds"};
  return names;
}

inline bool isFailure(Status status) { return status >= Status::CompileFailed; }

/// What became of one candidate.
struct Trial {
  Candidate candidate;
  Status status = Status::NotMeasured;
  /// Why it failed.
  std::string detail;
  /// These two are set if the status is `Ok`.
  double medianUs = 0;
  std::string device;
  /// Whether the failure may be the machine's, and so is not stored.
  bool isPassing = false;
  /// Whether it compiled, and was not worth timing.
  bool isHopeless = false;
  /// Whether all this is from an earlier run.
  bool isInherited = false;
  /// Between the quartiles of its samples.
  double spreadUs = 0;
  /// A finalist's time before the race, which may have slowed the GPU down.
  double aloneUs = 0;
  Registers registers;
};

void describeFields(Candidate &candidate, auto &&field) {
  field("generator", candidate.generator);
  field("knobs", candidate.knobs);
}

void describeFields(Trial &trial, auto &&field) {
  describeFields(trial.candidate, field);
  field("status", trial.status);
  field("detail", trial.detail);
  field("median_us", trial.medianUs);
  field("device", trial.device);
  field("spread_us", trial.spreadUs);
  field("alone_us", trial.aloneUs);
  field("registers", trial.registers.count);
  field("spill_bytes", trial.registers.spillBytes);
}

/// Prints `generator knob=value ...`.
inline std::string toString(const Candidate &candidate) {
  std::string text = candidate.generator;
  for (const auto &[name, value] : candidate.knobs)
    text.append(" ").append(name).append("=").append(std::to_string(value));
  return text;
}

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_CANDIDATE_H
