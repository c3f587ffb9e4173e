//===- ScalarOps.cpp - Scalar ops that upstream lowers wrongly ------------===//
//
// Every kernel and every reference goes through this, on both devices.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Backend/Lowering.h"

#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;
using arith::CmpFPredicate;

namespace {
/// Builds the replacement of one op, on scalars or vectors.
class Expander : public ImplicitLocOpBuilder {
public:
  Expander(Operation *op, bool isForGpu)
      : ImplicitLocOpBuilder(op->getLoc(), op), isForGpu(isForGpu) {}

  /// Returns null if the op may stay as it is.
  Value expand(Operation *op);

private:
  template <typename Op, typename... Arguments>
  Value make(Arguments... arguments) {
    return Op::create(*this, arguments...);
  }
  Value compare(CmpFPredicate predicate, Value a, Value b) {
    return make<arith::CmpFOp>(predicate, a, b);
  }
  Value select(Value condition, Value a, Value b) {
    return make<arith::SelectOp>(condition, a, b);
  }
  Value getInteger(Type type, int64_t value) {
    return createScalarOrSplatConstant(*this, getLoc(), type, value);
  }
  Value getFloat(Type type, double value) {
    return createScalarOrSplatConstant(
        *this, getLoc(), type,
        getFloatAttr(getElementTypeOrSelf(type), value).getValue());
  }

  Value round(arith::TruncFOp op, arith::RoundingMode mode);
  Value raiseToInteger(math::FPowIOp op);
  Value raiseApproximately(math::PowFOp op);

  bool isForGpu;
};
} // namespace

/// LLVM's backends ignore the mode. So this rounds to nearest, and then takes
/// the neighbour where that went the wrong way.
Value Expander::round(arith::TruncFOp op, arith::RoundingMode mode) {
  Value exact = op.getIn();
  Type narrow = op.getType(), wide = exact.getType();
  Value nearest = make<arith::TruncFOp>(narrow, exact);
  if (mode == arith::RoundingMode::to_nearest_even)
    return nearest;

  Type bits = withElement(
      narrow,
      getIntegerType(getElementTypeOrSelf(narrow).getIntOrFloatBitWidth()));
  auto step = [&](int64_t places) {
    return make<arith::BitcastOp>(
        narrow, make<arith::AddIOp>(make<arith::BitcastOp>(bits, nearest),
                                    getInteger(bits, places)));
  };
  auto measure = [&](Value rounded) {
    return make<math::AbsFOp>(make<arith::ExtFOp>(wide, rounded));
  };
  Value size = make<math::AbsFOp>(exact), got = measure(nearest);
  Value outer = step(1);
  if (mode == arith::RoundingMode::to_nearest_away) {
    Value isTie = compare(CmpFPredicate::OEQ, make<arith::SubFOp>(size, got),
                          make<arith::SubFOp>(measure(outer), size));
    return select(isTie, outer, nearest);
  }
  Value inward =
      select(compare(CmpFPredicate::OGT, got, size), step(-1), nearest);
  if (mode == arith::RoundingMode::toward_zero)
    return inward;
  Value outward =
      select(compare(CmpFPredicate::OLT, got, size), outer, nearest);
  return select(compare(mode == arith::RoundingMode::upward
                            ? CmpFPredicate::OGT
                            : CmpFPredicate::OLT,
                        exact, getFloat(wide, 0)),
                outward, inward);
}

/// libdevice takes a 32-bit exponent, and upstream passes it whatever there is.
/// On the host, upstream would round each product of a narrow base.
Value Expander::raiseToInteger(math::FPowIOp op) {
  Value base = op.getLhs(), exponent = op.getRhs();
  Type type = exponent.getType(), i32 = withElement(type, getI32Type());
  unsigned width = getElementTypeOrSelf(type).getIntOrFloatBitWidth();
  if (width < 32) {
    exponent = make<arith::ExtSIOp>(i32, exponent);
  } else if (width > 32) {
    // Of a larger exponent, the sign and the parity are kept.
    Value bounded = make<arith::MaxSIOp>(
        make<arith::MinSIOp>(exponent, getInteger(type, INT32_MAX)),
        getInteger(type, INT32_MIN + 2));
    exponent = make<arith::TruncIOp>(
        i32,
        make<arith::OrIOp>(make<arith::AndIOp>(bounded, getInteger(type, -2)),
                           make<arith::AndIOp>(exponent, getInteger(type, 1))));
  }
  if (getElementTypeOrSelf(base).getIntOrFloatBitWidth() >= 32)
    return make<math::FPowIOp>(base, exponent);
  Value wide =
      make<arith::ExtFOp>(withElement(op.getType(), getF32Type()), base);
  return make<arith::TruncFOp>(op.getType(),
                               make<math::FPowIOp>(wide, exponent));
}

/// The GPU's approximation is `exp2(y log2(x))`, which has no sign, and is NaN
/// where one factor is zero and the other infinite.
Value Expander::raiseApproximately(math::PowFOp op) {
  Value x = op.getLhs(), y = op.getRhs();
  Type type = op.getType();
  Value one = getFloat(type, 1), size = make<math::AbsFOp>(x);
  Value isOne =
      make<arith::OrIOp>(compare(CmpFPredicate::OEQ, y, getFloat(type, 0)),
                         compare(CmpFPredicate::OEQ, size, one));
  Value power =
      select(isOne, one, make<math::PowFOp>(size, y, op.getFastmath()));

  auto hasFraction = [&](Value value) {
    return compare(CmpFPredicate::UNE, make<math::FloorOp>(value), value);
  };
  Value isNegative = make<arith::AndIOp>(
      compare(CmpFPredicate::OLT, x, getFloat(type, 0)),
      compare(CmpFPredicate::OGT, x, getFloat(type, -HUGE_VAL)));
  Value isNotEven = hasFraction(make<arith::MulFOp>(y, getFloat(type, 0.5)));
  return select(hasFraction(y), select(isNegative, getFloat(type, NAN), power),
                select(isNotEven, make<math::CopySignOp>(power, x), power));
}

Value Expander::expand(Operation *op) {
  Type type = op->getResult(0).getType();
  bool isF32 = type.isF32(), isNarrow = type.isF16() || type.isBF16();
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](arith::TruncFOp rounding) {
        std::optional<arith::RoundingMode> mode = rounding.getRoundingmode();
        return mode ? round(rounding, *mode) : Value();
      })
      // Upstream's expansion has the two limits the wrong way round.
      .Case([&](math::ClampFOp clamp) {
        return make<arith::MaximumFOp>(
            make<arith::MinimumFOp>(clamp.getValue(), clamp.getMax()),
            clamp.getMin());
      })
      // Upstream lowers these two for neither device, or for one alone.
      .Case([&](math::IsInfOp test) {
        return compare(CmpFPredicate::OEQ,
                       make<math::AbsFOp>(test.getOperand()),
                       getFloat(test.getOperand().getType(), HUGE_VAL));
      })
      .Case([&](math::IsNormalOp test) {
        return make<LLVM::IsFPClass>(type, test.getOperand(),
                                     uint32_t{llvm::fcNormal});
      })
      .Case([&](math::FPowIOp power) { return raiseToInteger(power); })
      .Case([&](math::PowFOp power) {
        return isForGpu && bitEnumContainsAll(power.getFastmath(),
                                              arith::FastMathFlags::afn)
                   ? raiseApproximately(power)
                   : Value();
      })
      // By way of libdevice's f32, it would round twice.
      .Case([&](math::FmaOp) {
        return isNarrow ? make<LLVM::FMAOp>(type, op->getOperands()) : Value();
      })
      // These are one instruction, and need no libdevice.
      .Case([&](arith::MaxNumFOp) {
        return isF32 ? make<LLVM::MaxNumOp>(type, op->getOperands()) : Value();
      })
      .Case([&](arith::MinNumFOp) {
        return isF32 ? make<LLVM::MinNumOp>(type, op->getOperands()) : Value();
      })
      .Default(Value());
}

namespace {
struct ExpandScalarOps : PassWrapper<ExpandScalarOps, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExpandScalarOps)

  explicit ExpandScalarOps(bool isForGpu) : isForGpu(isForGpu) {}

  void runOnOperation() override {
    widenMinifloatOps(getOperation());
    getOperation()->walk([&](Operation *op) {
      if (op->getNumResults() != 1)
        return;
      // The CPU's estimates of roots and reciprocals give NaN at zero.
      if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
          flagged && !isForGpu)
        if (arith::FastMathFlagsAttr flags = flagged.getFastMathFlagsAttr())
          op->setAttr(flagged.getFastMathAttrName(),
                      arith::FastMathFlagsAttr::get(
                          &getContext(),
                          flags.getValue() & arith::FastMathFlags::contract));
      if (Value replacement = Expander(op, isForGpu).expand(op))
        IRRewriter(op).replaceOp(op, replacement);
    });
    // The whole of `arith-expand` would also turn `maximumf` into a comparison,
    // to which the two zeros are equal.
    RewritePatternSet patterns(&getContext());
    arith::populateCeilFloorDivExpandOpsPatterns(patterns);
    arith::populateExpandScalingExtTruncPatterns(patterns);
    walkAndApplyPatterns(getOperation(), std::move(patterns));
    expandMinifloatConversions(getOperation());
    RewritePatternSet exponents(&getContext());
    arith::populateExpandF8E8M0Patterns(exponents);
    walkAndApplyPatterns(getOperation(), std::move(exponents));
  }

  bool isForGpu;
};
} // namespace

std::unique_ptr<Pass> autotune::createExpandScalarOps(bool isForGpu) {
  return std::make_unique<ExpandScalarOps>(isForGpu);
}
