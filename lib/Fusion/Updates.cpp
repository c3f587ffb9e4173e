//===- Updates.cpp - Slices that are written in place ---------------------===//

#include "lib/Fusion/Groups.h"

#include "autotune/Analysis/InPlace.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace autotune;

Value autotune::findUpdatedTensor(Operation *op) {
  // Both take the tensor that they update second.
  auto isUpdate = llvm::IsaPred<tensor::InsertSliceOp, ScatterOp>;
  if (!isUpdate(op))
    return {};
  Value tensor = op->getOperand(1);
  while (isa_and_present<ShapedOp, tensor::CastOp, tensor::InsertSliceOp,
                         ScatterOp>(tensor.getDefiningOp()))
    tensor =
        tensor.getDefiningOp()->getOperand(isUpdate(tensor.getDefiningOp()));
  auto argument = dyn_cast<BlockArgument>(tensor);
  Operation *owner =
      argument ? argument.getOwner()->getParentOp() : tensor.getDefiningOp();
  bool isState = isa<LoopLikeOpInterface, bufferization::AllocTensorOp>(owner);
  if (auto function = dyn_cast<func::FuncOp>(owner);
      function && argument.getOwner()->isEntryBlock())
    isState = function.getArgAttr(
                  argument.getArgNumber(),
                  bufferization::BufferizationDialect::kWritableAttrName) ==
              BoolAttr::get(op->getContext(), true);
  return isState ? op->getOperand(1) : Value();
}

bool autotune::isOverwrittenBefore(Operation *reader, Operation *exit) {
  auto isInTheWay = [&](Value tensor, Operation *update) {
    if (update->getBlock() != exit->getBlock() ||
        exit->isBeforeInBlock(update) || findUpdatedTensor(update) != tensor)
      return false;
    // A kernel may read the very elements that it replaces.
    auto slice = dyn_cast<tensor::ExtractSliceOp>(reader);
    return update != exit || !slice || isa<ScatterOp>(update) ||
           !cast<OffsetSizeAndStrideOpInterface>(update).isSameAs(
               slice, isEqualConstantIntOrValue);
  };
  return llvm::any_of(getUsedValues(reader), [&](Value value) {
    return isa<TensorType>(value.getType()) &&
           llvm::any_of(value.getUsers(), [&](Operation *user) {
             return isInTheWay(value, user);
           });
  });
}

SmallVector<tensor::InsertSliceOp>
autotune::splitIntoUpdates(tensor::ConcatOp concat) {
  ImplicitLocOpBuilder builder(concat.getLoc(), concat);
  Value whole = bufferization::AllocTensorOp::create(builder, concat.getType(),
                                                     ValueRange());
  SmallVector<int64_t> offsets(concat.getRank()), strides(concat.getRank(), 1);
  auto fold = [&](ArrayRef<int64_t> numbers) {
    return getAsIndexOpFoldResult(concat.getContext(), numbers);
  };
  SmallVector<tensor::InsertSliceOp> updates;
  for (Value piece : concat.getInputs()) {
    whole = updates.emplace_back(
        tensor::InsertSliceOp::create(builder, piece, whole, fold(offsets),
                                      fold(getShape(piece)), fold(strides)));
    offsets[concat.getDim()] += getShape(piece)[concat.getDim()];
  }
  IRRewriter(concat).replaceOp(concat, whole);
  return updates;
}
