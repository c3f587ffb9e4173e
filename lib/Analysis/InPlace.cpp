//===- InPlace.cpp - Kernels that work in place on memrefs ----------------===//

#include "autotune/Analysis/InPlace.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Dialect/KernelAbi.h"

#include "lib/Analysis/ProgramSamples.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

std::optional<int64_t>
autotune::foldInteger(Value value,
                      function_ref<std::optional<int64_t>(Value)> getLeaf) {
  if (!value.getType().isIntOrIndex())
    return std::nullopt;
  if (std::optional<int64_t> leaf = getLeaf(value))
    return leaf;
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumResults() != 1 || op->getNumRegions() != 0 ||
      !isMemoryEffectFree(op))
    return std::nullopt;
  SmallVector<Attribute> operands;
  for (Value operand : op->getOperands()) {
    std::optional<int64_t> folded = foldInteger(operand, getLeaf);
    if (!folded)
      return std::nullopt;
    operands.push_back(
        Builder(op->getContext()).getIntegerAttr(operand.getType(), *folded));
  }
  // A folder may change its op.
  OwningOpRef<Operation *> copy = op->clone();
  SmallVector<OpFoldResult> results;
  if (failed(copy.get()->fold(operands, results)) || results.size() != 1)
    return std::nullopt;
  if (auto same = dyn_cast<Value>(results.front()))
    return foldInteger(same, getLeaf);
  return getConstantIntValue(results.front());
}

std::optional<int64_t> autotune::getSample(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  auto kernel = dyn_cast<KernelOp>(value.getParentRegion()->getParentOp());
  if (!argument || !kernel)
    return std::nullopt;
  auto sample = kernel.getArgAttrOfType<IntegerAttr>(argument.getArgNumber(),
                                                     kSampleAttrName);
  return sample ? sample.getValue().trySExtValue() : std::nullopt;
}

SetVector<Value> autotune::getUsedValues(Operation *op) {
  SetVector<Value> used(llvm::from_range, op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), used);
  return used;
}

bool autotune::isWrittenIn(Value memref, Operation *scope) {
  if (!isa<BaseMemRefType>(memref.getType()) || isImmutable(memref))
    return false;
  Value buffer = getUnderlyingBuffer(memref);
  return llvm::any_of(getTransitiveUsers(memref), [&](Operation *user) {
    auto isInside = [&](Operation *nested) { return nested != user; };
    return scope->isAncestor(user) &&
           llvm::any_of(getBufferAccesses(user, isInside),
                        [&](BufferAccess access) {
                          return access.isWrite && access.memref &&
                                 getUnderlyingBuffer(access.memref) == buffer;
                        });
  });
}

static bool canRunOnDevice(Operation *op, bool isInLaunch) {
  if (isa<memref::AllocOp, memref::ReallocOp, memref::DeallocOp,
          memref::GetGlobalOp, vector::PrintOp>(op) ||
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>))
    return false;
  if (auto stack = dyn_cast<memref::AllocaOp>(op))
    return stack.getType().hasStaticShape() &&
           (isInLaunch || !stack.getType().getMemorySpace());
  if (isSignCast(op))
    return true;
  StringRef dialect = op->getName().getDialectNamespace();
  return llvm::is_contained({"affine", "arith", "cf", "complex", "index",
                             "linalg", "math", "memref", "scf", "ub", "vector"},
                            dialect) ||
         (isInLaunch && !isa<CallOpInterface>(op) &&
          llvm::is_contained({"builtin", "gpu", "llvm", "nvgpu", "nvvm"},
                             dialect));
}

std::optional<std::string> autotune::findProgramObstacle(Operation *op) {
  auto launch = dyn_cast<gpu::LaunchOp>(op);
  if (launch && launch.hasClusterSize())
    return "it is launched in clusters";
  Operation *culprit = nullptr;
  op->walk([&](Operation *nested) {
    if (!culprit && nested != op && !canRunOnDevice(nested, launch != nullptr))
      culprit = nested;
  });
  if (culprit)
    return llvm::formatv("its body holds '{0}', which cannot run in a kernel",
                         culprit->getName())
        .str();
  if (op->getNumResults() != 0)
    return "it has results";
  for (Value value : getUsedValues(op))
    if (!isInPlaceArgument(value.getType()) &&
        (isa<TensorType>(value.getType()) ||
         !matchPattern(value, m_Constant())))
      return llvm::formatv("kernels cannot hold values of type {0}",
                           value.getType())
          .str();
  // A launch has 4 KiB for them, and the reference needs some more.
  constexpr size_t kMaxParameters = 480;
  size_t parameters = 0;
  for (Value value : getUsedValues(op))
    if (!matchPattern(value, m_Constant()))
      parameters += getParameterTypes(value.getType()).size();
  if (parameters > kMaxParameters)
    return llvm::formatv("it needs {0} parameters, and a kernel takes {1}",
                         parameters, kMaxParameters)
        .str();
  return std::nullopt;
}

std::optional<int64_t> autotune::getStaticSpan(MemRefType type) {
  if (type.hasStaticShape() && type.getNumElements() == 0)
    return 0;
  SmallVector<int64_t> strides = type.getStridesAndOffset().first;
  if (!type.hasStaticShape() ||
      llvm::any_of(strides, [](int64_t stride) { return stride < 0; }))
    return std::nullopt;
  int64_t last = 0;
  for (auto [size, stride] : llvm::zip_equal(type.getShape(), strides))
    last += (size - 1) * stride;
  return last + 1;
}

bool autotune::hasChoices(KernelOp kernel) {
  // Random data would make no sense as the bounds and offsets of a nest.
  if (!kernel.getOps<memref::LoadOp>().empty())
    return false;
  return isa_and_present<scf::ParallelOp>(kernel.getProgram()) ||
         kernel.walk([](KnobOp) { return WalkResult::interrupt(); })
             .wasInterrupted();
}

bool autotune::isMeasurable(KernelOp kernel) {
  Operation *program = kernel.getProgram();
  if (!program)
    return true;
  for (BlockArgument argument : kernel.getArguments()) {
    auto memref = dyn_cast<MemRefType>(argument.getType());
    if (memref ? !getStaticSpan(memref) &&
                     !(isSampledProgram(kernel) && getSampledType(argument))
               : argument.getType().isIntOrIndex() && !getSample(argument))
      return false;
  }
  return hasChoices(kernel) &&
         llvm::all_of(program->getOperands(), [](Value size) {
           return foldInProgram(size).has_value();
         });
}
