//===- ShortReductions.cpp - A few terms as pointwise ops -----------------===//
//
// The nearest of many points is a minimum of distances, and each distance is a
// sum of two or three terms. As pointwise ops, the sums fuse into the minimum.
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Products.h"

#include "lib/Analysis/Pointwise.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

/// Gives the op's one serial loop, if slices of its inputs can stand for that.
static std::optional<unsigned> findShortLoop(GenericOp op) {
  constexpr int64_t kMaxTerms = 4, kLarge = 1 << 18;
  // Narrower floats are rounded only after the last step.
  if (!isFusible(op) || !isAnchor(op) || op->getNumResults() != 1 ||
      op.hasIndexSemantics() || hasDynamicSizes(op) ||
      !op.getIndexingMapsArray().back().isProjectedPermutation() ||
      getByteSize(getElementTypeOrSelf(op.getResult(0))) < 4 ||
      llvm::product_of(getShape(op.getResult(0))) < kLarge)
    return std::nullopt;
  SmallVector<unsigned> loops = getSerialLoops(op);
  if (loops.size() != 1 || op.getStaticLoopRanges()[loops[0]] > kMaxTerms ||
      !llvm::all_of(op.getDpsInputOperands(), [&](OpOperand *input) {
        return op.getMatchingIndexingMap(input).isProjectedPermutation(
            /*allowZeroInResults=*/true);
      }))
    return std::nullopt;
  return loops[0];
}

static bool feedsLongReduction(GenericOp op,
                               const DenseSet<Operation *> &claimed) {
  Operation *exit = findEpilogue(op, claimed).back();
  while (exit->hasOneUse() && isReshape(*exit->user_begin()))
    exit = *exit->user_begin();
  auto user =
      exit->hasOneUse() ? dyn_cast<GenericOp>(*exit->user_begin()) : nullptr;
  // Two unrolled loops would multiply the copies of what comes before them.
  return isFusible(user) && isAnchor(user) &&
         isVisitedOnce(*exit->use_begin()) && !findShortLoop(user);
}

/// What an input gives the op at one step, in the indices of its result.
static MappedInput sliceInput(ImplicitLocOpBuilder &builder, OpOperand &input,
                              unsigned loop, int64_t step) {
  auto op = cast<GenericOp>(input.getOwner());
  Value tensor = input.get();
  if (std::optional<unsigned> dim = findDimension(input, loop);
      dim && *dim < op.getRank(&input)) {
    SmallVector<OpFoldResult> sizes = createSizes(builder, tensor),
                              offsets(sizes.size(), builder.getIndexAttr(0)),
                              strides(sizes.size(), builder.getIndexAttr(1));
    offsets[*dim] = builder.getIndexAttr(step);
    sizes[*dim] = builder.getIndexAttr(1);
    tensor = tensor::ExtractSliceOp::create(builder, tensor, offsets, sizes,
                                            strides);
  }
  AffineMap loops =
      inverseAndBroadcastProjectedPermutation(op.getIndexingMapsArray().back());
  return {tensor,
          llvm::to_vector(
              op.getMatchingIndexingMap(&input).compose(loops).getResults())};
}

static void unroll(GenericOp op, unsigned loop) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value total = op.getOutputs().front();
  SmallVector<OpFoldResult> sizes = createSizes(builder, total);
  for (int64_t step : llvm::seq(op.getStaticLoopRanges()[loop])) {
    SmallVector<MappedInput> inputs;
    for (OpOperand *input : op.getDpsInputOperands())
      inputs.push_back(sliceInput(builder, *input, loop, step));
    inputs.push_back({total, getDims(op.getContext(), sizes.size())});
    total = createPointwise(
        builder, sizes, getElementTypeOrSelf(total), inputs,
        [&](ImplicitLocOpBuilder &inner, ValueRange elements, ValueRange) {
          return inlineBody(inner, *op.getBody(), elements).front();
        });
  }
  IRRewriter(op).replaceOp(op, total);
}

void autotune::unrollShortReductions(Block &block,
                                     const DenseSet<Operation *> &claimed) {
  for (GenericOp op : llvm::make_early_inc_range(block.getOps<GenericOp>()))
    if (std::optional<unsigned> loop =
            claimed.contains(op) ? std::nullopt : findShortLoop(op);
        loop && feedsLongReduction(op, claimed))
      unroll(op, *loop);
}
