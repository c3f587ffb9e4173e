//===- SplitPhases.cpp - Transposed convolutions without zeros ------------===//
//
// An image with `s - 1` zeros between its pixels, and `low` before the first,
// has a pixel at `o + r` only for every s-th tap `r`. So with `o = s * y + p`:
//
//   out[y, p] += image[y + t + ceildiv(p - low, s)] * filter[s * t + (low - p)
//   mod s]
//
// Both factors depend on the phase `p`, which thus is a batch. The filter is
// put in that order ahead, and the result is a reshape of `out`.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/Contraction.h"
#include "lib/Analysis/HostOps.h"
#include "lib/Analysis/Pointwise.h"
#include "lib/Preprocess/Passes.h"
#include "lib/Preprocess/Preprocess.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace autotune {
#define GEN_PASS_DEF_SPLITPHASES
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

namespace {
/// A dimension of the image that has zeros between its pixels.
struct Phased {
  int64_t countTaps() const { return llvm::divideCeilSigned(window, stride); }
  int64_t countSteps() const { return llvm::divideCeilSigned(results, stride); }

  unsigned imageDim, filterDim, resultDim;
  int64_t stride, low, window, results;
};

class PhaseSplitter {
public:
  explicit PhaseSplitter(GenericOp op)
      : op(op), builder(op.getLoc(), op), maps(op.getIndexingMapsArray()) {}
  bool match();
  void rewrite();

private:
  bool matchDimension(unsigned dim);
  Value pad(Value tensor, ArrayRef<int64_t> lows, ArrayRef<int64_t> highs);
  Value rearrange(Value source, const Shape &sizes,
                  ArrayRef<AffineExpr> indices);
  Value buildImage();
  Value buildFilter();
  Value buildOutput(SmallVectorImpl<ReassociationIndices> &groups);
  AffineExpr getPhase(size_t number) {
    return builder.getAffineDimExpr(op.getNumLoops() + number);
  }

  GenericOp op;
  ImplicitLocOpBuilder builder;
  SmallVector<AffineMap> maps;
  tensor::InsertSliceOp spread;
  SmallVector<Phased> phased;
  /// What the new op reads of the image, the filter and the output.
  std::array<SmallVector<AffineExpr>, 3> indices;
};
} // namespace

/// The two loops of the window must be used nowhere else.
bool PhaseSplitter::matchDimension(unsigned dim) {
  auto sum = dyn_cast<AffineBinaryOpExpr>(maps[0].getResult(dim));
  if (!sum || sum.getKind() != AffineExprKind::Add)
    return false;
  AffineExpr step = sum.getLHS(), tap = sum.getRHS();
  if (!maps[2].getResultPosition(step))
    std::swap(step, tap);
  std::optional<unsigned> resultDim = maps[2].getResultPosition(step),
                          filterDim = maps[1].getResultPosition(tap);
  auto countUses = [&](AffineExpr loop) {
    return llvm::count_if(concatAffineMaps(maps, op.getContext()).getResults(),
                          [&](AffineExpr index) {
                            return index.isFunctionOfDim(
                                cast<AffineDimExpr>(loop).getPosition());
                          });
  };
  if (!resultDim || !filterDim || countUses(step) != 2 || countUses(tap) != 2)
    return false;
  phased.push_back({dim, *filterDim, *resultDim, spread.getStaticStrides()[dim],
                    spread.getStaticOffsets()[dim],
                    getShape(op.getInputs()[1])[*filterDim],
                    getShape(op.getResult(0))[*resultDim]});
  return phased.back().window > 0 && phased.back().results > 0 &&
         !spread.getSourceType().isDynamicDim(dim);
}

/// A grouped convolution splits the channels after the zeros are put in. This
/// splits them first.
static void splitChannelsFirst(tensor::ExpandShapeOp split) {
  auto spread = split.getSrc().getDefiningOp<tensor::InsertSliceOp>();
  if (!isFusible(spread) || spread.hasUnitStride() ||
      spread->getNumOperands() > 2 || spread.getDroppedDims().any() ||
      !split.getType().hasStaticShape() ||
      split.getType().getNumElements() == 0 ||
      !split.getType().getElementType().isSignlessIntOrFloat() ||
      !isAllZeros(spread.getDest()))
    return;
  SmallVector<int64_t> sizes(split.getType().getShape()), offsets(sizes.size()),
      strides(sizes.size(), 1);
  for (auto [dim, group] : llvm::enumerate(split.getReassociationIndices()))
    if (group.size() == 1) {
      sizes[group[0]] = spread.getStaticSizes()[dim];
      offsets[group[0]] = spread.getStaticOffsets()[dim];
      strides[group[0]] = spread.getStaticStrides()[dim];
    } else if (spread.getStaticSizes()[dim] != getShape(spread)[dim]) {
      return;
    }
  IRRewriter rewriter(split);
  Value image = tensor::ExpandShapeOp::create(
      rewriter, split.getLoc(), split.getType().clone(sizes),
      spread.getSource(), split.getReassociationIndices());
  Value zero = arith::ConstantOp::create(
      rewriter, split.getLoc(),
      rewriter.getZeroAttr(getElementTypeOrSelf(split)));
  Value zeros =
      normalize(linalg::FillOp::create(rewriter, split.getLoc(), zero,
                                       createEmptyLike(rewriter, split)))
          ->getResult(0);
  MLIRContext *context = split.getContext();
  rewriter.replaceOpWithNewOp<tensor::InsertSliceOp>(
      split, image, zeros, getAsIndexOpFoldResult(context, offsets),
      getAsIndexOpFoldResult(context, sizes),
      getAsIndexOpFoldResult(context, strides));
}

bool PhaseSplitter::match() {
  if (op.getNumDpsInputs() != 2 || !isAnchor(op) || op.hasIndexSemantics())
    return false;
  spread = op.getInputs().front().getDefiningOp<tensor::InsertSliceOp>();
  if (!isFusible(spread) || spread.hasUnitStride() ||
      spread.getDroppedDims().any() || !spread.getOffsets().empty() ||
      !isAllZeros(spread.getDest()))
    return false;
  KernelStructure structure = KernelStructure::ofAnchor(op);
  std::optional<Contraction> product = Contraction::match(structure);
  if (!product || !isa<BlockArgument>(product->lhs.value) ||
      !isa<BlockArgument>(product->rhs.value) ||
      product->lhs.value == product->rhs.value)
    return false;
  for (auto [dim, stride, inner, outer] :
       llvm::enumerate(spread.getStaticStrides(), getSizes(spread.getSource()),
                       getSizes(spread)))
    if (stride > 1 ? !matchDimension(dim) : !(outer - inner).isStatic())
      return false;
  return true;
}

Value PhaseSplitter::pad(Value tensor, ArrayRef<int64_t> lows,
                         ArrayRef<int64_t> highs) {
  if (llvm::sum_of(lows) + llvm::sum_of(highs) == 0)
    return tensor;
  Value zero = arith::ConstantOp::create(
      builder, builder.getZeroAttr(getElementTypeOrSelf(tensor)));
  return tensor::PadOp::create(builder, Type(), tensor,
                               getAsIndexOpFoldResult(op.getContext(), lows),
                               getAsIndexOpFoldResult(op.getContext(), highs),
                               zero, /*nofold=*/false, /*attrs=*/{});
}

Value PhaseSplitter::rearrange(Value source, const Shape &sizes,
                               ArrayRef<AffineExpr> reads) {
  Type type = getElementTypeOrSelf(source);
  auto empty =
      createEmpty(builder, op.getLoc(),
                  RankedTensorType::get(sizes.getStaticSizes(), type), sizes)
          .getDefiningOp<tensor::EmptyOp>();
  return createPointwise(builder, empty.getMixedSizes(), type,
                         {{source, llvm::to_vector(reads)}});
}

Value PhaseSplitter::buildImage() {
  indices[0] = llvm::to_vector(maps[0].getResults());
  SmallVector<int64_t> lows(spread.getStaticOffsets()), highs;
  for (auto [low, inner, outer] :
       llvm::zip_equal(lows, getSizes(spread.getSource()), getSizes(spread)))
    highs.push_back((outer - inner).getSample() - low);
  for (auto [number, each] : llvm::enumerate(phased)) {
    int64_t shift = each.stride - 1 - each.low % each.stride;
    AffineExpr &index = indices[0][each.imageDim];
    index = index + (getPhase(number) + shift).floorDiv(each.stride);
    int64_t length = each.countSteps() + each.countTaps() - 1 + (shift > 0);
    lows[each.imageDim] = each.low / each.stride;
    highs[each.imageDim] =
        std::max<int64_t>(length - lows[each.imageDim] -
                              getShape(spread.getSource())[each.imageDim],
                          0);
  }
  return pad(spread.getSource(), lows, highs);
}

Value PhaseSplitter::buildFilter() {
  Value filter = op.getInputs()[1];
  if (Operation *producer = filter.getDefiningOp();
      producer && filter.hasOneUse())
    producer->removeAttr(kRelayoutAttrName);
  Shape own = getSizes(filter), sizes;
  SmallVector<AffineExpr> reads =
      getDims(op.getContext(), own.size(), phased.size());
  SmallVector<int64_t> lows(own.size()), highs(own.size());
  for (auto [number, each] : llvm::enumerate(phased)) {
    indices[1].push_back(getPhase(number));
    sizes.push_back(each.stride);
    own[each.filterDim] = each.countTaps();
    highs[each.filterDim] = each.countTaps() * each.stride - each.window;
    reads[each.filterDim] =
        reads[each.filterDim] * each.stride +
        (builder.getAffineDimExpr(number) * (each.stride - 1) + each.low) %
            each.stride;
  }
  sizes.append(own);
  llvm::append_range(indices[1], maps[1].getResults());
  filter = rearrange(pad(filter, lows, highs), sizes, reads);
  filter.getDefiningOp()->setAttr(kRelayoutAttrName, builder.getUnitAttr());
  return filter;
}

Value PhaseSplitter::buildOutput(
    SmallVectorImpl<ReassociationIndices> &groups) {
  Value output = op.getOutputs().front();
  Shape sizes;
  SmallVector<AffineExpr> reads;
  SmallVector<int64_t> lows(getShape(output).size()), highs = lows;
  for (auto [dim, size, index] :
       llvm::enumerate(getSizes(output), maps[2].getResults())) {
    groups.push_back({std::ssize(sizes)});
    reads.push_back(builder.getAffineDimExpr(sizes.size()));
    sizes.push_back(size);
    indices[2].push_back(index);
    Phased *each = std::ranges::find(phased, dim, &Phased::resultDim);
    if (each == phased.end())
      continue;
    groups.back().push_back(std::ssize(sizes));
    reads.back() =
        reads.back() * each->stride + builder.getAffineDimExpr(sizes.size());
    sizes.back() = each->countSteps();
    sizes.push_back(each->stride);
    indices[2].push_back(getPhase(each - phased.begin()));
    highs[dim] = each->countSteps() * each->stride - each->results;
  }
  return rearrange(pad(output, lows, highs), sizes, reads);
}

void PhaseSplitter::rewrite() {
  SmallVector<ReassociationIndices> groups;
  Value image = buildImage(), filter = buildFilter(),
        output = buildOutput(groups);
  SmallVector<utils::IteratorType> iterators = op.getIteratorTypesArray();
  iterators.append(phased.size(), utils::IteratorType::parallel);
  for (auto [map, reads] : llvm::zip_equal(maps, indices))
    map = AffineMap::get(iterators.size(), 0, reads, op.getContext());
  auto batched =
      GenericOp::create(builder, output.getType(), ValueRange{image, filter},
                        output, maps, iterators);
  batched.getRegion().takeBody(op.getRegion());
  Value result =
      tensor::CollapseShapeOp::create(builder, batched.getResult(0), groups);
  if (result.getType() != op.getType(0)) {
    auto like = createEmptyLike(builder, op.getResult(0))
                    .getDefiningOp<tensor::EmptyOp>();
    size_t rank = groups.size();
    result = tensor::ExtractSliceOp::create(
        builder, result,
        SmallVector<OpFoldResult>(rank, builder.getIndexAttr(0)),
        like.getMixedSizes(),
        SmallVector<OpFoldResult>(rank, builder.getIndexAttr(1)));
  }
  IRRewriter(op).replaceOp(op, result);
}

namespace {
struct SplitPhasesPass
    : Step<autotune::impl::SplitPhasesBase<SplitPhasesPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t count = 0;
    for (Block *block : listHostBlocks(module, isParallelLoop)) {
      for (auto split : llvm::to_vector(block->getOps<tensor::ExpandShapeOp>()))
        splitChannelsFirst(split);
      for (GenericOp op :
           llvm::filter_to_vector(block->getOps<GenericOp>(), isFusible))
        if (PhaseSplitter splitter(op); splitter.match()) {
          splitter.rewrite();
          ++count;
        }
    }
    AUTOTUNE_COUNT(convolutions, count);
    return success();
  }
};
} // namespace
