//===- SplitPhases.cpp - Transposed convolutions without zeros ------------===//
//
// An image with `s - 1` zeros between its pixels, and `low` before the first,
// has a pixel at `o + r` only for every s-th tap `r`. So with `o = s * y + p`:
//
//   out[y, p] += image[y + t + ceildiv(p - low, s)] * filter[s * t + (low - p)
//   mod s]
//
// Both factors depend on the phase `p`, which thus is a batch. But with the
// result and the filter moved by a few places, all phases read the same pixels.
// They are then more columns of one product, whose tiles are wider.
//
// The filter is put in that order ahead, and the result is a reshape of `out`.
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
  int64_t getSpan() const { return (window - 1) * dilation + 1; }
  int64_t countTaps() const {
    return llvm::divideCeilSigned(getSpan(), stride);
  }
  int64_t countSteps() const {
    return llvm::divideCeilSigned(results + crop, stride);
  }
  /// Moves the filter within its taps, and then, if it may, the result.
  void sharePixels(bool mayCrop) {
    int64_t distance = llvm::mod(-low - 1, stride),
            room = countTaps() * stride - getSpan();
    if (distance > room && !mayCrop)
      return;
    lead = std::min(distance, room);
    crop = distance - lead;
    low += distance;
  }

  unsigned imageDim, filterDim, resultDim;
  int64_t stride, low, window, dilation, results;
  /// The zeros before the filter, and the results before the first real one.
  int64_t lead = 0, crop = 0;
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
  Value dilate(Value tensor, ArrayRef<int64_t> steps);
  Value rearrange(Value source, const Shape &sizes,
                  ArrayRef<AffineExpr> indices);
  Value buildImage();
  Value buildFilter();
  Value buildOutput(SmallVectorImpl<ReassociationIndices> &groups);
  Value createZero(Value tensor) {
    return arith::ConstantOp::create(
        builder, builder.getZeroAttr(getElementTypeOrSelf(tensor)));
  }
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
  int64_t dilation = 1;
  if (auto scaled = dyn_cast<AffineBinaryOpExpr>(tap);
      scaled && tap.getKind() == AffineExprKind::Mul) {
    tap = scaled.getLHS();
    dilation = cast<AffineConstantExpr>(scaled.getRHS()).getValue();
  }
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
                    getShape(op.getInputs()[1])[*filterDim], dilation,
                    getShape(op.getResult(0))[*resultDim]});
  const Phased &added = phased.back();
  return added.window > 0 && added.results > 0 && dilation > 0 &&
         added.countTaps() <= added.window &&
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
  // A crop costs a few more rows, and slower stores. Many channels fill a tile
  // by themselves, and a long sum hides that a phase's stores are strided.
  constexpr int64_t kManyChannels = 128, kLongSum = 2048;
  int64_t channels = std::min(product->rows, product->columns);
  bool isDepthwise = channels == 1 && product->batches > 1;
  bool isWorthCrop = channels < kManyChannels || product->depth <= kLongSum;
  for (Phased &each : phased)
    each.sharePixels(!hasDynamicSizes(op) && isWorthCrop && !isDepthwise);
  return true;
}

Value PhaseSplitter::pad(Value tensor, ArrayRef<int64_t> lows,
                         ArrayRef<int64_t> highs) {
  if (llvm::sum_of(lows) + llvm::sum_of(highs) == 0)
    return tensor;
  return tensor::PadOp::create(
      builder, Type(), tensor, getAsIndexOpFoldResult(op.getContext(), lows),
      getAsIndexOpFoldResult(op.getContext(), highs), createZero(tensor),
      /*nofold=*/false, /*attrs=*/{});
}

Value PhaseSplitter::dilate(Value tensor, ArrayRef<int64_t> steps) {
  if (llvm::product_of(steps) == 1)
    return tensor;
  Shape sizes = getSizes(tensor);
  for (auto [size, step] : llvm::zip_equal(sizes, steps))
    size = (size - 1) * step + 1;
  Value zeros = rearrange(createZero(tensor), sizes, {});
  auto like = createEmptyLike(builder, tensor).getDefiningOp<tensor::EmptyOp>();
  return tensor::InsertSliceOp::create(
      builder, tensor, zeros,
      SmallVector<OpFoldResult>(steps.size(), builder.getIndexAttr(0)),
      like.getMixedSizes(), getAsIndexOpFoldResult(op.getContext(), steps));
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
    index =
        maps[2].getResult(each.resultDim) + maps[1].getResult(each.filterDim);
    if (shift > 0)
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
  SmallVector<int64_t> lows(own.size()), highs(own.size()),
      steps(own.size(), 1);
  for (auto [number, each] : llvm::enumerate(phased)) {
    indices[1].push_back(getPhase(number));
    sizes.push_back(each.stride);
    own[each.filterDim] = each.countTaps();
    lows[each.filterDim] = each.lead;
    highs[each.filterDim] =
        each.countTaps() * each.stride - each.getSpan() - each.lead;
    steps[each.filterDim] = each.dilation;
    reads[each.filterDim] =
        reads[each.filterDim] * each.stride +
        (builder.getAffineDimExpr(number) * (each.stride - 1) + each.low) %
            each.stride;
  }
  sizes.append(own);
  llvm::append_range(indices[1], maps[1].getResults());
  filter = rearrange(pad(dilate(filter, steps), lows, highs), sizes, reads);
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
    lows[dim] = each->crop;
    highs[dim] = each->countSteps() * each->stride - each->results - each->crop;
  }
  if (isAllZeros(output))
    return rearrange(createZero(output), sizes, {});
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
    SmallVector<OpFoldResult> offsets(rank, builder.getIndexAttr(0));
    for (const Phased &each : phased)
      offsets[each.resultDim] = builder.getIndexAttr(each.crop);
    result = tensor::ExtractSliceOp::create(
        builder, result, offsets, like.getMixedSizes(),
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
