//===- CandidateBuilder.cpp - A candidate's functions and plan ------------===//

#include "lib/CodeGen/Core/CandidateBuilder.h"

#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/Analysis/Work.h"
#include "autotune/Dialect/KernelAbi.h"
#include "autotune/Target/Targets.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;

KernelFunction::KernelFunction(gpu::GPUFuncOp op, Type indexType,
                               bool allowsFastMath)
    : op(op), emit(op.getLoc(), op.getBody()), addressing(emit, indexType),
      evaluator(emit, addressing, allowsFastMath) {}

void KernelFunction::waitForEarlierKernels() {
  using enum NVVM::GridDepActionKind;
  if (!startsEarly)
    return;
  NVVM::GriddepcontrolOp::create(emit, wait);
  // The next kernel may now take its place on the processors. Those that use
  // TMA leave it no room, and are faster if it comes as their blocks end.
  if (tensorMaps.empty())
    NVVM::GriddepcontrolOp::create(emit, launch_dependents);
}

void KernelFunction::stream(BlockArgument argument) {
  Buffer buffer = buffers[argument.getArgNumber()];
  buffer.isStreamed = true;
  evaluator.bind(argument, buffer);
}

static Size countElements(Value value) {
  return isa<TensorType>(value.getType()) ? getSizes(value).getProduct() : 0;
}

CandidateBuilder::CandidateBuilder(const KernelStructure &structure,
                                   TargetAttr target)
    : structure(structure), target(target) {
  KernelOp kernel = structure.kernel;
  OpBuilder builder(kernel.getContext());
  generated.module =
      gpu::GPUModuleOp::create(builder, kernel.getLoc(), kernel.getName());
  for (Value value : llvm::concat<Value>(ValueRange(kernel.getArguments()),
                                         kernel.getReturnedValues())) {
    types.push_back(value.getType());
    elementCounts.push_back(countElements(value));
  }
}

unsigned CandidateBuilder::getResultBuffer(unsigned result) const {
  return structure.kernel.getNumArguments() + result;
}

unsigned CandidateBuilder::addScratch(Type elementType, const Size &elements,
                                      LaunchPlan::Contents contents) {
  assert(generated.plan.launches.empty() && "every launch takes all buffers");
  types.push_back(RankedTensorType::get(ShapedType::kDynamic, elementType));
  elementCounts.push_back(elements);
  generated.plan.addScratch((elements * getStorageBits(elementType)).ceilDiv(8),
                            contents);
  return types.size() - 1;
}

/// Narrow indices save registers.
Type CandidateBuilder::chooseIndexType() const {
  int64_t largest = 0;
  for (const Size &count : elementCounts)
    largest = std::max(largest, count.getMax());
  for (Operation &op : structure.kernel.getOps()) {
    for (Value result : op.getResults())
      largest = std::max(
          largest, (isa<arith::ConstantOp>(op)
                        ? 0
                        : findSize(result).value_or(countElements(result)))
                       .getMax());
    if (auto generic = dyn_cast<linalg::GenericOp>(op))
      largest = std::max(largest, findLargestIndex(generic));
  }
  return IntegerType::get(target.getContext(),
                          largest < kMaxNarrowIndex ? 32 : 64);
}

/// Blocks that start early go wherever there is room first. If there are only a
/// few for each processor, some processors may get them all, which costs a long
/// kernel far more than it gains.
bool CandidateBuilder::mayCrowd(const Launch &launch,
                                bool hasBusyBlocks) const {
  constexpr double kManyBytes = 128e6, kManyFlops = 8e9;
  int64_t blocks = launch.blocks ? launch.blocks->getSample() : launch.grid[0],
          processors = target.getProcessors();
  if (blocks > 3 * processors ||
      launch.sharedBytes > target.getSharedBytes() / 2)
    return false;
  if (hasBusyBlocks)
    return blocks > 1;
  Work work = Work::get(structure.kernel);
  return 4 * blocks >= processors &&
         (work.bytes >= kManyBytes || work.flops >= kManyFlops);
}

void CandidateBuilder::addLaunch(Launch launch,
                                 function_ref<void(KernelFunction &)> body) {
  KernelOp kernel = structure.kernel;
  auto builder = OpBuilder::atBlockEnd(generated.module->getBody());
  Type pointer = LLVM::LLVMPointerType::get(builder.getContext());
  SmallVector<Type> params = getParameterTypes(types);
  Shape symbols = getSymbolSizes(kernel);
  if (!symbols.empty() && !launch.scalars)
    launch.scalars.emplace();
  size_t scalars = 0;
  if (launch.scalars) {
    launch.scalars->insert(launch.scalars->begin(), symbols.begin(),
                           symbols.end());
    scalars = launch.scalars->size();
  }
  params.append(scalars, builder.getI64Type());
  params.append(launch.tensorMaps.size(), pointer);

  launch.entry = KernelSketch::get(structure).getName() + launch.entry;
  auto op = gpu::GPUFuncOp::create(builder, kernel.getLoc(), launch.entry,
                                   builder.getFunctionType(params, {}));
  op->setAttr(gpu::GPUDialect::getKernelFuncAttrName(), builder.getUnitAttr());
  if (launch.block[0] != 0)
    op.setKnownBlockSize(
        SmallVector<int32_t>(launch.block.begin(), launch.block.end()));

  if (launch.cluster)
    op->setAttr(NVVM::NVVMDialect::getClusterDimAttrName(),
                builder.getDenseI32ArrayAttr(
                    {static_cast<int32_t>(*launch.cluster), 1, 1}));
  KernelFunction function(op, chooseIndexType(), target.allows("fast-math"));
  function.startsEarly = hasFeature(target, GpuFeature::DependentLaunch);
  ValueRange rest = op.getArguments();
  for (auto [type, count] : llvm::zip_equal(types, elementCounts)) {
    Value value = takeArgument(function.emit, type, rest);
    auto tensor = dyn_cast<TensorType>(type);
    function.buffers.push_back(
        tensor ? Buffer{value, tensor.getElementType(), count.getDivisor()}
               : Buffer{value});
  }
  for (auto [argument, buffer] :
       llvm::zip_first(kernel.getArguments(), function.buffers))
    if (buffer.elementType)
      function.evaluator.bind(argument, buffer);
    else
      function.evaluator.bind(argument, buffer.pointer);
  function.addressing.setSymbols(rest.take_front(symbols.size()));
  function.scalars = rest.take_front(scalars).drop_front(symbols.size());
  function.tensorMaps = rest.drop_front(scalars);

  body(function);
  gpu::ReturnOp::create(function.emit);
  if (op.getOps<NVVM::GriddepcontrolOp>().empty()) {
    function.emit.setInsertionPointToStart(&op.front());
    function.waitForEarlierKernels();
  }
  if (function.startsEarly && !mayCrowd(launch, function.hasBusyBlocks))
    launch.startsEarly = true;
  generated.plan.launches.push_back(std::move(launch));
}

void CandidateBuilder::repeatLaunch(const Size &blocks,
                                    ArrayRef<Size> scalars) {
  Launch launch = generated.plan.launches.back();
  launch.setBlocks(blocks);
  if (launch.scalars)
    llvm::copy(scalars, launch.scalars->end() - std::ssize(scalars));
  generated.plan.launches.push_back(std::move(launch));
}

FailureOr<GeneratedKernel> CandidateBuilder::finish() {
  if (hasFailed)
    return failure();
  return std::move(generated);
}
