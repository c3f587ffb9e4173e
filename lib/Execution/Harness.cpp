//===- Harness.cpp - One C signature for any entry ------------------------===//

#include "lib/Execution/Harness.h"
#include "autotune/Analysis/Fusible.h"

#include "autotune/Dialect/KernelAbi.h"
#include "lib/CodeGen/Reference/Uncertainty.h"
#include "lib/HostLowering/RuntimeCalls.h"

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
  if (storage.isScalar)
    return LLVM::LoadOp::create(builder, type, address);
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

  Type pointer = builder.getPointerType();
  builder.setLoc(entry.getLoc());
  builder.setInsertionPointToEnd(module.getBody());
  auto function = func::FuncOp::create(builder, kHarnessName,
                                       builder.getFunctionType(pointer, {}));
  builder.setInsertionPointToStart(function.addEntryBlock());
  SmallVector<Value> operands;
  for (auto [position, argument] : llvm::enumerate(entry.getArguments())) {
    Value slot =
        LLVM::GEPOp::create(builder, pointer, pointer, function.getArgument(0),
                            builder.getI64(static_cast<int64_t>(position)));
    operands.push_back(LLVM::LoadOp::create(builder, pointer, slot));
    if (argument.getType() == pointer)
      continue;
    Array described;
    if (position < arguments.size())
      described = {arguments[position].type, arguments[position].shape, ""};
    else
      described = {getElementType(getElementTypeOrSelf(argument))
                       .value_or(ElementType::I8),
                   llvm::to_vector(getShape(argument)), ""};
    FailureOr<Harness::Storage> storage =
        layOut(argument, std::move(described));
    if (failed(storage))
      return failure();
    operands.back() =
        loadArgument(builder, operands.back(), argument.getType(), *storage);
    harness.storage.push_back(std::move(*storage));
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
