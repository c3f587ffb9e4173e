//===- BindSizes.cpp - Expressing dynamic sizes in symbols ----------------===//
//
// Each block is taken by itself, since what holds in a branch or a loop need
// not hold outside it. In program order:
//
//   1. A dynamic size that does not follow from others becomes a symbol.
//   2. Integer arithmetic on sizes becomes an expression of the symbols.
//   3. What an op requires of its operands is taken as given. An equation
//      removes a symbol, and a bound or a divisor narrows one.
//
// Nothing is trusted in the end: a kernel checks its operands at each call.
//
//===----------------------------------------------------------------------===//

#include "autotune/Analysis/Fusible.h"
#include "lib/Analysis/HostOps.h"
#include "lib/Options/Step.h"
#include "lib/Preprocess/Passes.h"
#include "lib/Preprocess/ScalarSizes.h"
#include "lib/Preprocess/SymbolSet.h"

#include "lib/Analysis/DeviceValues.h"
#include "lib/Preprocess/Preprocess.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

namespace autotune {
#define GEN_PASS_DEF_BINDSIZES
#define GEN_PASS_DEF_UNBINDSIZES
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

static bool isDynamicTensor(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type && !type.hasStaticShape() && !type.getEncoding();
}

/// Whether the op takes part. A slice of a static shape at a dynamic offset
/// does not: it is a view, and the kernels beside it stay static.
static bool worksOnDynamicShapes(Operation *op) {
  if (!isa<linalg::LinalgOp, tensor::EmptyOp, tensor::ExpandShapeOp,
           tensor::CollapseShapeOp, tensor::ExtractSliceOp,
           tensor::InsertSliceOp, tensor::PadOp, tensor::ConcatOp,
           tensor::CastOp, SortOp, ScatterOp>(op))
    return false;
  return llvm::any_of(llvm::concat<Value>(op->getOperands(), op->getResults()),
                      isDynamicTensor) ||
         (isLinalg(op) && hasDynamicSizes(op));
}

namespace {
class Binder {
public:
  Binder(Block &block, unsigned &count, bool isDeviceAbi)
      : block(block), symbols(block, count),
        ops(llvm::make_pointer_range(block)) {
    auto builder = OpBuilder::atBlockBegin(&block);
    start = arith::ConstantIndexOp::create(builder, builder.getUnknownLoc(), 0);
    // A symbol is a number that the host knows.
    if (isDeviceAbi)
      llvm::erase_if(ops, [](Operation *op) {
        return dependsOnDevice(op->getOperands());
      });
  }

  void run() {
    for (Operation *op : ops)
      if (worksOnDynamicShapes(op))
        bind(op);
      else if (auto assertion = dyn_cast<cf::AssertOp>(op))
        learnFromAssertion(assertion);
      else
        foldScalar(op);
    // What a later op requires can settle what an earlier one left open.
    for (Operation *op : llvm::make_filter_range(ops, worksOnDynamicShapes))
      learnFrom(op);
    refineTypes();
  }

private:
  bool isOwn(Value value) const {
    return value.getDefiningOp() && value.getParentBlock() == &block;
  }
  OpBuilder getBuilderAfter(Value value);
  Value bindTensor(Value tensor);
  Value bindIndex(Value index);
  Value bindDimension(Value memref, int64_t dim);
  void foldScalar(Operation *op);
  void bind(Operation *op);
  void learnFrom(Operation *op);
  void learnFromAssertion(cf::AssertOp assertion);
  void refineTypes();

  Block &block;
  SymbolSet symbols;
  SmallVector<Operation *> ops;
  /// What binds the values that come from outside goes before this marker.
  OwningOpRef<arith::ConstantIndexOp> start;
  DenseMap<Value, Value> bound;
  DenseMap<std::pair<Value, int64_t>, Value> memrefDimensions;
};
} // namespace

OpBuilder Binder::getBuilderAfter(Value value) {
  if (isOwn(value))
    return {&block, std::next(value.getDefiningOp()->getIterator())};
  return OpBuilder(*start);
}

/// `tensor` may also be a memref, or an integer, which has one range.
static RangeAttr getUsualRange(Value tensor, size_t dim) {
  while (isa_and_present<ShapedOp, arith::IndexCastOp, arith::MinSIOp,
                         bufferization::ToTensorOp, memref::CastOp,
                         tensor::CastOp>(tensor.getDefiningOp()))
    tensor = tensor.getDefiningOp()->getOperand(0);
  if (auto allocation = tensor.getDefiningOp<memref::AllocOp>();
      allocation && allocation.getType().isDynamicDim(dim))
    return getUsualRange(
        allocation.getOperand(allocation.getType().getDynamicDimIndex(dim)), 0);
  if (auto view = tensor.getDefiningOp<memref::SubViewOp>();
      view && view.getDroppedDims().none() && view.isDynamicSize(dim))
    return getUsualRange(view.getDynamicSize(dim), 0);
  if (auto size = tensor.getDefiningOp<ShapedDimOpInterface>())
    if (std::optional<int64_t> position =
            getConstantIntValue(size.getDimension()))
      return getUsualRange(size.getShapedValue(), *position);
  auto argument = dyn_cast<BlockArgument>(tensor);
  auto function =
      dyn_cast<func::FuncOp>(tensor.getParentRegion()->getParentOp());
  if (!argument || !function || !argument.getOwner()->isEntryBlock())
    return {};
  auto ranges = function.getArgAttrOfType<ArrayAttr>(argument.getArgNumber(),
                                                     kRangesAttrName);
  return ranges && dim < ranges.size() ? dyn_cast<RangeAttr>(ranges[dim])
                                       : RangeAttr();
}

/// Returns the tensor, or a copy of it whose sizes are known in this block.
Value Binder::bindTensor(Value tensor) {
  if (!isDynamicTensor(tensor) || (isOwn(tensor) && findSizes(tensor)))
    return tensor;
  if (Value known = bound.lookup(tensor))
    return known;
  OpBuilder builder = getBuilderAfter(tensor);
  SmallVector<Value> sizes;
  auto view = tensor.getDefiningOp<bufferization::ToTensorOp>();
  for (int64_t dim : llvm::seq(std::ssize(getShape(tensor)))) {
    if (ShapedType::isStatic(getShape(tensor)[dim]))
      continue;
    sizes.push_back(
        view ? bindDimension(view.getBuffer(), dim)
             : symbols.add(
                   builder,
                   tensor::DimOp::create(builder, tensor.getLoc(), tensor, dim),
                   getUsualRange(tensor, dim)));
  }
  return bound[tensor] = ShapedOp::create(builder, tensor.getLoc(),
                                          tensor.getType(), tensor, sizes);
}

/// The same for an index that is used as a size, and so is not negative.
Value Binder::bindIndex(Value index) {
  if (getConstantIntValue(index) || (isOwn(index) && findSize(index)))
    return index;
  // This stands for the symbol, which may be replaced.
  Value &copy = bound[index];
  if (!copy) {
    OpBuilder builder = getBuilderAfter(index);
    Value symbol = symbols.add(builder, index, getUsualRange(index, 0));
    copy = affine::AffineApplyOp::create(
        builder, index.getLoc(), builder.getSymbolIdentityMap(), symbol);
  }
  return copy;
}

/// A memref and the tensors that view it share their symbols.
Value Binder::bindDimension(Value memref, int64_t dim) {
  Value &size = memrefDimensions[{memref, dim}];
  if (!size) {
    OpBuilder builder = getBuilderAfter(memref);
    size =
        bindIndex(memref::DimOp::create(builder, memref.getLoc(), memref, dim));
  }
  return size;
}

/// Computes from the symbols what the op computes from sizes. A `tensor.dim`
/// then no longer keeps its tensor from being fused away.
void Binder::foldScalar(Operation *op) {
  if (op->getNumResults() != 1 || !op->getResult(0).getType().isIntOrIndex())
    return;
  if (auto dim = dyn_cast<tensor::DimOp>(op))
    dim.getSourceMutable().set(bindTensor(dim.getSource()));
  if (auto dim = dyn_cast<memref::DimOp>(op);
      dim && dim.getConstantIndex() &&
      llvm::any_of(dim.getSource().getUsers(),
                   llvm::IsaPred<bufferization::ToTensorOp>))
    return dim.replaceAllUsesWith(
        bindDimension(dim.getSource(), *dim.getConstantIndex()));
  for (OpOperand &operand : op->getOpOperands())
    if (Value copy = bound.lookup(operand.get()))
      operand.set(copy);
  std::optional<Size> size = foldToSize(op);
  if (!size || !symbols.holdsAllOf(*size))
    return;
  OpBuilder builder(op);
  Value result = op->getResult(0);
  result.replaceAllUsesWith(
      getValueOrCreateCastToIndexLike(builder, op->getLoc(), result.getType(),
                                      symbols.createValue(builder, *size)));
}

void Binder::bind(Operation *op) {
  for (OpOperand &operand : op->getOpOperands())
    operand.set(bindTensor(operand.get()));
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  for (Value value : captured)
    for (Region &region : op->getRegions())
      replaceAllUsesInRegionWith(value, bindTensor(value), region);
  replaceSizeOperands(op, [&](OpFoldResult size) -> OpFoldResult {
    return isa<Value>(size) ? bindIndex(cast<Value>(size)) : size;
  });
  learnFrom(op);
}

void Binder::learnFrom(Operation *op) {
  // A size that is split by a constant is a multiple of it.
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
    for (auto [dim, group] :
         llvm::enumerate(expand.getReassociationIndices())) {
      int64_t divisor = 1;
      for (int64_t each : group)
        divisor *= std::max<int64_t>(getShape(expand)[each], 1);
      if (std::optional<Shape> sizes = findSizes(expand.getSrc()))
        symbols.assumeMultiple((*sizes)[dim], divisor);
    }
  // Each lesson changes the symbols, and so the other requirements.
  constexpr int kMaxLessons = 32;
  for (int lesson = 0; lesson < kMaxLessons; ++lesson)
    if (llvm::none_of(listRequirements(op).value_or(std::vector<Requirement>()),
                      [&](const Requirement &each) {
                        return !each.holds() &&
                               symbols.assume(each, op->getLoc());
                      }))
      return;
}

/// Two dimensions that are asserted to be equal get one symbol. The assertion
/// goes on comparing the dimensions themselves.
void Binder::learnFromAssertion(cf::AssertOp assertion) {
  auto test = assertion.getArg().getDefiningOp<arith::CmpIOp>();
  if (!test || test.getPredicate() != arith::CmpIPredicate::eq)
    return;
  auto findSymbol = [](Value size) {
    auto cast = size.getDefiningOp<arith::IndexCastOp>();
    return (cast && size.getType().isInteger(64) ? cast.getIn() : size)
        .getDefiningOp<SymbolOp>();
  };
  SymbolOp left = findSymbol(test.getLhs()), right = findSymbol(test.getRhs());
  if (!left || !right || left == right)
    return;
  OpBuilder builder(assertion);
  assertion.getArgMutable().set(
      arith::CmpIOp::create(builder, test.getLoc(), test.getPredicate(),
                            left.getValue(), right.getValue()));
  symbols.assume({*findSize(left) - *findSize(right), /*isEquality=*/true},
                 assertion.getLoc());
}

static bool isUnderstood(Operation *op) {
  std::optional<std::vector<Requirement>> requirements = listRequirements(op);
  return requirements &&
         llvm::all_of(*requirements, std::mem_fn(&Requirement::holds));
}

/// Makes static the dimensions whose sizes have turned out to be constants. Ops
/// that cannot change their types get casts around them.
void Binder::refineTypes() {
  SetVector<Operation *> understood;
  llvm::MapVector<Value, Type> refined;
  for (Operation *op : llvm::make_filter_range(ops, worksOnDynamicShapes)) {
    if (!isUnderstood(op))
      continue;
    understood.insert(op);
    for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults()))
      if (isDynamicTensor(value))
        refined[value] = cast<RankedTensorType>(value.getType())
                             .clone(getSizes(value).getStaticSizes());
  }
  for (Operation *op : understood)
    replaceSizeOperands(op, [&](OpFoldResult size) -> OpFoldResult {
      std::optional<int64_t> constant = findSizes(size)->front().getConstant();
      return constant ? Builder(op).getIndexAttr(*constant) : size;
    });

  for (auto [value, type] : refined) {
    Type declared = value.getType();
    if (type == declared)
      continue;
    bool isChanged = understood.contains(value.getDefiningOp());
    if (isChanged)
      value.setType(type);
    OpBuilder builder = getBuilderAfter(value);
    auto other = tensor::CastOp::create(builder, value.getLoc(),
                                        isChanged ? declared : type, value);
    value.replaceUsesWithIf(other, [&](OpOperand &use) {
      return use.getOwner() != other &&
             understood.contains(use.getOwner()) != isChanged;
    });
  }
  // The sizes of a cast that was understood agree, so now its types do.
  for (Operation *op : understood)
    if (isa<tensor::CastOp>(op) &&
        op->getOperand(0).getType() == op->getResult(0).getType())
      op->replaceAllUsesWith(op->getOperands());
}

void autotune::bindSizes(Block &block) {
  unsigned count = 0;
  Binder(block, count, /*isDeviceAbi=*/false).run();
}

namespace {
struct BindSizesPass : Step<autotune::impl::BindSizesBase<BindSizesPass>> {
  BindSizesPass() : Step({Flag::abi}) {}

  LogicalResult run(ModuleOp module) override {
    DenseMap<Operation *, unsigned> counts;
    SmallVector<Block *> innerFirst = listHostBlocks(module, isParallelLoop);
    for (Block *block : llvm::reverse(innerFirst)) {
      if (llvm::none_of(llvm::make_pointer_range(*block), worksOnDynamicShapes))
        continue;
      auto function = block->getParent()->getParentOfType<func::FuncOp>();
      Binder(*block, counts[function], declared.get().abi == Abi::Device).run();
      eraseDeadOps(*block);
    }
    AUTOTUNE_COUNT(symbols, countOps<SymbolOp>(module));
    return success();
  }
};

struct UnbindSizesPass
    : Step<autotune::impl::UnbindSizesBase<UnbindSizesPass>> {
  LogicalResult run(ModuleOp module) override {
    AUTOTUNE_COUNT(symbols, countOps<SymbolOp>(module));
    module.walk([](Operation *op) {
      if (isa<SymbolOp, ShapedOp>(op))
        IRRewriter(op).replaceOp(op, op->getOperand(0));
    });
    return success();
  }
};
} // namespace
