//===- Knobs.cpp - A value for each knob of a generator -------------------===//

#include "runtime/Tuner/Plan/Knobs.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

using namespace autotune;
using namespace llvm;

Knobs::Knobs(std::initializer_list<std::pair<StringRef, int64_t>> knobs) {
  for (auto [name, value] : knobs)
    (*this)[name] = value;
}

size_t Knobs::findPlace(StringRef name) const {
  ArrayRef<std::string> all = getNames();
  return lower_bound(all, name, std::less<StringRef>()) - all.begin();
}

void Knobs::reportMissing(StringRef name) {
  reportFatalInternalError("there is no knob '" + name + "'");
}

int64_t &Knobs::operator[](StringRef name) {
  size_t place = findPlace(name);
  if (place == size() || getNames()[place] != name) {
    if (names.use_count() != 1)
      names = std::make_shared<std::vector<std::string>>(getNames().vec());
    names->emplace(names->begin() + static_cast<ptrdiff_t>(place), name);
    values.insert(values.begin() + place, 0);
  }
  return values[place];
}

std::strong_ordering Knobs::operator<=>(const Knobs &other) const {
  for (size_t index = 0; index < std::min(size(), other.size()); ++index) {
    if (names != other.names)
      if (auto order = (*names)[index] <=> (*other.names)[index]; order != 0)
        return order;
    if (auto order = values[index] <=> other.values[index]; order != 0)
      return order;
  }
  return size() <=> other.size();
}
