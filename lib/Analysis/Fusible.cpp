//===- Fusible.cpp - The ops that kernels are made of ---------------------===//

#include "autotune/Analysis/Fusible.h"

#include "autotune/Analysis/Sizes.h"
#include "autotune/Dialect/Autotune.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;
using linalg::LinalgOp;
using Obstacle = std::optional<std::string>;

static Obstacle findTypeObstacle(Type type) {
  if (isa<ComplexType>(type))
    return "a kernel takes complex numbers only in arrays";
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    if (!shaped.hasStaticShape())
      return llvm::formatv("{0} has a dynamic shape", type).str();
    if (auto tensor = dyn_cast<RankedTensorType>(type);
        tensor && tensor.getEncoding())
      return llvm::formatv("{0} has an encoding", type).str();
    if (auto memref = dyn_cast<MemRefType>(type);
        memref && memref.getMemorySpace())
      return llvm::formatv("{0} is in a memory space of its own", type).str();
    if (!isa<VectorType>(type))
      type = shaped.getElementType();
  }
  if (!getElementType(type))
    return llvm::formatv("kernels cannot hold values of type {0}", type).str();
  return std::nullopt;
}

/// Makes each dimension of an array one, and leaves other types as they are.
static Type dropSizes(Type type) {
  if (!isa<RankedTensorType, MemRefType>(type))
    return type;
  auto shaped = cast<ShapedType>(type);
  return shaped.clone(SmallVector<int64_t>(shaped.getRank(), 1));
}

static Obstacle findBodyObstacle(Region &body, bool hasSymbols) {
  Obstacle obstacle;
  body.walk([&](Operation *op) {
    if (!isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) &&
        !isSignCast(op) &&
        !isa<complex::CreateOp, complex::ReOp, complex::ImOp, linalg::IndexOp,
             linalg::YieldOp, affine::AffineApplyOp, affine::AffineMinOp,
             affine::AffineMaxOp, tensor::ExtractOp, scf::IfOp, scf::ForOp,
             scf::YieldOp, YieldOp>(op))
      obstacle = llvm::formatv("its body holds '{0}', which cannot run in a "
                               "kernel",
                               op->getName());
    else if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<ShapedType>))
      obstacle = "its body computes on more than scalars";
    for (Type type : op->getResultTypes())
      if (!obstacle && isa<FloatType>(type))
        obstacle = findTypeObstacle(type);
    return obstacle ? WalkResult::interrupt() : WalkResult::advance();
  });
  visitUsedValuesDefinedAbove(body, body, [&](OpOperand *use) {
    if (!obstacle)
      obstacle = findTypeObstacle(hasSymbols ? dropSizes(use->get().getType())
                                             : use->get().getType());
  });
  return obstacle;
}

static Obstacle findGenericObstacle(GenericOp op, bool hasSymbols) {
  if (op.getNumDpsInits() == 0)
    return "it has no output";
  if (!op.hasPureTensorSemantics() && !op.hasPureBufferSemantics())
    return "it mixes tensors and memrefs";
  for (AffineMap map : op.getIndexingMapsArray()) {
    bool isPlain = map.getNumSymbols() == 0;
    map.walkExprs([&](AffineExpr expr) {
      auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
      if (!binary || expr.getKind() <= AffineExprKind::Mul)
        return;
      auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
      isPlain &= divisor && divisor.getValue() > 0;
    });
    if (!isPlain)
      return "an indexing map is not affine";
  }
  if (getIndependentLoops(op) != getParallelLoops(op))
    return "it writes with a stride or an offset";
  return findBodyObstacle(op.getRegion(), hasSymbols);
}

/// A dynamic stride counts as negative.
static bool runsBackwards(tensor::InsertSliceOp insert) {
  return llvm::any_of(insert.getStaticStrides(),
                      [](int64_t stride) { return stride < 1; });
}

std::optional<std::string> autotune::findObstacle(Operation *op) {
  for (TypeRange types :
       {TypeRange(op->getOperandTypes()), TypeRange(op->getResultTypes())})
    for (Type type : types)
      if (Obstacle obstacle = findTypeObstacle(type))
        return obstacle;
  auto unless = [](bool condition, const char *reason) {
    return condition ? Obstacle() : Obstacle(reason);
  };
  return TypeSwitch<Operation *, Obstacle>(op)
      .Case([](GenericOp generic) {
        return findGenericObstacle(generic, /*hasSymbols=*/false);
      })
      .Case([](ScatterOp scatter) {
        return findBodyObstacle(scatter.getCombiner(), /*hasSymbols=*/false);
      })
      .Case<tensor::EmptyOp, tensor::ExpandShapeOp, tensor::CollapseShapeOp,
            tensor::ConcatOp, SortOp>([](auto) { return std::nullopt; })
      .Case([&](tensor::ExtractSliceOp) {
        return unless(op->getNumOperands() == 1, "its position is dynamic");
      })
      .Case([&](tensor::InsertSliceOp insert) {
        return unless(op->getNumOperands() == 2 && !runsBackwards(insert),
                      "its position is dynamic or reversed");
      })
      .Case([&](tensor::PadOp pad) -> Obstacle {
        if (op->getNumOperands() == 1 &&
            llvm::any_of(llvm::concat<const int64_t>(pad.getStaticLow(),
                                                     pad.getStaticHigh()),
                         [](int64_t width) { return width < 0; }))
          return "its padding is negative";
        return unless(op->getNumOperands() == 1 &&
                          pad.getConstantPaddingValue(),
                      "its padding is not constant");
      })
      .Default([](Operation *other) {
        return llvm::formatv("no generator handles '{0}'", other->getName())
            .str();
      });
}

std::optional<std::string> autotune::findObstacleWithSymbols(Operation *op) {
  if (!hasDynamicSizes(op))
    return findObstacle(op);
  Obstacle obstacle = findObstacleBesideSizes(op);
  return obstacle ? obstacle : findSizeObstacle(op);
}

std::optional<std::string> autotune::findObstacleBesideSizes(Operation *op) {
  if (!isa<GenericOp, tensor::EmptyOp, tensor::ExtractSliceOp,
           tensor::InsertSliceOp, tensor::PadOp, tensor::ConcatOp>(op) &&
      !isReshape(op) && !isSortOrScatter(op))
    return llvm::formatv("no generator handles '{0}'", op->getName()).str();
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults()))
    if (Obstacle obstacle = findTypeObstacle(dropSizes(value.getType())))
      return obstacle;
  if (auto generic = dyn_cast<GenericOp>(op))
    if (Obstacle obstacle = findGenericObstacle(generic, /*hasSymbols=*/true))
      return obstacle;
  if (auto scatter = dyn_cast<ScatterOp>(op))
    return findBodyObstacle(scatter.getCombiner(), /*hasSymbols=*/true);
  if (auto pad = dyn_cast<tensor::PadOp>(op);
      pad && !pad.getConstantPaddingValue())
    return "its padding is not constant";
  if (auto insert = dyn_cast<tensor::InsertSliceOp>(op);
      insert && runsBackwards(insert))
    return "its strides are dynamic or reversed";
  return std::nullopt;
}

SmallVector<unsigned> autotune::getParallelLoops(LinalgOp op) {
  SmallVector<AffineMap> maps;
  for (OpOperand &output : op.getDpsInitsMutable())
    maps.push_back(op.getMatchingIndexingMap(&output));
  llvm::SmallSetVector<unsigned, 8> loops;
  for (AffineExpr expr : maps.front().getResults())
    if (isa<AffineDimExpr>(expr) && llvm::all_of(maps, [&](AffineMap map) {
          return llvm::is_contained(map.getResults(), expr);
        }))
      loops.insert(cast<AffineDimExpr>(expr).getPosition());
  return llvm::to_vector(loops);
}

SmallVector<unsigned> autotune::getSerialLoops(LinalgOp op) {
  SmallVector<unsigned> parallel = getParallelLoops(op);
  return llvm::filter_to_vector(
      llvm::seq(op.getNumLoops()),
      [&](unsigned loop) { return !llvm::is_contained(parallel, loop); });
}

/// Whether `index` is `a * loop + b`. A factor of zero has been folded away.
static bool stepsWith(AffineExpr index, unsigned loop) {
  while (auto binary = dyn_cast<AffineBinaryOpExpr>(index)) {
    if (index.getKind() > AffineExprKind::Mul ||
        !isa<AffineConstantExpr>(binary.getRHS()))
      return false;
    index = binary.getLHS();
  }
  return index == getAffineDimExpr(loop, index.getContext());
}

SmallVector<unsigned> autotune::getIndependentLoops(LinalgOp op) {
  SmallVector<unsigned> loops = getParallelLoops(op);
  for (unsigned loop : getSerialLoops(op))
    if (llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &output) {
          return llvm::any_of(
              op.getMatchingIndexingMap(&output).getResults(),
              [&](AffineExpr index) { return stepsWith(index, loop); });
        }))
      loops.push_back(loop);
  return loops;
}

bool autotune::isPermutationOf(OpOperand &operand, ArrayRef<unsigned> loops) {
  auto op = cast<LinalgOp>(operand.getOwner());
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  SmallVector<unsigned> wanted = llvm::filter_to_vector(
      loops, [&](unsigned loop) { return extents[loop] != 1; });
  SmallVector<unsigned> found;
  for (auto [expr, size] :
       llvm::zip_equal(op.getMatchingIndexingMap(&operand).getResults(),
                       op.getShape(&operand))) {
    if (size == 1)
      continue;
    if (!isa<AffineDimExpr>(expr))
      return false;
    found.push_back(cast<AffineDimExpr>(expr).getPosition());
  }
  return std::ranges::is_permutation(found, wanted);
}

bool autotune::coversOutputs(LinalgOp op) {
  return llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &output) {
    return isPermutationOf(output, getParallelLoops(op));
  });
}

bool autotune::isVisitedOnce(OpOperand &operand) {
  auto op = cast<LinalgOp>(operand.getOwner());
  // The usual case, without the cost of finding the loops' extents.
  if (op.getMatchingIndexingMap(&operand).isPermutation() &&
      !op.hasDynamicShape())
    return true;
  return isPermutationOf(operand, llvm::to_vector(llvm::seq(op.getNumLoops())));
}

bool autotune::isFusible(Operation *op) {
  return op && op->getNumResults() > 0 &&
         op->getNumOperands() <= kMaxGroupInputs &&
         isa_and_present<linalg::LinalgDialect, tensor::TensorDialect>(
             op->getDialect()) &&
         !findObstacleWithSymbols(op);
}

bool autotune::isMove(Operation *op) {
  return isFusible(op) && getMovedOperand(op);
}

bool autotune::isAnchor(Operation *op) {
  auto generic = dyn_cast<GenericOp>(op);
  return generic && (generic.getNumDpsInits() > 1 ||
                     !isVisitedOnce(*generic.getDpsInitOperand(0)));
}

bool autotune::isSortOrScatter(Operation *op) {
  return isa_and_present<SortOp, ScatterOp>(op);
}

bool autotune::isReshape(Operation *op) {
  return isa<tensor::ExpandShapeOp, tensor::CollapseShapeOp>(op);
}

Value autotune::skipReshapes(Value tensor) {
  while (tensor.getDefiningOp() && isReshape(tensor.getDefiningOp()))
    tensor = tensor.getDefiningOp()->getOperand(0);
  return tensor;
}

bool autotune::isRead(OpOperand &operand) {
  auto op = dyn_cast<LinalgOp>(operand.getOwner());
  if (!op || op.payloadUsesValueFromOperand(&operand))
    return true;
  if (!op.isDpsInit(&operand) || isVisitedOnce(operand))
    return false;
  // A serial loop of no steps leaves every element as it is.
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  return !coversOutputs(op) ||
         llvm::any_of(getSerialLoops(op), [&](unsigned loop) {
           return extents[loop] == 0 || ShapedType::isDynamic(extents[loop]);
         });
}

unsigned autotune::estimateElementCost(Operation *op) {
  constexpr unsigned kSlowOpCost = 16;
  unsigned cost = 0;
  if (auto generic = dyn_cast<GenericOp>(op))
    generic.getBody()->walk([&](Operation *scalar) {
      if (isa<math::MathDialect>(scalar->getDialect()) ||
          isa<arith::DivFOp, arith::DivSIOp, arith::DivUIOp, arith::RemFOp,
              arith::RemSIOp, arith::RemUIOp, tensor::ExtractOp, scf::ForOp>(
              scalar))
        cost += kSlowOpCost;
      else if (!isa<arith::ConstantOp, linalg::IndexOp, linalg::YieldOp>(
                   scalar) &&
               !isSignCast(scalar))
        ++cost;
    });
  return cost;
}

Indices autotune::getLoopsAt(const IndexDomain &domain, OpOperand &operand,
                             ArrayRef<AffineExpr> indices) {
  AffineMap map =
      cast<LinalgOp>(operand.getOwner()).getMatchingIndexingMap(&operand);
  Indices loops(map.getNumDims(), domain.getConstant(0));
  for (auto [expr, index] : llvm::zip_equal(map.getResults(), indices))
    if (auto loop = dyn_cast<AffineDimExpr>(expr))
      loops[loop.getPosition()] = index;
  return loops;
}

/// Carries indices across a reshape, in either direction.
static Indices reshape(const IndexDomain &domain, Operation *op, Value from,
                       Value to, ArrayRef<AffineExpr> indices) {
  SmallVector<ReassociationIndices, 4> groups =
      isa<tensor::ExpandShapeOp>(op)
          ? cast<tensor::ExpandShapeOp>(op).getReassociationIndices()
          : cast<tensor::CollapseShapeOp>(op).getReassociationIndices();
  Indices result;
  for (auto [position, group] : llvm::enumerate(groups)) {
    if (getShape(from).size() < getShape(to).size())
      result.append(domain.delinearize(
          indices[position], getSizes(to).slice(group.front(), group.size())));
    else
      result.push_back(
          domain.linearize(indices.slice(group.front(), group.size()),
                           getSizes(from).slice(group.front(), group.size())));
  }
  // Rank zero has no groups.
  result.resize(getShape(to).size(), domain.getConstant(0));
  return result;
}

static Indices getExprs(const IndexDomain &domain,
                        ArrayRef<OpFoldResult> sizes) {
  return llvm::map_to_vector<4>(*findSizes(sizes), [&](const Size &size) {
    return domain.getExpr(size);
  });
}

Indices autotune::getIndicesInWhole(const IndexDomain &domain,
                                    OffsetSizeAndStrideOpInterface slice,
                                    const llvm::SmallBitVector &droppedDims,
                                    ArrayRef<AffineExpr> indices) {
  Indices result;
  for (auto [dim, offset, stride] :
       llvm::enumerate(getExprs(domain, slice.getMixedOffsets()),
                       slice.getStaticStrides())) {
    AffineExpr index =
        droppedDims[dim] ? domain.getConstant(0) : indices.consume_front();
    result.push_back(index * stride + offset);
  }
  return result;
}

Indices autotune::getOperandIndices(const IndexDomain &domain,
                                    OpOperand &operand,
                                    ArrayRef<AffineExpr> indices) {
  Operation *op = operand.getOwner();
  if (auto generic = dyn_cast<GenericOp>(op))
    return domain.apply(
        generic.getMatchingIndexingMap(&operand),
        getLoopsAt(domain, *generic.getDpsInitOperand(0), indices));
  if (isReshape(op))
    return reshape(domain, op, op->getResult(0), operand.get(), indices);

  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op))
    return getIndicesInWhole(domain, slice, slice.getDroppedDims(), indices);

  Indices result(indices);
  if (auto pad = dyn_cast<tensor::PadOp>(op)) {
    for (auto [index, low] :
         llvm::zip_equal(result, getExprs(domain, pad.getMixedLowPad())))
      index = index - low;
  } else if (auto concat = dyn_cast<tensor::ConcatOp>(op)) {
    AffineExpr &index = result[concat.getDim()];
    for (Value earlier :
         op->getOperands().take_front(operand.getOperandNumber()))
      index = index - domain.getExpr(getSizes(earlier)[concat.getDim()]);
  } else if (auto insert = cast<tensor::InsertSliceOp>(op);
             &operand == &insert.getSourceMutable()) {
    llvm::SmallBitVector dropped = insert.getDroppedDims();
    result.clear();
    for (auto [dim, index, offset, stride] :
         llvm::enumerate(indices, getExprs(domain, insert.getMixedOffsets()),
                         insert.getStaticStrides()))
      if (!dropped[dim])
        result.push_back((index - offset).floorDiv(stride));
  }
  return result;
}

/// Whether each dimension has its own loop, which may run backwards.
static bool isReversal(AffineMap map, ArrayRef<int64_t> shape) {
  return llvm::all_of(llvm::enumerate(map.getResults(), shape), [&](auto each) {
    auto [dim, index, size] = each;
    AffineExpr loop = getAffineDimExpr(dim, map.getContext());
    return index == loop || (size > 0 && index == size - 1 - loop);
  });
}

std::optional<Indices>
autotune::getResultIndices(const IndexDomain &domain, OpOperand &operand,
                           ArrayRef<AffineExpr> indices) {
  Operation *op = operand.getOwner();
  if (isReshape(op))
    return reshape(domain, op, operand.get(), op->getResult(0), indices);
  auto generic = dyn_cast<GenericOp>(op);
  if (!generic || isAnchor(op))
    return std::nullopt;
  AffineMap map = generic.getMatchingIndexingMap(&operand),
            output = generic.getIndexingMapsArray().back();
  if (isVisitedOnce(operand))
    return domain.apply(output, getLoopsAt(domain, operand, indices));
  // A reversal is its own inverse.
  if (isReversal(map, getShape(operand.get())) &&
      getShape(operand.get()) == ArrayRef(generic.getStaticLoopRanges()))
    return domain.apply(output, domain.apply(map, indices));
  return std::nullopt;
}

void autotune::eraseDeadOps(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block)))
    if (isOpTriviallyDead(&op))
      op.erase();
}
