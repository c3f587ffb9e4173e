//===- ScatterLoops.cpp - Scatters that are written as loops --------------===//
//
//   for i, j:                          rows[i] = ids[i]
//     y[ids[i], j] += 2 * x[i, j]      updates[i, j] = 2 * x[i, j]
//                                      y = scatter updates into y[rows]
//
// A loop that only runs along a whole dimension of `y`, as `j` does, is part of
// a slice. The other loops number the updates, in their own order.
//
//===----------------------------------------------------------------------===//

#include "lib/Preprocess/ScatterLoops.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Dialect/Autotune.h"
#include "lib/Analysis/Pointwise.h"
#include "lib/Analysis/Total.h"
#include "lib/Preprocess/LoopNest.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace mlir;
using namespace autotune;

/// The host makes fewer updates sooner than the launches of a scatter could.
constexpr int64_t kFewestRaisedUpdates = 1 << 16;

namespace {
class ScatterRaiser {
public:
  ScatterRaiser(memref::StoreOp store, Operation *root)
      : store(store), root(root), builder(store.getLoc(), root) {}

  bool match();
  /// Whether the store is indirect, and has many updates to make.
  bool isWorthRaising() const;
  void build();

private:
  SetVector<Operation *> findOps(ValueRange values) const;
  bool dependsOn(ValueRange values, Value counter) const;
  bool matchCombiner();
  bool coversDimension(const NestLoop &loop, int64_t dim);
  Value getContents(Value memref);
  Value tabulate(Value value, ArrayRef<NestLoop> over);

  mutable memref::StoreOp store;
  Operation *root;
  ImplicitLocOpBuilder builder;
  SmallVector<NestLoop> batchLoops, sliceLoops;
  SmallVector<int64_t> dimensions;
  /// The load of the element that is stored, or null for an overwrite.
  memref::LoadOp old;
  Value term;
  DenseMap<Value, Value> contents;
};
} // namespace

/// The nest's ops that compute the values, each before its users.
SetVector<Operation *> ScatterRaiser::findOps(ValueRange values) const {
  BackwardSliceOptions options(
      [&](Operation *op) { return root->isProperAncestor(op); });
  options.inclusive = options.omitBlockArguments = true;
  SetVector<Operation *> ops;
  for (Value value : values)
    if (Operation *op = value.getDefiningOp())
      (void)getBackwardSlice(op, &ops, options);
  return ops;
}

bool ScatterRaiser::dependsOn(ValueRange values, Value counter) const {
  return llvm::is_contained(values, counter) ||
         llvm::any_of(findOps(values), [&](Operation *op) {
           return llvm::is_contained(op->getOperands(), counter);
         });
}

/// The output may be read only as one operand of the op whose result is stored.
bool ScatterRaiser::matchCombiner() {
  term = store.getValue();
  Operation *combiner = term.getDefiningOp();
  if (combiner && combiner->getNumOperands() == 2 &&
      combiner->hasTrait<OpTrait::SameOperandsAndResultType>())
    for (unsigned side : {0U, 1U})
      if (auto load =
              combiner->getOperand(side).getDefiningOp<memref::LoadOp>();
          load && load->hasOneUse() && combiner->hasOneUse() &&
          load->getBlock() == store->getBlock() &&
          load->getOperands() == store->getOperands().drop_front()) {
        old = load;
        term = combiner->getOperand(1 - side);
      }
  return llvm::none_of(getBufferAccesses(root),
                       [&](const BufferAccess &other) {
                         return other.memref != store.getMemRef() &&
                                mayOverlap(other.memref, store.getMemRef());
                       }) &&
         llvm::all_of(store.getMemRef().getUsers(), [&](Operation *user) {
           return !root->isAncestor(user) || user == store || user == old;
         });
}

bool ScatterRaiser::coversDimension(const NestLoop &loop, int64_t dim) {
  return isZeroInteger(loop.start) && loop.step == 1 &&
         ValueBoundsConstraintSet::areEqual(loop.extent,
                                            {store.getMemRef(), dim})
             .value_or(false);
}

bool ScatterRaiser::match() {
  std::optional<SmallVector<NestLoop>> loops =
      listLoopsAround(store, root, builder);
  if (!loops || !store.getValue().getType().isSignlessIntOrIndexOrFloat() ||
      !matchCombiner())
    return false;
  // A loop that only repeats the others would multiply the scatter's scratch.
  if (!llvm::all_of(*loops, [&](const NestLoop &loop) {
        return dependsOn(store->getOperands(), loop.counter);
      }))
    return false;
  batchLoops = *loops;
  for (auto [dim, index] : llvm::enumerate(store.getIndices())) {
    SmallVector<Value> others = store.getIndices();
    others.erase(others.begin() + dim);
    NestLoop *loop = std::ranges::find(batchLoops, index, &NestLoop::counter);
    if (loop == batchLoops.end() || dependsOn(others, index) ||
        !coversDimension(*loop, int64_t(dim))) {
      dimensions.push_back(int64_t(dim));
      continue;
    }
    sliceLoops.push_back(*loop);
    batchLoops.erase(loop);
  }
  return !dimensions.empty() && !batchLoops.empty();
}

bool ScatterRaiser::isWorthRaising() const {
  double elements = 1;
  for (const NestLoop &loop :
       llvm::concat<const NestLoop>(batchLoops, sliceLoops))
    elements *= double(getConstantIntValue(loop.extent).value_or(INT32_MAX));
  return elements >= kFewestRaisedUpdates &&
         llvm::any_of(findOps(store.getIndices()),
                      llvm::IsaPred<memref::LoadOp>);
}

/// Nothing writes the memref between this and the scatter's last use of it.
Value ScatterRaiser::getContents(Value memref) {
  Value &tensor = contents[memref];
  if (!tensor)
    tensor = bufferization::ToTensorOp::create(
        builder, memref::getTensorTypeFromMemRefType(memref.getType()), memref,
        /*restrict=*/true, /*writable=*/memref == store.getMemRef());
  return tensor;
}

/// Returns a tensor of what `value` is at each point of some loops.
Value ScatterRaiser::tabulate(Value value, ArrayRef<NestLoop> over) {
  SetVector<Operation *> ops = findOps(value);
  for (Operation *op : ops)
    if (auto load = dyn_cast<memref::LoadOp>(op))
      getContents(load.getMemRef());
  SmallVector<OpFoldResult> sizes =
      llvm::map_to_vector(over, [](const NestLoop &loop) {
        return getAsOpFoldResult(loop.extent);
      });
  auto compute = [&](ImplicitLocOpBuilder &body, ValueRange, ValueRange point) {
    IRMapping mapping;
    for (auto [loop, index] : llvm::zip_equal(over, point))
      mapping.map(loop.counter, loop.getCounter(body, index));
    for (Operation *op : ops) {
      Operation *copy = body.clone(*op, mapping);
      if (auto load = dyn_cast<memref::LoadOp>(copy)) {
        mapping.map(op->getResult(0),
                    tensor::ExtractOp::create(body, contents[load.getMemRef()],
                                              load.getIndices()));
        load.erase();
      }
    }
    return mapping.lookupOrDefault(value);
  };
  Value table = createPointwise(builder, sizes, value.getType(), {}, compute);
  makeTotal(table.getDefiningOp());
  return table;
}

void ScatterRaiser::build() {
  SmallVector<Value> indices =
      llvm::map_to_vector(dimensions, [&](int64_t dim) {
        return tabulate(store.getIndices()[dim], batchLoops);
      });
  Value updates = tabulate(
      term, llvm::to_vector(llvm::concat<NestLoop>(batchLoops, sliceLoops)));
  Value dest = getContents(store.getMemRef());
  auto scatter = ScatterOp::create(builder, dest.getType(), updates, dest,
                                   indices, dimensions);
  bufferization::MaterializeInDestinationOp::create(
      builder, Type(), scatter, store.getMemRef(), /*restrict=*/false,
      /*writable=*/true);

  Block *body = builder.createBlock(&scatter.getCombiner(), {},
                                    {term.getType(), term.getType()},
                                    {store.getLoc(), store.getLoc()});
  IRMapping mapping;
  mapping.map(term, body->getArgument(1));
  if (old) {
    mapping.map(old.getResult(), body->getArgument(0));
    builder.clone(*store.getValue().getDefiningOp(), mapping);
  }
  autotune::YieldOp::create(builder, mapping.lookup(store.getValue()));
}

bool autotune::raiseScatters(Operation *root) {
  std::vector<ScatterRaiser> raisers;
  WalkResult walked = root->walk([&](Operation *op) {
    if (auto store = dyn_cast<memref::StoreOp>(op))
      return WalkResult(success(raisers.emplace_back(store, root).match()));
    return WalkResult(
        success(op->getNumRegions() == 0 ||
                (isa<scf::ForOp>(op) && op->getNumResults() == 0)));
  });
  if (walked.wasInterrupted() ||
      llvm::none_of(raisers, std::mem_fn(&ScatterRaiser::isWorthRaising)))
    return false;
  for (ScatterRaiser &raiser : raisers)
    raiser.build();
  root->erase();
  return true;
}
