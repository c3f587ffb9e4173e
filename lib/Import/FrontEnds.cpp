//===- FrontEnds.cpp - From front ends' ops to linalg ---------------------===//

#include "autotune/Import/FrontEnds.h"

#include "lib/Import/Passes.h"

#include "lib/Analysis/Total.h"
#include "lib/Import/Elements.h"
#include "lib/Import/Irregular.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Quant/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/TypeSwitch.h"

namespace autotune {
#define GEN_PASS_DEF_LOWERFRONTENDS
#include "lib/Import/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

static void addDialectLowerings(OpPassManager &passes,
                                function_ref<bool(StringRef)> hasDialect) {
  if (hasDialect("tosa")) {
    passes.addNestedPass<func::FuncOp>(createTosaToSCFPass());
    tosa::addTosaToLinalgPasses(passes, {}, {},
                                /*validationOptions=*/std::nullopt);
    passes.addPass(createTosaToArithPass({/*includeApplyRescale=*/true}));
    passes.addPass(createTosaToTensorPass());
  }
  if (hasDialect("quant")) {
    passes.addNestedPass<func::FuncOp>(quant::createLowerQuantOps());
    passes.addPass(quant::createStripFuncQuantTypes());
    passes.addNestedPass<func::FuncOp>(createCanonicalizerPass());
  }
  if (hasDialect("complex"))
    passes.addNestedPass<func::FuncOp>(createConvertComplexToStandardPass());
  if (hasDialect("bufferization"))
    passes.addPass(bufferization::createLowerDeallocationsPass());
  passes.addNestedPass<func::FuncOp>(createConvertElementwiseToLinalgPass());
}

void autotune::getFrontEndDependencies(DialectRegistry &registry) {
  OpPassManager passes(ModuleOp::getOperationName());
  addDialectLowerings(passes, [](StringRef) { return true; });
  passes.getDependentDialects(registry);
  registry.insert<AutotuneDialect, bufferization::BufferizationDialect>();
}

/// Upstream decomposes a softmax only on tensors.
static void lowerSoftmax(RewriterBase &rewriter, linalg::SoftmaxOp op) {
  Location location = op.getLoc();
  Value output = op.getOutput();
  if (auto type = dyn_cast<MemRefType>(output.getType())) {
    // The copy is private, so nothing else can be a view of it.
    SmallVector<OpFoldResult> sizes =
        memref::getMixedSizes(rewriter, location, output);
    Value copy = memref::AllocOp::create(rewriter, location, sizes,
                                         type.getElementType());
    memref::CopyOp::create(rewriter, location, op.getInput(), copy);
    Value empty = tensor::EmptyOp::create(rewriter, location, sizes,
                                          type.getElementType());
    Value input = bufferization::ToTensorOp::create(
        rewriter, location, empty.getType(), copy, /*restrict=*/true);
    auto onTensors = linalg::SoftmaxOp::create(
        rewriter, location, empty.getType(), input, empty, op.getDimension());
    bufferization::MaterializeInDestinationOp::create(
        rewriter, location, Type(), onTensors->getResult(0), output,
        /*restrict=*/false, /*writable=*/true);
    memref::DeallocOp::create(rewriter, location, copy);
    rewriter.eraseOp(op);
    op = onTensors;
    rewriter.setInsertionPoint(op);
  }
  if (auto results = op.decomposeOperation(rewriter); succeeded(results))
    rewriter.replaceOp(op, *results);
}

/// Replaces an op that gives its operand another shape. `getSize` gives the
/// result's dynamic sizes, and without it both shapes must be static.
static void lowerReshape(RewriterBase &rewriter, Operation *op,
                         function_ref<Value(int64_t)> getSize = nullptr) {
  if (op->getNumOperands() == 0 || op->getNumResults() != 1)
    return;
  Value value = op->getOperand(0);
  auto from = dyn_cast<RankedTensorType>(value.getType());
  auto to = dyn_cast<RankedTensorType>(op->getResult(0).getType());
  if (!from || !to || from.getElementType() != to.getElementType() ||
      (from.hasStaticShape() && to.hasStaticShape()
           ? from.getNumElements() != to.getNumElements()
           : !getSize))
    return;
  auto flatten = [](RankedTensorType type) -> RankedTensorType {
    return type.clone(
        {type.hasStaticShape() ? type.getNumElements() : ShapedType::kDynamic});
  };
  auto reshapeTo = [&](RankedTensorType next) {
    int64_t rank = cast<RankedTensorType>(value.getType()).getRank();
    SmallVector<ReassociationIndices> groups;
    if (std::min(rank, next.getRank()) > 0)
      groups.push_back(
          llvm::to_vector<2>(llvm::seq(std::max(rank, next.getRank()))));
    if (next.getRank() < rank)
      value = tensor::CollapseShapeOp::create(rewriter, op->getLoc(), next,
                                              value, groups);
    if (next.getRank() <= rank)
      return;
    SmallVector<OpFoldResult> sizes;
    for (auto [dim, size] : llvm::enumerate(next.getShape()))
      sizes.push_back(ShapedType::isDynamic(size)
                          ? OpFoldResult(getSize(static_cast<int64_t>(dim)))
                          : rewriter.getIndexAttr(size));
    value = tensor::ExpandShapeOp::create(rewriter, op->getLoc(), next, value,
                                          groups, sizes);
  };
  reshapeTo(flatten(from));
  value =
      rewriter.createOrFold<tensor::CastOp>(op->getLoc(), flatten(to), value);
  reshapeTo(to);
  rewriter.replaceOp(op, value);
}

static void lowerGather(RewriterBase &rewriter, tensor::GatherOp op) {
  RankedTensorType type = op.getResultType();
  if (!type.hasStaticShape())
    return;
  int64_t batchRank = op.getIndicesType().getRank() - 1;
  int64_t sourceRank = op.getSourceType().getRank();
  bool keepsGatheredDims = type.getRank() == batchRank + sourceRank;
  auto body = [&](OpBuilder &builder, Location location, ValueRange point) {
    SmallVector<Value> position;
    ValueRange inSlice = point.drop_front(batchRank);
    for (int64_t dim = 0; dim < sourceRank; ++dim) {
      const auto *gathered = llvm::find(op.getGatherDims(), dim);
      if (gathered == op.getGatherDims().end()) {
        position.push_back(inSlice.front());
      } else {
        SmallVector<Value> where = point.take_front(batchRank);
        where.push_back(arith::ConstantIndexOp::create(
            builder, location, gathered - op.getGatherDims().begin()));
        position.push_back(getValueOrCreateCastToIndexLike(
            builder, location, builder.getIndexType(),
            tensor::ExtractOp::create(builder, location, op.getIndices(),
                                      where)));
      }
      inSlice = inSlice.drop_front(keepsGatheredDims ||
                                   gathered == op.getGatherDims().end());
    }
    tensor::YieldOp::create(
        builder, location,
        tensor::ExtractOp::create(builder, location, op.getSource(), position));
  };
  (void)linalg::rewriteInDestinationPassingStyle(
      rewriter, rewriter.replaceOpWithNewOp<tensor::GenerateOp>(
                    op, type, ValueRange(), body));
}

/// Upstream's bufferization misreads which dimensions a slice drops, if one of
/// size one has a stride.
template <typename SliceOp>
static void resetUnusedStrides(SliceOp slice) {
  SmallVector<int64_t> strides(slice.getStaticStrides());
  for (auto [stride, size] : llvm::zip_equal(strides, slice.getStaticSizes()))
    if (size == 1 && ShapedType::isStatic(stride))
      stride = 1;
  slice.setStaticStrides(strides);
}

/// Front ends crop with a negative pad, which upstream cannot lower.
static void cropBeforePadding(RewriterBase &rewriter, tensor::PadOp pad) {
  SmallVector<int64_t> lows(pad.getStaticLow()), highs(pad.getStaticHigh());
  auto isNegative = [](int64_t width) {
    return width < 0 && ShapedType::isStatic(width);
  };
  if (llvm::none_of(llvm::concat<int64_t>(lows, highs), isNegative))
    return;
  auto takeCrop = [&](int64_t &width) {
    return isNegative(width) ? -std::exchange(width, 0) : 0;
  };
  SmallVector<OpFoldResult> offsets,
      sizes = tensor::getMixedSizes(rewriter, pad.getLoc(), pad.getSource());
  for (auto [low, high, size] : llvm::zip_equal(lows, highs, sizes)) {
    int64_t first = takeCrop(low), last = takeCrop(high);
    // A crop may go on into the padding of the other side.
    if (std::optional<int64_t> whole = getConstantIntValue(size);
        whole && first + last > *whole && ShapedType::isStatic(low) &&
        ShapedType::isStatic(high)) {
      (low > 0 ? low : high) -= first + last - *whole;
      first = 0;
      last = *whole;
    }
    offsets.push_back(rewriter.getIndexAttr(first));
    size = affine::makeComposedFoldedAffineApply(
        rewriter, pad.getLoc(),
        rewriter.getAffineSymbolExpr(0) - (first + last), size);
  }
  pad.getSourceMutable().assign(tensor::ExtractSliceOp::create(
      rewriter, pad.getLoc(), pad.getSource(), offsets, sizes,
      SmallVector<OpFoldResult>(sizes.size(), rewriter.getIndexAttr(1))));
  pad.setStaticLow(lows);
  pad.setStaticHigh(highs);
}

/// Upstream's pass for this refuses every other op of the dialect.
static void lowerClone(RewriterBase &rewriter, bufferization::CloneOp op) {
  auto type = dyn_cast<MemRefType>(op.getType());
  if (!type)
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  SmallVector<OpFoldResult> sizes =
      memref::getMixedSizes(builder, op.getLoc(), op.getInput());
  auto dense = MemRefType::get(type.getShape(), type.getElementType(),
                               AffineMap(), type.getMemorySpace());
  Value copy;
  if (memref::CastOp::areCastCompatible(dense, type)) {
    copy = builder.createOrFold<memref::CastOp>(
        type, memref::AllocOp::create(builder, sizes, type.getElementType(),
                                      type.getMemorySpace()));
  } else {
    // The type fixes strides or an offset, so the copy keeps the input's gaps.
    auto layout =
        memref::ExtractStridedMetadataOp::create(builder, op.getInput());
    OpFoldResult offset = layout.getConstifiedMixedOffset();
    SmallVector<OpFoldResult> strides = layout.getConstifiedMixedStrides();
    AffineExpr sum, size, stride;
    bindSymbols(builder.getContext(), sum, size, stride);
    OpFoldResult end = affine::makeComposedFoldedAffineApply(
        builder, op.getLoc(), sum + 1, offset);
    for (auto [length, step] : llvm::zip_equal(sizes, strides))
      end = affine::makeComposedFoldedAffineMax(
          builder, op.getLoc(),
          AffineMap::get(0, 3, {sum, sum + (size - 1) * stride},
                         builder.getContext()),
          {end, length, step});
    copy = memref::ReinterpretCastOp::create(
        builder, type,
        memref::AllocOp::create(builder, ArrayRef(end), type.getElementType(),
                                type.getMemorySpace()),
        offset, sizes, strides);
  }
  memref::CopyOp::create(builder, op.getInput(), copy);
  rewriter.replaceOp(op, copy);
}

static void lowerOp(RewriterBase &rewriter, Operation *op) {
  rewriter.setInsertionPoint(op);
  if (isSignCast(op) && isa<RankedTensorType>(op->getResult(0).getType()) &&
      op->getOperand(0).getType() != op->getResult(0).getType())
    return lowerSignCast(rewriter, op);
  auto createEmpty = [&](ValueRange sizes) -> Value {
    return tensor::EmptyOp::create(rewriter, op->getLoc(),
                                   op->getResult(0).getType(), sizes);
  };
  TypeSwitch<Operation *>(op)
      .Case([&](linalg::SoftmaxOp softmax) { lowerSoftmax(rewriter, softmax); })
      .Case([&](linalg::PackOp pack) {
        (void)linalg::lowerPack(rewriter, pack,
                                /*lowerPadLikeWithInsertSlice=*/false);
      })
      .Case([&](linalg::UnPackOp unpack) {
        (void)linalg::lowerUnPack(rewriter, unpack);
      })
      .Case([&](UnrealizedConversionCastOp) { lowerReshape(rewriter, op); })
      .Case([&](tensor::ReshapeOp reshape) {
        lowerReshape(rewriter, op, [&](int64_t dim) {
          Value position =
              arith::ConstantIndexOp::create(rewriter, op->getLoc(), dim);
          return getValueOrCreateCastToIndexLike(
              rewriter, op->getLoc(), rewriter.getIndexType(),
              rewriter.createOrFold<tensor::ExtractOp>(
                  op->getLoc(), reshape.getShape(), position));
        });
      })
      .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp>(
          [](auto slice) { resetUnusedStrides(slice); })
      .Case(lowerScan)
      .Case([&](tensor::PadOp pad) { cropBeforePadding(rewriter, pad); })
      .Case([&](tensor::GatherOp gather) { lowerGather(rewriter, gather); })
      .Case([&](tensor::GenerateOp generate) {
        (void)linalg::rewriteInDestinationPassingStyle(rewriter, generate);
      })
      .Case([&](tensor::SplatOp splat) {
        rewriter.replaceOpWithNewOp<linalg::FillOp>(
            op, splat.getInput(), createEmpty(splat.getDynamicSizes()));
      })
      .Case([&](bufferization::CloneOp clone) { lowerClone(rewriter, clone); })
      .Case([&](bufferization::AllocTensorOp allocation) {
        if (!allocation.getCopy() && !allocation.getMemorySpace())
          rewriter.replaceOp(op, createEmpty(allocation.getDynamicSizes()));
      });
}

LogicalResult autotune::lowerFrontEndOps(ModuleOp module) {
  if (failed(importTmTensorOps(module)))
    return failure();
  module.walk(importScatter);
  exposeComplexOps(module);
  llvm::StringSet<> dialects;
  module.walk([&](Operation *op) {
    dialects.insert(op->getName().getDialectNamespace());
  });
  PassManager passes(module.getContext());
  addDialectLowerings(passes,
                      [&](StringRef name) { return dialects.contains(name); });
  if (failed(passes.run(module)))
    return failure();

  IRRewriter rewriter(module.getContext());
  for (auto function : module.getOps<func::FuncOp>()) {
    function.walk([&](Operation *op) {
      if (isa<UnrealizedConversionCastOp>(op) && op->use_empty())
        op->erase();
      else
        lowerOp(rewriter, op);
    });
    function.walk([&](Operation *op) {
      if (isa<linalg::LinalgOp, ScatterOp>(op))
        makeTotal(op);
    });
  }
  WalkResult packs = module.walk([](Operation *op) -> WalkResult {
    if (isa<linalg::PackOp, linalg::UnPackOp>(op) &&
        ShapedType::isDynamicShape(
            op->getAttrOfType<DenseI64ArrayAttr>("static_inner_tiles")))
      return emitError(op->getLoc(), "cannot lower '")
             << op->getName()
             << "': a tile size is not constant; write it as a number in "
                "inner_tiles";
    return WalkResult::advance();
  });
  return failure(packs.wasInterrupted());
}

namespace {
struct LowerFrontEndsPass
    : Step<autotune::impl::LowerFrontEndsBase<LowerFrontEndsPass>> {
  void getDependentDialects(DialectRegistry &registry) const override {
    Step::getDependentDialects(registry);
    getFrontEndDependencies(registry);
  }

  LogicalResult run(ModuleOp module) override {
    if (failed(lowerFrontEndOps(module)))
      return failure();
    AUTOTUNE_COUNT(structuredOps, countOps<linalg::LinalgOp>(module));
    return success();
  }
};
} // namespace
