//===- Numerics.cpp - Rounding, tolerances and test data ------------------===//

#include "autotune/Analysis/Numerics.h"

#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/InPlace.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace autotune;

using linalg::LinalgOp;

/// Stands for the length of a loop whose extent is dynamic.
constexpr int64_t kTypicalExtent = 1024;

static double getReductionLength(LinalgOp op) {
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  double length = 1;
  for (auto [loop, extent] : llvm::enumerate(extents))
    if (llvm::any_of(op.getDpsInitsMutable(), [&](OpOperand &output) {
          return !llvm::is_contained(
              op.getMatchingIndexingMap(&output).getResults(),
              getAffineDimExpr(loop, op.getContext()));
        }))
      length *= double(ShapedType::isDynamic(extent) ? kTypicalExtent : extent);
  return length;
}

SmallPtrSet<Operation *, 4> autotune::getAccumulatingOps(LinalgOp op) {
  SmallPtrSet<Operation *, 4> ops;
  if (getReductionLength(op) <= 1)
    return ops;
  auto isCarried = [&](Value value) {
    return isa<FloatType>(value.getType()) &&
           (ops.contains(value.getDefiningOp()) ||
            llvm::is_contained(op.getRegionOutputArgs(), value));
  };
  bool rounds = false;
  for (Operation &each : *op.getBlock()) {
    bool isArithmetic =
        isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, math::FmaOp>(each);
    if ((isArithmetic || isa<arith::SelectOp>(each)) &&
        llvm::any_of(each.getOperands(), isCarried)) {
      ops.insert(&each);
      rounds |= isArithmetic;
    }
  }
  if (!rounds)
    return {};
  for (auto product : op.getBlock()->getOps<arith::MulFOp>())
    if (product->hasOneUse() && ops.contains(*product->user_begin()))
      ops.insert(product);
  return ops;
}

static double getUnitRoundoff(FloatType type) {
  return std::ldexp(1.0, -static_cast<int>(type.getFPMantissaWidth()));
}

/// Returns the type that `op` rounds its result to, or null.
static FloatType getRoundedType(Operation *op) {
  if (op->getNumResults() != 1 ||
      !isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) ||
      isa<arith::ConstantOp, arith::SelectOp, arith::ExtFOp, arith::BitcastOp,
          arith::NegFOp, arith::MaximumFOp, arith::MinimumFOp, arith::MaxNumFOp,
          arith::MinNumFOp, math::AbsFOp>(op))
    return {};
  return dyn_cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
}

static bool multipliesSingles(Operation *step) {
  return isa<arith::MulFOp, math::FmaOp>(step) &&
         llvm::all_of(step->getOperands().take_front(2), [](Value factor) {
           return factor.getType().isF32() &&
                  !factor.getDefiningOp<arith::ExtFOp>();
         });
}

double autotune::getTolerance(Operation *root, StringRef allow) {
  auto allows = [&](StringRef liberty) {
    return llvm::is_contained(llvm::split(allow, ','), liberty);
  };
  const double singleRoundoff = std::ldexp(1.0, -24);
  double roundoff = 0, sumErrorSquared = 0, reductions = 0;
  root->walk([&](Operation *op) {
    if (FloatType type = getRoundedType(op))
      roundoff = std::max(roundoff, getUnitRoundoff(type));
    auto linalgOp = dyn_cast<LinalgOp>(op);
    if (!linalgOp)
      return;
    double sumRoundoff = 0;
    for (Operation *step : getAccumulatingOps(linalgOp))
      sumRoundoff = std::max(sumRoundoff, getUnitRoundoff(cast<FloatType>(
                                              step->getResult(0).getType())));
    // Both factors are rounded to eleven bits.
    if (allows("tf32") &&
        llvm::any_of(getAccumulatingOps(linalgOp), multipliesSingles))
      roundoff = std::max(roundoff, std::ldexp(1.0, -10));
    // Errors add up linearly when the terms are alike, and as a random walk in
    // a long sum. Narrow types are summed in f32.
    double length = getReductionLength(linalgOp);
    sumErrorSquared +=
        std::pow(std::min(sumRoundoff, singleRoundoff) *
                     std::min(length / 2, 32 * std::sqrt(length)),
                 2);
    reductions += sumRoundoff > 0;
  });
  // A hand-written kernel may sum in any order, over as much as a whole
  // operand.
  root->walk([&](gpu::LaunchOp launch) {
    int64_t length = 1;
    for (Value used : getUsedValues(launch))
      if (auto type = dyn_cast<MemRefType>(used.getType()))
        length = std::max(length, getStaticSpan(type).value_or(kTypicalExtent));
    sumErrorSquared +=
        16 * std::pow(std::min(roundoff, singleRoundoff), 2) * double(length);
  });
  // A narrow result differs by a flipped rounding or two. A wide one also shows
  // the last places of the math libraries.
  double perStage = roundoff * (roundoff > singleRoundoff ? 4 : 32);
  if (allows("fast-math") && roundoff > 0)
    perStage = std::max(perStage, 256 * singleRoundoff);
  return perStage * std::sqrt(std::max(reductions, 1.0)) +
         std::sqrt(sumErrorSquared);
}

/// Narrows `values` to what one use of them needs.
static void constrain(Distribution &values, OpOperand &use) {
  Operation *user = use.getOwner();
  unsigned position = use.getOperandNumber();
  // An access names its array, then its indices.
  unsigned array = isa<memref::StoreOp, memref::AtomicRMWOp>(user) ? 1 : 0;
  if ((array == 1 || isa<tensor::ExtractOp, memref::LoadOp>(user)) &&
      position > array) {
    int64_t size = getShape(user->getOperand(array))[position - array - 1];
    values.low = std::max<int64_t>(values.low, 0);
    values.high = std::min(values.high, std::max<int64_t>(size - 1, 0));
  } else if (isa<LoopLikeOpInterface>(user) &&
             use.get().getType().isIntOrIndex()) {
    // A bound, which the loop's accesses probably hold to their own sizes.
    values.low = std::max<int64_t>(values.low, 1);
    user->walk([&](Operation *nested) {
      for (Type type : nested->getOperandTypes())
        if (auto shaped = dyn_cast<ShapedType>(type);
            shaped && shaped.hasRank())
          for (int64_t size : shaped.getShape())
            values.high = size > 0 ? std::min(values.high, size) : values.high;
    });
  } else if (isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp, math::IPowIOp,
                 math::FPowIOp>(user) &&
             position == 1) {
    values.low = std::max<int64_t>(values.low, 0);
    values.high = std::min<int64_t>(values.high, 7);
  } else if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
                 arith::FloorDivSIOp, arith::CeilDivSIOp, arith::CeilDivUIOp>(
                 user) &&
             position == 1) {
    values.low = std::max<int64_t>(values.low, 1);
  }
}

/// Each of two factors takes half of the scaling.
static double getScaleForSum(LinalgOp op) {
  bool hasProduct = !op.getBlock()->getOps<arith::MulFOp>().empty();
  return std::pow(getReductionLength(op), hasProduct ? -0.25 : -0.5);
}

Distribution autotune::chooseDistribution(Value input) {
  Distribution values;
  SetVector<Value> reached;
  reached.insert(input);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (OpOperand &use : reached[next].getUses()) {
      constrain(values, use);
      Operation *user = use.getOwner();
      if (auto op = dyn_cast<LinalgOp>(user)) {
        if (op.isDpsInput(&use) && !getAccumulatingOps(op).empty())
          values.scale = std::min(values.scale, getScaleForSum(op));
        else if (use.getOperandNumber() < op.getBlock()->getNumArguments())
          reached.insert(op.getMatchingBlockArgument(&use));
      } else if (isa<linalg::YieldOp>(user)) {
        auto parent = cast<LinalgOp>(user->getParentOp());
        if (getAccumulatingOps(parent).empty())
          reached.insert(parent->getNumResults()
                             ? parent->getResult(use.getOperandNumber())
                             : parent.getDpsInits()[use.getOperandNumber()]);
      } else if (auto call = dyn_cast<func::CallOp>(user)) {
        auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
            call, call.getCalleeAttr());
        if (callee && !callee.isExternal())
          reached.insert(callee.getArgument(use.getOperandNumber()));
      } else if (!isa<tensor::ExtractOp, memref::LoadOp>(user) ||
                 use.getOperandNumber() == 0) {
        reached.insert_range(user->getResults());
      }
    }
  }
  return values;
}

/// Whether a last-place change of an operand can change the result by much.
static bool isSensitive(Operation *op) {
  auto compare = dyn_cast<arith::CmpFOp>(op);
  if (!compare)
    return isa<arith::FPToSIOp, arith::FPToUIOp, arith::RemFOp, arith::DivFOp,
               math::RsqrtOp, math::SqrtOp, math::LogOp, math::Log2Op,
               math::Log10Op, math::Log1pOp, math::PowFOp, math::FPowIOp,
               math::TanOp, math::FloorOp, math::CeilOp, math::RoundOp,
               math::RoundEvenOp, math::TruncOp>(op);
  // Choosing between the values that were compared is a maximum or a minimum.
  return !llvm::all_of(op->getUsers(), [&](Operation *user) {
    return isa<arith::SelectOp>(user) &&
           std::ranges::is_permutation(
               llvm::to_vector(user->getOperands().drop_front()),
               llvm::to_vector(op->getOperands()));
  });
}

Signature autotune::getSignature(KernelOp kernel, TargetAttr target) {
  // Two honest sums can lie on both sides of a jump or a pole, unless exact.
  bool hasSum = false, needsExactSums = false;
  kernel.walk([&](Operation *op) {
    needsExactSums |= hasSum && isSensitive(op);
    if (auto linalgOp = dyn_cast<LinalgOp>(op))
      hasSum |= !getAccumulatingOps(linalgOp).empty();
  });

  Signature signature;
  signature.tolerance = getTolerance(kernel, target.getAllow());
  auto add = [&](Type type, Role role) -> Operand & {
    auto shaped = dyn_cast<ShapedType>(type);
    int64_t elements = 1;
    if (auto memref = dyn_cast<MemRefType>(type))
      elements = getStaticSpan(memref).value_or(0);
    else if (shaped)
      elements = shaped.getNumElements();
    return signature.operands.emplace_back(Operand{
        shaped ? role : Role::Scalar,
        getElementType(getElementTypeOrSelf(type)).value_or(ElementType::F32),
        static_cast<uint64_t>(elements)});
  };
  for (BlockArgument argument : kernel.getArguments()) {
    Operand &operand =
        add(argument.getType(),
            isWrittenIn(argument, kernel) ? Role::Updated : Role::Input);
    operand.values = chooseDistribution(argument);
    operand.values.isCoarse = needsExactSums;
    if (std::optional<int64_t> sample = getSample(argument))
      operand.values.low = operand.values.high = *sample;
    if (auto data = kernel.getArgAttrOfType<DenseI8ArrayAttr>(
            argument.getArgNumber(), kSampleAttrName)) {
      operand.givenFile = std::make_shared<MemoryFile>(
          StringRef(data.getRawData().data(), data.getRawData().size()));
      operand.givenPath = operand.givenFile->getPath();
    }
  }
  for (Type type : kernel.getResultTypes())
    add(type, Role::Output);
  return signature;
}
