//===- Elements.h - Between numbers and their bytes -------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_ELEMENTS_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_ELEMENTS_H

#include "runtime/Shipped/Device/BFloat16.h"
#include "runtime/Tuner/Plan/Signature.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <cstring>

namespace autotune {

/// A float of at most eight bits.
template <llvm::APFloat::Semantics kSemantics>
struct Minifloat {
  Minifloat() = default;
  explicit Minifloat(double value) {
    llvm::APFloat number(value);
    bool isInexact = false;
    number.convert(getSemantics(), llvm::APFloat::rmNearestTiesToEven,
                   &isInexact);
    bits = number.bitcastToAPInt().getZExtValue();
  }
  explicit operator double() const {
    static const auto values =
        llvm::map_to_vector(llvm::seq(256), [](int code) {
          llvm::APInt own = llvm::APInt(8, code).trunc(
              llvm::APFloat::getSizeInBits(getSemantics()));
          return llvm::APFloat(getSemantics(), own).convertToDouble();
        });
    return values[bits];
  }
  static const llvm::fltSemantics &getSemantics() {
    return llvm::APFloat::EnumToSemantics(kSemantics);
  }

  uint8_t bits = 0;
};

/// Calls `function` with a value of the C++ type that stores `type`, or a part
/// of it.
template <typename Function>
auto withStorageType(ElementType type, Function function) {
  switch (type) {
  case ElementType::I1:
  case ElementType::I2:
  case ElementType::I4:
  case ElementType::I8:
    return function(int8_t{});
  case ElementType::I16:
    return function(int16_t{});
  case ElementType::I32:
    return function(int32_t{});
  case ElementType::I64:
    return function(int64_t{});
  case ElementType::F4E2M1FN:
    return function(Minifloat<llvm::APFloat::S_Float4E2M1FN>{});
  case ElementType::F6E2M3FN:
    return function(Minifloat<llvm::APFloat::S_Float6E2M3FN>{});
  case ElementType::F6E3M2FN:
    return function(Minifloat<llvm::APFloat::S_Float6E3M2FN>{});
  case ElementType::F8E4M3FN:
    return function(Minifloat<llvm::APFloat::S_Float8E4M3FN>{});
  case ElementType::F8E5M2:
    return function(Minifloat<llvm::APFloat::S_Float8E5M2>{});
  case ElementType::F8E8M0FNU:
    return function(Minifloat<llvm::APFloat::S_Float8E8M0FNU>{});
  case ElementType::F16:
    return function(_Float16{});
  case ElementType::BF16:
    return function(BFloat16{});
  case ElementType::F32:
  case ElementType::C64:
    return function(float{});
  case ElementType::F64:
  case ElementType::C128:
    return function(double{});
  }
  llvm_unreachable("unknown element type");
}

template <typename T>
T getElement(llvm::StringRef bytes, size_t index) {
  T value;
  std::memcpy(&value, bytes.data() + index * sizeof(T), sizeof(T));
  return value;
}

/// Gives what an integer's bits stand for. An `i1` is zero or one.
inline int64_t toNumber(uint64_t bits, ElementType type) {
  return type == ElementType::I1 ? static_cast<int64_t>(bits & 1)
                                 : llvm::SignExtend64(bits, getBitWidth(type));
}

template <typename T>
T toElement(auto number, ElementType type) {
  if constexpr (std::is_integral_v<T>)
    return static_cast<T>(static_cast<int64_t>(number) &
                          llvm::maskTrailingOnes<uint64_t>(getBitWidth(type)));
  else
    return static_cast<T>(number);
}

/// The bytes of one element.
std::string encodeElement(ElementType type, double value);
/// The inverse, for the element at `index` of an array.
double decodeElement(ElementType type, llvm::StringRef bytes, size_t index);

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_ELEMENTS_H
