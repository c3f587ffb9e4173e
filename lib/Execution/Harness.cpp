//===- Harness.cpp - One C signature for any entry ------------------------===//

#include "lib/Execution/Harness.h"
#include "autotune/Analysis/Fusible.h"

#include "autotune/Dialect/KernelAbi.h"
#include "lib/Analysis/Aliases.h"
#include "lib/CodeGen/Reference/Uncertainty.h"
#include "lib/HostLowering/HostLowering.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

int64_t Harness::Storage::getBytes() const {
  int64_t last = offset;
  for (auto [size, stride] : llvm::zip_equal(contents.shape, strides))
    last += std::max<int64_t>(size - 1, 0) * stride;
  return (last + 1) * static_cast<int64_t>(getByteWidth(contents.type));
}

static void observe(RuntimeCalls &builder, Harness &harness, Value value,
                    ElementType type, std::vector<Array> Observations::*list) {
  Type element = getElementTypeOrSelf(value);
  if (!isa<BaseMemRefType>(value.getType())) {
    Value cell = memref::AllocOp::create(builder, MemRefType::get({}, element));
    memref::StoreOp::create(builder, value, cell, ValueRange());
    value = cell;
  }
  if (isa<MemRefType>(value.getType()))
    value = memref::CastOp::create(
        builder, UnrankedMemRefType::get(element, Attribute()), value);
  auto pair = LLVM::LLVMStructType::getLiteral(
      builder.getContext(), {builder.getI64Type(), builder.getPointerType()});
  value = UnrealizedConversionCastOp::create(builder, pair, value).getResult(0);
  builder.call(kObserverName, Type(),
               {builder.getI64(std::ssize(harness.sites)),
                LLVM::ExtractValueOp::create(builder, value, 0),
                LLVM::ExtractValueOp::create(builder, value, 1)});
  harness.sites.push_back({type, list});
}

static void observePrints(ModuleOp module, RuntimeCalls &builder,
                          Harness &harness, bool isQuiet) {
  SmallVector<Operation *> prints;
  module.walk([&](Operation *op) {
    if (isPrint(op))
      prints.push_back(op);
  });
  for (Operation *print : prints) {
    builder.setInsertionPoint(print);
    auto call = dyn_cast<func::CallOp>(print);
    bool isBounds = call && call.getCallee() == kBoundsPrinterName;
    for (Value operand : print->getOperands())
      if (std::optional<ElementType> type =
              getElementType(getElementTypeOrSelf(operand));
          type && isa<BaseMemRefType>(operand.getType()))
        observe(builder, harness, operand, *type,
                isBounds ? &Observations::bounds : &Observations::printed);
    if (isQuiet)
      print->erase();
  }
}

/// Whatever the type leaves dynamic is made as dense as it can be.
static FailureOr<Harness::Storage> layOut(BlockArgument argument,
                                          Array contents) {
  Harness::Storage storage{std::move(contents)};
  auto type = dyn_cast<MemRefType>(argument.getType());
  storage.isScalar = !type;
  if (!type)
    return storage;
  if (failed(type.getStridesAndOffset(storage.strides, storage.offset)))
    return emitError(argument.getLoc(), "cannot make an argument of type ")
           << type;
  if (ShapedType::isDynamic(storage.offset))
    storage.offset = 0;
  int64_t span = 1;
  for (auto [stride, size] : llvm::reverse(
           llvm::zip_equal(storage.strides, storage.contents.shape))) {
    if (ShapedType::isDynamic(stride))
      stride = span;
    span = std::max(span, stride * size);
  }
  return storage;
}

static Value loadArgument(RuntimeCalls &builder, Value address, Type type,
                          const Harness::Storage &storage) {
  if (type.isIndex())
    return arith::IndexCastOp::create(
        builder, type,
        LLVM::LoadOp::create(builder, builder.getI64Type(), address));
  if (storage.isScalar) {
    SmallVector<Value, 1> scalar;
    builder.createOrFold<UnrealizedConversionCastOp>(
        scalar, type,
        Value(LLVM::LoadOp::create(builder, makeSignless(type), address)));
    return scalar.front();
  }
  auto actual =
      MemRefType::get(storage.contents.shape, getElementTypeOrSelf(type),
                      StridedLayoutAttr::get(builder.getContext(),
                                             storage.offset, storage.strides));
  return memref::CastOp::create(builder, type,
                                viewAsMemRef(builder, address, actual));
}

FailureOr<Harness> autotune::addHarness(func::FuncOp entry,
                                        ArrayRef<Array> arguments,
                                        bool isQuiet) {
  auto module = entry->getParentOfType<ModuleOp>();
  RuntimeCalls builder(module);
  Harness harness;
  observePrints(module, builder, harness, isQuiet);

  for (auto [position, argument] : llvm::enumerate(entry.getArguments())) {
    if (argument.getType() == builder.getPointerType())
      continue;
    if (position >= arguments.size()) {
      Harness::Storage &result = harness.storage.emplace_back();
      result.contents = {getElementType(getElementTypeOrSelf(argument))
                             .value_or(ElementType::I8),
                         llvm::to_vector(getShape(argument)), ""};
      harness.dynamicSizes +=
          llvm::count_if(getShape(argument), ShapedType::isDynamic);
      if (auto shared = entry.getArgAttrOfType<IntegerAttr>(
              position, kSharedWithAttrName))
        result.shared = shared.getInt();
      continue;
    }
    FailureOr<Harness::Storage> storage = layOut(
        argument, {arguments[position].type, arguments[position].shape, ""});
    if (failed(storage))
      return failure();
    harness.storage.push_back(std::move(*storage));
  }
  func::FuncOp sizeFunction = findSizeFunction(entry);
  if (harness.dynamicSizes > 0 && !sizeFunction)
    return emitError(entry.getLoc(), "nothing gives the shapes of the results");

  Type pointer = builder.getPointerType();
  builder.setLoc(entry.getLoc());
  SmallVector<Value> operands;
  ValueRange sizes;
  // Both functions begin by loading the inputs and asking for the sizes.
  auto begin = [&](StringRef name, TypeRange params) {
    builder.setInsertionPointToEnd(module.getBody());
    auto function = func::FuncOp::create(builder, name,
                                         builder.getFunctionType(params, {}));
    builder.setInsertionPointToStart(function.addEntryBlock());
    operands.clear();
    for (auto [position, type] : llvm::enumerate(entry.getArgumentTypes())) {
      Value slot = LLVM::GEPOp::create(
          builder, pointer, pointer, function.getArgument(0),
          builder.getI64(static_cast<int64_t>(position)));
      operands.push_back(LLVM::LoadOp::create(builder, pointer, slot));
      if (position < arguments.size())
        operands.back() = loadArgument(builder, operands.back(), type,
                                       harness.storage[position]);
    }
    if (harness.dynamicSizes > 0)
      sizes =
          func::CallOp::create(builder, sizeFunction,
                               ArrayRef(operands).take_front(arguments.size()))
              .getResults()
              .drop_front();
    return function;
  };
  if (harness.dynamicSizes > 0) {
    Value into = begin(kSizesName, {pointer, pointer}).getArgument(1);
    for (auto [index, size] : llvm::enumerate(sizes))
      LLVM::StoreOp::create(
          builder, size,
          LLVM::GEPOp::create(builder, pointer, size.getType(), into,
                              builder.getI64(static_cast<int64_t>(index))));
    func::ReturnOp::create(builder);
  }
  begin(kHarnessName, pointer);
  for (size_t position : llvm::seq(arguments.size(), harness.storage.size())) {
    auto type = cast<MemRefType>(entry.getArgumentTypes()[position]);
    operands[position] = builder.viewAsArray(
        operands[position], type, sizes.take_front(type.getNumDynamicDims()));
    sizes = sizes.drop_front(type.getNumDynamicDims());
  }

  for (Value result :
       func::CallOp::create(builder, entry, operands).getResults()) {
    std::optional<ElementType> type =
        getElementType(getElementTypeOrSelf(result));
    if (!type || isa<VectorType>(result.getType()))
      return emitError(entry.getLoc(), "cannot read a result of type ")
             << result.getType();
    observe(builder, harness, result, *type, &Observations::results);
  }
  func::ReturnOp::create(builder);
  return harness;
}
