//===- DeviceBounds.cpp - Sizes that only the device knows ----------------===//
//
// The host must know the sizes of grids and buffers. So tensors with such a
// length get the greatest that it can have, and hold anything past the real
// one:
//
//   sum(x[0:length])   becomes   sum(i < length ? x[i] : 0)
//
//===----------------------------------------------------------------------===//

#include "lib/Preprocess/DeviceBounds.h"

#include "autotune/Analysis/Combiner.h"
#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/InPlace.h"
#include "lib/Analysis/DeviceValues.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;
using linalg::LinalgOp;

namespace {
class Padder {
public:
  explicit Padder(Value length) : length(length) {}

  /// Changes nothing if it fails.
  LogicalResult run(func::FuncOp function);

private:
  bool isPadded(Value tensor, size_t dim) const {
    return padded.contains({tensor, dim});
  }
  bool hasPadding(Value value) const;
  void markSizes(Value tensor, ArrayRef<OpFoldResult> sizes);
  LogicalResult followSlice(tensor::ExtractSliceOp slice);
  LogicalResult followReshape(Operation *op);
  LogicalResult followLinalg(LinalgOp op);
  LogicalResult follow(Operation *op);
  Value getCapacity();
  Value select(ImplicitLocOpBuilder &builder, ArrayRef<unsigned> loops,
               Value inside, Value outside) const;
  void zeroPadding(OpOperand &input) const;
  void mask(GenericOp op, ArrayRef<unsigned> loops) const;

  Value length;
  DenseSet<std::pair<Value, size_t>> padded;
  /// The ops that take `length` as a size, in program order.
  SmallVector<Operation *> sized;
  SmallVector<tensor::DimOp> queries;
  /// The slices that have the length, and in which dimension of their source.
  SmallVector<std::pair<tensor::ExtractSliceOp, unsigned>> slices;
  SmallVector<std::pair<LinalgOp, SmallVector<unsigned>>> reductions;
};
} // namespace

bool Padder::hasPadding(Value value) const {
  return isa<RankedTensorType>(value.getType()) &&
         llvm::any_of(llvm::seq(getShape(value).size()),
                      [&](size_t dim) { return isPadded(value, dim); });
}

void Padder::markSizes(Value tensor, ArrayRef<OpFoldResult> sizes) {
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (size == OpFoldResult(length))
      padded.insert({tensor, dim});
}

LogicalResult Padder::followSlice(tensor::ExtractSliceOp slice) {
  SmallVector<OpFoldResult> kept;
  for (auto [dim, size] : llvm::enumerate(slice.getMixedSizes())) {
    if (size == OpFoldResult(length)) {
      if (slice.isDynamicOffset(dim) || slice.getStaticStrides()[dim] != 1)
        return failure();
      slices.emplace_back(slice, dim);
    }
    if (!slice.getDroppedDims()[dim])
      kept.push_back(size);
  }
  markSizes(slice, kept);
  return success(!hasPadding(slice.getSource()));
}

/// The padding must stay at the end of a dimension of its own.
LogicalResult Padder::followReshape(Operation *op) {
  auto expand = dyn_cast<tensor::ExpandShapeOp>(op);
  Value source = op->getOperand(0), result = op->getResult(0);
  Value wide = expand ? result : source, narrow = expand ? source : result;
  if (expand)
    markSizes(result, expand.getMixedOutputShape());
  for (auto [position, group] : llvm::enumerate(
           expand
               ? expand.getReassociationIndices()
               : cast<tensor::CollapseShapeOp>(op).getReassociationIndices())) {
    auto sized = llvm::filter_to_vector(
        group, [&](int64_t dim) { return getShape(wide)[dim] != 1; });
    if (!isPadded(narrow, position) &&
        llvm::none_of(group, [&](int64_t dim) { return isPadded(wide, dim); }))
      continue;
    if (sized.size() != 1 || !isPadded(wide, sized.front()) ||
        (expand && !isPadded(narrow, position)))
      return failure();
    padded.insert({narrow, position});
  }
  return success();
}

LogicalResult Padder::followLinalg(LinalgOp op) {
  SetVector<unsigned> loops;
  for (OpOperand &operand : op->getOpOperands())
    for (auto [dim, index] :
         llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults()))
      if (isPadded(operand.get(), dim)) {
        if (!isa<AffineDimExpr>(index))
          return failure();
        loops.insert(cast<AffineDimExpr>(index).getPosition());
      }
  for (OpOperand &operand : op->getOpOperands())
    for (auto [dim, index] :
         llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults()))
      if (!isPadded(operand.get(), dim) &&
          llvm::any_of(loops, [&, index = index](unsigned loop) {
            return index.isFunctionOfDim(loop);
          }))
        return failure();
  for (auto [init, result] : llvm::zip(op.getDpsInits(), op->getResults()))
    for (size_t dim : llvm::seq(getShape(init).size()))
      if (isPadded(init, dim))
        padded.insert({result, dim});

  SmallVector<unsigned> serial = llvm::filter_to_vector(
      getSerialLoops(op), [&](unsigned loop) { return loops.contains(loop); });
  if (!serial.empty())
    reductions.emplace_back(op, serial);
  // The body also runs on the padding, for which it has been made total.
  return success(op.hasPureTensorSemantics() && isMemoryEffectFree(op));
}

LogicalResult Padder::follow(Operation *op) {
  bool takesLength =
      isa<tensor::EmptyOp, tensor::ExpandShapeOp, tensor::ExtractSliceOp>(op) &&
      llvm::is_contained(op->getOperands(), length);
  if (!takesLength && llvm::none_of(op->getOperands(), [&](Value operand) {
        return hasPadding(operand);
      }))
    return success();
  if (takesLength)
    sized.push_back(op);
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](tensor::EmptyOp empty) {
        markSizes(empty, empty.getMixedSizes());
        return success();
      })
      .Case([&](tensor::DimOp query) {
        std::optional<int64_t> dim = query.getConstantIndex();
        if (dim && isPadded(query.getSource(), *dim))
          queries.push_back(query);
        return success(dim.has_value());
      })
      .Case([](tensor::ExtractOp) { return success(); })
      .Case([&](tensor::ExtractSliceOp slice) { return followSlice(slice); })
      .Case<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
          [&](auto) { return followReshape(op); })
      .Case([&](LinalgOp structured) { return followLinalg(structured); })
      .Default([](Operation *) { return failure(); });
}

/// Returns the least room that any of the slices has, or null if that is not
/// known ahead of every op that needs it.
Value Padder::getCapacity() {
  Operation *first =
      length.getParentBlock()->findAncestorOpInBlock(*sized.front());
  if (!first)
    return {};
  ImplicitLocOpBuilder builder(length.getLoc(), first);
  SetVector<std::tuple<Value, unsigned, int64_t>> rooms;
  DominanceInfo dominance;
  for (auto [slice, dim] : slices) {
    Value source = slice.getSource();
    while (auto update = source.getDefiningOp<DestinationStyleOpInterface>())
      source = update.getTiedOpOperand(cast<OpResult>(source))->get();
    if (ShapedType::isDynamic(getShape(source)[dim]) &&
        !dominance.properlyDominates(source, first))
      return {};
    rooms.insert({source, dim, slice.getStaticOffset(dim)});
  }
  Value capacity;
  for (auto [source, dim, offset] : rooms) {
    Value room = builder.createOrFold<arith::SubIOp>(
        linalg::createOrFoldDimOp(builder, builder.getLoc(), source, dim),
        arith::ConstantIndexOp::create(builder, offset));
    capacity =
        capacity ? builder.createOrFold<arith::MinSIOp>(capacity, room) : room;
  }
  return capacity;
}

/// In a generic's body, gives `inside` where `loops` are all below the length.
Value Padder::select(ImplicitLocOpBuilder &builder, ArrayRef<unsigned> loops,
                     Value inside, Value outside) const {
  for (unsigned loop : loops)
    inside = arith::SelectOp::create(
        builder,
        arith::CmpIOp::create(builder, arith::CmpIPredicate::slt,
                              linalg::IndexOp::create(builder, loop), length),
        inside, outside);
  return inside;
}

void Padder::zeroPadding(OpOperand &input) const {
  Value tensor = input.get();
  auto type = cast<RankedTensorType>(tensor.getType());
  ImplicitLocOpBuilder builder(input.getOwner()->getLoc(), input.getOwner());
  SmallVector<unsigned> dims = llvm::filter_to_vector(
      llvm::seq<unsigned>(type.getRank()),
      [&](unsigned dim) { return isPadded(tensor, dim); });
  Value empty = tensor::EmptyOp::create(
      builder, tensor::getMixedSizes(builder, builder.getLoc(), tensor),
      type.getElementType());
  AffineMap same = builder.getMultiDimIdentityMap(type.getRank());
  input.set(GenericOp::create(
                builder, type, tensor, empty, ArrayRef{same, same},
                SmallVector<utils::IteratorType>(type.getRank(),
                                                 utils::IteratorType::parallel),
                [&](OpBuilder &inner, Location location, ValueRange elements) {
                  ImplicitLocOpBuilder body(location, inner);
                  Value zero = arith::ConstantOp::create(
                      body, body.getZeroAttr(type.getElementType()));
                  linalg::YieldOp::create(
                      body, select(body, dims, elements.front(), zero));
                })
                .getResult(0));
}

/// The inputs that a sum's term is the product of, if it is one.
static SmallVector<OpOperand *> findFactors(GenericOp op, Operation *combiner,
                                            Value term) {
  if (!isa<arith::AddFOp, arith::AddIOp>(combiner) ||
      !isa_and_present<arith::MulFOp, arith::MulIOp>(term.getDefiningOp()))
    return {};
  SmallVector<OpOperand *> factors;
  for (Value factor : term.getDefiningOp()->getOperands()) {
    while (isa_and_present<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(
        factor.getDefiningOp()))
      factor = factor.getDefiningOp()->getOperand(0);
    auto argument = dyn_cast<BlockArgument>(factor);
    if (!argument || argument.getOwner() != op.getBody() ||
        argument.getArgNumber() >= op.getNumDpsInputs())
      return {};
    factors.push_back(op.getMatchingOpOperand(argument));
  }
  return factors;
}

/// Whether the op's result is only subtracted from its input, as in a softmax.
/// A row without a number then gives NaN, whatever its maximum is.
static bool isOnlySubtracted(GenericOp max) {
  return llvm::all_of(max->getUses(), [&](OpOperand &use) {
    auto user = dyn_cast<GenericOp>(use.getOwner());
    if (!user || user->getOperand(0) != max.getInputs().front())
      return false;
    return llvm::all_of(
        user.getMatchingBlockArgument(&use).getUsers(), [&](Operation *each) {
          return isa<arith::SubFOp>(each) &&
                 each->getOperand(0) == user.getBody()->getArgument(0);
        });
  });
}

/// Keeps the op's form where it can, so that a matmul stays one.
void Padder::mask(GenericOp op, ArrayRef<unsigned> loops) const {
  Operation *yield = op.getBody()->getTerminator();
  for (auto [next, accumulator] :
       llvm::zip_equal(yield->getOpOperands(), op.getRegionOutputArgs())) {
    Operation *combiner = next.get().getDefiningOp();
    TypedAttr neutral;
    if (combiner && accumulator.hasOneUse() &&
        *accumulator.user_begin() == combiner && next.get().hasOneUse())
      neutral = findNeutralElement(combiner);
    if (!neutral) {
      ImplicitLocOpBuilder builder(op.getLoc(), yield);
      next.set(select(builder, loops, next.get(), accumulator));
      continue;
    }
    // Its neutral element is NaN, but an attention's mask is minus infinity.
    if (isa<arith::MaxNumFOp>(combiner) && !isMinifloat(neutral.getType()) &&
        op.getNumDpsInputs() == 1 && isOnlySubtracted(op))
      neutral = FloatAttr::get(neutral.getType(), -HUGE_VAL);
    OpOperand &term =
        combiner->getOpOperand(combiner->getOperand(0) == accumulator);
    SmallVector<OpOperand *> factors = findFactors(op, combiner, term.get());
    // Infinity times the zero that stands for padding would not be zero.
    if (!factors.empty() && op.getNumDpsInits() == 1 &&
        llvm::all_of(factors, [&](OpOperand *factor) {
          return llvm::all_of(loops, [&](unsigned loop) {
            return op.getMatchingIndexingMap(factor).isFunctionOfDim(loop);
          });
        })) {
      for (OpOperand *factor :
           SetVector<OpOperand *>(llvm::from_range, factors))
        zeroPadding(*factor);
      continue;
    }
    ImplicitLocOpBuilder builder(op.getLoc(), combiner);
    term.set(select(builder, loops, term.get(),
                    arith::ConstantOp::create(builder, neutral)));
  }
}

LogicalResult Padder::run(func::FuncOp function) {
  if (function
          .walk<WalkOrder::PreOrder>(
              [&](Operation *op) { return WalkResult(follow(op)); })
          .wasInterrupted() ||
      slices.empty())
    return failure();
  Value capacity = getCapacity();
  if (!capacity)
    return failure();
  for (tensor::DimOp query : queries)
    query.replaceAllUsesWith(length);
  for (Operation *op : sized) {
    auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
    for (OpOperand &size :
         slice ? MutableArrayRef<OpOperand>(slice.getSizesMutable())
               : op->getOpOperands())
      if (size.get() == length)
        size.set(capacity);
  }
  for (auto &[op, loops] : reductions) {
    IRRewriter rewriter(op);
    Value old = op->getResult(0);
    GenericOp generic = isa<GenericOp>(op)
                            ? cast<GenericOp>(*op)
                            : *linalg::generalizeNamedOp(rewriter, op);
    for (size_t dim : llvm::seq(getShape(generic.getResult(0)).size()))
      if (padded.erase({old, dim}))
        padded.insert({generic.getResult(0), dim});
    mask(generic, loops);
  }
  return success();
}

int64_t autotune::padDeviceBounds(func::FuncOp function) {
  auto listLengths = [&] {
    SetVector<Value> lengths;
    function.walk([&](tensor::ExtractSliceOp slice) {
      for (Value size : slice.getSizes())
        if (dependsOnDevice(size))
          lengths.insert(size);
    });
    return lengths;
  };
  if (listLengths().empty())
    return 0;
  // Equal lengths must be one value.
  IRRewriter rewriter(function.getContext());
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, function);
  return llvm::count_if(listLengths(), [&](Value length) {
    return succeeded(Padder(length).run(function));
  });
}
