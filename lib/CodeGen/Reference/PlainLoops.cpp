//===- PlainLoops.cpp - Structured ops as loops, with wide sums -----------===//

#include "lib/CodeGen/Reference/PlainLoops.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/Numerics.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "lib/CodeGen/Backend/Lowering.h"

#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace autotune;
using linalg::GenericOp;
using linalg::LinalgOp;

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

static FailureOr<scf::ParallelOp> lowerToParallelLoop(LinalgOp op) {
  scf::ParallelOp outermost;
  if (getIndependentLoops(op).empty())
    outermost = wrapInParallelLoop(op);
  IRRewriter rewriter(op.getContext());
  GenericOp generic = normalizeLoops(rewriter, op);
  rewriter.setInsertionPoint(generic);
  FailureOr<linalg::LinalgLoops> loops =
      linalg::linalgOpToParallelLoops(rewriter, generic);
  if (failed(loops))
    return generic.emitError("upstream cannot lower this op to loops");
  rewriter.eraseOp(generic);
  return outermost ? outermost : cast<scf::ParallelOp>(loops->front());
}

LogicalResult autotune::lowerToLoops(LinalgOp op) {
  return lowerToParallelLoop(op);
}

scf::ParallelOp autotune::wrapInParallelLoop(Operation *op) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Value one = arith::ConstantIndexOp::create(builder, 1);
  auto loop = scf::ParallelOp::create(builder, zero, one, one);
  op->moveBefore(loop.getBody()->getTerminator());
  return loop;
}

/// Lowers a sum that covers its outputs, so that each thread keeps its own in
/// registers. Upstream's loops would need a wide copy of each output.
static scf::ParallelOp sumInRegisters(GenericOp op) {
  widenBody(op, getAccumulatingOps(op));
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Value one = arith::ConstantIndexOp::create(builder, 1);
  SmallVector<Range> ranges =
      cast<LinalgOp>(*op).createLoopRanges(builder, op.getLoc());
  auto getExtents = [&](ArrayRef<unsigned> loops) {
    return llvm::map_to_vector(loops, [&](unsigned loop) {
      return getValueOrCreateConstantIndexOp(builder, op.getLoc(),
                                             ranges[loop].size);
    });
  };
  auto repeat = [](Value value, ValueRange like) {
    return SmallVector<Value>(like.size(), value);
  };
  SmallVector<unsigned> parallel = getParallelLoops(op),
                        serial = getSerialLoops(op);
  SmallVector<Value> threads =
      parallel.empty() ? SmallVector<Value>{one} : getExtents(parallel);
  SmallVector<Value> steps = getExtents(serial), point(op.getNumLoops(), zero);
  auto locate = [&](OpOperand &operand) {
    return *affine::expandAffineMap(builder, op.getLoc(),
                                    op.getMatchingIndexingMap(&operand), point);
  };
  auto load = [&](OpOperand &operand) -> Value {
    return isa<MemRefType>(operand.get().getType())
               ? memref::LoadOp::create(builder, operand.get(), locate(operand))
               : operand.get();
  };

  auto outer = scf::ParallelOp::create(builder, repeat(zero, threads), threads,
                                       repeat(one, threads));
  builder.setInsertionPointToStart(outer.getBody());
  for (auto [loop, index] : llvm::zip(parallel, outer.getInductionVars()))
    point[loop] = index;
  SmallVector<Value> initial;
  SmallVector<SmallVector<Value, 8>> places;
  for (auto [output, sum] :
       llvm::zip_equal(op.getDpsInitsMutable(), op.getRegionOutputArgs())) {
    initial.push_back(convert(builder, load(output), sum.getType()));
    places.push_back(locate(output));
  }
  auto step = [&](OpBuilder &, Location, ValueRange indices, ValueRange sums) {
    for (auto [loop, index] : llvm::zip_equal(serial, indices))
      point[loop] = index;
    IRMapping mapping;
    mapping.map(op.getRegionOutputArgs(), sums);
    for (OpOperand *input : op.getDpsInputOperands())
      mapping.map(op.getMatchingBlockArgument(input), load(*input));
    for (Operation &each : op.getBody()->without_terminator())
      builder.clone(each, mapping);
    return llvm::map_to_vector(
        op.getBody()->back().getOperands(),
        [&](Value next) { return mapping.lookupOrDefault(next); });
  };
  scf::LoopNest nest =
      scf::buildLoopNest(builder, op.getLoc(), repeat(zero, steps), steps,
                         repeat(one, steps), initial, step);
  for (auto [sum, output, place] :
       llvm::zip_equal(nest.results, op.getOutputs(), places))
    memref::StoreOp::create(builder,
                            convert(builder, sum, getElementTypeOrSelf(output)),
                            output, place);
  outer.walk([&](linalg::IndexOp index) {
    IRRewriter(index).replaceOp(index, point[index.getDim()]);
  });
  op.erase();
  return outer;
}

/// Whether an iteration may read what another writes, by way of an input.
static bool readsOwnOutput(LinalgOp op) {
  return llvm::any_of(op.getDpsInputOperands(), [&](OpOperand *input) {
    return isa<MemRefType>(input->get().getType()) &&
           llvm::any_of(op.getDpsInitsMutable(), [&](OpOperand &output) {
             return getUnderlyingBuffer(input->get()) ==
                        getUnderlyingBuffer(output.get()) &&
                    (input->get() != output.get() ||
                     !getSerialLoops(op).empty() ||
                     op.getMatchingIndexingMap(input) !=
                         op.getMatchingIndexingMap(&output));
           });
  });
}

LogicalResult autotune::lowerToPlainLoops(
    func::FuncOp function,
    function_ref<void(scf::ParallelOp, int64_t)> onLoop) {
  auto listOps = [&] {
    SmallVector<LinalgOp> ops;
    function.walk([&](LinalgOp op) {
      if (!op->getParentOfType<gpu::LaunchOp>())
        ops.push_back(op);
    });
    return ops;
  };
  auto countIterations = [](LinalgOp op) {
    return op.hasDynamicShape() ? 0
                                : llvm::product_of(op.getStaticLoopRanges());
  };
  auto report = [&](scf::ParallelOp loop, int64_t iterations) {
    if (onLoop)
      onLoop(loop, iterations);
  };

  IRRewriter rewriter(function.getContext());
  lowerCopies(function);
  for (LinalgOp op : listOps())
    if (int64_t iterations = countIterations(op);
        !getAccumulatingOps(op).empty() && coversOutputs(op) &&
        !readsOwnOutput(op))
      report(sumInRegisters(generalize(rewriter, op)), iterations);
  widenAccumulators(function);
  for (LinalgOp op : listOps()) {
    if (op.getNumDpsInits() == 0 || readsOwnOutput(op)) {
      rewriter.setInsertionPoint(op);
      if (failed(linalg::linalgOpToLoops(rewriter, op)))
        return op.emitError("upstream cannot lower this op to loops");
      op.erase();
      continue;
    }
    int64_t iterations = countIterations(op);
    FailureOr<scf::ParallelOp> loop = lowerToParallelLoop(op);
    if (failed(loop))
      return failure();
    report(*loop, iterations);
  }
  return success();
}
