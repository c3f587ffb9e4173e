//===- Ties.cpp - Results that take an argument's memory ------------------===//

#include "lib/Analysis/Ties.h"

#include "autotune/Analysis/Reduction.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace autotune;

bool autotune::isTiedUpdate(Operation *op) {
  if (!isSmallUpdate(op) || !op->hasOneUse() ||
      !isa<ReturnOp>(*op->user_begin()) ||
      (isa<ScatterOp>(op) &&
       llvm::none_of(llvm::make_pointer_range(*op->getBlock()), isAnchor)))
    return false;
  auto argument = dyn_cast<BlockArgument>(op->getOperand(1));
  return argument && getTiedArgument(op->getParentOp(),
                                     op->use_begin()->getOperandNumber()) ==
                         argument.getArgNumber();
}

bool autotune::isOnlyUpdated(Value tensor) {
  return llvm::count_if(tensor.getUsers(), [](Operation *user) {
           return !isa<tensor::DimOp>(user);
         }) == 1;
}

bool autotune::onlyOverwritesTies(KernelOp kernel) {
  return llvm::all_of(llvm::seq(kernel.getNumResults()), [&](unsigned result) {
    Operation *op = kernel.getReturnedValues()[result].getDefiningOp();
    return !getTiedArgument(kernel, result) ||
           (isTiedUpdate(op) && isOnlyUpdated(op->getOperand(1)));
  });
}

/// Whether some gather picks elements of `argument`, or of what is computed
/// from it.
static bool isGatheredFrom(BlockArgument argument) {
  SetVector<Value> reached;
  reached.insert(argument);
  for (size_t next = 0; next < reached.size(); ++next)
    for (Operation *user : reached[next].getUsers()) {
      if (isa<tensor::ExtractOp>(user))
        return true;
      if (!isa<tensor::DimOp>(user))
        reached.insert_range(user->getResults());
    }
  return false;
}

LogicalResult autotune::verifyTiedReads(const KernelStructure &structure) {
  KernelOp kernel = structure.kernel;
  if (!structure.hasTies() || structure.isSpread)
    return success();
  if (Operation *op = structure.sortOrScatter) {
    auto scatter = dyn_cast<ScatterOp>(op);
    if (!scatter || kernel.getNumResults() != 1 ||
        scatter.getDest() != kernel.getArgument(*getTiedArgument(kernel, 0)) ||
        !isOnlyUpdated(scatter.getDest()))
      return op->emitError(
          "can give a tied result only if it is a scatter into "
          "that argument, which nothing else reads");
    return success();
  }
  if (structure.anchor && !coversOutputs(structure.anchor) &&
      !(Scan::match(structure.anchor) && onlyOverwritesTies(kernel)))
    return structure.anchor.emitError(
        "cannot give a tied result: its loops must cover its outputs");

  IndexDomain domain(kernel.getContext());
  Indices point = domain.addVariables(structure.sizes);
  SmallVector<Indices> positions = structure.getResultPositions(domain, point);
  // These are the reads of every step of the anchor, then those around it.
  SmallVector<Access> reads = structure.getAccesses(domain, point);
  for (auto [value, position] :
       llvm::zip_equal(structure.getComputedValues(), positions))
    reads.append(collectAccesses(domain, value, position));

  for (auto [result, position] : llvm::enumerate(positions)) {
    std::optional<unsigned> tie = getTiedArgument(kernel, result);
    if (!tie)
      continue;
    BlockArgument argument = kernel.getArgument(*tie);
    if (!llvm::equal(getSizes(argument),
                     getSizes(kernel.getReturnedValues()[result])))
      return kernel.emitError("result ")
             << result << " must have the sizes of argument " << *tie
             << ", which it is tied to";
    AffineExpr written = structure.getResultOffset(domain, result, position);
    if (isGatheredFrom(argument) ||
        llvm::any_of(reads, [&](const Access &read) {
          return read.argument == argument && read.offset != written;
        }))
      return kernel.emitError("result ")
             << result << " is tied to argument " << *tie
             << ", so each element of that may be read only to compute the one "
                "that replaces it";
  }
  return success();
}
