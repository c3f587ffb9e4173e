//===- Dialect.cpp - The dialect and its attributes -----------------------===//

#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Bufferization/IR/DstBufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include <cmath>

using namespace mlir;
using namespace autotune;

#include "autotune/Dialect/AutotuneDialect.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "autotune/Dialect/AutotuneAttrs.cpp.inc"

namespace {
struct CallBufferization
    : bufferization::DstBufferizableOpInterfaceExternalModel<CallBufferization,
                                                             CallOp> {
  static bool bufferizesToMemoryRead(Operation *op, OpOperand &operand,
                                     const bufferization::AnalysisState &) {
    return cast<CallOp>(op).reads(operand);
  }

  /// A tied result may overwrite its input, but no other use of that tensor.
  static bool isNotConflicting(Operation *op, OpOperand *read, OpOperand *write,
                               const bufferization::AnalysisState &) {
    auto call = cast<CallOp>(op);
    return read->getOwner() == op && write->getOwner() == op &&
           call.isDpsInit(write) &&
           getTiedArgument(op, call.getTiedOpResult(write).getResultNumber()) ==
               read->getOperandNumber();
  }

  static LogicalResult
  bufferize(Operation *op, RewriterBase &rewriter,
            const bufferization::BufferizationOptions &options,
            bufferization::BufferizationState &state) {
    auto call = cast<CallOp>(op);
    SmallVector<Value> operands = op->getOperands();
    for (Value &operand : operands) {
      if (!isa<TensorType>(operand.getType()))
        continue;
      FailureOr<Value> buffer =
          bufferization::getBuffer(rewriter, operand, options, state);
      if (failed(buffer))
        return failure();
      operand = *buffer;
    }
    ValueRange outputs = ValueRange(operands).take_back(op->getNumResults());
    CallOp::create(rewriter, op->getLoc(), TypeRange(), call.getKernel(),
                   ValueRange(operands).drop_back(outputs.size()), outputs)
        ->setDiscardableAttrs(op->getDiscardableAttrDictionary());
    bufferization::replaceOpWithBufferizedValues(rewriter, op, outputs);
    return success();
  }
};

struct Inlining : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;
  using DialectInlinerInterface::isLegalToInline;
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};
} // namespace

void AutotuneDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "autotune/Dialect/AutotuneAttrs.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "autotune/Dialect/AutotuneOps.cpp.inc"
      >();
  addInterfaces<Inlining>();
  CallOp::attachInterface<CallBufferization>(*getContext());
}

LogicalResult AutotuneDialect::verifyOperationAttribute(Operation *op,
                                                        NamedAttribute attr) {
  Attribute value = attr.getValue();
  auto array = dyn_cast<ArrayAttr>(value);
  auto text = dyn_cast<StringAttr>(value);
  if (llvm::StringSwitch<bool>(attr.getName())
          .Case(kTargetAttrName, isa<TargetAttr>(value))
          .Cases({kOnHostAttrName, kScheduleAttrName}, isa<StringAttr>(value))
          .Cases({kOnceAttrName, kRelayoutAttrName, kReplayAttrName,
                  kAssociativeAttrName, kTf32AttrName},
                 isa<UnitAttr>(value))
          .Cases({kBinaryAttrName, kPrecomputationAttrName},
                 isa<FlatSymbolRefAttr>(value))
          .Case(kSymbolsAttrName,
                array && llvm::all_of(array, llvm::IsaPred<SymbolAttr>))
          .Case(kVariantsAttrName,
                array && llvm::all_of(array, llvm::IsaPred<FlatSymbolRefAttr>))
          .Cases({kLimitAttrName, kSizeAttrName}, isa<IntegerAttr>(value))
          .Case(kTiesAttrName, isa<DenseI64ArrayAttr>(value))
          .Case(kKindAttrName, text && parseName<KernelKind>(text))
          .Default(false))
    return success();
  return op->emitError("unknown or ill-typed attribute ") << attr.getName();
}

bool autotune::isTuned(ModuleOp module) {
  return module.lookupSymbol("mgpuThreadStream") ||
         module.lookupSymbol("mgpuModuleLoadAll");
}

std::optional<ElementType> autotune::getElementType(Type type) {
  if (type.isIndex())
    return ElementType::I64;
  if (auto integer = dyn_cast<IntegerType>(type))
    return parseName<ElementType>("i" + std::to_string(integer.getWidth()));
  // This is asked of every op's types, and printing is slow.
  if (type.isF32())
    return ElementType::F32;
  if (type.isF16() || type.isBF16())
    return type.isF16() ? ElementType::F16 : ElementType::BF16;
  if (isa<FloatType, ComplexType>(type))
    return parseName<ElementType>(llvm::formatv("{0}", type).str());
  return std::nullopt;
}

bool autotune::isMinifloat(Type type) {
  auto real = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  return real && real.getWidth() <= 8;
}

bool autotune::isInPlaceArgument(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (memref &&
      (memref.getMemorySpace() || !memref.isStrided() ||
       llvm::any_of(memref.getStridesAndOffset().first, [](int64_t stride) {
         return stride < 0 && ShapedType::isStatic(stride);
       })))
    return false;
  return !isa<ComplexType>(type) &&
         getElementType(memref ? memref.getElementType() : type);
}

int64_t autotune::getStorageBits(Type elementType) {
  if (auto vector = dyn_cast<VectorType>(elementType))
    return vector.getNumElements() * getStorageBits(vector.getElementType());
  if (auto complex = dyn_cast<ComplexType>(elementType))
    return 2 * getStorageBits(complex.getElementType());
  return elementType.isIndex()
             ? 64
             : llvm::alignTo<8>(elementType.getIntOrFloatBitWidth());
}

int64_t autotune::getByteSize(Type type) {
  if (!isa<RankedTensorType, MemRefType>(type))
    return getStorageBits(type) / 8;
  auto shaped = cast<ShapedType>(type);
  return llvm::divideCeilSigned(
      shaped.getNumElements() * getStorageBits(shaped.getElementType()), 8);
}

Type autotune::makeSignless(Type type) {
  Type element = getElementTypeOrSelf(type);
  if (!element.isInteger() || element.isSignlessInteger())
    return type;
  element =
      IntegerType::get(type.getContext(), element.getIntOrFloatBitWidth());
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(element) : element;
}

bool autotune::isSignCast(Operation *op) {
  return isa<UnrealizedConversionCastOp, tensor::BitcastOp>(op) &&
         op->getNumOperands() == 1 && op->getNumResults() == 1 &&
         makeSignless(op->getOperand(0).getType()) ==
             makeSignless(op->getResult(0).getType());
}

Type autotune::getKernelType(Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return RankedTensorType::get(memref.getShape(), memref.getElementType());
  return type;
}

LogicalResult TargetAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 StringRef, StringRef, int64_t processors,
                                 int64_t, StringRef) {
  if (processors < 1)
    return emitError() << "a target needs at least one processor";
  return success();
}

bool TargetAttr::allows(StringRef relaxation) const {
  return llvm::is_contained(llvm::split(getAllow(), ','), relaxation);
}

static bool holdsMultiple(int64_t min, int64_t max, int64_t divisor) {
  return min >= 0 && max <= kMaxSymbol && divisor > 0 &&
         max - max % divisor >= std::max<int64_t>(min, 1);
}

LogicalResult RangeAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                int64_t min, int64_t max, int64_t divisor) {
  if (!holdsMultiple(min, max, divisor))
    return emitError() << "a range must lie from 0 to 2^40, and hold a "
                          "positive multiple of its divisor";
  return success();
}

int64_t RangeAttr::getSample(double step) const {
  int64_t low =
      llvm::divideCeilSigned(std::max<int64_t>(getMin(), 1), getDivisor());
  int64_t high = getMax() / getDivisor();
  int64_t units =
      std::llround(double(low) * std::pow(double(high) / double(low), step)) |
      1;
  return std::max(low, std::min(units, (high - 1) | 1)) * getDivisor();
}

LogicalResult SymbolAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 int64_t min, int64_t max, int64_t divisor,
                                 int64_t sample, RangeAttr,
                                 DenseI64ArrayAttr products) {
  if (failed(RangeAttr::verify(emitError, min, max, divisor)))
    return failure();
  if (products && llvm::any_of(products.asArrayRef(), [&](int64_t limit) {
        return limit != 0 && (min < 1 || limit < min);
      }))
    return emitError() << "a factor of a bounded product must be positive, and "
                          "within the bound";
  if (sample != 0 && (sample < min || sample > max || sample % divisor != 0))
    return emitError() << "a symbol's sample must be a positive multiple of "
                          "its divisor, from its min to its max";
  return success();
}

Size SymbolAttr::getSize(unsigned position) const {
  constexpr int64_t kTypicalSize = 256;
  int64_t divisor = getDivisor(), sample = getSample();
  int64_t min = llvm::divideCeilSigned(getMin(), divisor) * divisor;
  int64_t max = getMax() / divisor * divisor;
  if (sample == 0)
    sample = std::clamp(
        llvm::divideCeilSigned(getUsual() ? getUsual().getMax() : kTypicalSize,
                               divisor) *
            divisor,
        min, max);
  return Size::getSymbol(position, {min, max, sample}, divisor,
                         getProducts() ? getProducts().asArrayRef()
                                       : ArrayRef<int64_t>());
}

/// Plans are stored as JSON, and shown in the IR as attributes.
static Attribute toAttribute(const llvm::json::Value &json, Builder &builder) {
  if (const llvm::json::Object *object = json.getAsObject())
    return builder.getDictionaryAttr(
        llvm::map_to_vector(*object, [&](const auto &entry) {
          return builder.getNamedAttr(entry.first,
                                      toAttribute(entry.second, builder));
        }));
  if (const llvm::json::Array *array = json.getAsArray())
    return builder.getArrayAttr(llvm::map_to_vector(
        *array, [&](const auto &each) { return toAttribute(each, builder); }));
  if (std::optional<bool> truth = json.getAsBoolean())
    return builder.getBoolAttr(*truth);
  if (std::optional<int64_t> number = json.getAsInteger())
    return builder.getI64IntegerAttr(*number);
  return builder.getStringAttr(json.getAsString().value_or(""));
}

static llvm::json::Value fromAttribute(Attribute attr) {
  if (auto dictionary = dyn_cast<DictionaryAttr>(attr)) {
    llvm::json::Object object;
    for (NamedAttribute entry : dictionary)
      object[toUtf8(entry.getName())] = fromAttribute(entry.getValue());
    return object;
  }
  if (auto array = dyn_cast<ArrayAttr>(attr))
    return llvm::json::Array(llvm::map_range(array, fromAttribute));
  if (auto truth = dyn_cast<BoolAttr>(attr))
    return truth.getValue();
  if (auto number = dyn_cast<IntegerAttr>(attr))
    return number.getValue().trySExtValue();
  if (auto text = dyn_cast<StringAttr>(attr))
    return toUtf8(text.getValue());
  return nullptr;
}

template <typename T>
static DictionaryAttr toDictionary(MLIRContext *context, const T &value) {
  Builder builder(context);
  return cast<DictionaryAttr>(toAttribute(toJson(value), builder));
}

CandidateAttr CandidateAttr::get(MLIRContext *context,
                                 const Candidate &candidate) {
  return cast<CandidateAttr>(getArray(context, candidate)[0]);
}

/// A model has a hundred thousand candidates, and each is much like the one
/// before it. So both directions convert only what differs.
ArrayAttr CandidateAttr::getArray(MLIRContext *context,
                                  ArrayRef<Candidate> candidates) {
  Builder builder(context);
  SmallVector<Attribute> array;
  SmallVector<NamedAttribute> entries;
  const Knobs *previous = nullptr;
  for (const auto &[generator, knobs] : candidates) {
    if (previous && previous->hasNamesOf(knobs)) {
      for (auto [entry, value, old] :
           llvm::zip_equal(entries, knobs.getValues(), previous->getValues()))
        if (value != old)
          entry.setValue(builder.getI64IntegerAttr(value));
    } else {
      entries.clear();
      for (auto [name, value] : knobs)
        entries.emplace_back(name, builder.getI64IntegerAttr(value));
    }
    array.push_back(get(context, generator,
                        DictionaryAttr::getWithSorted(context, entries)));
    previous = &knobs;
  }
  return builder.getArrayAttr(array);
}

static int64_t getKnobValue(NamedAttribute knob) {
  return cast<IntegerAttr>(knob.getValue()).getValue().getSExtValue();
}

std::vector<Candidate> CandidateAttr::getValues(ArrayAttr array) {
  std::vector<Candidate> candidates;
  candidates.reserve(array.size());
  ArrayRef<NamedAttribute> previous;
  for (auto candidate : array.getAsRange<CandidateAttr>()) {
    ArrayRef<NamedAttribute> entries = candidate.getKnobs().getValue();
    if (!candidates.empty() &&
        std::ranges::equal(entries, previous, {}, &NamedAttribute::getName,
                           &NamedAttribute::getName)) {
      Knobs knobs = candidates.back().knobs;
      for (auto [value, entry, old] :
           llvm::zip_equal(knobs.getValues(), entries, previous))
        if (entry != old)
          value = getKnobValue(entry);
      candidates.push_back({candidate.getGenerator().str(), std::move(knobs)});
    } else {
      candidates.push_back(candidate.getValue());
    }
    previous = entries;
  }
  return candidates;
}

LogicalResult
CandidateAttr::verify(function_ref<InFlightDiagnostic()> emitError, StringRef,
                      DictionaryAttr knobs) {
  for (NamedAttribute knob : knobs)
    if (auto value = dyn_cast<IntegerAttr>(knob.getValue());
        !value || !value.getValue().isSignedIntN(64))
      return emitError() << "the value of a knob must be an integer";
  return success();
}

Candidate CandidateAttr::getValue() const {
  Candidate candidate{getGenerator().str(), {}};
  for (NamedAttribute knob : getKnobs())
    candidate.knobs[knob.getName()] = getKnobValue(knob);
  return candidate;
}

WinnerAttr WinnerAttr::get(MLIRContext *context, const Candidate &candidate,
                           const CompiledKernel &kernel) {
  return get(context, CandidateAttr::get(context, candidate),
             toDictionary(context, kernel.plan),
             StringAttr::get(context, kernel.binary));
}

LogicalResult WinnerAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 CandidateAttr, DictionaryAttr plan,
                                 StringAttr) {
  if (LaunchPlan value; !readJson(fromAttribute(plan), value))
    return emitError() << "malformed launch plan";
  return success();
}

LaunchPlan WinnerAttr::getLaunchPlan() const {
  LaunchPlan plan;
  readJson(fromAttribute(getPlan()), plan);
  return plan;
}
