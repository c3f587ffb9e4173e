//===- CInterface.cpp - The C functions for one tuned function ------------===//

#include "lib/Execution/CInterface.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Execution/Arguments.h"
#include "lib/Analysis/Aliases.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace autotune;

/// Returns the type in the C interface and its spelling, or a null type.
static std::pair<Type, std::string> getScalarInC(Type type) {
  Builder builder(type.getContext());
  std::optional<ElementType> element = getElementType(type);
  if (!element || isComplex(*element))
    return {};
  if (type.isF32() || type.isF64())
    return {type, type.isF32() ? "float" : "double"};
  size_t bits = 8 * getByteWidth(*element);
  return {builder.getIntegerType(bits),
          llvm::formatv("{0}int{1}_t", isFloat(*element) ? "u" : "", bits)};
}

static Value convertScalar(RuntimeCalls &builder, Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (type.isIndex())
    return arith::IndexCastOp::create(builder, type, value);
  if (isa<FloatType>(type))
    return arith::BitcastOp::create(builder, type, value);
  return arith::CmpIOp::create(builder, arith::CmpIPredicate::ne, value,
                               arith::ConstantIntOp::create(builder, 0, 8));
}

/// The strides that the caller has to know of: none for a dense array.
static SmallVector<int64_t> getGivenStrides(MemRefType type) {
  if (type.getLayout().isIdentity())
    return {};
  return type.getStridesAndOffset().first;
}

static std::string joinNumbers(ArrayRef<int64_t> numbers, StringRef separator) {
  return llvm::join(llvm::map_range(numbers,
                                    [](int64_t number) {
                                      return ShapedType::isDynamic(number)
                                                 ? "?"
                                                 : std::to_string(number);
                                    }),
                    separator);
}

LogicalResult CInterface::checkTypes(func::FuncOp function) {
  for (Type type : function.getArgumentTypes()) {
    auto memref = dyn_cast<MemRefType>(type);
    if (memref ? !memref.getLayout().isIdentity() && !isInPlaceArgument(type)
               : !getScalarInC(type).first && !isa<LLVM::LLVMPointerType>(type))
      return emitError(function.getLoc(),
                       "a C interface takes only scalars and dense or strided "
                       "arrays, but an argument is ")
             << type;
  }
  return success();
}

CInterface::CInterface(func::FuncOp function, bool isDeviceAbi,
                       RuntimeCalls &builder)
    : function(function), sizeFunction(findSizeFunction(function)),
      isDeviceAbi(isDeviceAbi), builder(builder),
      types(function.getArgumentTypes().drop_back(isDeviceAbi)) {
  while (inputCount < types.size() &&
         !function.getArgAttr(inputCount, kResultAttrName))
    ++inputCount;
  LLVM::CallOp scratch = findScratchCall(function.front());
  if (!scratch)
    return;
  takesScratch = true;
  for (OpOperand &given : scratch->getOpOperands().take_back(2)) {
    (void)function.insertArgument(function.getNumArguments(),
                                  given.get().getType(), {}, function.getLoc());
    given.set(function.getArguments().back());
  }
}

bool CInterface::isDynamic() const {
  return llvm::any_of(types, [](Type type) {
    auto memref = dyn_cast<MemRefType>(type);
    return memref && (!memref.hasStaticShape() ||
                      ShapedType::isDynamicShape(getGivenStrides(memref)));
  });
}

bool CInterface::has(Kind kind) const {
  return kind == Kind::Call ||
         (sizeFunction &&
          (kind == Kind::ResultShapes ? isDynamic() : isDeviceAbi));
}

Value CInterface::addParameter(Type type, const Twine &declaration) {
  parameters +=
      ((parameters.empty() ? "\n    " : ",\n    ") + declaration).str();
  (void)current.insertArgument(current.getNumArguments(), type, {},
                               builder.getLoc());
  return current.getArguments().back();
}

Value CInterface::addArray(unsigned position) {
  auto type = cast<MemRefType>(types[position]);
  std::string text;
  llvm::raw_string_ostream os(text);
  if (function.getArgAttr(position, LLVM::LLVMDialect::getReadonlyAttrName()))
    os << "const ";
  if (position < inputCount)
    os << "void *arg" << position;
  else
    os << "void *result" << position - inputCount;
  os << " /* " << joinNumbers(type.getShape(), "x")
     << (type.getRank() > 0 ? "x" : "")
     << Array{getElementType(type.getElementType()).value_or(ElementType::I8),
              {}}
            .describeType();
  if (!type.getLayout().isIdentity())
    os << ", strides " << joinNumbers(getGivenStrides(type), ", ");
  if (auto shared =
          function.getArgAttrOfType<IntegerAttr>(position, kSharedWithAttrName))
    os << ", may be arg" << shared.getInt();
  return addParameter(builder.getPointerType(), text + " */");
}

/// Adds a parameter for each of an argument's numbers that is dynamic.
SmallVector<Value> CInterface::addNumbers(unsigned position, StringRef what,
                                          ArrayRef<int64_t> declared) {
  SmallVector<Value> numbers;
  for (auto [dim, number] : llvm::enumerate(declared))
    if (ShapedType::isDynamic(number))
      numbers.push_back(
          addParameter(builder.getI64Type(), "int64_t arg" + Twine(position) +
                                                 "_" + what + Twine(dim)));
  return numbers;
}

/// Adds the parameters up to the strides, and returns the function's inputs. A
/// query has no arrays, so its inputs have sizes but no memory.
SmallVector<Value> CInterface::takeArguments(bool isQuery) {
  SmallVector<Value> inputs(inputCount);
  pointers.assign(types.size(), Value());
  for (auto [position, type] : llvm::enumerate(types)) {
    if (isa<MemRefType>(type)) {
      pointers[position] =
          isQuery ? LLVM::ZeroOp::create(builder, builder.getPointerType())
                  : addArray(position);
    } else if (auto [cType, spelling] = getScalarInC(type); cType) {
      inputs[position] = convertScalar(
          builder, addParameter(cType, spelling + " arg" + Twine(position)),
          type);
    } else {
      inputs[position] = addParameter(type, "void *arg" + Twine(position));
    }
  }
  SmallVector<SmallVector<Value>> sizes(inputCount);
  for (unsigned position : llvm::seq(inputCount))
    if (auto type = dyn_cast<MemRefType>(types[position]);
        type && !type.hasStaticShape()) {
      sizes[position] = addNumbers(position, "dim", type.getShape());
      builder.checkShape("argument " + Twine(position), type, sizes[position]);
    }
  for (unsigned position : llvm::seq(inputCount)) {
    auto type = dyn_cast<MemRefType>(types[position]);
    if (!type)
      continue;
    SmallVector<Value> strides =
        addNumbers(position, "stride", getGivenStrides(type));
    for (Value stride : strides)
      builder.checkSize("a stride of argument " + Twine(position), stride,
                        builder.getI64(0), builder.getI64(int64_t{1} << 48));
    inputs[position] =
        builder.viewAsArray(pointers[position], type, sizes[position], strides);
  }
  return inputs;
}

/// An empty array may have any address, and one at an offset any but null.
void CInterface::checkPointer(unsigned position, Value pointer, Value array) {
  auto type = cast<MemRefType>(array.getType());
  if (llvm::is_contained(type.getShape(), 0))
    return;
  OpBuilder::InsertionGuard guard(builder);
  auto onlyIf = [&](Value condition) {
    builder.setInsertionPoint(
        scf::IfOp::create(builder, condition).thenYield());
  };
  if (!type.hasStaticShape())
    onlyIf(arith::CmpIOp::create(builder, arith::CmpIPredicate::ne,
                                 builder.getSpanBytes(array),
                                 builder.getI64(0)));
  if (type.getStridesAndOffset().second != 0)
    onlyIf(
        LLVM::ICmpOp::create(builder, LLVM::ICmpPredicate::eq, pointer,
                             LLVM::ZeroOp::create(builder, pointer.getType())));
  builder.call("mgpuCheckPointer", Type(),
               {pointer, arith::ConstantIntOp::create(builder, position, 32)});
}

/// `sizes` are the results of the size function.
void CInterface::answer(Kind kind, ValueRange sizes, Value into) {
  SmallVector<Value> words;
  if (kind == Kind::ScratchBytes)
    words.push_back(sizes.front());
  else
    for (Type type : ArrayRef(types).drop_front(inputCount))
      for (int64_t size : cast<MemRefType>(type).getShape())
        words.push_back(ShapedType::isDynamic(size)
                            ? (sizes = sizes.drop_front()).front()
                            : builder.getI64(size));
  for (auto [index, word] : llvm::enumerate(words))
    LLVM::StoreOp::create(
        builder, word,
        LLVM::GEPOp::create(builder, into.getType(), word.getType(), into,
                            builder.getI64(static_cast<int64_t>(index))));
}

/// The runtime does nothing after a failure, but the host's own code would.
void CInterface::continueUnlessFailed() {
  Value isWell = arith::CmpIOp::create(
      builder, arith::CmpIPredicate::eq,
      builder.call("mgpuHasFailed", builder.getI32Type(), {}),
      arith::ConstantIntOp::create(builder, 0, 32));
  builder.setInsertionPoint(scf::IfOp::create(builder, isWell).thenYield());
}

std::string CInterface::define(func::FuncOp wrapper, Kind kind) {
  current = wrapper;
  parameters.clear();
  Type pointer = builder.getPointerType();
  bool isQuery = kind == Kind::ResultShapes || kind == Kind::ScratchBytes;
  builder.call("mgpuBeginCall", Type(), {});
  SmallVector<Value> operands = takeArguments(isQuery);
  SmallVector<Value> scratch{LLVM::ZeroOp::create(builder, pointer),
                             builder.getI64(-1)};
  if (kind == Kind::CallWithScratch) {
    scratch = {addParameter(pointer, "void *scratch"),
               addParameter(builder.getI64Type(), "int64_t scratch_bytes")};
    builder.checkSize("scratch_bytes", scratch.back(), builder.getI64(0),
                      builder.getI64(INT64_MAX));
  }
  ValueRange sizes;
  if (sizeFunction)
    sizes = func::CallOp::create(builder, sizeFunction, operands).getResults();
  continueUnlessFailed();

  if (isQuery) {
    answer(kind, sizes,
           addParameter(pointer, kind == Kind::ScratchBytes
                                     ? "int64_t *bytes"
                                     : "int64_t *shapes"));
  } else {
    sizes = sizes.drop_front(sizes.empty() ? 0 : 1);
    for (unsigned position : llvm::seq<unsigned>(inputCount, types.size())) {
      auto type = cast<MemRefType>(types[position]);
      operands.push_back(
          builder.viewAsArray(pointers[position], type,
                              sizes.take_front(type.getNumDynamicDims())));
      sizes = sizes.drop_front(type.getNumDynamicDims());
    }
    if (isDeviceAbi) {
      for (auto [position, address] : llvm::enumerate(pointers))
        if (address)
          checkPointer(position, address, operands[position]);
      operands.push_back(addParameter(pointer, "void *stream"));
    }
    if (takesScratch)
      operands.append(scratch);
    func::CallOp::create(builder, function, operands);
  }
  builder.setInsertionPointToEnd(&wrapper.front());
  func::ReturnOp::create(builder,
                         builder.call("mgpuEndCall", builder.getI32Type(), {}));
  return parameters.empty() ? "void" : parameters;
}
