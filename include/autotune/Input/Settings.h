//===- Settings.h - What the user says of arguments -------------*- C++ -*-===//

#ifndef AUTOTUNE_INPUT_SETTINGS_H
#define AUTOTUNE_INPUT_SETTINGS_H

#include "autotune/Input/Array.h"

namespace autotune {

/// What the user says about one argument, as `FUNC:ARG=VALUE`.
struct ArgumentSetting {
  static llvm::Expected<ArgumentSetting> parse(llvm::StringRef text);

  std::string function;
  unsigned position = 0;
  std::string value;
};

llvm::Error parseSettings(llvm::ArrayRef<std::string> texts,
                          std::vector<ArgumentSetting> &settings);

/// Parses `4x512`.
llvm::Expected<llvm::SmallVector<int64_t>> parseShape(llvm::StringRef text);

/// The multiples of `divisor` from `min` to `max`.
struct SizeRange {
  int64_t min = 0, max = 0, divisor = 1;
};

/// Whether a shape has a range for some dimension.
inline bool hasRange(llvm::StringRef shape) { return shape.contains(".."); }

/// Parses `1..64x4096`, or `8..4096/8` for multiples of 8.
llvm::Expected<llvm::SmallVector<SizeRange>> parseRanges(llvm::StringRef text);

struct ArgumentOptions {
  std::vector<ArgumentSetting> shapes;
  /// Each value is a number or the path of a `.npy` file.
  std::vector<ArgumentSetting> inputs;
  uint64_t seed = 0;
  bool onlyPositive = false;
  Draw draw = Draw::Usual;
};

/// Reads a `.npy` file that must hold elements of `type`.
llvm::Expected<Array> readArray(llvm::StringRef path, ElementType type);

} // namespace autotune

#endif // AUTOTUNE_INPUT_SETTINGS_H
