//===- Options.h - The options of tuning ------------------------*- C++ -*-===//

#ifndef AUTOTUNE_TUNING_OPTIONS_H
#define AUTOTUNE_TUNING_OPTIONS_H

#include "runtime/Tuner/Plan/Candidate.h"

#include "llvm/Support/CommandLine.h"

namespace autotune {

enum class Abi : uint8_t { Host, Device };
enum class Emit : uint8_t { Binary, Mlir, Shared };

inline llvm::cl::ValuesClass getEffortValues() {
  return llvm::cl::values(
      clEnumValN(Effort::None, "none",
                 "The database's winner, else the best guess"),
      clEnumValN(Effort::Check, "check",
                 "The same, but a guess must pass its check"),
      clEnumValN(Effort::Quick, "quick", "Up to 16 candidates a kernel"),
      clEnumValN(Effort::Default, "default", "Up to 64 candidates a kernel"),
      clEnumValN(Effort::Exhaustive, "exhaustive", "Every legal candidate"));
}

inline llvm::cl::ValuesClass getAbiValues() {
  return llvm::cl::values(
      clEnumValN(Abi::Host, "host", "Public functions take host memory"),
      clEnumValN(Abi::Device, "device",
                 "They take device memory, result buffers and a stream"));
}

inline llvm::cl::ValuesClass getEmitValues() {
  return llvm::cl::values(
      clEnumValN(Emit::Binary, "binary", "Kernels as gpu.binary"),
      clEnumValN(Emit::Mlir, "mlir", "Kernels as gpu.module, for reading"),
      clEnumValN(Emit::Shared, "shared",
                 "A shared library and a C header (driver only)"));
}

/// The options of the whole pipeline, as a user spells them.
struct TuneOptions {
  /// Checks each value's form.
  llvm::Error validate() const;

#define AUTOTUNE_FLAG(TYPE, FIELD, DEFAULT, ...) TYPE FIELD = TYPE(DEFAULT);
#define AUTOTUNE_LIST_FLAG(FIELD, ...) std::vector<std::string> FIELD;
#include "autotune/Options/Options.def"
};

/// `auto`, `cuda[:LIST]` or `host[:COUNT]`.
struct DeviceRequest {
  static llvm::Expected<DeviceRequest> parse(llvm::StringRef text);

  enum class Kind : uint8_t { Auto, Cuda, Host };
  Kind kind = Kind::Auto;
  /// Empty for every GPU.
  std::vector<int64_t> ordinals;
};

/// One of `count` runs that split the kernels between them.
struct Shard {
  /// `I/N`, or `slurm` for the rank of this task. Empty is `0/1`.
  static llvm::Expected<Shard> parse(llvm::StringRef text);

  uint64_t index = 0;
  uint64_t count = 1;
};

/// Seconds in `500ms`, `90s`, `90`, `2m` or `1h`. Empty is infinity.
llvm::Expected<double> parseBudget(llvm::StringRef text);

/// Returns the list in one canonical order.
llvm::Expected<std::string> parseAllow(llvm::StringRef text);

} // namespace autotune

#endif // AUTOTUNE_TUNING_OPTIONS_H
