//===- Reference.cpp - The plain lowering that others must match ----------===//

#include "autotune/Target/Reference.h"

#include "autotune/Analysis/Numerics.h"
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

void autotune::eraseUnusedGlobals(ModuleOp module) {
  SymbolTableCollection tables;
  SymbolUserMap users(tables, module);
  for (Operation &op : llvm::make_early_inc_range(*module.getBody()))
    if (isa<memref::GlobalOp, ml_program::GlobalOp>(op) &&
        cast<SymbolOpInterface>(op).isPrivate() && users.useEmpty(&op))
      op.erase();
}

LogicalResult autotune::bufferizePlainly(ModuleOp module) {
  // Front ends leave globals that no later pass would lower.
  eraseUnusedGlobals(module);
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
  return runOneShotModuleBufferize(module, options, state);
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
  SmallVector<unsigned> order = getParallelLoops(generic);
  SmallVector<Attribute> kinds(generic.getNumLoops(),
                               rewriter.getAttr<linalg::IteratorTypeAttr>(
                                   utils::IteratorType::reduction));
  for (unsigned loop : order)
    kinds[loop] = rewriter.getAttr<linalg::IteratorTypeAttr>(
        utils::IteratorType::parallel);
  generic.setIteratorTypesAttr(rewriter.getArrayAttr(kinds));
  order.append(getSerialLoops(generic));
  return order.empty()
             ? generic
             : *linalg::interchangeGenericOp(rewriter, generic, order);
}

void autotune::widenAccumulators(Operation *root) {
  IRRewriter rewriter(root->getContext());
  root->walk([&](LinalgOp named) {
    if (getAccumulatingOps(named).empty())
      return;
    GenericOp op = generalize(rewriter, named);
    widenBody(op, getAccumulatingOps(op));

    Location location = op.getLoc();
    for (OpOperand &output : op.getDpsInitsMutable()) {
      Value narrow = output.get();
      rewriter.setInsertionPoint(op);
      Value wide = memref::AllocOp::create(
          rewriter, location, memref::getMixedSizes(rewriter, location, narrow),
          getWiderType(getElementTypeOrSelf(narrow)));
      linalg::CopyOp::create(rewriter, location, narrow, wide);
      output.set(wide);
      rewriter.setInsertionPointAfter(op);
      linalg::CopyOp::create(rewriter, location, wide, narrow);
      memref::DeallocOp::create(rewriter, location, wide);
    }
  });
}

/// Clones `op`, after the views and constants that it needs.
static Operation *cloneWithOperands(OpBuilder &builder, Operation *op,
                                    IRMapping &mapping) {
  SetVector<Value> needed(llvm::from_range, op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), needed);
  for (Value value : needed)
    if (!mapping.contains(value))
      cloneWithOperands(builder, value.getDefiningOp(), mapping);
  return builder.clone(*op, mapping);
}

FailureOr<Launch> autotune::addPlainLaunch(gpu::GPUModuleOp module, LinalgOp op,
                                           ValueRange buffers) {
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(op.getLoc(), module.getBody());
  Launch launch{"reference" +
                std::to_string(module.getBody()->getOperations().size())};
  SmallVector<Type> types;
  for (Type type : buffers.getTypes())
    types.push_back(isa<MemRefType>(type)
                        ? LLVM::LLVMPointerType::get(op.getContext())
                        : type);
  auto function = gpu::GPUFuncOp::create(builder, launch.entry,
                                         builder.getFunctionType(types, {}));
  function->setAttr(gpu::GPUDialect::getKernelFuncAttrName(),
                    builder.getUnitAttr());
  builder.setInsertionPointToEnd(&function.front());
  IRMapping mapping;
  for (auto [buffer, param] :
       llvm::zip_equal(buffers, function.getArguments())) {
    auto type = dyn_cast<MemRefType>(buffer.getType());
    mapping.map(buffer, type ? viewAsMemRef(builder, param, type) : param);
    // This lets LLVM keep an accumulator in a register.
    if (type)
      function.setArgAttr(param.getArgNumber(),
                          LLVM::LLVMDialect::getNoAliasAttrName(),
                          builder.getUnitAttr());
  }
  IRRewriter rewriter(builder);
  GenericOp copy = normalizeLoops(
      rewriter, cast<LinalgOp>(cloneWithOperands(builder, op, mapping)));
  gpu::ReturnOp::create(builder);

  SmallVector<int64_t> extents = copy.getStaticLoopRanges();
  extents.truncate(copy.getNumParallelLoops());
  int64_t threads = llvm::product_of(extents);
  launch.grid[0] = llvm::divideCeilSigned(threads, kBlockThreads);
  launch.block[0] = kBlockThreads;

  builder.setInsertionPoint(copy);
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  Value block = gpu::BlockIdOp::create(builder, gpu::Dimension::x);
  Value first = arith::MulIOp::create(builder, block, constant(kBlockThreads));
  Value thread = arith::AddIOp::create(
      builder, first, gpu::ThreadIdOp::create(builder, gpu::Dimension::x));
  auto guard = scf::IfOp::create(
      builder, arith::CmpIOp::create(builder, arith::CmpIPredicate::ult, thread,
                                     constant(threads)));
  copy->moveBefore(guard.thenYield());
  builder.setInsertionPoint(copy);
  SmallVector<Value> point(extents.size());
  for (size_t loop = extents.size(); loop-- > 0;) {
    Value extent = constant(std::max<int64_t>(extents[loop], 1));
    point[loop] = arith::RemUIOp::create(builder, thread, extent);
    thread = arith::DivUIOp::create(builder, thread, extent);
  }

  rewriter.setInsertionPoint(copy);
  if (failed(linalg::linalgOpToParallelLoops(rewriter, copy)))
    return op.emitError("upstream cannot lower this op to loops");
  rewriter.eraseOp(copy);
  for (auto loop : llvm::make_early_inc_range(
           guard.thenBlock()->getOps<scf::ParallelOp>())) {
    rewriter.eraseOp(loop.getBody()->getTerminator());
    rewriter.inlineBlockBefore(loop.getBody(), loop, point);
    rewriter.eraseOp(loop);
  }
  return launch;
}

/// A function with the kernel's body, which copies its results to memrefs.
static func::FuncOp wrapAsFunction(ImplicitLocOpBuilder &builder,
                                   KernelOp kernel) {
  auto function = func::FuncOp::create(
      builder, "reference",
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
        /*restrict=*/false, /*writable=*/true);
  }
  func::ReturnOp::create(builder);
  terminator->erase();
  return function;
}

FailureOr<GeneratedKernel> autotune::generateReference(KernelOp kernel) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(kernel.getLoc());
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(kernel.getLoc(), module->getBody());
  func::FuncOp function = wrapAsFunction(builder, kernel);
  if (failed(bufferizePlainly(*module)))
    return failure();
  lowerCopies(function);
  widenAccumulators(function);

  GeneratedKernel reference;
  builder.clearInsertionPoint();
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
