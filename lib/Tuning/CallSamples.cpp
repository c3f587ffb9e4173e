//===- CallSamples.cpp - What a call passes at some sizes -----------------===//
//
// A copy of the function gets static arguments, and upstream's folders carry
// their sizes to the calls.
//
//===----------------------------------------------------------------------===//

#include "lib/Tuning/CallSamples.h"

#include "autotune/Analysis/InPlace.h"
#include "lib/Preprocess/Preprocess.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace mlir;
using namespace autotune;

/// The strides of `type` at `shape`, with no gaps where it leaves them open.
static SmallVector<int64_t> fillStrides(MemRefType type,
                                        ArrayRef<int64_t> shape) {
  SmallVector<int64_t> strides = type.getStridesAndOffset().first;
  int64_t span = 1;
  for (auto [stride, size] : llvm::reverse(llvm::zip_equal(strides, shape))) {
    if (ShapedType::isDynamic(stride))
      stride = span;
    span = std::max(span, multiplyAddBounds(stride, size));
  }
  return strides;
}

/// An integer beside static arrays is likely to count their elements.
static RangeAttr getDefaultRange(func::FuncOp function) {
  RangeAttr usual = RangeAttr::getDefault(function.getContext());
  int64_t least = INT64_MAX;
  for (Type type : function.getArgumentTypes())
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      for (int64_t size : shaped.getShape()) {
        if (ShapedType::isDynamic(size))
          return usual;
        least = size > 1 ? std::min(least, size) : least;
      }
  return least == INT64_MAX
             ? usual
             : RangeAttr::get(function.getContext(), 1, least, 1);
}

static void fixArguments(func::FuncOp function, double step) {
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), &function.front());
  RangeAttr usual = getDefaultRange(function);
  for (BlockArgument argument : function.getArguments()) {
    auto ranges = function.getArgAttrOfType<ArrayAttr>(argument.getArgNumber(),
                                                       kRangesAttrName);
    auto sampleAt = [&](size_t dim) {
      auto range = ranges && dim < ranges.size()
                       ? dyn_cast<RangeAttr>(ranges[dim])
                       : RangeAttr();
      return (range ? range : usual).getSample(step);
    };
    Type declared = argument.getType();
    if (declared.isSignlessIntOrIndex()) {
      unsigned bits =
          declared.isIndex() ? 64 : declared.getIntOrFloatBitWidth();
      argument.replaceAllUsesWith(arith::ConstantOp::create(
          builder,
          builder.getIntegerAttr(
              declared, std::min(sampleAt(0),
                                 std::max<int64_t>(
                                     llvm::maxIntN(std::min(bits, 64U)), 1)))));
    }
    if (!isa<RankedTensorType, MemRefType>(declared) ||
        cast<ShapedType>(declared).hasStaticShape())
      continue;
    SmallVector<int64_t> shape(cast<ShapedType>(declared).getShape());
    for (auto [dim, size] : llvm::enumerate(shape))
      size = ShapedType::isDynamic(size) ? sampleAt(dim) : size;
    argument.setType(cast<ShapedType>(declared).clone(shape));
    Operation *general =
        isa<TensorType>(declared)
            ? tensor::CastOp::create(builder, declared, argument).getOperation()
            : memref::CastOp::create(builder, declared, argument);
    argument.replaceAllUsesExcept(general->getResult(0), general);
  }
  function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                           function.getResultTypes()));
}

/// The middle iteration of a loop stands for all, as in a triangular solve.
static void fixIterations(func::FuncOp function) {
  function.walk([](LoopLikeOpInterface loop) {
    std::optional<Value> index = loop.getSingleInductionVar();
    if (!index || !isa<scf::ForOp, affine::AffineForOp>(loop))
      return;
    ImplicitLocOpBuilder builder(loop.getLoc(), loop);
    Value low, high, step;
    if (auto plain = dyn_cast<scf::ForOp>(*loop)) {
      std::tie(low, high, step) = std::tuple(
          plain.getLowerBound(), plain.getUpperBound(), plain.getStep());
    } else {
      auto affine = cast<affine::AffineForOp>(*loop);
      low = lowerAffineLowerBound(affine, builder);
      high = lowerAffineUpperBound(affine, builder);
      step = arith::ConstantIndexOp::create(builder, affine.getStepAsInt());
    }
    Value half = arith::DivSIOp::create(
        builder, arith::SubIOp::create(builder, high, low),
        arith::AddIOp::create(builder, step, step));
    index->replaceAllUsesWith(arith::AddIOp::create(
        builder, low, arith::MulIOp::create(builder, half, step)));
  });
}

/// The ranges of two arguments may allow sizes that no call can have.
static bool overrunsItsSource(Value buffer) {
  auto view = buffer.getDefiningOp<ViewLikeOpInterface>();
  if (auto slice = buffer.getDefiningOp<memref::SubViewOp>())
    for (auto [size, whole] : llvm::zip_equal(slice.getMixedSizes(),
                                              slice.getSourceType().getShape()))
      if (ShapedType::isStatic(whole) &&
          getConstantIntValue(size).value_or(0) > whole)
        return true;
  return view && overrunsItsSource(view.getViewSource());
}

/// Returns nothing if the operand is not known.
static std::optional<Attribute> readSample(Value operand) {
  Builder builder(operand.getContext());
  auto declared = dyn_cast<MemRefType>(operand.getType());
  if (operand.getType().isIntOrIndex()) {
    std::optional<int64_t> value = getConstantIntValue(operand);
    return value ? std::optional<Attribute>(builder.getI64IntegerAttr(*value))
                 : std::nullopt;
  }
  if (!declared || getStaticSpan(declared))
    return Attribute();
  if (overrunsItsSource(operand))
    return std::nullopt;

  SmallVector<int64_t> numbers(declared.getShape());
  for (auto [dim, size] : llvm::enumerate(numbers)) {
    FailureOr<int64_t> known = ValueBoundsConstraintSet::computeConstantBound(
        presburger::BoundType::EQ, {operand, static_cast<int64_t>(dim)});
    if (failed(known) || *known < 1)
      return std::nullopt;
    size = *known;
  }
  while (auto cast = operand.getDefiningOp<memref::CastOp>()) {
    if (!isa<MemRefType>(cast.getSource().getType()))
      break;
    operand = cast.getSource();
  }
  numbers.append(fillStrides(cast<MemRefType>(operand.getType()), numbers));
  return builder.getDenseI64ArrayAttr(numbers);
}

llvm::StringMap<CallSample> autotune::sampleCalls(func::FuncOp function,
                                                  double step) {
  OwningOpRef<ModuleOp> scratch = ModuleOp::create(function.getLoc());
  func::FuncOp copy = function.clone();
  scratch->push_back(copy);
  fixArguments(copy, step);
  fixIterations(copy);
  (void)cleanUp(*scratch);

  llvm::StringMap<CallSample> samples;
  copy.walk([&](CallOp call) {
    CallSample sample;
    for (Value input : call.getInputs())
      if (std::optional<Attribute> known = readSample(input))
        sample.push_back(*known);
    if (sample.size() == call.getInputs().size())
      samples.try_emplace(call.getKernel(), std::move(sample));
  });
  return samples;
}
