//===- Specialize.cpp - Versions of a function for known arguments --------===//
//
// The function's body moves to a private copy that takes any arguments. The
// function itself tests its arguments, and calls the first version that fits.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/InPlace.h"
#include "lib/HostLowering/HostLowering.h"
#include "lib/HostLowering/Passes.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

namespace autotune {
#define GEN_PASS_DEF_SPECIALIZESAMPLES
#define GEN_PASS_DEF_SPECIALIZEALIASING
#include "lib/HostLowering/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using func::FuncOp;

namespace {
/// What is known of each argument: a static type, an integer's value, or null.
using Sample = SmallVector<Attribute>;

struct Version {
  FuncOp function;
  std::function<Value(ValueRange arguments)> buildTest;
};
} // namespace

/// A call site's sample is worth a version only up to this many.
constexpr size_t kMaxSamplesFromCalls = 4;

static FuncOp addCopy(FuncOp function, StringRef suffix, SymbolTable &symbols) {
  FuncOp copy = function.clone();
  copy.setName((function.getName() + suffix).str());
  copy.setPrivate();
  copy.setNoInline(true);
  copy->removeAttr("llvm.emit_c_interface");
  symbols.insert(copy, function->getIterator());
  return copy;
}

static Value castTo(ImplicitLocOpBuilder &builder, Type type, Value value) {
  if (type == value.getType())
    return value;
  if (isa<TensorType>(type))
    return tensor::CastOp::create(builder, type, value);
  return memref::CastOp::create(builder, type, value);
}

static void dispatch(FuncOp function, ArrayRef<Version> versions,
                     RuntimeCalls &builder) {
  FuncOp general = addCopy(function, "_any", builder.getSymbols());
  function.eraseBody();
  builder.setLoc(function.getLoc());
  builder.setInsertionPointToStart(function.addEntryBlock());
  auto call = [&](FuncOp callee) {
    SmallVector<Value> operands;
    for (auto [type, argument] :
         llvm::zip_equal(callee.getArgumentTypes(), function.getArguments()))
      operands.push_back(castTo(builder, type, argument));
    return func::CallOp::create(builder, callee, operands).getResults();
  };
  auto leave = [&](ValueRange results) {
    if (builder.getInsertionBlock() == &function.front())
      func::ReturnOp::create(builder, results);
    else
      scf::YieldOp::create(builder, results);
  };
  for (const Version &version : versions) {
    auto branch =
        scf::IfOp::create(builder, function.getResultTypes(),
                          version.buildTest(function.getArguments()),
                          /*addThenBlock=*/true, /*addElseBlock=*/true);
    leave(branch.getResults());
    builder.setInsertionPointToStart(branch.thenBlock());
    leave(call(version.function));
    builder.setInsertionPointToStart(branch.elseBlock());
  }
  leave(call(general));
}

static Version makeVersion(FuncOp function, const Sample &sample,
                           RuntimeCalls &builder) {
  FuncOp copy = addCopy(function, "_sample", builder.getSymbols());
  builder.setLoc(function.getLoc());
  builder.setInsertionPointToStart(&copy.front());
  for (auto [argument, known] : llvm::zip_equal(copy.getArguments(), sample)) {
    if (auto number = dyn_cast_if_present<IntegerAttr>(known)) {
      argument.replaceAllUsesWith(arith::ConstantOp::create(builder, number));
    } else if (known) {
      Type declared = argument.getType();
      argument.setType(cast<TypeAttr>(known).getValue());
      Value general = castTo(builder, declared, argument);
      argument.replaceAllUsesExcept(general, general.getDefiningOp());
    }
  }
  copy.setType(builder.getFunctionType(copy.front().getArgumentTypes(),
                                       copy.getResultTypes()));

  auto buildTest = [sample, &builder](ValueRange arguments) {
    Value fits = arith::ConstantIntOp::create(builder, 1, 1);
    auto require = [&](Value value, TypedAttr expected) {
      fits = arith::AndIOp::create(
          builder, fits,
          arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, value,
                                arith::ConstantOp::create(builder, expected)));
    };
    for (auto [argument, known] : llvm::zip_equal(arguments, sample)) {
      if (auto number = dyn_cast_if_present<IntegerAttr>(known))
        require(argument, number);
      else if (known)
        for (auto [dim, size] : llvm::enumerate(
                 cast<ShapedType>(cast<TypeAttr>(known).getValue()).getShape()))
          require(linalg::createOrFoldDimOp(builder, builder.getLoc(), argument,
                                            static_cast<int64_t>(dim)),
                  builder.getIndexAttr(size));
    }
    return fits;
  };
  return {copy, buildTest};
}

/// Null if the shape tells nothing new.
static Attribute withShape(Type type, ArrayRef<int64_t> shape) {
  auto declared = cast<ShapedType>(type);
  return declared.hasStaticShape() ? Attribute()
                                   : TypeAttr::get(declared.clone(shape));
}

static llvm::Expected<Attribute> readSetting(Type type, StringRef text,
                                             bool isShape) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (double real = 0; !isShape && llvm::to_float(text, real)) {
    int64_t whole = 0;
    if (!type.isIntOrIndex())
      return Attribute();
    if (llvm::to_integer(text, whole, 10))
      return IntegerAttr::get(
          type, APInt(64, whole).trunc(
                    type.isIndex() ? 64 : type.getIntOrFloatBitWidth()));
    return llvm::createStringError("'" + text + "' is no integer");
  }
  Array array;
  llvm::Error error =
      isShape ? parseShape(text).moveInto(array.shape)
              : readArray(text, getElementType(getElementTypeOrSelf(type))
                                    .value_or(ElementType::I8))
                    .moveInto(array);
  if (error)
    return error;
  if (!shaped || !shaped.hasRank() ||
      failed(verifyCompatibleShape(array.shape, shaped.getShape())))
    return llvm::createStringError("'" + text + "' does not fit that");
  return withShape(type, array.shape);
}

/// Leaves the ranges on the argument, for the passes that choose what to
/// measure.
static llvm::Expected<Attribute> markRanges(FuncOp function, unsigned position,
                                            StringRef text) {
  llvm::Expected<SmallVector<SizeRange>> ranges = parseRanges(text);
  if (!ranges)
    return ranges.takeError();
  SmallVector<int64_t> shape;
  SmallVector<Attribute> marks;
  for (auto [min, max, divisor] : *ranges) {
    shape.push_back(min == max ? min : ShapedType::kDynamic);
    marks.push_back(RangeAttr::get(function.getContext(), min, max, divisor));
  }
  Type declared = function.getArgumentTypes()[position];
  // An integer takes one range.
  auto type = declared.isIntOrIndex()
                  ? RankedTensorType::get(ShapedType::kDynamic, declared)
                  : dyn_cast<ShapedType>(declared);
  if (!type || !type.hasRank() ||
      !llvm::equal(type.getShape(), shape, [](int64_t own, int64_t size) {
        return ShapedType::isDynamic(own) || own == size;
      }))
    return llvm::createStringError("'" + text + "' does not fit that");
  if (function.getArgAttr(position, kRangesAttrName))
    return llvm::createStringError("it is given more than one range");
  function.setArgAttr(position, kRangesAttrName,
                      ArrayAttr::get(function.getContext(), marks));
  return Attribute();
}

/// The n-th setting of each argument belongs to the n-th sample. An argument
/// with fewer settings keeps its last.
static FailureOr<SmallVector<Sample>>
readSamples(FuncOp function, const ArgumentOptions &options) {
  SmallVector<SmallVector<Attribute>> given(function.getNumArguments());
  size_t count = 0;
  for (bool isShape : {true, false}) {
    for (const ArgumentSetting &setting :
         isShape ? options.shapes : options.inputs) {
      if (setting.function != function.getName())
        continue;
      if (setting.position >= given.size())
        return emitError(function.getLoc(), "there is no argument ")
               << setting.position;
      Type type = function.getArgumentTypes()[setting.position];
      llvm::Expected<Attribute> known =
          isShape && hasRange(setting.value)
              ? markRanges(function, setting.position, setting.value)
              : readSetting(type, setting.value, isShape);
      if (!known)
        return emitError(function.getLoc(), "argument ")
               << setting.position << " is " << type << ", but "
               << toString(known.takeError());
      if (*known)
        given[setting.position].push_back(*known);
      count = std::max(count, given[setting.position].size());
    }
  }
  SmallVector<Sample> samples(count);
  for (auto [index, sample] : llvm::enumerate(samples))
    for (ArrayRef<Attribute> values : given)
      sample.push_back(values.empty()
                           ? Attribute()
                           : values[std::min(index, values.size() - 1)]);
  return samples;
}

/// The value's shape as far as constants decide it, also through a function
/// that allocates it. `getLeaf` knows the arguments of the function that it is
/// in.
static SmallVector<int64_t>
findShape(Value value, function_ref<std::optional<int64_t>(Value)> getLeaf) {
  Operation *op = value.getDefiningOp();
  if (isa_and_present<tensor::CastOp, memref::CastOp>(op) &&
      cast<ShapedType>(op->getOperand(0).getType()).hasRank())
    return findShape(op->getOperand(0), getLeaf);
  if (auto writer = dyn_cast_if_present<DestinationStyleOpInterface>(op))
    return findShape(writer.getTiedOpOperand(cast<OpResult>(value))->get(),
                     getLeaf);
  SmallVector<int64_t> shape(getShape(value));
  if (isa_and_present<memref::AllocOp, memref::AllocaOp, tensor::EmptyOp>(op)) {
    ValueRange sizes = op->getOperands();
    for (int64_t &size : llvm::make_filter_range(shape, ShapedType::isDynamic))
      size =
          foldInteger(std::exchange(sizes, sizes.drop_front()).front(), getLeaf)
              .value_or(size);
  }
  auto call = dyn_cast_if_present<func::CallOp>(op);
  auto callee = call ? SymbolTable::lookupNearestSymbolFrom<FuncOp>(
                           call, call.getCalleeAttr())
                     : FuncOp();
  // Only a leaf function, so that recursion ends.
  if (!callee || !callee.getBody().hasOneBlock() ||
      !callee.getOps<func::CallOp>().empty())
    return shape;
  Value returned = callee.front().getTerminator()->getOperand(
      cast<OpResult>(value).getResultNumber());
  return findShape(returned, [&](Value leaf) -> std::optional<int64_t> {
    auto argument = dyn_cast<BlockArgument>(leaf);
    return argument
               ? foldInteger(call.getOperand(argument.getArgNumber()), getLeaf)
               : std::nullopt;
  });
}

static Sample getSampleAt(func::CallOp call) {
  Sample sample;
  for (Value operand : call.getOperands()) {
    if (isa<RankedTensorType, MemRefType>(operand.getType())) {
      SmallVector<int64_t> shape =
          findShape(operand, [](Value) { return std::nullopt; });
      sample.push_back(ShapedType::isStaticShape(shape)
                           ? withShape(operand.getType(), shape)
                           : Attribute());
    } else {
      IntegerAttr number;
      sample.push_back(
          matchPattern(operand, m_Constant(&number)) ? number : Attribute());
    }
  }
  return sample;
}

static bool holds(FuncOp function, function_ref<bool(Operation *)> predicate) {
  auto check = [&](Operation *op) {
    return predicate(op) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return function.walk(check).wasInterrupted();
}

static bool isLoopNest(Operation *op) {
  return isa<scf::ParallelOp, scf::ForallOp, affine::AffineParallelOp,
             affine::AffineForOp>(op);
}

static LogicalResult specializeForSamples(ModuleOp module,
                                          const ArgumentOptions &settings) {
  RuntimeCalls builder(module);
  for (const ArgumentSetting &setting :
       llvm::concat<const ArgumentSetting>(settings.shapes, settings.inputs))
    if (auto function = builder.getSymbols().lookup<FuncOp>(setting.function);
        !function || function.isExternal())
      return emitError(module.getLoc(), "a sample is given for @")
             << setting.function << ", but there is no such function";

  llvm::StringMap<SmallVector<Sample>> atCalls;
  module.walk([&](func::CallOp call) {
    Sample sample = getSampleAt(call);
    SmallVector<Sample> &known = atCalls[call.getCallee()];
    if (known.size() < kMaxSamplesFromCalls &&
        !llvm::is_contained(known, sample) &&
        llvm::any_of(sample, llvm::IsaAndPresentPred<TypeAttr>))
      known.push_back(sample);
  });

  for (auto function : llvm::to_vector(module.getOps<FuncOp>())) {
    FailureOr<SmallVector<Sample>> samples = readSamples(function, settings);
    if (failed(samples))
      return failure();
    // A private function gets its callers' shapes by being inlined.
    if (samples->empty() && function.isPublic() &&
        holds(function, [](Operation *op) {
          return isLoopNest(op) ||
                 isa<linalg::LinalgOp, linalg::SoftmaxOp, gpu::LaunchOp>(op);
        }))
      samples = atCalls.lookup(function.getName());
    SmallVector<Version> versions;
    for (const Sample &sample : *samples)
      versions.push_back(makeVersion(function, sample, builder));
    if (!versions.empty())
      dispatch(function, versions, builder);
  }
  return success();
}

static void specializeForDistinctArguments(ModuleOp module) {
  RuntimeCalls builder(module);
  for (auto function : llvm::to_vector(module.getOps<FuncOp>())) {
    // A lone launch gains nothing: its operands travel once either way.
    size_t launches = 0;
    function.walk([&](Operation *op) {
      auto structured = dyn_cast<linalg::LinalgOp>(op);
      if (isa<gpu::LaunchOp>(op) ||
          (structured && structured.hasDynamicShape()))
        launches += op->getParentOfType<LoopLikeOpInterface>() ? 2 : 1;
    });
    if (launches < 2 && !holds(function, isLoopNest))
      continue;
    SmallVector<BlockArgument> buffers =
        llvm::filter_to_vector(function.getArguments(), [](Value argument) {
          return isa<MemRefType>(argument.getType()) &&
                 isInPlaceArgument(argument.getType());
        });
    SmallVector<std::pair<unsigned, unsigned>> pairs;
    for (auto [index, a] : llvm::enumerate(buffers))
      for (BlockArgument b : ArrayRef(buffers).take_front(index))
        if (mayOverlap(a, b) &&
            (isWrittenIn(a, function) || isWrittenIn(b, function)))
          pairs.emplace_back(a.getArgNumber(), b.getArgNumber());
    if (pairs.empty())
      continue;

    FuncOp copy = addCopy(function, "_distinct", builder.getSymbols());
    for (BlockArgument buffer : buffers)
      if (isWrittenIn(buffer, function))
        copy.setArgAttr(buffer.getArgNumber(),
                        LLVM::LLVMDialect::getNoAliasAttrName(),
                        builder.getUnitAttr());
    auto buildTest = [&](ValueRange arguments) -> Value {
      auto endsBefore = [&](unsigned a, unsigned b) -> Value {
        Value end = arith::AddIOp::create(
            builder, builder.getAddressAsInteger(arguments[a]),
            builder.getSpanBytes(arguments[a]));
        return arith::CmpIOp::create(builder, arith::CmpIPredicate::ule, end,
                                     builder.getAddressAsInteger(arguments[b]));
      };
      Value areDistinct = arith::ConstantIntOp::create(builder, 1, 1);
      for (auto [a, b] : pairs) {
        Value first = endsBefore(a, b), second = endsBefore(b, a);
        areDistinct = arith::AndIOp::create(
            builder, areDistinct, arith::OrIOp::create(builder, first, second));
      }
      return areDistinct;
    };
    dispatch(function, Version{copy, buildTest}, builder);
  }
}

namespace {
struct SpecializeSamplesPass
    : Step<autotune::impl::SpecializeSamplesBase<SpecializeSamplesPass>> {
  SpecializeSamplesPass() : Step({Flag::shapes, Flag::inputs}) {}

  LogicalResult run(ModuleOp module) override {
    int64_t before = countOps<FuncOp>(module);
    FailureOr<ArgumentOptions> samples =
        parseSamples(declared.get(), module.getLoc());
    if (failed(samples) || failed(specializeForSamples(module, *samples)))
      return failure();
    AUTOTUNE_COUNT(versions, countOps<FuncOp>(module) - before);
    return success();
  }
};

struct SpecializeAliasingPass
    : Step<autotune::impl::SpecializeAliasingBase<SpecializeAliasingPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t before = countOps<FuncOp>(module);
    specializeForDistinctArguments(module);
    AUTOTUNE_COUNT(versions, countOps<FuncOp>(module) - before);
    return success();
  }
};
} // namespace
