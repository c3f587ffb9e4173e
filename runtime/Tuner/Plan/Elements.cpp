//===- Elements.cpp - Between numbers and their bytes ---------------------===//

#include "runtime/Tuner/Plan/Elements.h"

using namespace autotune;
using namespace llvm;

double autotune::decodeElement(ElementType type, StringRef bytes,
                               size_t index) {
  return withStorageType(type, [&]<typename T>(T) {
    if constexpr (std::is_integral_v<T>)
      return double(toNumber(getElement<T>(bytes, index), type));
    else
      return static_cast<double>(getElement<T>(bytes, index));
  });
}

std::string autotune::encodeElement(ElementType type, double value) {
  return withStorageType(type, [&]<typename T>(T) {
    auto element = toElement<T>(value, type);
    std::string bytes(reinterpret_cast<const char *>(&element), sizeof(T));
    bytes.resize(getByteWidth(type));
    return bytes;
  });
}
