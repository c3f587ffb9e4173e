//===- GivenData.cpp - The user's integers, for measuring -----------------===//
//
// Indices and loop bounds decide how long a kernel runs, so the integer arrays
// of `--input` go to the kernels that read them. Floats stay random, since
// equal values would hide wrong indexing.
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Fusion.h"

#include "autotune/Analysis/Buffers.h"
#include "lib/Fusion/Passes.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

namespace autotune {
#define GEN_PASS_DEF_ATTACHSAMPLES
#include "lib/Fusion/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

/// Whether the op's result has its operand's elements, in the same order.
static bool keepsElements(Operation *op) {
  return isa<tensor::CastOp, tensor::ExpandShapeOp, tensor::CollapseShapeOp,
             memref::CastOp, memref::ExpandShapeOp, memref::CollapseShapeOp,
             bufferization::ToBufferOp, bufferization::ToTensorOp>(op);
}

static void markReaders(Value argument, const Array &array,
                        const SymbolTable &symbols) {
  auto data = DenseI8ArrayAttr::get(
      argument.getContext(),
      {reinterpret_cast<const int8_t *>(array.bytes.data()),
       array.bytes.size()});
  SetVector<Value> reached;
  reached.insert(argument);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (OpOperand &use : reached[next].getUses()) {
      Operation *user = use.getOwner();
      unsigned position = use.getOperandNumber();
      auto type = cast<ShapedType>(use.get().getType());
      if (auto call = dyn_cast<func::CallOp>(user)) {
        if (auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
            callee && !callee.isExternal())
          reached.insert(callee.getArgument(position));
      } else if (auto launch = dyn_cast<CallOp>(user)) {
        if (position < launch.getInputs().size() && type.hasStaticShape() &&
            symbols.lookup<KernelOp>(launch.getKernel()).getSymbols().empty() &&
            (isa<TensorType>(type) || isDense(use.get())) &&
            getByteSize(type) == data.size())
          symbols.lookup<KernelOp>(launch.getKernel())
              .setArgAttr(position, kSampleAttrName, data);
      } else if (keepsElements(user)) {
        reached.insert(user->getResult(0));
      }
    }
  }
}

static LogicalResult attachGivenData(ModuleOp module,
                                     ArrayRef<ArgumentSetting> inputs) {
  SymbolTable symbols(module);
  for (const ArgumentSetting &setting : inputs) {
    // A private function may have been inlined.
    auto function = symbols.lookup<func::FuncOp>(setting.function);
    if (double number = 0; !function || function.isExternal() ||
                           setting.position >= function.getNumArguments() ||
                           llvm::to_float(setting.value, number))
      continue;
    Value argument = function.getArgument(setting.position);
    std::optional<ElementType> type =
        getElementType(getElementTypeOrSelf(argument));
    if (!type || isFloat(*type))
      continue;
    llvm::Expected<Array> array = readArray(setting.value, *type);
    if (!array)
      return emitError(function.getLoc(), toString(array.takeError()));
    markReaders(argument, *array, symbols);
  }
  return success();
}

namespace {
struct AttachSamplesPass
    : Step<autotune::impl::AttachSamplesBase<AttachSamplesPass>> {
  AttachSamplesPass() : Step({Flag::inputs}) {}

  LogicalResult run(ModuleOp module) override {
    FailureOr<ArgumentOptions> samples =
        parseSamples(declared.get(), module.getLoc());
    if (failed(samples) || failed(attachGivenData(module, samples->inputs)))
      return failure();
    int64_t count = 0;
    for (auto kernel : module.getOps<KernelOp>())
      for (unsigned argument : llvm::seq(kernel.getNumArguments()))
        count += kernel.getArgAttrOfType<DenseI8ArrayAttr>(
                     argument, kSampleAttrName) != nullptr;
    AUTOTUNE_COUNT(samplesAttached, count);
    return success();
  }
};
} // namespace
