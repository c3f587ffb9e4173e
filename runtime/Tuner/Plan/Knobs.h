//===- Knobs.h - A value for each knob of a generator -----------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_KNOBS_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_KNOBS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <compare>
#include <memory>

namespace autotune {

/// A map from names to integers, sorted by name. A model has a hundred thousand
/// candidates, so copies share their names and hold their values inline.
class Knobs {
public:
  // NOLINTNEXTLINE(readability-identifier-naming): what makes it a JSON object.
  using mapped_type = int64_t;

  Knobs() = default;
  Knobs(std::initializer_list<std::pair<llvm::StringRef, int64_t>> knobs);

  size_t size() const { return values.size(); }
  llvm::ArrayRef<std::string> getNames() const {
    return names ? llvm::ArrayRef(*names) : llvm::ArrayRef<std::string>();
  }
  llvm::ArrayRef<int64_t> getValues() const { return values; }
  llvm::MutableArrayRef<int64_t> getValues() { return values; }
  bool hasNamesOf(const Knobs &other) const {
    return names == other.names || getNames() == other.getNames();
  }

  /// Over pairs of a name and a value.
  auto begin() const { return llvm::zip(getNames(), getValues()).begin(); }
  auto end() const { return llvm::zip(getNames(), getValues()).end(); }

  /// Null if there is no such knob.
  const int64_t *find(llvm::StringRef name) const {
    // Among a few names, a scan for a literal beats a binary search.
    llvm::ArrayRef<std::string> all = getNames();
    size_t index = size() > kInline ? findPlace(name) : 0;
    while (index < size() && all[index] != name)
      ++index;
    return index < size() ? &values[index] : nullptr;
  }
  /// The knob must exist.
  int64_t at(llvm::StringRef name) const {
    const int64_t *value = find(name);
    if (!value)
      reportMissing(name);
    return *value;
  }
  /// Adding a knob invalidates every iterator, name and reference handed out.
  /// It must not happen while another thread has a copy.
  int64_t &operator[](llvm::StringRef name);

  /// Lexicographic, over the pairs of a name and a value.
  std::strong_ordering operator<=>(const Knobs &other) const;
  bool operator==(const Knobs &other) const {
    return values == other.values && hasNamesOf(other);
  }

private:
  /// Enough for every built-in generator.
  static constexpr size_t kInline = 11;

  /// Where `name` is, or would be.
  size_t findPlace(llvm::StringRef name) const;
  [[noreturn]] static void reportMissing(llvm::StringRef name);

  std::shared_ptr<std::vector<std::string>> names;
  llvm::SmallVector<int64_t, kInline> values;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_KNOBS_H
