//===- Emitter.cpp - Building IR that reads like a kernel -----------------===//

#include "lib/CodeGen/Core/Emitter.h"

#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

#include <numbers>

using namespace mlir;
using namespace autotune;

/// Lets LLVM widen index arithmetic and step addresses through loops.
constexpr auto kNoWrap = arith::IntegerOverflowFlags::nsw;

Value Int::getValue(Operand other) const {
  return other.value ? other.value
                     : Value(emitter->getInt(other.constant, value.getType()));
}

template <typename Op, typename... Extra>
Int Int::combine(Operand other, Extra... extra) const {
  return {*emitter,
          emitter->createOrFold<Op>(value, getValue(other), extra...)};
}

Int Int::compare(arith::CmpIPredicate predicate, Operand other) const {
  return {*emitter, emitter->createOrFold<arith::CmpIOp>(predicate, value,
                                                         getValue(other))};
}

Int Int::to(Type type) const {
  Type from = value.getType();
  if (from == type)
    return *this;
  if (from.isIndex() || type.isIndex())
    return {*emitter, emitter->createOrFold<arith::IndexCastUIOp>(type, value)};
  if (from.getIntOrFloatBitWidth() < type.getIntOrFloatBitWidth())
    return {*emitter, emitter->createOrFold<arith::ExtUIOp>(type, value)};
  return {*emitter, emitter->createOrFold<arith::TruncIOp>(type, value)};
}

// clang-format off
Int Int::operator+(Operand other) const { return combine<arith::AddIOp>(other, kNoWrap); }
Int Int::operator-(Operand other) const { return combine<arith::SubIOp>(other, kNoWrap); }
Int Int::operator*(Operand other) const { return combine<arith::MulIOp>(other, kNoWrap); }
Int Int::operator/(Operand other) const { return combine<arith::DivUIOp>(other); }
Int Int::operator%(Operand other) const { return combine<arith::RemUIOp>(other); }
Int Int::operator&(Operand other) const { return combine<arith::AndIOp>(other); }
Int Int::operator|(Operand other) const { return combine<arith::OrIOp>(other); }
Int Int::operator^(Operand other) const { return combine<arith::XOrIOp>(other); }
Int Int::operator>>(Operand other) const { return combine<arith::ShRUIOp>(other); }
Int Int::operator<<(Operand other) const { return combine<arith::ShLIOp>(other); }
Int Int::operator<(Operand other) const { return compare(arith::CmpIPredicate::slt, other); }
Int Int::operator>=(Operand other) const { return compare(arith::CmpIPredicate::sge, other); }
Int Int::equals(Operand other) const { return compare(arith::CmpIPredicate::eq, other); }
Int Int::min(Operand other) const { return combine<arith::MinSIOp>(other); }
Int Int::max(Operand other) const { return combine<arith::MaxSIOp>(other); }
Int Int::floorDiv(Operand other) const { return combine<arith::FloorDivSIOp>(other); }
// clang-format on

Int Emitter::getInt(int64_t value, Type type) {
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return wrap(arith::ConstantOp::create(
      *this,
      getIntegerAttr(type,
                     APInt(64, value, /*isSigned=*/true).sextOrTrunc(width))));
}

Value Emitter::getF32(double value) {
  return arith::ConstantOp::create(*this,
                                   getF32FloatAttr(static_cast<float>(value)));
}

Value Emitter::getZero(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Value zero = getZero(complex.getElementType());
    return complex::CreateOp::create(*this, type, zero, zero);
  }
  return arith::ConstantOp::create(*this, getZeroAttr(type));
}

Int Emitter::getThreadIndex() {
  return wrap(gpu::ThreadIdOp::create(*this, gpu::Dimension::x))
      .to(getI32Type());
}

Int Emitter::getBlockIndex() {
  return wrap(gpu::BlockIdOp::create(*this, gpu::Dimension::x))
      .to(getI32Type());
}

Value Emitter::shuffleXor(Value value, Int::Operand mask) {
  Type type = value.getType();
  if (type.isIndex())
    return wrap(shuffleXor(wrap(value).to(getI64Type()), mask)).to(type);
  int64_t width = type.getIntOrFloatBitWidth();
  Type whole = getIntegerType(width);
  Int bits = wrap(createOrFold<arith::BitcastOp>(whole, value)), received;
  for (int64_t first = 0; first < width; first += 32) {
    Value word = (bits >> first).to(getI32Type());
    Value distance = mask.value ? mask.value : Value(getI32(mask.constant));
    Int part = wrap(gpu::ShuffleOp::create(*this, word, distance, getI32(32),
                                           gpu::ShuffleMode::XOR)
                        .getShuffleResult())
                   .to(whole);
    received = received ? received | (part << first) : part;
  }
  return createOrFold<arith::BitcastOp>(type, received);
}

Value Emitter::approximateExp2(Value power) {
  return LLVM::CallIntrinsicOp::create(
             *this, power.getType(), getStringAttr("llvm.nvvm.ex2.approx.ftz"),
             power)
      .getResult(0);
}

Value Emitter::approximateExp(Value x) {
  return approximateExp2(
      arith::MulFOp::create(*this, x, getF32(std::numbers::log2e)));
}

Value autotune::skipRounding(Value value) {
  auto rounding = value.getDefiningOp<arith::TruncFOp>();
  return rounding && !rounding.getRoundingmode() &&
                 rounding.getIn().getType().isF32()
             ? rounding.getIn()
             : value;
}

Type Emitter::getStorageType(Type type) {
  return type.isIntOrIndex() || isMinifloat(type)
             ? IntegerType::get(type.getContext(), getStorageBits(type))
             : type;
}

Value Emitter::toStorage(Value value) {
  Type type = value.getType();
  if (isMinifloat(type))
    value = createOrFold<arith::BitcastOp>(
        getIntegerType(type.getIntOrFloatBitWidth()), value);
  return wrap(value).to(getStorageType(type));
}

Value Emitter::fromStorage(Value stored, Type type) {
  if (!isMinifloat(type))
    return wrap(stored).to(type);
  return arith::BitcastOp::create(
      *this, type,
      wrap(stored).to(getIntegerType(type.getIntOrFloatBitWidth())));
}

Value Emitter::convertFloat(Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (value.getType().getIntOrFloatBitWidth() < type.getIntOrFloatBitWidth())
    return arith::ExtFOp::create(*this, type, value);
  return arith::TruncFOp::create(*this, type, value);
}

Value Emitter::select(Int condition, Value a, Value b) {
  return condition ? createOrFold<arith::SelectOp>(condition, a, b) : a;
}

Values Emitter::selectEach(Int condition, ValueRange a, ValueRange b) {
  Values chosen;
  for (auto [first, second] : llvm::zip_equal(a, b))
    chosen.push_back(select(condition, first, second));
  return chosen;
}

Value Emitter::advance(Value pointer, Type type, Value index) {
  return createOrFold<LLVM::GEPOp>(pointer.getType(), type, pointer, index);
}

Value Emitter::pack(ValueRange elements) {
  auto type = VectorType::get(std::ssize(elements), elements[0].getType());
  // One instruction rounds two values, but only if they are a vector already.
  Values wide;
  for (Value element : elements)
    if (Value source = skipRounding(element); source != element)
      wide.push_back(source);
  if (wide.size() == elements.size())
    return arith::TruncFOp::create(*this, type, pack(wide));

  Value vector = LLVM::PoisonOp::create(*this, type);
  for (auto [lane, element] : llvm::enumerate(elements))
    vector = LLVM::InsertElementOp::create(*this, vector, element,
                                           getI32(static_cast<int64_t>(lane)));
  return vector;
}

Values Emitter::unpack(Value vector) {
  int64_t count = cast<VectorType>(vector.getType()).getNumElements();
  Values elements;
  for (int64_t lane = 0; lane < count; ++lane)
    elements.push_back(
        LLVM::ExtractElementOp::create(*this, vector, getI32(lane)));
  return elements;
}

Values Emitter::packWords(ValueRange halves) {
  Values words;
  for (size_t index = 0; index < halves.size(); index += 2)
    words.push_back(LLVM::BitcastOp::create(*this, getI32Type(),
                                            pack(halves.slice(index, 2))));
  return words;
}

void Emitter::when(Int condition, function_ref<void()> body) {
  if (condition)
    ifElse(condition, body, nullptr);
  else
    body();
}

void Emitter::ifElse(Int condition, function_ref<void()> thenBody,
                     function_ref<void()> elseBody) {
  auto branch =
      scf::IfOp::create(*this, condition, static_cast<bool>(elseBody));
  InsertionGuard guard(*this);
  setInsertionPoint(branch.thenYield());
  thenBody();
  if (!elseBody)
    return;
  setInsertionPoint(branch.elseYield());
  elseBody();
}

Values Emitter::choose(Int index, int64_t count, TypeRange types,
                       function_ref<Values(int64_t)> body) {
  auto branch = scf::IndexSwitchOp::create(
      *this, types, index.to(getIndexType()),
      llvm::to_vector(llvm::seq(count - 1)), count - 1);
  InsertionGuard guard(*this);
  for (int64_t each : llvm::seq(count)) {
    createBlock(each < count - 1 ? &branch.getCaseRegions()[each]
                                 : &branch.getDefaultRegion());
    scf::YieldOp::create(*this, body(each));
  }
  return branch.getResults();
}

Values Emitter::loop(Int begin, Int::Operand end, int64_t step,
                     ValueRange carried,
                     function_ref<Values(Int, ValueRange)> body,
                     Unroll unroll) {
  Type type = Value(begin).getType();
  Value limit = end.value ? end.value : Value(getInt(end.constant, type));
  // The body is built once the loop is attached, so that scopes can be found.
  auto loop =
      scf::ForOp::create(*this, begin, limit, getInt(step, type), carried,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  InsertionGuard guard(*this);
  setInsertionPointToEnd(loop.getBody());
  scf::YieldOp::create(
      *this, body(wrap(loop.getInductionVar()), loop.getRegionIterArgs()));
  if (unroll == Unroll::Never) {
    auto never = LLVM::LoopUnrollAttr::get(getContext(), getBoolAttr(true), {},
                                           {}, {}, {}, {}, {});
    loop->setAttr("loop_annotation",
                  LLVM::LoopAnnotationAttr::get(getContext(), {}, {}, {}, never,
                                                {}, {}, {}, {}, {}, {}, {}, {},
                                                {}, {}, {}));
  }
  return loop.getResults();
}
