//===- Arguments.cpp - The values that an entry is run with ---------------===//

#include "autotune/Execution/Arguments.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/Numerics.h"
#include "runtime/Tuner/Measure/Values.h"
#include "runtime/Tuner/Plan/Elements.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace autotune;

using llvm::createStringError;
using llvm::Expected;

bool autotune::hasDeviceAbi(func::FuncOp function) {
  auto module = function->getParentOfType<ModuleOp>();
  return function.getNumArguments() > 0 &&
         isa<LLVM::LLVMPointerType>(function.getArgumentTypes().back()) &&
         module.lookupSymbol((function.getName() + "_init").str());
}

ValueRange autotune::getInputs(func::FuncOp function) {
  unsigned count = function.getNumArguments() - hasDeviceAbi(function);
  while (count > 0 && function.getArgAttr(count - 1, kResultAttrName))
    --count;
  return function.getArguments().take_front(count);
}

SmallVector<func::FuncOp> autotune::listEntries(ModuleOp module) {
  SmallVector<func::FuncOp> entries;
  for (auto function : module.getOps<func::FuncOp>()) {
    StringRef stem = function.getName();
    auto owner = stem.consume_back("_init")
                     ? module.lookupSymbol<func::FuncOp>(stem)
                     : func::FuncOp();
    if (function.isPublic() && !function.isExternal() &&
        !(owner && hasDeviceAbi(owner)))
      entries.push_back(function);
  }
  return entries;
}

FailureOr<func::FuncOp> autotune::findEntry(ModuleOp module, StringRef name) {
  auto named = module.lookupSymbol<func::FuncOp>(name.empty() ? "main" : name);
  if (named && !named.isExternal())
    return named;
  SmallVector<func::FuncOp> options = listEntries(module);
  if (name.empty() && options.size() == 1)
    return options.front();
  InFlightDiagnostic error = emitError(module.getLoc());
  if (name.empty())
    error << "cannot tell which function to run; pass --entry";
  else
    error << "there is no function @" << name << " to run";
  for (func::FuncOp function : options)
    error << (function == options.front() ? "; the public ones are @" : ", @")
          << function.getName();
  return error;
}

static const ArgumentSetting *findSetting(ArrayRef<ArgumentSetting> settings,
                                          unsigned position) {
  const auto *found = llvm::find_if(settings, [&](const ArgumentSetting &each) {
    return each.position == position;
  });
  return found == settings.end() ? nullptr : found;
}

/// Returns one element with the value `text`, or nothing if that is no number.
static std::optional<std::string> parseNumber(StringRef text,
                                              ElementType type) {
  if (int64_t whole = 0; !isFloat(type) && llvm::to_integer(text, whole, 10))
    return getBitWidth(type) < 8 ? encodeElement(type, double(whole))
                                 : std::string(reinterpret_cast<char *>(&whole),
                                               getByteWidth(type));
  if (double real = 0; isFloat(type) && llvm::to_float(text, real))
    return encodeElement(type, real);
  return std::nullopt;
}

static Expected<Array> makeArgument(BlockArgument argument,
                                    const ArgumentOptions &options) {
  auto shaped = dyn_cast<ShapedType>(argument.getType());
  std::optional<ElementType> type =
      getElementType(getElementTypeOrSelf(argument));
  if (!type || isa<ComplexType>(argument.getType()) ||
      (shaped && (!shaped.hasRank() || isa<VectorType>(shaped))))
    return createStringError("no value of that type can be made");
  ArrayRef<int64_t> declared = shaped ? shaped.getShape() : ArrayRef<int64_t>();
  unsigned position = argument.getArgNumber();
  const ArgumentSetting *input = findSetting(options.inputs, position);
  std::optional<std::string> element =
      input ? parseNumber(input->value, *type) : std::nullopt;

  Array array{*type, llvm::to_vector(declared), ""};
  bool isFile = input && !element;
  if (isFile) {
    if (llvm::Error error = readArray(input->value, *type).moveInto(array))
      return error;
  } else if (const ArgumentSetting *shape =
                 findSetting(options.shapes, position)) {
    if (llvm::Error error = parseShape(shape->value).moveInto(array.shape))
      return error;
  }
  if (failed(verifyCompatibleShape(array.shape, declared)))
    return createStringError("it was given " + array.describeType());
  if (ShapedType::isDynamicShape(array.shape))
    return createStringError("its shape must be given with --shape or --input");
  if (isFile)
    return array;

  int64_t count = llvm::product_of(array.shape);
  Distribution values = chooseDistribution(argument);
  values.isPositive |= options.onlyPositive;
  if (!element)
    array.bytes = makeRandomValues(
        *type, count, values, options.seed * 1009 + position, options.draw);
  else
    for (int64_t i = 0; i < count; ++i)
      array.bytes += *element;
  return array;
}

FailureOr<std::vector<Array>>
autotune::makeArguments(func::FuncOp function, const ArgumentOptions &options) {
  ValueRange inputs = getInputs(function);
  for (const ArgumentSetting &setting :
       llvm::concat<const ArgumentSetting>(options.shapes, options.inputs))
    if (setting.function != function.getName() ||
        setting.position >= inputs.size())
      return emitError(function.getLoc(), "a setting is for ")
             << setting.function << ":" << setting.position
             << ", but the entry is @" << function.getName() << ", with "
             << inputs.size() << " arguments";

  std::vector<Array> arguments;
  for (auto [position, input] : llvm::enumerate(inputs)) {
    Expected<Array> array = makeArgument(cast<BlockArgument>(input), options);
    if (!array)
      return emitError(function.getLoc(), "argument ")
             << position << " of @" << function.getName() << " is "
             << input.getType() << ", but " << toString(array.takeError());
    arguments.push_back(std::move(*array));
  }
  return arguments;
}
