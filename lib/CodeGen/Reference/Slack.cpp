//===- Slack.cpp - Where two right programs may differ --------------------===//

#include "lib/CodeGen/Reference/Slack.h"

#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/Numerics.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace autotune;
using linalg::GenericOp;

constexpr StringLiteral kSlackAttrName = "slack";
constexpr double kSingleRoundoff = 0x1p-24;

std::optional<Slack> Slack::get(Operation *op) {
  auto fields = op->getAttrOfType<DenseF64ArrayAttr>(kSlackAttrName);
  if (!fields)
    return std::nullopt;
  return Slack{fields[0], fields[1], fields[2], static_cast<int>(fields[3]),
               fields[4]};
}

void Slack::attachTo(Operation *op) const {
  op->setAttr(
      kSlackAttrName,
      DenseF64ArrayAttr::get(op->getContext(), {result, operands, offset,
                                                double(carried), sharers}));
}

/// The two may fall on either side of a tie, and so end two roundoffs apart.
/// The rest is the margin that many such differences need in a sum.
double autotune::getRoundingSlack(FloatType type) {
  return 4 * getUnitRoundoff(type);
}

bool autotune::roundsCorrectly(Operation *op) {
  return isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp,
             arith::TruncFOp, arith::SIToFPOp, arith::UIToFPOp, math::FmaOp,
             math::SqrtOp>(op);
}

static FloatType getFloatType(Operation *op) {
  return op->getNumResults() == 0
             ? FloatType()
             : dyn_cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
}

/// Narrow types are computed and summed in f32.
static double getWorkingRoundoff(FloatType type) {
  return std::min(getUnitRoundoff(type), kSingleRoundoff);
}

static void loosen(Operation *op, double result) {
  Slack slack = Slack::get(op).value_or(Slack());
  slack.result = std::max(slack.result, result);
  slack.attachTo(op);
}

/// Whether the op is a function of the math libraries, each of which is within
/// a few last places.
static bool isApproximate(Operation *op) {
  return isa<math::MathDialect>(op->getDialect()) && !roundsCorrectly(op) &&
         !isa<math::AbsFOp, math::CeilOp, math::ClampFOp, math::CopySignOp,
              math::FloorOp, math::RoundEvenOp, math::RoundOp, math::TruncOp>(
             op);
}

static void markScalarOp(Operation *op, FloatType type, bool allowsFastMath,
                         bool hasKnobs) {
  auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
  arith::FastMathFlagsAttr flags =
      flagged ? flagged.getFastMathFlagsAttr() : nullptr;
  bool hasFlags = flags && flags.getValue() != arith::FastMathFlags::none;
  bool isFast = allowsFastMath || hasFlags;
  double rounding = getRoundingSlack(type),
         places = 16 * getWorkingRoundoff(type);

  if (isApproximate(op)) {
    // The hardware scales the operand first, and a power multiplies it by
    // itself.
    bool isAngle =
        isa<math::SinOp, math::CosOp, math::TanOp, math::SincosOp>(op);
    Slack{.result = std::max(rounding, isFast ? 4 * places : places),
          .operands = isFast || isa<math::FPowIOp>(op) ? places : 0,
          .offset = isFast && isAngle ? places : 0}
        .attachTo(op);
  } else if (isFast && isa<arith::DivFOp, math::SqrtOp>(op)) {
    loosen(op, std::max(rounding, places));
  } else if (hasFlags && isa<arith::AddFOp, arith::SubFOp>(op) &&
             bitEnumContainsAll(flags.getValue(),
                                arith::FastMathFlags::reassoc)) {
    Slack{.result = rounding, .operands = rounding}.attachTo(op);
  } else if ((isFast && isa<arith::MulFOp>(op)) ||
             (hasFlags && isa<arith::TruncFOp>(op)) ||
             (isa<math::FmaOp>(op) && type.getWidth() < 32)) {
    // A rounding may be left out, or a processor without the op may add one.
    loosen(op, rounding);
  } else if (isa<memref::AtomicRMWOp>(op)) {
    loosen(op, rounding / 2);
  }
  // The knobs may change the launch's order of work.
  if (roundsCorrectly(op) && hasKnobs && op->getParentOfType<gpu::LaunchOp>())
    loosen(op, std::max(rounding, places));
}

namespace {
/// What a factor is computed from, as far back as the nearest reductions.
struct Ancestry {
  explicit Ancestry(Value factor);

  bool isSoftmax() const { return hasExponential && hasMaximum; }

  bool hasExponential = false, hasMaximum = false;
  /// Null without a 16-bit float.
  FloatType narrowType;
};
} // namespace

Ancestry::Ancestry(Value factor) {
  constexpr size_t kMaxValues = 256;
  SetVector<Value> values;
  values.insert(factor);
  for (size_t next = 0; next < std::min(values.size(), kMaxValues); ++next) {
    Value value = values[next];
    if (Type type = getElementTypeOrSelf(value);
        !narrowType && (type.isF16() || type.isBF16()))
      narrowType = cast<FloatType>(type);
    Operation *op = value.getDefiningOp();
    if (!op) {
      if (auto user =
              dyn_cast<GenericOp>(value.getParentBlock()->getParentOp()))
        values.insert(
            user.getMatchingOpOperand(cast<BlockArgument>(value))->get());
    } else if (auto generic = dyn_cast<GenericOp>(op)) {
      if (!isAnchor(op))
        values.insert_range(generic.getBody()->back().getOperands());
      else
        hasMaximum |= llvm::any_of(*generic.getBody(), [](Operation &each) {
          return isa<arith::MaximumFOp, arith::MaxNumFOp>(each);
        });
    } else {
      hasExponential |= isa<math::ExpOp>(op);
      values.insert_range(op->getOperands());
    }
  }
}

/// Whether the value is a float of at most 8 bits, perhaps with a scale.
static bool isWidenedMinifloat(Value value, bool mayBeScaled = true) {
  Operation *op = value.getDefiningOp();
  if (isa_and_present<arith::ExtFOp>(op))
    return isWidenedMinifloat(op->getOperand(0), mayBeScaled);
  return isMinifloat(value.getType()) ||
         (mayBeScaled && isa_and_present<arith::MulFOp>(op) &&
          llvm::any_of(op->getOperands(), [](Value factor) {
            return isWidenedMinifloat(factor, /*mayBeScaled=*/false);
          }));
}

/// The slack of a product whose factors tensor cores may round first. Zero for
/// any other.
static double getFactorSlack(Operation *product, bool allowsTf32) {
  Ancestry lhs(product->getOperand(0)), rhs(product->getOperand(1));
  // An attention rounds its weights to the type of V.
  if (FloatType type = lhs.isSoftmax()   ? rhs.narrowType
                       : rhs.isSoftmax() ? lhs.narrowType
                                         : FloatType())
    return getRoundingSlack(type);
  // Tensor cores cut each product to 13 bits below the sum of its block.
  if (isWidenedMinifloat(product->getOperand(0)) &&
      isWidenedMinifloat(product->getOperand(1)))
    return 0x1p-7;
  return allowsTf32 && multipliesSingles(product) ? 4 * 0x1p-10 : 0;
}

/// A step is off by at most a roundoff of the sum so far, and n such errors add
/// up to at most sqrt(n) times the root of their squares. Up to 128^2 terms
/// that worst case is allowed, and it also covers any other order of adding.
/// Beyond, errors must cancel in part, as they do.
static void markSum(GenericOp op,
                    const SmallPtrSet<Operation *, 4> &accumulating,
                    bool allowsTf32, bool sharesErrors) {
  double length = getReductionLength(op), factorSlack = 0;
  SmallPtrSet<Value, 4> sums(llvm::from_range, op.getRegionOutputArgs());
  SmallVector<std::pair<Operation *, int>> steps;
  for (Operation &each : *op.getBody()) {
    auto carried = llvm::find_if(each.getOperands(), [&](Value operand) {
      return sums.contains(operand);
    });
    if (!accumulating.contains(&each) || carried == each.operand_end())
      continue;
    sums.insert(each.getResult(0));
    if (!isa<arith::SelectOp>(each))
      steps.emplace_back(&each, carried - each.operand_begin());
  }

  auto markProduct = [&](Operation *product) {
    double slack = getFactorSlack(product, allowsTf32);
    factorSlack = std::max(factorSlack, slack);
    // A fused multiply-add leaves the product's rounding out.
    if (!accumulating.contains(product))
      slack = std::max(slack, getRoundingSlack(getFloatType(product)));
    if (slack > 0)
      loosen(product, slack);
  };
  for (auto [step, carried] : steps) {
    Value term = step->getOperand(carried == 0);
    while (auto widening = term.getDefiningOp<arith::ExtFOp>())
      term = widening.getIn();
    if (isa<math::FmaOp>(step))
      factorSlack = std::max(factorSlack, getFactorSlack(step, allowsTf32));
    else if (term.getDefiningOp<arith::MulFOp>() && !sums.contains(term))
      markProduct(term.getDefiningOp());
    double own = std::clamp(std::sqrt(length), 16.0, 128.0) *
                 getWorkingRoundoff(getFloatType(step));
    // The rounded factors of a row may all be off in the same direction.
    double bias =
        (isa<math::FmaOp>(step) ? 4 : 1) * factorSlack / std::sqrt(length);
    Slack{.result = std::max(own, bias),
          .carried = carried,
          .sharers = sharesErrors ? length : 1}
        .attachTo(step);
  }
}

void autotune::markSlack(Operation *root, StringRef allow,
                         bool sumsShareErrors) {
  auto allows = [&](StringRef relaxation) {
    return llvm::is_contained(llvm::split(allow, ','), relaxation);
  };
  IRRewriter rewriter(root->getContext());
  root->walk([&](linalg::LinalgOp op) {
    rewriter.setInsertionPoint(op);
    (void)linalg::generalizeNamedOp(rewriter, op);
  });
  // Front ends ask for a NaN by comparing two inputs that are the same.
  root->walk([&](GenericOp op) {
    rewriter.setInsertionPoint(op);
    (void)linalg::deduplicateOperandsAndRemoveDeadResults(
        rewriter, op, /*removeOutputs=*/false);
  });
  bool hasKnobs = root->walk([](KnobOp) { return WalkResult::interrupt(); })
                      .wasInterrupted();
  root->walk([&](Operation *op) {
    if (FloatType type = getFloatType(op); type && op->getNumRegions() == 0)
      markScalarOp(op, type, allows("fast-math"), hasKnobs);
  });
  // In another order, an update meets another sum, of about the same size.
  root->walk([&](ScatterOp scatter) {
    auto indices = cast<ShapedType>(scatter.getIndices().front().getType());
    if (!allows("atomics") && indices.hasStaticShape() &&
        indices.getNumElements() <= kMaxOrderedUpdates)
      return;
    for (auto add : scatter.getCombiner().getOps<arith::AddFOp>()) {
      double rounding = getRoundingSlack(getFloatType(add));
      Slack{.result = 2 * rounding, .operands = 2 * rounding}.attachTo(add);
    }
  });

  bool followsSum = false;
  root->walk([&](GenericOp op) {
    if (auto accumulating = getAccumulatingOps(op); !accumulating.empty())
      markSum(op, accumulating, allows("tf32") || isMarkedTf32(op),
              std::exchange(followsSum, true) && sumsShareErrors);
  });
}
