//===- Reference.cpp - The plain lowering that others must match ----------===//

#include "autotune/Target/Reference.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/Analysis/Numerics.h"
#include "autotune/Target/KernelAbi.h"
#include "lib/Target/CodeGen.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;
using linalg::LinalgOp;

constexpr int64_t kBlockThreads = 128;
constexpr StringLiteral kStandInAttrName = "autotune.stand_in";

void autotune::eraseUnusedGlobals(ModuleOp module) {
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
    if (isa<memref::GlobalOp, ml_program::GlobalOp>(op) &&
        cast<SymbolOpInterface>(op).isPrivate() && users.useEmpty(&op))
      op.erase();
}

/// Upstream does not copy an output that the body never reads, even where the
/// op leaves elements of it alone. These stand-in reads make it do so.
static void readPartlyWrittenOutputs(ModuleOp module) {
  module.walk([&](LinalgOp op) {
    for (OpOperand &output : op.getDpsInitsMutable())
      if (isa<TensorType>(output.get().getType()) && isRead(output) &&
          !op.payloadUsesValueFromOperand(&output)) {
        auto builder = OpBuilder::atBlockBegin(op.getBlock());
        Value element = op.getMatchingBlockArgument(&output);
        UnrealizedConversionCastOp::create(builder, op.getLoc(),
                                           element.getType(), element)
            ->setAttr(kStandInAttrName, builder.getUnitAttr());
      }
  });
}

LogicalResult autotune::bufferizePlainly(ModuleOp module) {
  // Front ends leave globals that no later pass would lower.
  eraseUnusedGlobals(module);
  dropEmptyPieces(module);
  for (auto function : module.getOps<func::FuncOp>())
    for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
      if (isa<TensorType>(type) && !function.isExternal())
        function.setArgAttr(
            index, bufferization::BufferizationDialect::kWritableAttrName,
            BoolAttr::get(module.getContext(), false));

  bufferization::OneShotBufferizationOptions options;
  options.bufferizeFunctionBoundaries = true;
  options.allowReturnAllocsFromLoops = true;
  options.setFunctionBoundaryTypeConversion(
      bufferization::LayoutMapOption::IdentityLayoutMap);
  options.opFilter.denyOperation([](Operation *op) {
    return isa<KernelOp>(op) || op->getParentOfType<KernelOp>();
  });
  bufferization::BufferizationState state;
  readPartlyWrittenOutputs(module);
  if (failed(runOneShotModuleBufferize(module, options, state)))
    return failure();
  module.walk([](UnrealizedConversionCastOp read) {
    if (read->hasAttr(kStandInAttrName))
      read.erase();
  });
  return success();
}

static Type getWiderType(Type type) {
  Builder builder(type.getContext());
  if (!isa<FloatType>(type))
    return type;
  return type.getIntOrFloatBitWidth() < 32 ? builder.getF32Type()
                                           : builder.getF64Type();
}

static Value convert(OpBuilder &builder, Value value, Type type) {
  return value.getType() == type
             ? value
             : convertScalarToDtype(builder, value.getLoc(), value, type,
                                    /*isUnsignedCast=*/false);
}

/// Retypes the accumulators and the ops that carry them, then converts wherever
/// an operand no longer has the type that its user needs.
static void widenBody(GenericOp op,
                      const SmallPtrSet<Operation *, 4> &carriers) {
  SmallVector<std::pair<OpOperand *, Type>> needs;
  op.getBody()->walk([&](Operation *user) {
    bool isWide = carriers.contains(user) || user == &op.getBody()->back();
    for (OpOperand &operand : user->getOpOperands()) {
      Type type = operand.get().getType();
      needs.emplace_back(&operand, isWide ? getWiderType(type) : type);
    }
  });
  for (BlockArgument accumulator : op.getRegionOutputArgs())
    accumulator.setType(getWiderType(accumulator.getType()));
  for (Operation *carrier : carriers)
    carrier->getResult(0).setType(
        getWiderType(carrier->getResult(0).getType()));
  for (auto [operand, type] : needs) {
    OpBuilder builder(operand->getOwner());
    operand->set(convert(builder, operand->get(), type));
  }
}

static GenericOp generalize(RewriterBase &rewriter, LinalgOp op) {
  rewriter.setInsertionPoint(op);
  auto generic = dyn_cast<GenericOp>(op.getOperation());
  return generic ? generic : *linalg::generalizeNamedOp(rewriter, op);
}

/// Names each loop by what it does, and moves the parallel ones outermost.
static GenericOp normalizeLoops(RewriterBase &rewriter, LinalgOp op) {
  GenericOp generic = generalize(rewriter, op);
  SmallVector<unsigned> order = getIndependentLoops(generic);
  SmallVector<Attribute> kinds(generic.getNumLoops(),
                               rewriter.getAttr<linalg::IteratorTypeAttr>(
                                   utils::IteratorType::reduction));
  for (unsigned loop : order)
    kinds[loop] = rewriter.getAttr<linalg::IteratorTypeAttr>(
        utils::IteratorType::parallel);
  generic.setIteratorTypesAttr(rewriter.getArrayAttr(kinds));
  order.append(
      llvm::filter_to_vector(getSerialLoops(generic), [&](unsigned loop) {
        return !llvm::is_contained(order, loop);
      }));
  return order.empty()
             ? generic
             : *linalg::interchangeGenericOp(rewriter, generic, order);
}

void autotune::widenAccumulators(Operation *root, bool widensF32) {
  IRRewriter rewriter(root->getContext());
  root->walk([&](LinalgOp named) {
    if (llvm::none_of(getAccumulatingOps(named), [&](Operation *step) {
          return step->getResult(0).getType().getIntOrFloatBitWidth() <=
                 (widensF32 ? 32U : 16U);
        }))
      return;
    GenericOp op = generalize(rewriter, named);
    widenBody(op, getAccumulatingOps(op));

    Location location = op.getLoc();
    for (OpOperand &output : op.getDpsInitsMutable()) {
      Value narrow = output.get();
      rewriter.setInsertionPoint(op);
      SmallVector<OpFoldResult> sizes =
          memref::getMixedSizes(rewriter, location, narrow);
      Type type = getWiderType(getElementTypeOrSelf(narrow));
      // A kernel has no heap.
      bool isOnStack =
          !op.hasDynamicShape() && (op->getParentOfType<gpu::LaunchOp>() ||
                                    op->getParentOfType<KernelOp>());
      Value wide =
          isOnStack
              ? memref::AllocaOp::create(
                    rewriter, location, MemRefType::get(getShape(narrow), type))
              : Value(memref::AllocOp::create(rewriter, location, sizes, type));
      linalg::CopyOp::create(rewriter, location, narrow, wide);
      output.set(wide);
      rewriter.setInsertionPointAfter(op);
      linalg::CopyOp::create(rewriter, location, wide, narrow);
      if (!isOnStack)
        memref::DeallocOp::create(rewriter, location, wide);
    }
  });
}

Operation *autotune::cloneWithOperands(OpBuilder &builder, Operation *op,
                                       IRMapping &mapping) {
  for (Value value : getUsedValues(op))
    if (!mapping.contains(value))
      cloneWithOperands(builder, value.getDefiningOp(), mapping);
  return builder.clone(*op, mapping);
}

LogicalResult autotune::lowerToLoops(LinalgOp op) {
  if (getIndependentLoops(op).empty())
    wrapInParallelLoop(op);
  IRRewriter rewriter(op.getContext());
  GenericOp generic = normalizeLoops(rewriter, op);
  rewriter.setInsertionPoint(generic);
  if (failed(linalg::linalgOpToParallelLoops(rewriter, generic)))
    return generic.emitError("upstream cannot lower this op to loops");
  rewriter.eraseOp(generic);
  return success();
}

scf::ParallelOp autotune::wrapInParallelLoop(Operation *op) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Value one = arith::ConstantIndexOp::create(builder, 1);
  auto loop = scf::ParallelOp::create(builder, zero, one, one);
  op->moveBefore(loop.getBody()->getTerminator());
  return loop;
}

/// Gives each iteration of a loop with constant bounds a thread of its own, and
/// returns how many there are.
static int64_t distribute(scf::ParallelOp loop) {
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  auto fold = [](Value bound) {
    return foldInteger(bound, [](Value) { return std::nullopt; }).value_or(1);
  };
  Value block = gpu::BlockIdOp::create(builder, gpu::Dimension::x);
  Value first = arith::MulIOp::create(builder, block, constant(kBlockThreads));
  Value thread = arith::AddIOp::create(
      builder, first, gpu::ThreadIdOp::create(builder, gpu::Dimension::x));

  int64_t threads = 1;
  Value rest = thread;
  SmallVector<Value> point(loop.getNumLoops());
  for (auto [index, low, high, step] :
       llvm::reverse(llvm::zip_equal(point, loop.getLowerBound(),
                                     loop.getUpperBound(), loop.getStep()))) {
    int64_t trips = std::max<int64_t>(
        llvm::divideCeilSigned(fold(high) - fold(low), fold(step)), 0);
    threads *= trips;
    Value extent = constant(std::max<int64_t>(trips, 1));
    Value trip = arith::RemUIOp::create(builder, rest, extent);
    index = arith::AddIOp::create(builder, low,
                                  arith::MulIOp::create(builder, trip, step));
    rest = arith::DivUIOp::create(builder, rest, extent);
  }
  auto guard = scf::IfOp::create(
      builder, arith::CmpIOp::create(builder, arith::CmpIPredicate::ult, thread,
                                     constant(threads)));
  IRRewriter rewriter(builder);
  rewriter.eraseOp(loop.getBody()->getTerminator());
  rewriter.inlineBlockBefore(loop.getBody(), guard.thenYield(), point);
  rewriter.eraseOp(loop);
  return threads;
}

FailureOr<Launch> autotune::addPlainLaunch(gpu::GPUModuleOp module,
                                           Operation *op, ValueRange buffers) {
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(op->getLoc(), module.getBody());
  Launch launch{"reference" +
                std::to_string(module.getBody()->getOperations().size())};
  SmallVector<Type> types = getParameterTypes(buffers.getTypes());
  auto function = gpu::GPUFuncOp::create(builder, launch.entry,
                                         builder.getFunctionType(types, {}));
  function->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                    builder.getUnitAttr());
  builder.setInsertionPointToEnd(&function.front());
  IRMapping mapping;
  ValueRange params = function.getArguments();
  for (Value buffer : buffers) {
    // This lets LLVM keep an accumulator in a register.
    if (isa<MemRefType>(buffer.getType()))
      function.setArgAttr(types.size() - params.size(),
                          LLVM::LLVMDialect::getNoAliasAttrName(),
                          builder.getUnitAttr());
    mapping.map(buffer, takeArgument(builder, buffer.getType(), params));
  }
  Operation *copy = cloneWithOperands(builder, op, mapping);
  gpu::ReturnOp::create(builder);
  if (auto structured = dyn_cast<LinalgOp>(copy);
      structured && failed(lowerToLoops(structured)))
    return failure();
  int64_t threads = distribute(*function.getOps<scf::ParallelOp>().begin());
  launch.grid[0] = llvm::divideCeilSigned(threads, kBlockThreads);
  launch.block[0] = kBlockThreads;
  return launch;
}

OwningOpRef<ModuleOp> autotune::wrapAsFunction(KernelOp kernel) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(kernel.getLoc());
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(kernel.getLoc(), module->getBody());
  auto function = func::FuncOp::create(
      builder, "kernel",
      builder.getFunctionType(kernel.getArgumentTypes(), {}));
  IRMapping mapping;
  kernel.getBody().cloneInto(&function.getBody(), mapping);
  Operation *terminator = function.front().getTerminator();
  builder.setInsertionPoint(terminator);
  for (Value result : terminator->getOperands()) {
    auto type = cast<TensorType>(result.getType());
    (void)function.insertArgument(
        function.getNumArguments(),
        MemRefType::get(type.getShape(), type.getElementType()), {},
        builder.getLoc());
    bufferization::MaterializeInDestinationOp::create(
        builder, Type(), result, function.getArguments().back(),
        /*restrict=*/true, /*writable=*/true);
  }
  func::ReturnOp::create(builder);
  terminator->erase();
  return module;
}

Candidate autotune::getBaseline(KernelOp kernel) {
  Candidate baseline{"hand-written", {}};
  for (auto knob : kernel.getOps<KnobOp>())
    baseline.knobs[knob.getName()] = knob.getValues().front();
  return baseline;
}

static FailureOr<GeneratedKernel> generateInPlace(KernelOp kernel,
                                                  TargetAttr target) {

  if (isa<gpu::LaunchOp>(kernel.getProgram()))
    return generate(kernel, target, getBaseline(kernel));
  OpBuilder builder(kernel.getContext());
  GeneratedKernel reference;
  reference.module =
      gpu::GPUModuleOp::create(builder, kernel.getLoc(), "reference");
  FailureOr<Launch> launch = addPlainLaunch(
      *reference.module, kernel.getProgram(), kernel.getArguments());
  if (failed(launch))
    return failure();
  reference.plan.launches.push_back(std::move(*launch));
  return reference;
}

FailureOr<GeneratedKernel> autotune::generateReference(KernelOp kernel,
                                                       TargetAttr target) {
  if (kernel.getProgram())
    return generateInPlace(kernel, target);
  OwningOpRef<ModuleOp> module = wrapAsFunction(kernel);
  auto function = cast<func::FuncOp>(module->getBody()->front());
  if (failed(bufferizePlainly(*module)))
    return failure();
  lowerCopies(function);
  widenAccumulators(function);

  GeneratedKernel reference;
  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel.getContext());
  reference.module = gpu::GPUModuleOp::create(builder, "reference");
  SmallVector<Value> buffers(function.getArguments());
  for (auto allocation : function.getOps<memref::AllocOp>()) {
    buffers.push_back(allocation);
    reference.plan.scratchBytes.push_back(getByteSize(allocation.getType()));
  }
  for (auto op : function.getOps<LinalgOp>()) {
    FailureOr<Launch> launch = addPlainLaunch(*reference.module, op, buffers);
    if (failed(launch))
      return failure();
    reference.plan.launches.push_back(std::move(*launch));
  }
  return reference;
}
