//===- Unfused.cpp - A compound kernel as several -------------------------===//
//
// The kernel's body is outlined again with less fusion. Each part is built by
// its own best guess, and the tensors between them become scratch buffers.
//
//===----------------------------------------------------------------------===//

#include "lib/Tuning/Unfused.h"

#include "autotune/Analysis/Contraction.h"
#include "autotune/Tuning/Candidates.h"
#include "lib/CodeGen/NVGPU/SharedMemory.h"
#include "lib/Fusion/Fusion.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

namespace {
struct Part {
  GeneratedKernel generated;
  /// For each of its operands and scratch buffers, the candidate's.
  SmallVector<unsigned> buffers;
  /// Its symbols in terms of the kernel's, and the operands that are sizes.
  Shape symbols;
  std::map<size_t, Size> sizeOperands;
};

class Unfused final : public Generator {
public:
  Unfused(const KernelStructure &structure, TargetAttr target)
      : kernel(structure.kernel), target(target) {}

  SmallVector<Knob> getKnobs() const override { return {}; }
  StringRef findViolation(const Knobs &) const override { return ""; }
  void build(const Knobs &, CandidateBuilder &candidate) const override;

private:
  FailureOr<GeneratedKernel> generateBestGuess(KernelOp part) const;
  FailureOr<std::vector<Part>> buildParts(func::FuncOp function,
                                          ModuleOp module,
                                          CandidateBuilder &candidate) const;

  mutable KernelOp kernel;
  TargetAttr target;
};
} // namespace

static Value getUnshaped(Value tensor) {
  while (tensor.getDefiningOp() && (isReshape(tensor.getDefiningOp()) ||
                                    isa<ShapedOp>(tensor.getDefiningOp())))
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
Unfused::buildParts(func::FuncOp function, ModuleOp module,
                    CandidateBuilder &candidate) const {
  DenseMap<Value, unsigned> buffers;
  for (BlockArgument argument : function.getArguments())
    buffers[argument] = argument.getArgNumber();
  for (OpOperand &result : function.front().getTerminator()->getOpOperands())
    buffers[getUnshaped(result.get())] =
        candidate.getResultBuffer(result.getOperandNumber());

  std::vector<Part> parts;
  for (auto call : function.getOps<CallOp>()) {
    auto callee = module.lookupSymbol<KernelOp>(call.getKernel());
    FailureOr<GeneratedKernel> generated = generateBestGuess(callee);
    if (failed(generated))
      return failure();
    Part &part = parts.emplace_back(Part{std::move(*generated)});
    for (Value operand :
         llvm::concat<Value>(call.getInputs(), call.getResults())) {
      if (std::optional<Size> size = findSize(operand)) {
        part.sizeOperands[part.buffers.size()] = *size;
        part.buffers.push_back(0);
        continue;
      }
      Value tensor = getUnshaped(operand);
      if (!buffers.contains(tensor))
        buffers[tensor] = candidate.addScratch(getElementTypeOrSelf(tensor),
                                               getSizes(tensor).getProduct());
      part.buffers.push_back(buffers[tensor]);
    }
    for (unsigned symbol : llvm::seq(callee.getSymbols().size()))
      part.symbols.push_back(
          part.sizeOperands.at(callee.findDimensionOf(symbol)->first));
    const LaunchPlan &plan = part.generated.plan;
    for (auto [buffer, bytes] : llvm::enumerate(plan.getScratchSizes()))
      part.buffers.push_back(candidate.addScratch(
          IntegerType::get(target.getContext(), 8),
          bytes.substitute(part.symbols),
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
  auto translate = [&](std::optional<std::vector<Size>> &sizes) {
    if (sizes)
      for (Size &size : *sizes)
        size = size.substitute(part.symbols);
  };
  if (launch.blocks)
    launch.blocks = launch.blocks->substitute(part.symbols);
  translate(launch.scalars);
  for (TensorMap &map : launch.tensorMaps) {
    map.buffer = part.buffers[map.buffer];
    translate(map.sizes);
    translate(map.strides);
  }
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    for (NamedAttribute attribute : source->getDialectAttrs())
      function.op->setAttr(attribute.getName(), attribute.getValue());
    // The source's ops name it.
    [[maybe_unused]] SharedMemory shared(function);
    Values parameters =
        llvm::map_to_vector(part.buffers, [&](unsigned buffer) -> Value {
          return function.op.getArgument(buffer);
        });
    for (auto [position, parameter] : llvm::enumerate(parameters))
      if (part.sizeOperands.contains(position))
        parameter =
            function.addressing.materialize(part.sizeOperands.at(position))
                .to(function.emit.getIndexType());
    parameters.append(function.scalars);
    parameters.append(function.tensorMaps);
    IRMapping mapping;
    mapping.map(source.getArguments(), parameters);
    for (Operation &op : source.front().without_terminator())
      function.emit.clone(op, mapping);
  });
}

/// Says of the function's arguments what the kernel declares of its own.
static void bindSymbols(func::FuncOp function, KernelOp kernel) {
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(kernel.getLoc(), &function.front());
  SmallVector<SmallVector<OpOperand *>> uses;
  for (Value argument : function.getArguments())
    uses.emplace_back(llvm::make_pointer_range(argument.getUses()));
  // Only the sizes of these values matter, since no host code is run.
  SmallVector<Value> symbols;
  for (SymbolAttr symbol : kernel.getSymbols())
    symbols.push_back(SymbolOp::create(
        builder, builder.getIndexType(),
        arith::ConstantIndexOp::create(builder, symbol.getSample()),
        symbols.size(), symbol));
  auto create = [&](const Size &size) {
    return cast<Value>(
        createSize(builder, builder.getLoc(), size,
                   [&](unsigned each) { return symbols[each]; }));
  };
  for (auto [own, argument, users] :
       llvm::zip_equal(kernel.getArguments(), function.getArguments(), uses)) {
    if (!kernel.getDeclaredShape(own.getArgNumber()))
      continue;
    Value bound;
    if (std::optional<Size> size = findSize(own)) {
      bound = create(*size);
    } else {
      SmallVector<Value> sizes;
      for (const Size &each : getSizes(own))
        if (!each.isStatic())
          sizes.push_back(create(each));
      bound = ShapedOp::create(builder, argument.getType(), argument, sizes);
    }
    for (OpOperand *use : users)
      use->set(bound);
  }
}

OwningOpRef<func::FuncOp> autotune::outlineParts(KernelOp kernel,
                                                 ModuleOp module) {
  KernelKind kind = KernelStructure::analyze(kernel)->kind;
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(kernel.getLoc(), module.getBody());
  auto function =
      func::FuncOp::create(builder, "whole", kernel.getFunctionType());
  IRMapping mapping;
  kernel.getBody().cloneInto(&function.getBody(), mapping);
  Operation *terminator = function.front().getTerminator();
  builder.setInsertionPoint(terminator);
  func::ReturnOp::create(builder, terminator->getOperands());
  terminator->erase();
  bindSymbols(function, kernel);

  if (kind == KernelKind::Contraction)
    separateSiblings(
        *llvm::find_if(function.getOps<linalg::GenericOp>(), isAnchor));

  KernelTable kernels(module);
  LogicalResult outlined = outlineTensorOps(
      function.front(), kernels,
      kind == KernelKind::Attention ? Fusion::RowChains : Fusion::OneAnchor);
  function->remove();
  OwningOpRef<func::FuncOp> owned = function;
  return succeeded(outlined) ? std::move(owned) : nullptr;
}

void Unfused::build(const Knobs &, CandidateBuilder &candidate) const {
  OwningOpRef<ModuleOp> module = ModuleOp::create(kernel.getLoc());
  OwningOpRef<func::FuncOp> function = outlineParts(kernel, *module);
  if (!function)
    return candidate.fail();
  FailureOr<std::vector<Part>> parts =
      buildParts(*function, *module, candidate);
  if (failed(parts))
    return candidate.fail();
  unsigned count = 0;
  for (Part &part : *parts)
    for (const Launch &launch : part.generated.plan.launches)
      adoptLaunch(part, launch, "_" + std::to_string(count++), candidate);
}

Match autotune::matchUnfused(const KernelStructure &structure,
                             TargetAttr target) {
  std::optional<Contraction> product =
      Contraction::matchWithSiblings(structure);
  if (!structure.isCompound &&
      (!product || structure.hasTies() ||
       product->siblings.empty() == (structure.kernel.getNumResults() == 1)))
    return Match::decline("the kernel has no parts to take apart");
  return std::make_unique<Unfused>(structure, target);
}
