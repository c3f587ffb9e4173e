//===- SinkDeviceValues.cpp - Leaving scalars on the device ---------------===//
//
// Host code that reads an element and hands it to an op is rewritten, so that
// the op reads the element itself. What is left on memrefs becomes the prologue
// of a nest, in `autotune-outline-loops` and `autotune-outline-leftovers`.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/InPlace.h"
#include "lib/Analysis/DeviceValues.h"
#include "lib/Analysis/HostOps.h"
#include "lib/Options/Step.h"
#include "lib/Preprocess/DeviceBounds.h"
#include "lib/Preprocess/Passes.h"
#include "lib/Preprocess/Preprocess.h"

#include "lib/Analysis/Total.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Transforms/RegionUtils.h"

namespace autotune {
#define GEN_PASS_DEF_SINKDEVICEVALUES
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

/// Makes a tensor of the given sizes from a function of its indices.
static GenericOp
generate(ImplicitLocOpBuilder &builder, ArrayRef<OpFoldResult> sizes,
         Type element,
         function_ref<Value(ImplicitLocOpBuilder &, ArrayRef<Value>)> compute) {
  Value empty = tensor::EmptyOp::create(builder, sizes, element);
  return GenericOp::create(
      builder, empty.getType(), ValueRange(), empty,
      builder.getMultiDimIdentityMap(sizes.size()),
      SmallVector<utils::IteratorType>(sizes.size(),
                                       utils::IteratorType::parallel),
      [&](OpBuilder &inner, Location location, ValueRange) {
        ImplicitLocOpBuilder body(location, inner);
        SmallVector<Value> indices;
        for (size_t dim : llvm::seq(sizes.size()))
          indices.push_back(linalg::IndexOp::create(body, dim));
        linalg::YieldOp::create(body, compute(body, indices));
      });
}

static void replaceWith(Operation *op, Value value) {
  IRRewriter rewriter(op);
  rewriter.replaceOp(op, rewriter.createOrFold<tensor::CastOp>(
                             op->getLoc(), op->getResult(0).getType(), value));
}

/// A slice at an offset on the device is a gather, which can fuse.
static void rewriteAsGather(tensor::ExtractSliceOp slice) {
  ImplicitLocOpBuilder builder(slice.getLoc(), slice);
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  SmallVector<OpFoldResult> sizes;
  for (auto [dim, size] : llvm::enumerate(slice.getMixedSizes()))
    if (!dropped[dim])
      sizes.push_back(size);
  auto read = [&](ImplicitLocOpBuilder &body,
                  ArrayRef<Value> indices) -> Value {
    auto get = [&](OpFoldResult number) {
      return getValueOrCreateConstantIndexOp(body, body.getLoc(), number);
    };
    SmallVector<Value> position;
    for (auto [dim, offset, stride] :
         llvm::enumerate(slice.getMixedOffsets(), slice.getMixedStrides()))
      position.push_back(dropped[dim]
                             ? get(offset)
                             : body.createOrFold<arith::AddIOp>(
                                   body.createOrFold<arith::MulIOp>(
                                       indices.consume_front(), get(stride)),
                                   get(offset)));
    return tensor::ExtractOp::create(body, slice.getSource(), position);
  };
  replaceWith(slice,
              generate(builder, sizes, slice.getType().getElementType(), read)
                  .getResult(0));
}

static void rewriteAsGeneric(tensor::FromElementsOp list) {
  ImplicitLocOpBuilder builder(list.getLoc(), list);
  ArrayRef<int64_t> shape = list.getType().getShape();
  auto choose = [&](ImplicitLocOpBuilder &body, ArrayRef<Value> indices) {
    auto constant = [&](int64_t number) -> Value {
      return arith::ConstantIndexOp::create(body, number);
    };
    Value offset = constant(0), chosen = list.getElements().front();
    for (auto [index, size] : llvm::zip_equal(indices, shape))
      offset = arith::AddIOp::create(
          body, arith::MulIOp::create(body, offset, constant(size)), index);
    for (int64_t position :
         llvm::seq<int64_t>(1, std::ssize(list.getElements())))
      chosen = arith::SelectOp::create(
          body,
          arith::CmpIOp::create(body, arith::CmpIPredicate::eq, offset,
                                constant(position)),
          list.getElements()[position], chosen);
    return chosen;
  };
  replaceWith(list,
              generate(builder,
                       getAsIndexOpFoldResult(builder.getContext(), shape),
                       list.getType().getElementType(), choose)
                  .getResult(0));
}

static void rewriteAsSlice(tensor::InsertOp insert) {
  ImplicitLocOpBuilder builder(insert.getLoc(), insert);
  SmallVector<OpFoldResult> ones(insert.getIndices().size(),
                                 builder.getIndexAttr(1));
  Value element =
      generate(builder, ones, insert.getScalar().getType(), [&](auto &, auto) {
        return insert.getScalar();
      }).getResult(0);
  replaceWith(insert, tensor::InsertSliceOp::create(
                          builder, element, insert.getDest(),
                          getAsOpFoldResult(insert.getIndices()), ones, ones));
}

/// Whether memory that `load` reads may change before the last op that depends
/// on it has run.
static bool mayBeOverwritten(memref::LoadOp load) {
  Operation *last = load;
  SetVector<Value> reached(llvm::from_range, load->getResults());
  for (size_t next = 0; next < reached.size(); ++next)
    for (Operation *user : reached[next].getUsers()) {
      reached.insert_range(user->getResults());
      user = load->getBlock()->findAncestorOpInBlock(*user);
      if (!user)
        return true;
      if (last->isBeforeInBlock(user))
        last = user;
    }
  return llvm::any_of(
      llvm::make_range(load->getIterator(), std::next(last->getIterator())),
      [&](Operation &op) {
        return mayConflict({{load.getMemRef(), false}}, getBufferAccesses(&op));
      });
}

/// Stores an element with an op that becomes a kernel.
static void copyElement(ImplicitLocOpBuilder &builder, Value element,
                        Value memref, ValueRange indices) {
  SmallVector<OpFoldResult> ones(indices.size(), builder.getIndexAttr(1));
  if (!indices.empty())
    memref = memref::SubViewOp::create(builder, memref,
                                       getAsOpFoldResult(indices), ones, ones);
  linalg::FillOp::create(builder, element, memref);
}

static void rewriteAsFill(memref::StoreOp store) {
  ImplicitLocOpBuilder builder(store.getLoc(), store);
  copyElement(builder, store.getValue(), store.getMemRef(), store.getIndices());
  store.erase();
}

/// Makes the load read a copy of its element, which a kernel takes at this
/// point.
static void takeSnapshot(memref::LoadOp load) {
  ImplicitLocOpBuilder builder(load.getLoc(), load);
  Value copy =
      memref::AllocOp::create(builder, MemRefType::get({}, load.getType()));
  copyElement(builder, builder.clone(*load)->getResult(0), copy, {});
  load->setOperands(copy);
  builder.setInsertionPoint(load->getBlock()->getTerminator());
  memref::DeallocOp::create(builder, copy);
}

/// Moves into the op's body the scalars that it gets from the device. An
/// element at a fixed place becomes an input.
static bool sinkIntoBody(linalg::LinalgOp structured) {
  SetVector<Value> scalars = getUsedValues(structured);
  scalars.remove_if(
      [](Value value) { return isa<ShapedType>(value.getType()); });
  SetVector<Operation *> slice = findDeviceSlice(scalars.getArrayRef());
  if (slice.empty())
    return false;
  IRRewriter rewriter(structured);
  auto op = dyn_cast<GenericOp>(*structured);
  if (!op)
    op = linalg::generalizeNamedOp(rewriter, structured).value_or(GenericOp());
  if (!op)
    return false;

  Block *body = op.getBody();
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  unsigned loops = op.getNumLoops();
  for (unsigned position :
       llvm::reverse(llvm::seq<unsigned>(op.getNumDpsInputs())))
    if (Value input = op.getInputs()[position]; scalars.contains(input)) {
      body->getArgument(position).replaceAllUsesWith(input);
      body->eraseArgument(position);
      maps.erase(maps.begin() + position);
      op.getInputsMutable().erase(position);
    }
  rewriter.setInsertionPointToStart(body);
  IRMapping mapping;
  for (Operation *each : slice) {
    std::optional<SmallVector<int64_t>> place;
    if (isDeviceRead(each) &&
        !slice.contains(each->getOperand(0).getDefiningOp()) &&
        isa<memref::LoadOp>(each) == op.hasPureBufferSemantics())
      place = getConstantIntValues(
          getAsOpFoldResult(each->getOperands().drop_front()));
    if (!place) {
      rewriter.clone(*each, mapping);
      continue;
    }
    unsigned position = op.getInputs().size();
    op.getInputsMutable().append(each->getOperand(0));
    maps.insert(maps.begin() + position,
                AffineMap::get(loops, 0,
                               getAffineConstantExprs(*place, op.getContext()),
                               op.getContext()));
    mapping.map(each->getResult(0),
                body->insertArgument(position, each->getResult(0).getType(),
                                     each->getLoc()));
  }
  op.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  for (auto [outside, inside] : mapping.getValueMap())
    replaceAllUsesInRegionWith(outside, inside, op.getRegion());
  makeTotal(op);
  return true;
}

/// Lists the ops outside of parallel loops. It leaves out those of a loop that
/// holds only work on scalars, since a launch for each would be far slower than
/// the error that such a loop gets.
static SmallVector<Operation *> listOpsBesideKernels(func::FuncOp function) {
  return listHostOps(function, [](Operation *op) {
    auto findWork = [&](Operation *nested) {
      return nested != op && (isLinalg(nested) || isParallelLoop(nested) ||
                              isa<CallOp, affine::AffineForOp, memref::CopyOp,
                                  tensor::InsertSliceOp>(nested))
                 ? WalkResult::interrupt()
                 : WalkResult::advance();
    };
    return isParallelLoop(op) || (isa<LoopLikeOpInterface>(op) &&
                                  !op->walk(findWork).wasInterrupted());
  });
}

/// Returns whether it changed the op.
static bool expose(Operation *op) {
  if (auto load = dyn_cast<memref::LoadOp>(op);
      load && isDeviceRead(op) && mayBeOverwritten(load)) {
    takeSnapshot(load);
    return true;
  }
  if (!isa<memref::StoreOp, tensor::ExtractSliceOp, tensor::FromElementsOp,
           tensor::InsertOp>(op) ||
      !dependsOnDevice(op->getOperands()))
    return false;
  if (auto store = dyn_cast<memref::StoreOp>(op))
    rewriteAsFill(store);
  else if (auto list = dyn_cast<tensor::FromElementsOp>(op))
    rewriteAsGeneric(list);
  else if (auto insert = dyn_cast<tensor::InsertOp>(op))
    rewriteAsSlice(insert);
  else if (auto slice = cast<tensor::ExtractSliceOp>(op);
           !dependsOnDevice(slice.getSizes()))
    rewriteAsGather(slice);
  else
    return false;
  return true;
}

namespace {
struct SinkDeviceValuesPass
    : Step<autotune::impl::SinkDeviceValuesBase<SinkDeviceValuesPass>> {
  SinkDeviceValuesPass() : Step({Flag::abi}) {}

  LogicalResult run(ModuleOp module) override {
    if (declared.get().abi != Abi::Device)
      return success();
    int64_t count = 0;
    for (auto function : module.getOps<func::FuncOp>()) {
      count += padDeviceBounds(function);
      count += llvm::count_if(listOpsBesideKernels(function), expose);
      for (Operation *op : listOpsBesideKernels(function))
        if (auto structured = dyn_cast<linalg::LinalgOp>(op))
          count += sinkIntoBody(structured);
    }
    AUTOTUNE_COUNT(rewrites, count);
    return count == 0 ? success() : cleanUp(module);
  }
};
} // namespace
