//===- Reference.cpp - The plain lowering that others must match ----------===//

#include "autotune/CodeGen/Reference/Reference.h"
#include "autotune/Analysis/Fusible.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/Dialect/KernelAbi.h"
#include "lib/Analysis/Aliases.h"
#include "lib/CodeGen/Reference/EmptyTensors.h"
#include "lib/CodeGen/Reference/PlainSorts.h"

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
  expandSortsAndScatters(module);
  constexpr StringLiteral kWritable =
      bufferization::BufferizationDialect::kWritableAttrName;
  SmallVector<std::pair<func::FuncOp, unsigned>> writable;
  for (auto function : module.getOps<func::FuncOp>())
    for (BlockArgument argument : function.isExternal()
                                      ? Block::BlockArgListType()
                                      : function.getArguments()) {
      if (isWritableTensor(argument))
        writable.emplace_back(function, argument.getArgNumber());
      else if (isa<TensorType>(argument.getType()))
        function.setArgAttr(argument.getArgNumber(), kWritable,
                            BoolAttr::get(module.getContext(), false));
    }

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
  // Upstream drops the marks, which later steps still need.
  for (auto [function, position] : writable)
    function.setArgAttr(position, kWritable,
                        BoolAttr::get(module.getContext(), true));
  module.walk([](UnrealizedConversionCastOp read) {
    if (read->hasAttr(kStandInAttrName))
      read.erase();
  });
  return success();
}

Operation *autotune::cloneWithOperands(OpBuilder &builder, Operation *op,
                                       IRMapping &mapping) {
  for (Value value : getUsedValues(op))
    if (!mapping.contains(value))
      cloneWithOperands(builder, value.getDefiningOp(), mapping);
  return builder.clone(*op, mapping);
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
