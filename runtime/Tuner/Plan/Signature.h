//===- Signature.h - What a kernel takes and gives --------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_SIGNATURE_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_SIGNATURE_H

#include "runtime/Tuner/Plan/Json.h"

#include <memory>

namespace autotune {

class MemoryFile;

enum class ElementType : uint8_t {
  I1,
  I2,
  I4,
  I8,
  I16,
  I32,
  I64,
  F4E2M1FN,
  F6E2M3FN,
  F6E3M2FN,
  F8E4M3FN,
  F8E5M2,
  F8E8M0FNU,
  F16,
  BF16,
  F32,
  F64,
  C64,
  C128
};

inline llvm::ArrayRef<llvm::StringLiteral> getNames(ElementType) {
  static constexpr llvm::StringLiteral names[] = {
      "i1",       "i2",     "i4",           "i8",          "i16",
      "i32",      "i64",    "f4E2M1FN",     "f6E2M3FN",    "f6E3M2FN",
      "f8E4M3FN", "f8E5M2", "f8E8M0FNU",    "f16",         "bf16",
      "f32",      "f64",    "complex<f32>", "complex<f64>"};
  return names;
}

inline bool isFloat(ElementType type) { return type >= ElementType::F4E2M1FN; }

/// A complex number is made and compared as two real ones.
inline ElementType getPartType(ElementType type) {
  return type == ElementType::C64    ? ElementType::F32
         : type == ElementType::C128 ? ElementType::F64
                                     : type;
}

inline bool isComplex(ElementType type) { return getPartType(type) != type; }

inline size_t getBitWidth(ElementType type) {
  constexpr std::array<size_t, 19> widths = {1, 2, 4, 8,  16, 32, 64, 4,  6,  6,
                                             8, 8, 8, 16, 16, 32, 64, 64, 128};
  return widths[static_cast<size_t>(type)];
}

/// The size in memory. A narrower element has the low bits of a byte, whose
/// other bits are zero.
inline size_t getByteWidth(ElementType type) {
  return (getBitWidth(type) + 7) / 8;
}

/// The random values that make sense for an input.
struct Distribution {
  /// The standard deviation of floats.
  double scale = 1;
  /// Whether floats are small multiples of a power of two, so that their sums
  /// are exact in any order.
  bool isCoarse = false;
  bool isPositive = false;
  /// The inclusive range of integers.
  int64_t low = -100;
  int64_t high = 100;
};

/// Ways to draw inputs, to be tried in order until a program gives numbers:
/// normal, positive, zeros and ones, between those, and a little over one.
enum class Draw : uint8_t { Usual, Positive, Flags, Fractions, AboveOne };
constexpr std::array kDraws{Draw::Usual, Draw::Positive, Draw::Flags,
                            Draw::Fractions, Draw::AboveOne};

enum class Role : uint8_t { Input, Scalar, Output, Updated };

inline llvm::ArrayRef<llvm::StringLiteral> getNames(Role) {
  static constexpr llvm::StringLiteral names[] = {"input", "scalar", "output",
                                                  "updated"};
  return names;
}

/// A scalar is passed by value, and the others as pointers to dense arrays.
struct Operand {
  Role role = Role::Input;
  ElementType type = ElementType::F32;
  uint64_t elements = 1;
  Distribution values;
  /// A file of the user's bytes, which replace the random values. They may be
  /// too large for a pipe.
  std::string givenPath;
  /// Keeps that file open in the process that made it.
  std::shared_ptr<const MemoryFile> givenFile;
  /// If the program passes a small constant or a splat here, its elements in
  /// hexadecimal. They are used where random values give nothing to compare.
  std::string constant;
  /// For an output, the input that it is tied to. A candidate gets one buffer
  /// for both, and the reference gets two.
  std::optional<uint32_t> tiedTo;

  bool isWritten() const {
    return role == Role::Output || role == Role::Updated;
  }
  size_t getBytes() const { return elements * getByteWidth(type); }
};

struct Signature {
  std::vector<Operand> operands;
  /// Where the reference gives no bounds, an element passes if
  /// `|got - ref| <= tolerance * (|ref| + rms(ref))`.
  double tolerance = 0;
  /// Whether that also passes an element that has a bound. A user's schedule
  /// may round in ways that the bounds know nothing of.
  bool keepsTolerance = false;
  /// The values of the kernel's symbols at which the operands have these sizes.
  std::vector<int64_t> symbols;
};

void describeFields(Distribution &values, auto &&field) {
  field("scale", values.scale);
  field("coarse", values.isCoarse);
  field("positive", values.isPositive);
  field("low", values.low);
  field("high", values.high);
}

void describeFields(Operand &operand, auto &&field) {
  field("role", operand.role);
  field("type", operand.type);
  field("elements", operand.elements);
  field("values", operand.values);
  field("given", operand.givenPath);
  field("constant", operand.constant);
  field("tied_to", operand.tiedTo);
}

void describeFields(Signature &signature, auto &&field) {
  field("operands", signature.operands);
  field("tolerance", signature.tolerance);
  field("keeps_tolerance", signature.keepsTolerance);
  field("symbols", signature.symbols);
}

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_SIGNATURE_H
