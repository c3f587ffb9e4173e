//===- FlattenUpdates.cpp - Writing a slice of a slice directly -----------===//

#include "lib/Options/Step.h"
#include "lib/Preprocess/Passes.h"
#include "lib/Preprocess/Preprocess.h"

#include "mlir/Dialect/Affine/ViewLikeInterfaceUtils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace autotune {
#define GEN_PASS_DEF_FLATTENUPDATES
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// If `back` returns a slice to where it was taken from, after slices of that
/// were written, writes those straight into the whole.
static bool flatten(tensor::InsertSliceOp back) {
  SmallVector<tensor::InsertSliceOp> updates;
  Value part = back.getSource();
  while (auto update = part.getDefiningOp<tensor::InsertSliceOp>()) {
    updates.push_back(update);
    part = update.getDest();
  }
  auto out = part.getDefiningOp<tensor::ExtractSliceOp>();
  if (updates.empty() || !out || out.getSource() != back.getDest() ||
      !out.isSameAs(back, isEqualConstantIntOrValue) ||
      llvm::any_of(updates, [&](Operation *update) {
        return update->getBlock() != back->getBlock();
      }))
    return false;

  IRRewriter rewriter(back);
  Value whole = back.getDest();
  for (tensor::InsertSliceOp update : llvm::reverse(updates)) {
    rewriter.setInsertionPoint(update);
    Location location = update.getLoc();
    SmallVector<OpFoldResult> offsets, sizes, strides;
    (void)affine::mergeOffsetsSizesAndStrides(rewriter, location, out, update,
                                              out.getDroppedDims(), offsets,
                                              sizes, strides);
    whole = tensor::InsertSliceOp::create(
        rewriter, location, update.getSource(), whole, offsets, sizes, strides);
    rewriter.replaceOpWithNewOp<tensor::ExtractSliceOp>(
        update, out.getType(), whole, out.getMixedOffsets(),
        out.getMixedSizes(), out.getMixedStrides());
  }
  rewriter.replaceOp(back, whole);
  return true;
}

namespace {
struct FlattenUpdatesPass
    : Step<autotune::impl::FlattenUpdatesBase<FlattenUpdatesPass>> {
  LogicalResult run(ModuleOp module) override {
    // An op that is rewritten erases only itself and earlier ones.
    int64_t count = llvm::count_if(
        llvm::filter_to_vector(listHostOps(module),
                               llvm::IsaPred<tensor::InsertSliceOp>),
        [](Operation *op) { return flatten(cast<tensor::InsertSliceOp>(op)); });
    AUTOTUNE_COUNT(updates, count);
    return count == 0 ? success() : cleanUp(module);
  }
};
} // namespace
