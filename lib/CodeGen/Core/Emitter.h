//===- Emitter.h - Building IR that reads like a kernel ---------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_CORE_EMITTER_H
#define AUTOTUNE_LIB_CODEGEN_CORE_EMITTER_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace autotune {

class Emitter;

constexpr int64_t kWarpThreads = 32;

/// An integer in the kernel. Its operators emit ops at the emitter's insertion
/// point. Division and `>>` take it as not negative; comparisons are signed.
class Int {
public:
  Int() = default;
  Int(Emitter &emitter, mlir::Value value) : emitter(&emitter), value(value) {}

  operator mlir::Value() const { return value; }
  explicit operator bool() const { return static_cast<bool>(value); }
  /// Extends with zeros, or truncates.
  Int to(mlir::Type type) const;

  /// The right side of an operator: a value, or a constant of the left's type.
  struct Operand {
    Operand(Int other) : value(other) {}
    Operand(int64_t constant) : constant(constant) {}
    mlir::Value value;
    int64_t constant = 0;
  };

  Int operator+(Operand other) const;
  Int operator-(Operand other) const;
  Int operator*(Operand other) const;
  Int operator/(Operand other) const;
  Int operator%(Operand other) const;
  Int operator&(Operand other) const;
  Int operator|(Operand other) const;
  Int operator^(Operand other) const;
  Int operator>>(Operand other) const;
  Int operator<<(Operand other) const;
  Int operator<(Operand other) const;
  Int operator>=(Operand other) const;
  Int equals(Operand other) const;
  Int min(Operand other) const;
  Int max(Operand other) const;
  /// Rounds down, for a value of either sign.
  Int floorDiv(Operand other) const;

private:
  template <typename Op, typename... Extra>
  Int combine(Operand other, Extra... extra) const;
  Int compare(mlir::arith::CmpIPredicate predicate, Operand other) const;
  mlir::Value getValue(Operand other) const;

  Emitter *emitter = nullptr;
  mlir::Value value;
};

/// Both conditions, where a null one stands for true.
inline Int both(Int a, Int b) { return a && b ? a & b : a ? a : b; }

using Values = llvm::SmallVector<mlir::Value>;

class Emitter : public mlir::ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

  Int wrap(mlir::Value value) { return {*this, value}; }
  Int getInt(int64_t value, mlir::Type type);
  Int getI32(int64_t value) { return getInt(value, getI32Type()); }
  Int getBool(bool value) { return getInt(value, getI1Type()); }
  mlir::Value getF32(double value);
  mlir::Value getZero(mlir::Type type);

  /// Launches are one-dimensional. These are `i32`.
  Int getThreadIndex();
  Int getBlockIndex();

  /// The scalar of the lane whose index differs by `mask`, which is an `i32`.
  mlir::Value shuffleXor(mlir::Value value, Int::Operand mask);

  /// These are the GPU's approximations, in f32.
  mlir::Value approximateExp2(mlir::Value power);
  mlir::Value approximateExp(mlir::Value x);

  /// Memory and vectors hold a narrow scalar as an integer of whole bytes.
  static mlir::Type getStorageType(mlir::Type type);
  mlir::Value toStorage(mlir::Value value);
  mlir::Value fromStorage(mlir::Value stored, mlir::Type type);

  /// Widens or rounds a float.
  mlir::Value convertFloat(mlir::Value value, mlir::Type type);
  mlir::Value select(Int condition, mlir::Value a, mlir::Value b);
  Values selectEach(Int condition, mlir::ValueRange a, mlir::ValueRange b);
  /// `pointer + index`, in elements of `type`.
  mlir::Value advance(mlir::Value pointer, mlir::Type type, mlir::Value index);
  mlir::Value pack(mlir::ValueRange elements);
  Values unpack(mlir::Value vector);
  /// Each two 16-bit values as one `i32`.
  Values packWords(mlir::ValueRange halves);

  /// Without a condition, the body runs unconditionally.
  void when(Int condition, llvm::function_ref<void()> body);
  void ifElse(Int condition, llvm::function_ref<void()> thenBody,
              llvm::function_ref<void()> elseBody);
  /// Runs `body(min(index, count - 1))`, and gives its values.
  Values choose(Int index, int64_t count, mlir::TypeRange types,
                llvm::function_ref<Values(int64_t)> body);

  enum class Unroll : uint8_t { Allowed, Never };
  /// The body maps the carried values to the next ones.
  Values loop(Int begin, Int::Operand end, int64_t step,
              mlir::ValueRange carried,
              llvm::function_ref<Values(Int, mlir::ValueRange)> body,
              Unroll unroll = Unroll::Allowed);
};

/// Gives the f32 that `value` is the nearest to, if it was rounded from one.
/// Otherwise it gives `value` itself.
mlir::Value skipRounding(mlir::Value value);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_CORE_EMITTER_H
