//===- NestChecks.cpp - The sizes that a loop nest relies on --------------===//

#include "lib/Fusion/NestChecks.h"

#include "lib/Analysis/DeviceValues.h"
#include "lib/Analysis/Remarks.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace autotune;

using arith::CmpIPredicate;

namespace {
struct CheckBuilder : ImplicitLocOpBuilder {
  explicit CheckBuilder(Operation *op)
      : ImplicitLocOpBuilder(op->getLoc(), op) {}

  Value get(OpFoldResult number) {
    return getValueOrCreateConstantIndexOp(*this, getLoc(), number);
  }
  Value compare(CmpIPredicate predicate, OpFoldResult a, OpFoldResult b) {
    return createOrFold<arith::CmpIOp>(predicate, get(a), get(b));
  }
  Value isZero(OpFoldResult number) {
    return compare(CmpIPredicate::eq, number, getIndexAttr(0));
  }
  /// Whether each of `indices` is from zero to one less than `size`.
  Value areBelow(ArrayRef<OpFoldResult> indices, OpFoldResult size) {
    Value all = arith::ConstantIntOp::create(*this, 1, 1);
    for (OpFoldResult index : indices)
      all = createOrFold<arith::AndIOp>(
          all, compare(CmpIPredicate::ult, index, size));
    return all;
  }
  OpFoldResult apply(AffineExpr expr, ArrayRef<OpFoldResult> dims) {
    return affine::makeComposedFoldedAffineApply(
        *this, getLoc(), AffineMap::get(dims.size(), 0, expr), dims);
  }
  void require(Value holds, const Twine &message) {
    if (!matchPattern(holds, m_One()))
      cf::AssertOp::create(*this, holds, message.str());
  }
};
} // namespace

/// Erases the ops after `first` and before `end` that no check has used.
static void eraseUnused(Operation *first, Operation *end) {
  for (Operation *op = end->getPrevNode(); op != first;)
    if (Operation *each = std::exchange(op, op->getPrevNode());
        isOpTriviallyDead(each))
      each->erase();
}

void autotune::assertOperandSizes(linalg::LinalgOp op, bool isDeviceAbi) {
  if (!op.hasDynamicShape() || op.getLoopsToShapesMap().getNumSymbols() > 0)
    return;
  Operation *before = op->getPrevNode();
  CheckBuilder builder(op);
  SmallVector<OpFoldResult> sizes =
      op.createFlatListOfOperandDims(builder, op.getLoc());
  SmallVector<OpFoldResult> loops, lasts;
  Value isEmpty = arith::ConstantIntOp::create(builder, 0, 1);
  for (AffineExpr position : op.getShapesToLoopsMap().getResults()) {
    loops.push_back(sizes[cast<AffineDimExpr>(position).getPosition()]);
    lasts.push_back(
        builder.apply(builder.getAffineDimExpr(0) - 1, loops.back()));
    isEmpty = builder.createOrFold<arith::OrIOp>(isEmpty,
                                                 builder.isZero(loops.back()));
  }
  SmallVector<OpFoldResult> firsts(loops.size(), builder.getIndexAttr(0));

  ArrayRef<OpFoldResult> remaining = sizes;
  for (OpOperand &operand : op->getOpOperands())
    for (auto [dim, index] :
         llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
      OpFoldResult size = remaining.consume_front();
      auto loop = dyn_cast<AffineDimExpr>(index);
      // Like upstream's verifier, this takes an index to be extreme at the
      // first and the last iteration.
      Value fits =
          loop ? builder.compare(CmpIPredicate::eq, size,
                                 loops[loop.getPosition()])
               : builder.createOrFold<arith::OrIOp>(
                     isEmpty, builder.areBelow({builder.apply(index, firsts),
                                                builder.apply(index, lasts)},
                                               size));
      if (!isDeviceAbi || !dependsOnDevice(fits))
        builder.require(
            fits, llvm::formatv("dimension {0} of operand {1} does not fit {2}",
                                dim, operand.getOperandNumber(),
                                describeAt("op", op.getLoc())));
    }
  eraseUnused(before, op);
}

void autotune::guardView(memref::SubViewOp view, scf::ParallelOp loop) {
  Operation *before = loop->getPrevNode();
  CheckBuilder builder(loop);
  Value all = arith::ConstantIntOp::create(builder, 1, 1);
  for (auto [dim, offset, size, stride, extent] : llvm::enumerate(
           view.getMixedOffsets(), view.getMixedSizes(), view.getMixedStrides(),
           memref::getMixedSizes(builder, view.getLoc(), view.getSource()))) {
    Value steps = builder.createOrFold<arith::SubIOp>(
        builder.get(size), builder.get(builder.getIndexAttr(1)));
    Value last = builder.createOrFold<arith::AddIOp>(
        builder.get(offset),
        builder.createOrFold<arith::MulIOp>(steps, builder.get(stride)));
    Value fits = builder.createOrFold<arith::OrIOp>(
        builder.isZero(size), builder.areBelow({offset, steps, last}, extent));
    if (dependsOnDevice(fits))
      all = builder.createOrFold<arith::AndIOp>(all, fits);
    else
      builder.require(fits,
                      llvm::formatv("{0} does not fit dimension {1} of "
                                    "its source",
                                    describeAt("slice", view.getLoc()), dim));
  }
  Block *body = loop.getBody();
  builder.setInsertionPointToStart(body);
  auto guard = scf::IfOp::create(builder, all, /*withElseRegion=*/false);
  guard.thenBlock()->getOperations().splice(
      guard.thenBlock()->begin(), body->getOperations(),
      std::next(guard->getIterator()), body->getTerminator()->getIterator());
  eraseUnused(before, loop);
}
