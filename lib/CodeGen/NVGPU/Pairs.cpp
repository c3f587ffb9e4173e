//===- Pairs.cpp - Two 16-bit floats at once ------------------------------===//
//
// Quantized weights come from memory faster than a GPU converts integers. But a
// small integer in the low bits of a float's fraction is a float already:
//
//   bf16(q) = bits(0x4300 | q) - 128
//
// One mask and one subtraction thus convert two weights, and their zero point
// and their scale take one instruction each. All results keep their bits.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/NVGPU/Pairs.h"

#include "autotune/Analysis/InPlace.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace autotune;

namespace {
/// An integer that is some bits of `source`, extended to its own type.
struct BitField {
  Value source;
  int64_t offset, width;
  bool isSigned = false;
};
} // namespace

static int64_t countBits(Value integer) {
  return integer.getType().getIntOrFloatBitWidth();
}

static std::optional<int64_t> foldConstant(Value value) {
  return foldInteger(value, [](Value) { return std::nullopt; });
}

/// At worst, the field is the whole value. That one has the sign that is asked
/// for.
static BitField findField(Value value, bool isSigned) {
  BitField whole{value, 0, countBits(value), isSigned};
  Operation *op = value.getDefiningOp();
  if (!isa_and_present<arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp,
                       arith::AndIOp, arith::ShRSIOp, arith::ShRUIOp>(op) &&
      !(op && isSignCast(op)))
    return whole;
  Value operand = op->getOperand(0);
  int64_t amount = op->getNumOperands() == 2
                       ? foldConstant(op->getOperand(1)).value_or(-1)
                       : 0;
  if (amount < 0)
    return whole;

  BitField field = findField(operand, isa<arith::ExtSIOp, arith::ShRSIOp>(op));
  if (field.isSigned && isa<arith::ExtUIOp, arith::ShRUIOp>(op))
    return whole;
  if (isa<arith::AndIOp>(op)) {
    int64_t kept = llvm::bit_width<uint64_t>(amount);
    if (!llvm::isMask_64(amount) || (field.isSigned && kept > field.width))
      return whole;
    field = {field.source, field.offset, std::min(field.width, kept)};
  } else if (amount > 0) {
    field.offset += amount;
    field.width -= amount;
  }
  if (field.width >= whole.width)
    return {field.source, field.offset, whole.width, isSigned};
  return field.width > 0 && (isSigned || !field.isSigned) ? field : whole;
}

/// Gives an `i32` whose low half has the field, and the field's place in that.
/// An element of a vector is found in one of the vector's words.
static std::pair<Int, int64_t> findHalf(Emitter &emit, BitField field) {
  Value word = field.source;
  if (auto element = word.getDefiningOp<LLVM::ExtractElementOp>()) {
    int64_t bits =
        countBits(word) * element.getVector().getType().getNumElements();
    if (std::optional<int64_t> lane = foldConstant(element.getPosition());
        lane && bits >= 32) {
      field.offset += *lane * countBits(word);
      word = LLVM::ExtractElementOp::create(
          emit,
          LLVM::BitcastOp::create(emit,
                                  VectorType::get(bits / 32, emit.getI32Type()),
                                  element.getVector()),
          emit.getI32(field.offset / 32));
      field.offset %= 32;
    }
  }
  Int whole = emit.wrap(word);
  return {(whole >> field.offset / 16 * 16).to(emit.getI32Type()),
          field.offset % 16};
}

/// Gives `pair - (a, b)`. A conversion below ends in an exact subtraction,
/// which can take in a constant such as a fixed zero point.
static Value subtract(Emitter &emit, Value pair, Value a, Value b) {
  auto conversion = pair.getDefiningOp<arith::SubFOp>();
  FloatAttr first, second;
  SplatElementsAttr bias;
  if (conversion && conversion.getLhs().getDefiningOp<LLVM::BitcastOp>() &&
      matchPattern(conversion.getRhs(), m_Constant(&bias)) &&
      matchPattern(a, m_Constant(&first)) &&
      matchPattern(b, m_Constant(&second)) && first == second)
    if (APFloat total = bias.getSplatValue<APFloat>();
        total.add(first.getValue(), APFloat::rmNearestTiesToEven) ==
        APFloat::opOK)
      return arith::SubFOp::create(
          emit, conversion.getLhs(),
          arith::ConstantOp::create(
              emit, DenseElementsAttr::get(bias.getType(), total)));
  return arith::SubFOp::create(emit, pair, packPair(emit, a, b));
}

/// Converts two integers to `type`, or returns null.
static Value convertPair(Emitter &emit, Value a, Value b, FloatType type,
                         bool isSigned) {
  auto isSmall = [&](Value value) {
    std::optional<int64_t> constant = foldConstant(value);
    int64_t width = constant ? llvm::bit_width<uint64_t>(std::abs(*constant))
                             : findField(value, isSigned).width;
    return width <= std::min<int64_t>(8, countBits(value) - 2);
  };
  // A zero point may be subtracted first, if that cannot wrap around.
  if (auto x = a.getDefiningOp<arith::SubIOp>(),
      y = b.getDefiningOp<arith::SubIOp>();
      x && y && isSigned && llvm::all_of(x->getOperands(), isSmall) &&
      llvm::all_of(y->getOperands(), isSmall)) {
    Value pair = convertPair(emit, x.getLhs(), y.getLhs(), type, isSigned);
    return pair ? subtract(emit, pair,
                           emit.createOrFold<arith::SIToFPOp>(type, x.getRhs()),
                           emit.createOrFold<arith::SIToFPOp>(type, y.getRhs()))
                : Value();
  }

  BitField first = findField(a, isSigned), second = findField(b, isSigned);
  auto [low, place] = findHalf(emit, first);
  auto [high, secondPlace] = findHalf(emit, second);
  if (first.width > 8 || first.width != second.width ||
      first.isSigned != second.isSigned || place != secondPlace ||
      place + first.width > 16 || !first.source.getType().isSignlessInteger() ||
      !second.source.getType().isSignlessInteger())
    return {};
  Int bits = ((low & 0xffff) | high << 16) >> place;

  // The last place of this number is one.
  int64_t digits = type.getFPMantissaWidth() - 1, base = 1 << digits,
          top = 1 << (first.width - 1);
  auto vector = VectorType::get(2, type);
  auto splat = [&](int64_t number) -> Value {
    return arith::ConstantOp::create(
        emit, DenseElementsAttr::get(vector,
                                     emit.getFloatAttr(type, double(number))));
  };
  auto insert = [&](int64_t mask, int64_t flipped) -> Value {
    auto code =
        static_cast<int64_t>(emit.getFloatAttr(type, double(base + flipped))
                                 .getValue()
                                 .bitcastToAPInt()
                                 .getZExtValue());
    return LLVM::BitcastOp::create(emit, vector,
                                   (bits & mask * 0x10001) ^ code * 0x10001);
  };
  if (first.width <= digits) {
    int64_t bias = first.isSigned ? top : 0;
    return arith::SubFOp::create(emit, insert(2 * top - 1, bias),
                                 splat(base + bias));
  }
  // The top bit of a byte lands in the exponent of a bf16, and doubles it.
  Value rest = insert(top - 1, 0), lead = insert(top, 0);
  if (first.isSigned)
    return arith::SubFOp::create(emit, rest, lead);
  return arith::AddFOp::create(
      emit, rest, arith::SubFOp::create(emit, lead, splat(2 * base)));
}

/// Gives the same number in `type`, or null.
static Value findNarrow(Emitter &emit, Value value, Type type) {
  if (auto widening = value.getDefiningOp<arith::ExtFOp>())
    value = widening.getIn();
  if (value.getType() == type)
    return value;
  FloatAttr constant;
  if (!matchPattern(value, m_Constant(&constant)))
    return {};
  FloatAttr narrow = emit.getFloatAttr(type, constant.getValueAsDouble());
  return narrow.getValueAsDouble() == constant.getValueAsDouble()
             ? arith::ConstantOp::create(emit, narrow)
             : Value();
}

static Value combinePair(Emitter &emit, Operation *x, Operation *y,
                         FloatType type) {
  if (isa<arith::SIToFPOp, arith::UIToFPOp>(x))
    return convertPair(emit, x->getOperand(0), y->getOperand(0), type,
                       isa<arith::SIToFPOp>(x));
  bool isChoice =
      isa<arith::SelectOp>(x) && x->getOperand(0) == y->getOperand(0);
  if (!isChoice && !isa<arith::AddFOp, arith::SubFOp, arith::MulFOp>(x))
    return {};
  Values operands(x->getOperands());
  for (unsigned index : llvm::seq<unsigned>(isChoice, x->getNumOperands())) {
    Value a = findNarrow(emit, x->getOperand(index), type),
          b = findNarrow(emit, y->getOperand(index), type);
    if (!a || !b)
      return {};
    if (index == 1 && isa<arith::SubFOp>(x))
      return subtract(emit, operands.front(), a, b);
    operands[index] = packPair(emit, a, b);
  }
  return mlir::clone(emit, x, operands.back().getType(), operands)
      ->getResult(0);
}

Value autotune::packPair(Emitter &emit, Value a, Value b) {
  // An op in f32 rounds to the same result, if its operands are narrow.
  Operation *x = skipRounding(a).getDefiningOp(),
            *y = skipRounding(b).getDefiningOp();
  Value pair = x && y && x != y && x->getName() == y->getName()
                   ? combinePair(emit, x, y, cast<FloatType>(a.getType()))
                   : Value();
  return pair ? pair : emit.pack({a, b});
}
