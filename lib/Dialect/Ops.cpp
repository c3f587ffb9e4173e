//===- Ops.cpp - The dialect's ops ----------------------------------------===//

#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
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

static bool isStaticValue(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return getElementType(tensor ? tensor.getElementType() : type) &&
         (!tensor || tensor.hasStaticShape());
}

LogicalResult KernelOp::verify() {
  Block &body = getBody().front();
  if (body.empty() || !isa<ReturnOp>(body.back()) ||
      (getResultTypes().empty() && !getProgram()))
    return emitOpError("must return a tensor, or else hold a loop or a launch");
  for (Type type :
       llvm::concat<const Type>(getArgumentTypes(), getResultTypes()))
    if (!(getProgram() ? isInPlaceArgument(type) : isStaticValue(type)))
      return emitOpError(getProgram() ? "takes only strided memrefs"
                                      : "takes and gives only static tensors")
             << " and scalars of integers, f16, bf16, f32 or f64, but has "
             << type;

  if (auto knobs = getOps<KnobOp>();
      !knobs.empty() && !isa_and_present<gpu::LaunchOp>(getProgram()))
    return (*knobs.begin())
        .emitOpError("must be beside a gpu.launch; other kernels take their "
                     "knobs from a generator");
  WinnerAttr winner = getWinnerAttr();
  if (!winner)
    return success();
  LaunchPlan plan = winner.getLaunchPlan();
  size_t buffers =
      getNumArguments() + getNumResults() + plan.scratchBytes.size();
  for (const Launch &launch : plan.launches)
    for (const auto &[buffer, offset, shape] : launch.tensorMaps)
      if (buffer >= buffers || shape.box.size() != shape.sizes.size() ||
          shape.strides.size() + 1 != shape.sizes.size())
        return emitOpError("has a malformed tensor map in its winner's plan");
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
  if (actual != kernel.getFunctionType())
    return emitOpError("has the type ")
           << actual << ", but its kernel has " << kernel.getFunctionType();
  if (!hasPureTensorSemantics() && !hasPureBufferSemantics())
    return emitOpError("mixes tensors and memrefs");
  return success();
}

void CallOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  for (OpOperand &operand : getOperation()->getOpOperands()) {
    if (!isa<MemRefType>(operand.get().getType()))
      continue;
    if (isDpsInit(&operand))
      effects.emplace_back(MemoryEffects::Write::get(), &operand, /*stage=*/1,
                           /*effectOnFullRegion=*/true);
    else
      effects.emplace_back(MemoryEffects::Read::get(), &operand);
  }
}
