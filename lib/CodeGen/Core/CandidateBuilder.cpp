//===- CandidateBuilder.cpp - A candidate's functions and plan ------------===//

#include "lib/CodeGen/Core/CandidateBuilder.h"

#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/Dialect/KernelAbi.h"

using namespace mlir;
using namespace autotune;

KernelFunction::KernelFunction(gpu::GPUFuncOp op, Type indexType,
                               bool allowsFastMath)
    : op(op), emit(op.getLoc(), op.getBody()), addressing(emit, indexType),
      evaluator(emit, addressing, allowsFastMath) {}

CandidateBuilder::CandidateBuilder(const KernelStructure &structure,
                                   TargetAttr target)
    : structure(structure), target(target) {
  KernelOp kernel = structure.kernel;
  OpBuilder builder(kernel.getContext());
  generated.module =
      gpu::GPUModuleOp::create(builder, kernel.getLoc(), kernel.getName());
  llvm::append_range(types, kernel.getArgumentTypes());
  llvm::append_range(types, kernel.getResultTypes());
}

unsigned CandidateBuilder::getResultBuffer(unsigned result) const {
  return structure.kernel.getNumArguments() + result;
}

unsigned CandidateBuilder::addScratch(Type elementType, int64_t elements) {
  assert(generated.plan.launches.empty() && "every launch takes all buffers");
  types.push_back(RankedTensorType::get(elements, elementType));
  generated.plan.scratchBytes.push_back(getByteSize(types.back()));
  return types.size() - 1;
}

/// Narrow indices save registers.
Type CandidateBuilder::chooseIndexType() const {
  int64_t largest = 0;
  auto consider = [&](Type type) {
    if (auto tensor = dyn_cast<TensorType>(type))
      largest = std::max(largest, tensor.getNumElements());
  };
  llvm::for_each(types, consider);
  for (Operation &op : structure.kernel.getOps()) {
    llvm::for_each(op.getResultTypes(), consider);
    if (auto generic = dyn_cast<linalg::GenericOp>(op))
      largest = std::max(largest, findLargestIndex(generic));
  }
  return IntegerType::get(target.getContext(),
                          largest < kMaxNarrowIndex ? 32 : 64);
}

void CandidateBuilder::addLaunch(Launch launch,
                                 function_ref<void(KernelFunction &)> body) {
  KernelOp kernel = structure.kernel;
  auto builder = OpBuilder::atBlockEnd(generated.module->getBody());
  Type pointer = LLVM::LLVMPointerType::get(builder.getContext());
  SmallVector<Type> params = getParameterTypes(types);
  params.append(launch.tensorMaps.size(), pointer);

  launch.entry = KernelSketch::get(structure).getName() + launch.entry;
  auto op = gpu::GPUFuncOp::create(builder, kernel.getLoc(), launch.entry,
                                   builder.getFunctionType(params, {}));
  op->setAttr(gpu::GPUDialect::getKernelFuncAttrName(), builder.getUnitAttr());
  if (launch.block[0] != 0)
    op.setKnownBlockSize(
        SmallVector<int32_t>(launch.block.begin(), launch.block.end()));

  KernelFunction function(op, chooseIndexType(), target.allows("fast-math"));
  ValueRange rest = op.getArguments();
  for (Type type : types) {
    Value value = takeArgument(function.emit, type, rest);
    auto tensor = dyn_cast<TensorType>(type);
    function.buffers.push_back(
        tensor ? Buffer{value, tensor.getElementType(), tensor.getNumElements()}
               : Buffer{value});
  }
  for (auto [argument, buffer] :
       llvm::zip_first(kernel.getArguments(), function.buffers))
    if (buffer.elementType)
      function.evaluator.bind(argument, buffer);
    else
      function.evaluator.bind(argument, buffer.pointer);
  function.tensorMaps = rest;

  body(function);
  gpu::ReturnOp::create(function.emit);
  generated.plan.launches.push_back(std::move(launch));
}

FailureOr<GeneratedKernel> CandidateBuilder::finish() {
  if (hasFailed)
    return failure();
  return std::move(generated);
}

ResultWriter::ResultWriter(const KernelStructure &structure,
                           KernelFunction &function)
    : structure(structure), function(function),
      stores(structure.kernel.getNumResults()) {}

void ResultWriter::add(ArrayRef<AffineExpr> loops, Int condition) {
  const IndexDomain &domain = function.addressing.getDomain();
  for (auto [result, position, pending] :
       llvm::zip_equal(structure.kernel.getReturnedValues(),
                       structure.getResultPositions(domain, loops), stores))
    pending.push_back({domain.linearize(position, getShape(result)),
                       function.evaluator.evaluate(result, position),
                       condition});
}

void ResultWriter::flush() {
  unsigned first = structure.kernel.getNumArguments();
  for (auto [result, pending] : llvm::enumerate(stores)) {
    function.addressing.store(function.buffers[first + result], pending);
    pending.clear();
  }
}
