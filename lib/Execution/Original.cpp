//===- Original.cpp - Running an untuned program --------------------------===//

#include "lib/Execution/Original.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/CodeGen/Backend/Compiler.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "autotune/Execution/Check.h"
#include "autotune/Import/FrontEnds.h"
#include "autotune/Pipelines/Pipelines.h"
#include "autotune/Tuning/Candidates.h"
#include "lib/CodeGen/Generators/Schedule/Schedule.h"
#include "lib/CodeGen/Reference/ErrorBounds.h"
#include "lib/CodeGen/Reference/ErrorRules.h"
#include "lib/CodeGen/Reference/PlainLoops.h"
#include "lib/CodeGen/Reference/Slack.h"
#include "lib/Execution/Harness.h"
#include "lib/Fusion/Fusion.h"
#include "lib/HostLowering/HostLowering.h"
#include "lib/Import/Launches.h"
#include "lib/Preprocess/Preprocess.h"
#include "runtime/Tuner/Measure/Values.h"
#include "runtime/Tuner/Plan/Elements.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace autotune;

/// Fewer iterations take the CPU less time than compiling for the GPU does.
constexpr int64_t kMinGpuIterations = int64_t{1} << 26;

/// The values that a launch of `op` needs, if it can have one.
static SetVector<Value> findLaunchOperands(scf::ParallelOp op) {
  SetVector<Value> operands = getUsedValues(op);
  operands.remove_if(
      [](Value value) { return matchPattern(value, m_Constant()); });
  auto canCopy = [](Value value) {
    auto type = dyn_cast<MemRefType>(value.getType());
    return isInPlaceArgument(value.getType()) &&
           (!type || (type.hasStaticShape() && type.getLayout().isIdentity()));
  };
  if (!llvm::all_of(operands, canCopy) || findProgramObstacle(op))
    return {};
  return operands;
}

static void replaceWithLaunch(scf::ParallelOp op, ValueRange operands,
                              StringRef binary, const Launch &launch,
                              RuntimeCalls &runtime) {
  runtime.setInsertionPoint(op);
  Value stream = runtime.getThreadStream();
  SmallVector<Value> params = operands;
  for (Value &param : params) {
    if (!isa<MemRefType>(param.getType()))
      continue;
    Value bytes = runtime.getSpanBytes(param);
    Value host = runtime.getAddress(param);
    param = runtime.allocate(bytes, stream);
    runtime.copy(param, host, bytes, stream);
  }
  Value one = runtime.getI64(1);
  runtime.launch(binary,
                 {launch, {runtime.getI64(launch.grid[0]), one, one}, params},
                 stream);
  for (auto [operand, param] : llvm::zip_equal(operands, params)) {
    if (isWrittenIn(operand, op))
      runtime.copy(runtime.getAddress(operand), param,
                   runtime.getSpanBytes(operand), stream);
    if (operand != param)
      runtime.release(param, stream);
  }
  op.erase();
}

static LogicalResult
moveToGpu(ModuleOp module, SmallVector<scf::ParallelOp> ops, StringRef arch) {
  constexpr StringLiteral kName = "mlir_autotune_reference";
  llvm::erase_if(
      ops, [](scf::ParallelOp op) { return findLaunchOperands(op).empty(); });
  if (ops.empty())
    return success();

  OpBuilder builder(module.getContext());
  GeneratedKernel kernels{.isReference = true};
  kernels.module = gpu::GPUModuleOp::create(builder, module.getLoc(), kName);
  for (scf::ParallelOp op : ops) {
    FailureOr<Launch> launch = addPlainLaunch(
        *kernels.module, op, findLaunchOperands(op).getArrayRef());
    if (failed(launch))
      return failure();
    kernels.plan.launches.push_back(*launch);
  }
  auto target = TargetAttr::get(module.getContext(), arch, "", 1, 0, "");
  FailureOr<CompiledKernel> compiled = compile(std::move(kernels), target);
  if (failed(compiled))
    return failure();
  builder.setInsertionPointToStart(module.getBody());
  createBinary(builder, module.getLoc(), kName, target, compiled->binary);
  module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                  builder.getUnitAttr());
  RuntimeCalls runtime(module);
  for (auto [op, launch] : llvm::zip_equal(ops, compiled->plan.launches))
    replaceWithLaunch(op, findLaunchOperands(op).getArrayRef(), kName, launch,
                      runtime);
  return success();
}

/// Upstream cannot run a `gpu.launch` on the CPU, nor on memory that is not
/// registered. So these do go through our own compiler and placement, with the
/// first value of each knob.
static LogicalResult applyBaselines(ModuleOp module, StringRef gpuArch) {
  MLIRContext *context = module.getContext();
  auto target = TargetAttr::get(context, gpuArch.empty() ? "host" : gpuArch, "",
                                1, 0, "");
  module->setAttr(kTargetAttrName, target);
  for (auto kernel : module.getOps<KernelOp>()) {
    FailureOr<GeneratedKernel> generated = generateReference(kernel, target);
    if (failed(generated))
      return failure();
    FailureOr<CompiledKernel> compiled = compile(std::move(*generated), target);
    if (failed(compiled))
      return failure();
    kernel.setWinnerAttr(
        WinnerAttr::get(context, getBaseline(kernel), *compiled));
  }
  PassManager passes(context);
  passes.addPass(createApplyFor({}));
  return passes.run(module);
}

/// Calls `instrument` between the lowering to loops and the move to the device.
static LogicalResult lower(ModuleOp module, StringRef gpuArch,
                           function_ref<void()> instrument = nullptr) {
  // The original leaves its tensors alone, so it shares no mistake of an update
  // in place.
  for (auto function : module.getOps<func::FuncOp>())
    for (unsigned position : llvm::seq(function.getNumArguments()))
      function.removeArgAttr(
          position, bufferization::BufferizationDialect::kWritableAttrName);
  if (failed(prepareLaunches(module)) || failed(bufferizeProgram(module)))
    return failure();
  SmallVector<scf::ParallelOp> large;
  for (auto function : module.getOps<func::FuncOp>())
    if (failed(lowerToPlainLoops(
            function, [&](scf::ParallelOp loop, int64_t iterations) {
              // A single thread is faster on the CPU.
              if (iterations >= kMinGpuIterations &&
                  !llvm::all_of(loop.getUpperBound(), isOneInteger))
                large.push_back(loop);
            })))
      return failure();
  if (instrument)
    instrument();

  KernelTable kernels(module);
  if (failed(outlineLaunches(module, kernels)))
    return failure();
  if (!module.getOps<KernelOp>().empty())
    return applyBaselines(module, gpuArch);
  return gpuArch.empty() ? success() : moveToGpu(module, large, gpuArch);
}

static void inlineKernel(CallOp call, KernelOp kernel) {
  ImplicitLocOpBuilder builder(call.getLoc(), call);
  // A call may know sizes and signs that its kernel leaves open.
  auto castTo = [&](Type type, Value value) {
    if (Type element = getElementTypeOrSelf(type);
        element != getElementTypeOrSelf(value)) {
      auto shaped = dyn_cast<ShapedType>(value.getType());
      value = UnrealizedConversionCastOp::create(
                  builder, shaped ? shaped.clone(element) : element, value)
                  .getResult(0);
    }
    return type == value.getType()
               ? value
               : Value(tensor::CastOp::create(builder, type, value));
  };
  IRMapping mapping;
  for (auto [argument, operand] :
       llvm::zip_equal(kernel.getArguments(), call.getInputs())) {
    Value input = operand;
    // A copy keeps the old values while a tied result is written.
    if (isa<TensorType>(argument.getType()) &&
        isa<MemRefType>(input.getType())) {
      Type type = getKernelType(input.getType());
      input = bufferization::AllocTensorOp::create(
          builder, cast<RankedTensorType>(type), ValueRange(),
          bufferization::ToTensorOp::create(builder, type, input,
                                            /*restrict=*/true));
    }
    mapping.map(argument, castTo(argument.getType(), input));
  }
  for (Operation &op : kernel.front().without_terminator())
    builder.clone(op, mapping);
  for (auto [index, value, output] :
       llvm::enumerate(kernel.getReturnedValues(),
                       call.getOutputs().take_front(kernel.getNumResults()))) {
    Value result =
        castTo(getKernelType(output.getType()), mapping.lookup(value));
    if (call.getNumResults() > 0)
      call.getResult(index).replaceAllUsesWith(result);
    else
      bufferization::MaterializeInDestinationOp::create(
          builder, Type(), result, output, /*restrict=*/false,
          /*writable=*/true);
  }
  call.erase();
}

LogicalResult autotune::prepareOriginal(ModuleOp original) {
  // An input may have been outlined already, to pin its candidates.
  SymbolTable symbols(original);
  original.walk([&](CallOp call) {
    inlineKernel(call, symbols.lookup<KernelOp>(call.getKernel()));
  });
  for (auto kernel : llvm::make_early_inc_range(original.getOps<KernelOp>()))
    kernel.erase();
  return success(succeeded(takeSchedule(original, "")) &&
                 succeeded(lowerFrontEndOps(original)));
}

LogicalResult autotune::lowerOriginal(ModuleOp original, StringRef gpuArch) {
  return lower(original, gpuArch);
}

/// Makes the entry show the bounds of all that it shows.
static void addBounds(func::FuncOp entry, ArrayRef<unsigned> writable) {
  Uncertainty uncertainty(entry);
  if (!uncertainty.canBeBounded())
    return;
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(entry.getLoc(), &entry.front());
  DenseMap<Value, Value> shadows;
  // Its allocations start as zeros, so the inputs count as exact.
  for (Value argument : entry.getArguments())
    if (uncertainty.contains(argument))
      shadows[argument] = allocateShadow(builder, argument);
  carryErrorBounds(entry, uncertainty, shadows);

  Type f32 = builder.getF32Type(),
       anyArray = UnrankedMemRefType::get(f32, Attribute());
  builder.setInsertionPoint(entry);
  auto printer = func::FuncOp::create(builder, kBoundsPrinterName,
                                      builder.getFunctionType(anyArray, {}));
  printer.setPrivate();
  auto show = [&](Value value) {
    Value shadow = shadows.lookup(value), array = shadow;
    if (!shadow) {
      array = memref::AllocOp::create(builder, MemRefType::get(0, f32));
    } else if (!isa<BaseMemRefType>(shadow.getType())) {
      array = memref::AllocOp::create(builder, MemRefType::get({}, f32));
      memref::StoreOp::create(builder, ErrorRules(builder).toBound(shadow),
                              array);
    }
    func::CallOp::create(builder, printer,
                         builder.createOrFold<memref::CastOp>(anyArray, array));
  };
  entry.walk([&](Operation *op) {
    builder.setInsertionPoint(op);
    if (isPrint(op)) {
      for (Value operand : op->getOperands())
        if (isa<BaseMemRefType>(operand.getType()) &&
            getElementType(getElementTypeOrSelf(operand)))
          show(operand);
    } else if (isa<func::ReturnOp>(op)) {
      llvm::for_each(op->getOperands(), show);
      for (unsigned position : writable)
        show(entry.getArgument(position));
    }
  });
}

Original::Original(func::FuncOp entry, StringRef gpuArch, StringRef allow)
    : entry(entry), gpuArch(gpuArch), allow(allow) {
  for (auto [position, type] : llvm::enumerate(entry.getArgumentTypes()))
    if (isa<MemRefType>(type))
      writable.push_back(position);
}

/// Leaves the entry as the module's only function, as far as it can.
static LogicalResult inlineAll(ModuleOp module, func::FuncOp entry) {
  for (auto function : module.getOps<func::FuncOp>()) {
    function.setPrivate();
    // Inlined in a loop, it would never give its stack back.
    function.walk([&](memref::AllocaOp) { function.setNoInline(true); });
  }
  entry.setPublic();
  PassManager passes(module.getContext());
  passes.addPass(createSymbolDCEPass());
  // Without the inliner's usual canonicalizer, the ops stay as they are
  // written.
  passes.addPass(createInlinerPass({}, [](OpPassManager &) {}));
  return passes.run(module);
}

/// A sum that is written as loops gets its slack as a linalg op. The entry is
/// only ever run on arrays of its own, which do not overlap.
static LogicalResult exposeSums(ModuleOp module, func::FuncOp entry) {
  for (BlockArgument argument : entry.getArguments())
    if (isa<MemRefType>(argument.getType()))
      entry.setArgAttr(argument.getArgNumber(),
                       LLVM::LLVMDialect::getNoAliasAttrName(),
                       UnitAttr::get(module.getContext()));
  raiseLoops(module);
  PassManager passes(module.getContext());
  passes.addPass(createLowerAffinePass());
  return passes.run(module);
}

FailureOr<Observations>
Original::runAs(std::unique_ptr<Program> &program, ArrayRef<Array> arguments,
                function_ref<void(func::FuncOp)> instrument) {
  if (!program) {
    OwningOpRef<ModuleOp> module = entry->getParentOfType<ModuleOp>().clone();
    auto copy = module->lookupSymbol<func::FuncOp>(entry.getName());
    if (failed(inlineAll(*module, copy)) || failed(exposeSums(*module, copy)))
      return failure();
    markSlack(*module, allow);
    if (failed(lower(*module, gpuArch, [&] { instrument(copy); })))
      return failure();
    auto compiled = Program::compile(copy, arguments, /*isQuiet=*/true);
    if (failed(compiled))
      return failure();
    program = std::move(*compiled);
  }
  return program->run(arguments);
}

FailureOr<Observations> Original::run(ArrayRef<Array> arguments) {
  ++runs;
  return runAs(bounded, arguments,
               [&](func::FuncOp copy) { addBounds(copy, writable); });
}

FailureOr<Observations> Original::runPerturbed(std::vector<Array> arguments,
                                               int64_t seed) {
  // Its globals must be as the last run found them.
  if (!llvm::all_of(entry->getBlock()->getOps<memref::GlobalOp>(),
                    [](memref::GlobalOp each) { return each.getConstant(); })) {
    if (runs > 1)
      return failure();
    perturbed.reset();
  }
  arguments.push_back(
      {ElementType::I64, {}, encodeElement(ElementType::I64, double(seed))});
  return runAs(perturbed, arguments, [](func::FuncOp copy) {
    (void)copy.insertArgument(copy.getNumArguments(),
                              IntegerType::get(copy.getContext(), 64), {},
                              copy.getLoc());
    perturb(copy, Uncertainty(copy), copy.getArguments().back());
  });
}
