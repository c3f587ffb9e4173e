//===- Numerics.cpp - Rounding, tolerances and test data ------------------===//

#include "autotune/Analysis/Numerics.h"

#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/InPlace.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace autotune;

using linalg::LinalgOp;

/// Stands for the length of a loop whose extent is dynamic.
constexpr int64_t kTypicalExtent = 1024;

double autotune::getReductionLength(LinalgOp op) {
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
  if (getReductionLength(op) <= 1 && !op->hasAttr(kIsSumAttrName))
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

double autotune::getUnitRoundoff(FloatType type) {
  return std::ldexp(1.0, -static_cast<int>(type.getFPMantissaWidth()));
}

static bool isAtomic(Operation *op) {
  return isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(op) &&
         isa<FloatType>(op->getResult(0).getType());
}

/// Returns the type that `op` rounds its result to, or null.
static FloatType getRoundedType(Operation *op) {
  if (isAtomic(op))
    return cast<FloatType>(op->getResult(0).getType());
  if (op->getNumResults() != 1 ||
      !isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) ||
      isa<arith::ConstantOp, arith::SelectOp, arith::ExtFOp, arith::BitcastOp,
          arith::NegFOp, arith::MaximumFOp, arith::MinimumFOp, arith::MaxNumFOp,
          arith::MinNumFOp, math::AbsFOp>(op))
    return {};
  return dyn_cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
}

bool autotune::multipliesSingles(Operation *step) {
  return isa<arith::MulFOp, math::FmaOp>(step) &&
         llvm::all_of(step->getOperands().take_front(2), [](Value factor) {
           return factor.getType().isF32() &&
                  !factor.getDefiningOp<arith::ExtFOp>();
         });
}

bool autotune::isMarkedTf32(LinalgOp op) {
  return llvm::any_of(*op.getBlock(), [](Operation &step) {
    return step.hasAttr(kTf32AttrName);
  });
}

double autotune::getTolerance(Operation *root, StringRef allow) {
  auto allows = [&](StringRef relaxation) {
    return llvm::is_contained(llvm::split(allow, ','), relaxation);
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
    if ((allows("tf32") || isMarkedTf32(linalgOp)) &&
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
  // A hand-written kernel or a loop of atomic updates may sum in any order,
  // over as much as a whole operand.
  root->walk([&](Operation *program) {
    if (!isa<gpu::LaunchOp>(program) &&
        !(isa<scf::ParallelOp, scf::ForallOp, affine::AffineParallelOp>(
              program) &&
          program
              ->walk([](Operation *op) {
                return isAtomic(op) ? WalkResult::interrupt()
                                    : WalkResult::advance();
              })
              .wasInterrupted()))
      return;
    int64_t length = 1;
    for (Value used : getUsedValues(program))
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
