//===- Work.cpp - What any version of a kernel has to do ------------------===//

#include "autotune/Analysis/Work.h"

#include "autotune/Analysis/KernelStructure.h"
#include "lib/Analysis/Ties.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

static double countElements(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? double(shaped.getNumElements()) : 1;
}

static double getElementBytes(Type type) {
  return double(getStorageBits(getElementTypeOrSelf(type))) / 8;
}

static double countIterations(linalg::LinalgOp op) {
  return llvm::product_of(op.getStaticLoopRanges(), 1.0);
}

/// A stride may pass over some of an input.
static double countPositions(linalg::LinalgOp op, OpOperand &input) {
  double positions = 1;
  for (auto [loop, range] : llvm::enumerate(op.getStaticLoopRanges()))
    if (op.getMatchingIndexingMap(&input).isFunctionOfDim(loop))
      positions *= double(range);
  return positions;
}

static double countReads(Value value) {
  double reads = 0;
  for (OpOperand &use : value.getUses()) {
    Operation *user = use.getOwner();
    if (isTiedUpdate(user) && value != user->getOperand(0))
      continue;
    if (auto reader = user->getParentOfType<linalg::LinalgOp>())
      reads += countIterations(reader);
    else if (auto op = dyn_cast<linalg::LinalgOp>(user);
             op && op.isDpsInput(&use))
      reads += countPositions(op, use);
    else if (isa<tensor::ExtractSliceOp, tensor::CollapseShapeOp,
                 tensor::ExpandShapeOp>(user))
      reads += countReads(user->getResult(0));
    else
      reads = INFINITY;
  }
  return std::min(reads, countElements(value.getType()));
}

static bool sumsProducts(linalg::LinalgOp op) {
  return op.getNumReductionLoops() > 0 && op.getNumDpsInputs() >= 2 &&
         llvm::any_of(*op.getBlock(), [](Operation &each) {
           return isa<arith::MulFOp, arith::MulIOp>(each);
         });
}

Work Work::get(KernelOp kernel) {
  Work work;
  if (kernel.getProgram())
    return work;
  if (kernel.isDynamic())
    return get(*specializeAtSamples(kernel));
  // In place, a scatter reads and writes only what it updates.
  if (auto scatter = kernel.getReturnedValues()[0].getDefiningOp<ScatterOp>();
      scatter && getTiedArgument(kernel, 0) && !isTiedUpdate(scatter))
    return {.bytes = 3 * double(getByteSize(scatter.getUpdates().getType()))};
  for (Value argument : kernel.getArguments())
    work.bytes += countReads(argument) * getElementBytes(argument.getType());
  for (Value result : KernelStructure{.kernel = kernel}.getComputedValues())
    work.bytes +=
        countElements(result.getType()) * getElementBytes(result.getType());
  for (Operation *op : getOps(kernel))
    if (auto sum = dyn_cast<linalg::LinalgOp>(op); sum && sumsProducts(sum)) {
      work.flops += 2 * countIterations(sum) * double(sum.getNumDpsInits());
      if (work.factorType.empty())
        llvm::raw_string_ostream(work.factorType)
            << getElementTypeOrSelf(sum.getDpsInputs().front());
    }
  return work;
}
