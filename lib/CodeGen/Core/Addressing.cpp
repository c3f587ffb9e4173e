//===- Addressing.cpp - From index expressions to loads and stores --------===//

#include "lib/CodeGen/Core/Addressing.h"

#include "autotune/Dialect/Autotune.h"

#include "llvm/ADT/MapVector.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include <numeric>

using namespace mlir;
using namespace autotune;

constexpr int64_t kVectorBits = 128;

void Addressing::setSymbols(ValueRange values) {
  for (Value value : values)
    symbols.push_back(emitter.wrap(value).to(indexType));
}

AffineExpr Addressing::addVariable(Int value, const Size &extent) {
  variables.push_back(value.to(indexType));
  return domain.addVariable(extent);
}

Int Addressing::materialize(AffineExpr expr) {
  return materialized.getOrEmit(emitter, expr, [&]() -> Int {
    if (auto constant = dyn_cast<AffineConstantExpr>(expr))
      return emitter.getInt(constant.getValue(), indexType);
    if (auto variable = dyn_cast<AffineDimExpr>(expr))
      return variables[variable.getPosition()];
    if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
      return domain.getSize(symbol).evaluate<Int>(symbols, [&](int64_t number) {
        return emitter.getInt(number, indexType);
      });
    auto binary = cast<AffineBinaryOpExpr>(expr);
    Int left = materialize(binary.getLHS());
    Int right = materialize(binary.getRHS());
    if (expr.getKind() == AffineExprKind::Add)
      return left + right;
    if (expr.getKind() == AffineExprKind::Mul)
      return left * right;
    bool isRemainder = expr.getKind() == AffineExprKind::Mod;
    if (domain.getRange(domain.decompose(binary.getLHS())).low >= 0)
      return isRemainder ? left % right : left / right;
    return isRemainder ? left - left.floorDiv(right) * right
                       : left.floorDiv(right);
  });
}

Addressing::Groups Addressing::group(AffineExpr index,
                                     const Size &extent) const {
  int64_t width =
      std::gcd(std::gcd(domain.decompose(index).getStep(), extent.getDivisor()),
               kVectorBits / 8);
  return {domain.simplify(index.floorDiv(width)), extent.ceilDiv(width), width};
}

Int Addressing::isInRange(AffineExpr index, const Size &extent) {
  auto [unit, units, width] = group(index, extent);
  if (domain.isWithin(unit, units))
    return {};
  IndexDomain::Range range = domain.getRange(domain.decompose(unit));
  return conditions.getOrEmit(emitter, {unit, domain.getExpr(units)}, [&] {
    return both(range.low < 0 ? materialize(unit) >= 0 : Int(),
                range.high >= units.getMin()
                    ? materialize(unit) < materialize(units)
                    : Int());
  });
}

AffineExpr Addressing::clamp(AffineExpr index, const Size &extent) {
  if (domain.isWithin(index, extent))
    return index;
  auto [unit, units, width] = group(index, extent);
  AffineExpr nearest =
      clamped.getOrEmit(emitter, {unit, domain.getExpr(units)}, [&] {
        Int value = materialize(unit).min(materialize(units - 1));
        bool mayBeNegative = domain.getRange(domain.decompose(unit)).low < 0;
        return addVariable(mayBeNegative ? value.max(0) : value, units);
      });
  return domain.simplify(nearest * width + index % width);
}

Value Addressing::getAddress(const Buffer &buffer, LinearForm offset) {
  // Added apart, the constant becomes the instruction's own offset.
  int64_t constant = std::exchange(offset.constant, 0);
  Type type = Emitter::getStorageType(buffer.elementType);
  Value base = emitter.advance(buffer.pointer, type,
                               materialize(domain.compose(offset)));
  return emitter.advance(base, type,
                         emitter.getInt(constant, emitter.getI64Type()));
}

/// The widest aligned vector that surely holds the element at `offset` in one
/// known lane, and lies inside the buffer.
static int64_t getVectorWidth(const Buffer &buffer, const LinearForm &offset) {
  return std::gcd(std::gcd(offset.getStep(), buffer.elements),
                  kVectorBits / getStorageBits(buffer.elementType));
}

/// An array of complex numbers, as one of twice as many real ones.
static Buffer getParts(const Buffer &buffer) {
  return {buffer.pointer,
          cast<ComplexType>(buffer.elementType).getElementType(),
          2 * buffer.elements};
}

/// LLVM has no way to give a load a cache policy.
static Value loadStreaming(Emitter &emit, Value address, VectorType type) {
  Type word = emit.getI32Type();
  Value words =
      LLVM::InlineAsmOp::create(
          emit,
          LLVM::LLVMStructType::getLiteral(emit.getContext(),
                                           SmallVector<Type>(4, word)),
          address,
          "{ .reg .b64 policy;\n"
          "createpolicy.fractional.L2::evict_first.b64 policy;\n"
          "ld.global.L1::no_allocate.L2::cache_hint.L2::256B.v4.b32 "
          "{$0, $1, $2, $3}, [$4], policy; }",
          "=r,=r,=r,=r,l", /*has_side_effects=*/true, /*is_align_stack=*/false,
          LLVM::TailCallKind::None, LLVM::AsmDialectAttr(), ArrayAttr())
          .getRes();
  Values parts;
  for (int64_t index : llvm::seq(4))
    parts.push_back(LLVM::ExtractValueOp::create(emit, words, index));
  return LLVM::BitcastOp::create(emit, type, emit.pack(parts));
}

AffineExpr Addressing::loadIndex(const Buffer &buffer, AffineExpr offset,
                                 const Size &extent) {
  return indices.getOrEmit(
      emitter, {buffer.pointer, domain.simplify(offset)},
      [&] { return addVariable(emitter.wrap(load(buffer, offset)), extent); });
}

Value Addressing::load(const Buffer &buffer, AffineExpr offset) {
  if (isa<ComplexType>(buffer.elementType)) {
    Value real = load(getParts(buffer), offset * 2);
    return complex::CreateOp::create(emitter, buffer.elementType, real,
                                     load(getParts(buffer), offset * 2 + 1));
  }
  LinearForm start = domain.decompose(offset);
  int64_t width = getVectorWidth(buffer, start);
  int64_t lane = llvm::mod(start.constant, width);
  start.constant -= lane;

  Type type = Emitter::getStorageType(buffer.elementType);
  Value value = loaded.getOrEmit(
      emitter, {buffer.pointer, domain.compose(start)}, [&]() -> Value {
        if (buffer.isStreamed && width * getByteSize(type) * 8 == kVectorBits)
          return loadStreaming(emitter, getAddress(buffer, start),
                               VectorType::get(width, type));
        return LLVM::LoadOp::create(
            emitter, width == 1 ? type : VectorType::get(width, type),
            getAddress(buffer, start), width * getByteSize(type));
      });
  if (width > 1)
    value =
        LLVM::ExtractElementOp::create(emitter, value, emitter.getI32(lane));
  return emitter.fromStorage(value, buffer.elementType);
}

void Addressing::store(const Buffer &buffer, ArrayRef<Store> stores) {
  if (isa<ComplexType>(buffer.elementType)) {
    SmallVector<Store> parts;
    for (auto [offset, value, condition] : stores) {
      parts.push_back(
          {offset * 2, emitter.createOrFold<complex::ReOp>(value), condition});
      parts.push_back({offset * 2 + 1,
                       emitter.createOrFold<complex::ImOp>(value), condition});
    }
    return store(getParts(buffer), parts);
  }
  // For each condition and each symbolic part, the values by constant offset.
  using Run = std::map<int64_t, Value>;
  llvm::MapVector<Value, llvm::MapVector<AffineExpr, Run>> groups;
  Type type = Emitter::getStorageType(buffer.elementType);
  for (const Store &store : stores) {
    LinearForm offset = domain.decompose(store.offset);
    int64_t constant = std::exchange(offset.constant, 0);
    groups[store.condition][domain.compose(offset)][constant] =
        emitter.wrap(emitter.toStorage(store.value)).to(type);
  }

  auto storeRun = [&](LinearForm offset, const Run &run) {
    for (auto next = run.begin(); next != run.end();) {
      offset.constant = next->first;
      int64_t width = std::gcd(getVectorWidth(buffer, offset), offset.constant);
      while (!llvm::all_of(llvm::seq(width), [&](int64_t lane) {
        return run.contains(offset.constant + lane);
      }))
        width /= 2;
      Values lanes;
      while (std::ssize(lanes) < width)
        lanes.push_back((next++)->second);
      LLVM::StoreOp::create(
          emitter, width == 1 ? lanes.front() : emitter.pack(lanes),
          getAddress(buffer, offset), width * getByteSize(type));
    }
  };
  for (auto &[condition, runs] : groups)
    emitter.when(emitter.wrap(condition), [&] {
      for (auto &[base, run] : runs)
        storeRun(domain.decompose(base), run);
    });
}
