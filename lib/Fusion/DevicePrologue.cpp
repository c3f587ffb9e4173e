//===- DevicePrologue.cpp - Nests that read their own scalars -------------===//

#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/InPlace.h"
#include "lib/Analysis/DeviceValues.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace autotune;

/// Whether the view lies within its source. Its strides are not negative.
static Value isInBounds(ImplicitLocOpBuilder &builder, memref::SubViewOp view) {
  ArithBuilder arith(builder, builder.getLoc());
  auto get = [&](OpFoldResult number) {
    return getValueOrCreateConstantIndexOp(builder, builder.getLoc(), number);
  };
  auto isBelow = [&](Value a, Value b) -> Value {
    return arith::CmpIOp::create(builder, arith::CmpIPredicate::ult, a, b);
  };
  Value all = arith::ConstantIntOp::create(builder, 1, 1);
  for (auto [offset, size, stride, extent] : llvm::zip_equal(
           view.getMixedOffsets(), view.getMixedSizes(), view.getMixedStrides(),
           memref::getMixedSizes(builder, builder.getLoc(),
                                 view.getSource()))) {
    Value steps = arith.sub(get(size), get(builder.getIndexAttr(1)));
    for (Value each : {get(offset), steps,
                       arith.add(get(offset), arith.mul(steps, get(stride)))})
      all = arith._and(all, isBelow(each, get(extent)));
  }
  return all;
}

/// No error can reach the host, so a nest whose view is out of bounds does
/// nothing.
static void guardViews(scf::ParallelOp loop, ArrayRef<Operation *> slice) {
  for (Operation *op : slice) {
    auto view = dyn_cast<memref::SubViewOp>(op);
    if (!view)
      continue;
    auto builder =
        ImplicitLocOpBuilder::atBlockBegin(loop.getLoc(), loop.getBody());
    auto guard = scf::IfOp::create(builder, isInBounds(builder, view),
                                   /*withElseRegion=*/false);
    guard.thenBlock()->getOperations().splice(
        guard.thenBlock()->begin(), loop.getBody()->getOperations(),
        std::next(guard->getIterator()),
        loop.getBody()->getTerminator()->getIterator());
  }
}

LogicalResult autotune::outlineNest(scf::ParallelOp loop, KernelTable &kernels,
                                    bool isDeviceAbi) {
  if (!isDeviceAbi)
    return kernels.outlineInPlace(loop);
  auto findPrologue = [&] {
    return findDeviceSlice(getUsedValues(loop).getArrayRef()).takeVector();
  };
  guardViews(loop, findPrologue());
  SmallVector<Operation *> prologue = findPrologue();
  if (failed(kernels.outlineInPlace(loop, prologue)))
    return failure();
  for (Operation *op : llvm::reverse(prologue))
    if (op->use_empty())
      op->erase();
  return success();
}
