//===- Unfused.cpp - A compound kernel as several -------------------------===//
//
// The kernel's body is outlined again with less fusion. Each part is built by
// its own best guess, and the tensors between them become scratch buffers.
//
//===----------------------------------------------------------------------===//

#include "lib/Tuning/Unfused.h"

#include "autotune/Tuning/Candidates.h"
#include "lib/CodeGen/NVGPU/SharedMemory.h"
#include "lib/Fusion/Fusion.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

namespace {
struct Part {
  GeneratedKernel generated;
  /// For each of its operands and scratch buffers, the candidate's.
  SmallVector<unsigned> buffers;
};

class Unfused final : public Generator {
public:
  Unfused(const KernelStructure &structure, TargetAttr target)
      : kernel(structure.kernel), kind(structure.kind), target(target) {}

  SmallVector<Knob> getKnobs() const override { return {}; }
  StringRef findViolation(const Knobs &) const override { return ""; }
  void build(const Knobs &, CandidateBuilder &candidate) const override;

private:
  FailureOr<GeneratedKernel> generateBestGuess(KernelOp part) const;
  FailureOr<std::vector<Part>> buildParts(func::FuncOp function,
                                          CandidateBuilder &candidate) const;

  mutable KernelOp kernel;
  KernelKind kind;
  TargetAttr target;
};
} // namespace

static Value getUnshaped(Value tensor) {
  while (tensor.getDefiningOp() && isReshape(tensor.getDefiningOp()))
    tensor = tensor.getDefiningOp()->getOperand(0);
  return tensor;
}

FailureOr<GeneratedKernel> Unfused::generateBestGuess(KernelOp part) const {
  FailureOr<KernelStructure> structure = KernelStructure::analyze(part);
  if (failed(structure))
    return failure();
  return generate(part, target,
                  enumerateCandidates(*structure, target).front());
}

FailureOr<std::vector<Part>>
Unfused::buildParts(func::FuncOp function, CandidateBuilder &candidate) const {
  DenseMap<Value, unsigned> buffers;
  for (BlockArgument argument : function.getArguments())
    buffers[argument] = argument.getArgNumber();
  buffers[getUnshaped(function.front().getTerminator()->getOperand(0))] =
      candidate.getResultBuffer(0);

  std::vector<Part> parts;
  for (auto call : function.getOps<CallOp>()) {
    FailureOr<GeneratedKernel> generated =
        generateBestGuess(SymbolTable::lookupNearestSymbolFrom<KernelOp>(
            call, call.getKernelAttr()));
    if (failed(generated))
      return failure();
    Part &part = parts.emplace_back(Part{std::move(*generated)});
    for (Value operand :
         llvm::concat<Value>(call.getInputs(), call.getResults())) {
      Value tensor = getUnshaped(operand);
      if (!buffers.contains(tensor))
        buffers[tensor] = candidate.addScratch(
            getElementTypeOrSelf(tensor), llvm::product_of(getShape(tensor)));
      part.buffers.push_back(buffers[tensor]);
    }
    const LaunchPlan &plan = part.generated.plan;
    for (auto [buffer, bytes] : llvm::enumerate(plan.getScratchSizes()))
      part.buffers.push_back(candidate.addScratch(
          IntegerType::get(target.getContext(), 8), bytes,
          plan.zeroedScratch && llvm::is_contained(*plan.zeroedScratch, buffer)
              ? LaunchPlan::Contents::Zeros
              : LaunchPlan::Contents::Any));
  }
  return parts;
}

static void adoptLaunch(Part &part, Launch launch, StringRef suffix,
                        CandidateBuilder &candidate) {
  auto source =
      part.generated.module->lookupSymbol<gpu::GPUFuncOp>(launch.entry);
  launch.entry = suffix;
  for (TensorMap &map : launch.tensorMaps)
    map.buffer = part.buffers[map.buffer];
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    for (NamedAttribute attribute : source->getDialectAttrs())
      function.op->setAttr(attribute.getName(), attribute.getValue());
    // The source's ops name it.
    [[maybe_unused]] SharedMemory shared(function);
    Values parameters =
        llvm::map_to_vector(part.buffers, [&](unsigned buffer) -> Value {
          return function.op.getArgument(buffer);
        });
    parameters.append(function.scalars);
    parameters.append(function.tensorMaps);
    IRMapping mapping;
    mapping.map(source.getArguments(), parameters);
    for (Operation &op : source.front().without_terminator())
      function.emit.clone(op, mapping);
  });
}

void Unfused::build(const Knobs &, CandidateBuilder &candidate) const {
  OwningOpRef<ModuleOp> module = ModuleOp::create(kernel.getLoc());
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(kernel.getLoc(), module->getBody());
  auto function =
      func::FuncOp::create(builder, "whole", kernel.getFunctionType());
  IRMapping mapping;
  kernel.getBody().cloneInto(&function.getBody(), mapping);
  Operation *terminator = function.front().getTerminator();
  builder.setInsertionPoint(terminator);
  func::ReturnOp::create(builder, terminator->getOperands());
  terminator->erase();

  KernelTable kernels(*module);
  if (failed(outlineTensorOps(function.front(), kernels,
                              kind == KernelKind::Attention
                                  ? Fusion::RowChains
                                  : Fusion::OneAnchor)))
    return candidate.fail();
  FailureOr<std::vector<Part>> parts = buildParts(function, candidate);
  if (failed(parts))
    return candidate.fail();
  unsigned count = 0;
  for (Part &part : *parts)
    for (const Launch &launch : part.generated.plan.launches)
      adoptLaunch(part, launch, "_" + std::to_string(count++), candidate);
}

Match autotune::matchUnfused(const KernelStructure &structure,
                             TargetAttr target) {
  if (!structure.isCompound)
    return Match::decline("the kernel has no parts to take apart");
  return std::make_unique<Unfused>(structure, target);
}
