//===- SizeChecks.cpp - Whether an op's sizes agree -----------------------===//

#include "autotune/Analysis/Sizes.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace autotune;

static bool isDynamicTensor(Value value) {
  auto tensor = dyn_cast<TensorType>(value.getType());
  return tensor && !tensor.hasStaticShape();
}

/// The op's operands and results, and what its body gathers from.
static SetVector<Value> listValues(Operation *op) {
  SetVector<Value> values(llvm::from_range, op->getOperands());
  values.insert_range(op->getResults());
  getUsedValuesDefinedAbove(op->getRegions(), values);
  return values;
}

bool autotune::hasDynamicSizes(Operation *op) {
  return llvm::any_of(listValues(op), isDynamicTensor) ||
         (isa<OffsetSizeAndStrideOpInterface, tensor::PadOp>(op) &&
          llvm::any_of(op->getOperandTypes(), llvm::IsaPred<IndexType>));
}

namespace {
/// Each method returns whether the op's size operands are known.
struct Requirements : std::vector<Requirement> {
  void addEqual(const Size &a, const Size &b, const Twine &complaint) {
    if (a != b)
      push_back({a - b, /*isEquality=*/true, complaint.str()});
  }
  void addEqual(const Shape &a, const Shape &b, const Twine &complaint) {
    for (auto [left, right] : llvm::zip_equal(a, b))
      addEqual(left, right, complaint);
  }
  void addAtMost(const Size &a, const Size &b, const Twine &complaint) {
    push_back({b - a, /*isEquality=*/false, complaint.str()});
  }

  bool addLoops(linalg::LinalgOp op);
  bool addSlice(OffsetSizeAndStrideOpInterface op, Value whole, Value part,
                const llvm::SmallBitVector &dropped);
  bool addPieces(tensor::ConcatOp concat);
  bool addPad(tensor::PadOp pad);
  bool addUpdates(ScatterOp scatter);
  bool addReshape(Value fine, Value coarse,
                  ArrayRef<ReassociationIndices> groups) {
    addEqual(getSizes(fine).collapse(groups), getSizes(coarse),
             "the sizes must multiply to the source's");
    return true;
  }
};
} // namespace

bool Requirements::addLoops(linalg::LinalgOp op) {
  if (!op.hasPureTensorSemantics())
    return false;
  IndexDomain domain(op.getContext());
  Shape loops = getLoopSizes(op);
  domain.addVariables(loops);
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isa<TensorType>(operand.get().getType()))
      continue;
    AffineMap map = op.getMatchingIndexingMap(&operand);
    if (map.getNumSymbols() > 0)
      return false;
    for (auto [dim, index, size] :
         llvm::enumerate(map.getResults(), getSizes(operand.get()))) {
      auto loop = dyn_cast<AffineDimExpr>(index);
      if (loop && loops[loop.getPosition()] == size)
        continue;
      std::string complaint = llvm::formatv(
          "dimension {0} of operand {1} has the size {2}, which does not fit "
          "the op's loops for all values of the symbols; dimensions that must "
          "be equal share a symbol",
          dim, operand.getOperandNumber(), size.toString());
      if (loop)
        addEqual(loops[loop.getPosition()], size, complaint);
      else if (index.isPureAffine() &&
               domain.getRange(domain.decompose(index)).low >= 0)
        addAtMost(domain.getLimit(index) + 1, size, complaint);
      else
        return false;
    }
  }
  return true;
}

bool Requirements::addSlice(OffsetSizeAndStrideOpInterface op, Value whole,
                            Value part, const llvm::SmallBitVector &dropped) {
  std::optional<Shape> sizes = findSizes(op.getMixedSizes());
  std::optional<Shape> offsets = findSizes(op.getMixedOffsets());
  if (!sizes || !offsets ||
      llvm::any_of(op.getStaticStrides(),
                   [](int64_t step) { return step < 1; }))
    return false;
  Shape kept;
  for (auto [dim, offset, stride, size, extent] : llvm::enumerate(
           *offsets, op.getStaticStrides(), *sizes, getSizes(whole))) {
    if (!dropped[dim])
      kept.push_back(size);
    std::string complaint = llvm::formatv(
        "the slice must lie within dimension {0} for all values of the symbols",
        dim);
    addAtMost(0, offset, complaint);
    addAtMost(offset + (size - 1) * stride + 1, extent, complaint);
  }
  addEqual(kept, getSizes(part),
           "the slice must have the sizes of what is inserted");
  return true;
}

bool Requirements::addPieces(tensor::ConcatOp concat) {
  Shape whole = getSizes(concat);
  Size total;
  for (Value piece : concat.getInputs()) {
    Shape sizes = getSizes(piece);
    total =
        total + std::exchange(sizes[concat.getDim()], whole[concat.getDim()]);
    addEqual(sizes, whole, "the pieces must fit together");
  }
  addEqual(total, whole[concat.getDim()], "the pieces must fit together");
  return true;
}

bool Requirements::addUpdates(ScatterOp scatter) {
  Shape wanted = getSizes(scatter.getIndices().front());
  for (Value indices : scatter.getIndices())
    addEqual(getSizes(indices), wanted, "the indices must have one shape");
  for (int64_t dim : scatter.getSliceDimensions())
    wanted.push_back(getSizes(scatter.getDest())[dim]);
  addEqual(getSizes(scatter.getUpdates()), wanted,
           "the updates must have the sizes of the indices and of a slice");
  return true;
}

/// Front ends do write negative pads, so it is no requirement that there is
/// none. Such a pad just has no known sizes.
bool Requirements::addPad(tensor::PadOp pad) {
  std::optional<Shape> lows = findSizes(pad.getMixedLowPad());
  std::optional<Shape> highs = findSizes(pad.getMixedHighPad());
  if (!lows || !highs)
    return false;
  for (auto [low, high, inner, outer] : llvm::zip_equal(
           *lows, *highs, getSizes(pad.getSource()), getSizes(pad))) {
    if (!low.isAtLeast(0) || !high.isAtLeast(0))
      return false;
    addEqual(low + inner + high, outer, "the pieces must fit together");
  }
  return true;
}

std::optional<std::vector<Requirement>>
autotune::listRequirements(Operation *op) {
  SetVector<Value> values = listValues(op);
  for (Value value : values)
    if (isDynamicTensor(value) &&
        (!isa<RankedTensorType>(value.getType()) || !findSizes(value)))
      return std::nullopt;
  Requirements all;
  bool isKnown =
      TypeSwitch<Operation *, bool>(op)
          .Case([&](linalg::LinalgOp each) { return all.addLoops(each); })
          .Case([&](tensor::ConcatOp each) { return all.addPieces(each); })
          .Case([&](tensor::PadOp each) { return all.addPad(each); })
          .Case([&](tensor::ExtractSliceOp each) {
            return all.addSlice(each, each.getSource(), each.getResult(),
                                each.getDroppedDims());
          })
          .Case([&](tensor::InsertSliceOp each) {
            return all.addSlice(each, each.getDest(), each.getSource(),
                                each.getDroppedDims());
          })
          .Case([&](tensor::ExpandShapeOp each) {
            return all.addReshape(each.getResult(), each.getSrc(),
                                  each.getReassociationIndices());
          })
          .Case([&](tensor::CollapseShapeOp each) {
            return all.addReshape(each.getSrc(), each.getResult(),
                                  each.getReassociationIndices());
          })
          .Case([&](ScatterOp each) { return all.addUpdates(each); })
          .Case([&](SortOp each) {
            all.addAtMost(getSizes(each.getValues())[each.getDimension()],
                          getSizes(each.getKeys())[each.getDimension()],
                          "there must be as many keys as are asked for");
            return true;
          })
          .Case([&](tensor::CastOp each) {
            all.addEqual(getSizes(each.getSource()), getSizes(each.getResult()),
                         "a cast must keep the sizes");
            return true;
          })
          .Default(llvm::IsaPred<tensor::EmptyOp>);
  if (!isKnown)
    return std::nullopt;
  for (Value value : llvm::make_filter_range(values, isDynamicTensor))
    for (const Size &size : getSizes(value))
      if (!size.isAtLeast(0))
        all.addAtMost(0, size,
                      "the size " + size.toString() + " may be negative");
  return std::move(all);
}

std::optional<std::string> autotune::findSizeObstacle(Operation *op) {
  std::optional<std::vector<Requirement>> requirements = listRequirements(op);
  auto hidesConstant = [](Value value) {
    return isDynamicTensor(value) &&
           !llvm::equal(getSizes(value).getStaticSizes(),
                        cast<ShapedType>(value.getType()).getShape());
  };
  if (!requirements || llvm::any_of(listValues(op), hidesConstant))
    return "its dynamic sizes or offsets cannot be expressed in symbols";
  for (const Requirement &requirement : *requirements)
    if (!requirement.holds())
      return requirement.complaint;
  return std::nullopt;
}
