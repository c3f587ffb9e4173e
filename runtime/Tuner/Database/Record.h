//===- Record.h - What is stored about a kernel -----------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_DATABASE_RECORD_H
#define AUTOTUNE_RUNTIME_TUNER_DATABASE_RECORD_H

#include "runtime/Tuner/Search/Task.h"

namespace autotune {

/// All that can change which candidate wins, or what it compiles to.
struct ResultKey {
  /// As `--target` spells it.
  std::string getTarget() const {
    return model.empty() ? arch : arch + ":" + model;
  }

  /// A hash of the kernel's structure, shapes and types.
  std::string kernel;
  /// The relaxations that `--allow` grants.
  std::string numerics;
  std::string arch;
  std::string model;
  std::string toolchain;
  /// The name and version of each generator that takes part.
  std::string generators;
  /// A hash of the set of candidates, which a user may have edited.
  std::string candidates;
};

/// A kernel, and the device that it is tuned for.
struct Subject {
  ResultKey key;
  std::string name;
  /// Kernels of one family differ mostly in their sizes.
  std::string family;
  std::vector<int64_t> sizes;
  /// With these, a machine without the device compiles the same binary.
  int64_t processors = 0;
  int64_t sharedBytes = 0;
};

struct Record {
  /// Keeps the verdicts of a measured result, without its passing failures.
  static Record get(Subject subject, const TuningResult &result);

  /// Nothing if the winner is not among `candidates`.
  std::optional<TuningResult>
  toResult(llvm::ArrayRef<Candidate> candidates) const;

  Subject subject;
  Effort effort = Effort::None;
  Trial winner;
  std::vector<Trial> losers;
  /// Of `compiled`, even where that is missing.
  std::string checksum;
  /// Without a binary after the import of an export.
  CompiledKernel compiled;
};

/// SQLite does not notice damage inside a value, and a binary gets executed.
std::string getChecksum(const CompiledKernel &kernel);

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_DATABASE_RECORD_H
