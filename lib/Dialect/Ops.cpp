//===- Ops.cpp - The dialect's ops ----------------------------------------===//

#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionImplementation.h"

using namespace mlir;
using namespace autotune;

#define GET_OP_CLASSES
#include "autotune/Dialect/AutotuneOps.cpp.inc"

ParseResult KernelOp::parse(OpAsmParser &parser, OperationState &result) {
  auto buildType = [](Builder &builder, ArrayRef<Type> arguments,
                      ArrayRef<Type> results,
                      function_interface_impl::VariadicFlag, std::string &) {
    return builder.getFunctionType(arguments, results);
  };
  return function_interface_impl::parseFunctionOp(
      parser, result, /*allowVariadic=*/false,
      getFunctionTypeAttrName(result.name), buildType,
      getArgAttrsAttrName(result.name), getResAttrsAttrName(result.name));
}

void KernelOp::print(OpAsmPrinter &printer) {
  function_interface_impl::printFunctionOp(
      printer, *this, /*isVariadic=*/false, getFunctionTypeAttrName(),
      getArgAttrsAttrName(), getResAttrsAttrName());
}

std::optional<unsigned> autotune::getTiedArgument(Operation *op,
                                                  unsigned result) {
  auto ties = op->getAttrOfType<DenseI64ArrayAttr>(kTiesAttrName);
  if (!ties || result >= ties.size() || ties[result] < 0)
    return std::nullopt;
  return ties[result];
}

SmallVector<SymbolAttr> KernelOp::getSymbols() {
  auto symbols = (*this)->getAttrOfType<ArrayAttr>(kSymbolsAttrName);
  if (!symbols || !llvm::all_of(symbols, llvm::IsaPred<SymbolAttr>))
    return {};
  return llvm::to_vector(symbols.getAsRange<SymbolAttr>());
}

std::vector<KernelOp> KernelOp::getVariants() {
  std::vector<KernelOp> variants;
  if (auto names = (*this)->getAttrOfType<ArrayAttr>(kVariantsAttrName))
    for (Attribute name : names) {
      auto symbol = dyn_cast<FlatSymbolRefAttr>(name);
      variants.push_back(
          symbol ? SymbolTable::lookupNearestSymbolFrom<KernelOp>(*this, symbol)
                 : KernelOp());
    }
  return variants;
}

AffineMap KernelOp::getDeclaredShape(unsigned argument) {
  auto shape = getArgAttrOfType<AffineMapAttr>(argument, kShapeAttrName);
  return shape ? shape.getValue() : AffineMap();
}

std::optional<std::pair<unsigned, unsigned>>
KernelOp::findDimensionOf(unsigned symbol) {
  for (unsigned argument : llvm::seq(getNumArguments()))
    if (AffineMap shape = getDeclaredShape(argument))
      for (auto [dim, size] : llvm::enumerate(shape.getResults()))
        if (size == getAffineSymbolExpr(symbol, getContext()))
          return {{argument, dim}};
  return std::nullopt;
}

static bool isKernelValue(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return !isa<ComplexType>(type) &&
         getElementType(tensor ? tensor.getElementType() : type);
}

/// Whether `shape` has the static sizes of `type`, and for each other one an
/// expression that sizes can hold.
static bool describes(AffineMap shape, Type type, size_t symbols) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!shape)
    return !tensor || tensor.hasStaticShape();
  SmallVector<int64_t> sizes{ShapedType::kDynamic};
  if (tensor)
    sizes.assign(tensor.getShape());
  bool isValid = (tensor || type.isIndex()) && shape.getNumDims() == 0 &&
                 shape.getNumSymbols() <= symbols &&
                 shape.getNumResults() == sizes.size();
  shape.walkExprs([&](AffineExpr part) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(part);
    if (!binary || part.getKind() <= AffineExprKind::Mul)
      return;
    auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
    isValid &= divisor && divisor.getValue() > 0;
  });
  for (auto [expr, size] : llvm::zip(shape.getResults(), sizes))
    isValid &= ShapedType::isDynamic(size) ? !isa<AffineConstantExpr>(expr)
                                           : expr == size;
  return isValid;
}

static LogicalResult verifyShapes(KernelOp kernel) {
  size_t symbols = kernel.getSymbols().size();
  for (auto [position, type] : llvm::enumerate(kernel.getArgumentTypes()))
    if (!describes(kernel.getDeclaredShape(position), type, symbols))
      return kernel.emitOpError("argument ")
             << position << " is " << type
             << ", so its autotune.shape must give those sizes, as "
                "expressions of the kernel's "
             << symbols << " autotune.symbols";
  for (unsigned symbol : llvm::seq(symbols))
    if (!kernel.findDimensionOf(symbol))
      return kernel.emitOpError("symbol ")
             << symbol << " must be a dimension of some argument, by itself";
  for (KernelOp variant : kernel.getVariants())
    if (!variant || variant.getFunctionType() != kernel.getFunctionType() ||
        variant.getSymbols().size() != symbols)
      return kernel.emitOpError("must name only kernels of its own type and "
                                "number of symbols as variants");
  return success();
}

static LogicalResult verifyTies(KernelOp kernel) {
  auto ties = kernel->getAttrOfType<DenseI64ArrayAttr>(kTiesAttrName);
  if (!ties)
    return success();
  bool isValid = ties.size() == kernel.getNumResults();
  for (auto [tie, type] : llvm::zip(ties.asArrayRef(), kernel.getResultTypes()))
    isValid &= tie == -1 || (tie >= 0 && tie < kernel.getNumArguments() &&
                             kernel.getArgumentTypes()[tie] == type &&
                             llvm::count(ties.asArrayRef(), tie) == 1);
  if (!isValid)
    return kernel.emitOpError("must tie each result to -1, or to an argument "
                              "of its type that no other is tied to");
  return success();
}

LogicalResult KernelOp::verify() {
  Block &body = getBody().front();
  if (body.empty() || !isa<ReturnOp>(body.back()) ||
      (getResultTypes().empty() && !getProgram()))
    return emitOpError("must return a tensor, or else hold a loop or a launch");
  for (Type type :
       llvm::concat<const Type>(getArgumentTypes(), getResultTypes()))
    if (!(getProgram() ? isInPlaceArgument(type) : isKernelValue(type)))
      return emitOpError(getProgram() ? "takes only strided memrefs"
                                      : "takes and gives only ranked tensors")
             << " and scalars of integers, f16, bf16, f32 or f64, but has "
             << type;

  if (failed(verifyShapes(*this)) || failed(verifyTies(*this)))
    return failure();
  if (auto knobs = getOps<KnobOp>();
      !knobs.empty() && !isa_and_present<gpu::LaunchOp>(getProgram()))
    return (*knobs.begin())
        .emitOpError("must be beside a gpu.launch; other kernels take their "
                     "knobs from a generator");
  WinnerAttr winner = getWinnerAttr();
  if (!winner)
    return success();
  StringRef part = winner.getLaunchPlan().findMalformedPart(
      getNumArguments() + getNumResults(), getSymbols().size());
  if (!part.empty())
    return emitOpError("has a malformed ") << part << " in its winner's plan";
  return success();
}

LogicalResult ReturnOp::verify() {
  ArrayRef<Type> expected = getParentOp().getResultTypes();
  if (getOperandTypes() != expected)
    return emitOpError("gives (")
           << getOperandTypes() << "), but its kernel declares (" << expected
           << ")";
  return success();
}

/// Folding a cast may show a size of an operand that the kernel leaves open. A
/// kernel's integers have no sign.
static bool canPass(TypeRange operands, TypeRange declared) {
  return llvm::equal(operands, declared, [](Type operand, Type wanted) {
    operand = makeSignless(operand);
    wanted = makeSignless(wanted);
    auto tensor = dyn_cast<RankedTensorType>(operand);
    return operand == wanted ||
           (tensor && !tensor.getEncoding() &&
            succeeded(verifyCompatibleShape(wanted, operand)) &&
            tensor::preservesStaticInformation(wanted, operand));
  });
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto kernel =
      symbols.lookupNearestSymbolFrom<KernelOp>(*this, getKernelAttr());
  if (!kernel)
    return emitOpError() << getKernelAttr() << " is not an autotune.kernel";
  if (kernel.getProgram()) {
    auto isInput = [&](Value output) {
      return llvm::is_contained(getInputs(), output);
    };
    if (getInputs().getTypes() == kernel.getArgumentTypes() &&
        llvm::all_of(getOutputs(), isInput))
      return success();
    return emitOpError("must pass (")
           << kernel.getArgumentTypes()
           << ") as inputs, and only those as outputs";
  }
  auto toKernelTypes = [](ValueRange values) {
    return llvm::map_to_vector(values.getTypes(), getKernelType);
  };
  auto actual = FunctionType::get(getContext(), toKernelTypes(getInputs()),
                                  toKernelTypes(getOutputs()));
  if (!canPass(actual.getInputs(), kernel.getArgumentTypes()) ||
      !canPass(actual.getResults(), kernel.getResultTypes()))
    return emitOpError("has the type ")
           << actual << ", but its kernel has " << kernel.getFunctionType();
  if (!hasPureTensorSemantics() && !hasPureBufferSemantics())
    return emitOpError("mixes tensors and memrefs");
  if ((*this)->getAttr(kTiesAttrName) != kernel->getAttr(kTiesAttrName))
    return emitOpError("must repeat its kernel's autotune.ties");
  for (auto [result, output] : llvm::enumerate(getOutputs())) {
    std::optional<unsigned> tie = getTiedArgument(kernel, result);
    if (tie && hasPureTensorSemantics() && *tie < getInputs().size() &&
        output != getInputs()[*tie])
      return emitOpError("output ")
             << result << " is tied to input " << *tie << ", so must be it";
  }
  return success();
}

LogicalResult ShapedOp::verify() {
  if (getSizes().size() != getSource().getType().getNumDynamicDims())
    return emitOpError("needs one size for each dynamic dimension");
  return success();
}

bool CallOp::reads(OpOperand &operand) {
  return !isDpsInit(&operand) ||
         getTiedArgument(*this,
                         operand.getOperandNumber() - getInputs().size());
}

void CallOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  for (OpOperand &operand : getOperation()->getOpOperands()) {
    if (!isa<MemRefType>(operand.get().getType()))
      continue;
    if (reads(operand))
      effects.emplace_back(MemoryEffects::Read::get(), &operand);
    if (isDpsInit(&operand))
      effects.emplace_back(MemoryEffects::Write::get(), &operand, /*stage=*/1,
                           /*effectOnFullRegion=*/!reads(operand));
  }
}
