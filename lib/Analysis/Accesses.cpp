//===- Accesses.cpp - Where the elements of a tensor come from ------------===//

#include "autotune/Analysis/KernelStructure.h"

#include "autotune/Analysis/Contraction.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace autotune;
using linalg::GenericOp;

OpOperand *autotune::findConcatPiece(const IndexDomain &domain, Operation *op,
                                     ArrayRef<AffineExpr> indices) {
  if (auto concat = dyn_cast<tensor::ConcatOp>(op))
    for (OpOperand &piece : op->getOpOperands())
      if (domain.isWithin(
              getOperandIndices(domain, piece, indices)[concat.getDim()],
              getSizes(piece.get())[concat.getDim()]))
        return &piece;
  return nullptr;
}

SmallVector<Access> autotune::collectAccesses(const IndexDomain &domain,
                                              Value tensor,
                                              ArrayRef<AffineExpr> position) {
  SmallVector<std::pair<Value, Indices>> pending{{tensor, Indices(position)}};
  SmallVector<Access> accesses;
  DenseSet<std::pair<Value, AffineExpr>> seen;
  while (!pending.empty()) {
    auto [value, indices] = pending.pop_back_val();
    if (!isa<TensorType>(value.getType()) || hasNoElements(value))
      continue;
    AffineExpr offset = domain.linearize(indices, getSizes(value));
    if (!seen.insert({value, offset}).second)
      continue;
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      accesses.push_back({argument, offset});
      continue;
    }
    OpOperand *only = findConcatPiece(domain, value.getDefiningOp(), indices);
    for (OpOperand &operand : value.getDefiningOp()->getOpOperands())
      if (only ? &operand == only
               : isa<TensorType>(operand.get().getType()) && isRead(operand))
        pending.emplace_back(operand.get(),
                             getOperandIndices(domain, operand, indices));
  }
  return accesses;
}

OpOperand *autotune::getMovedOperand(Operation *op) {
  if (isReshape(op) || isa<tensor::ExtractSliceOp>(op))
    return &op->getOpOperand(0);
  auto generic = dyn_cast<GenericOp>(op);
  if (!generic || isAnchor(op))
    return nullptr;
  auto yielded =
      dyn_cast<BlockArgument>(generic.getBody()->back().getOperand(0));
  return yielded && yielded.getOwner() == generic.getBody()
             ? generic.getMatchingOpOperand(yielded)
             : nullptr;
}

/// The operand that `op` surrounds with zeros, or null.
static OpOperand *getPaddedOperand(Operation *op) {
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return isAllZeros(pad.getConstantPaddingValue()) ? &pad.getSourceMutable()
                                                     : nullptr;
  auto insert = dyn_cast<tensor::InsertSliceOp>(op);
  return insert && insert.getDroppedDims().none() && insert.hasUnitStride() &&
                 isAllZeros(insert.getDest())
             ? &insert.getSourceMutable()
             : nullptr;
}

std::optional<unsigned> autotune::findPlainLoop(GenericOp op, Value index,
                                                const Size &size) {
  auto strip = [&]<typename Clamp>(Clamp clamp, const Size &bound) {
    if (clamp && findSize(clamp.getRhs()) == bound)
      index = clamp.getLhs();
  };
  strip(index.getDefiningOp<arith::MaxSIOp>(), 0);
  strip(index.getDefiningOp<arith::MinSIOp>(), size - 1);
  auto loop = index.getDefiningOp<linalg::IndexOp>();
  if (loop && (size - getLoopSizes(op)[loop.getDim()]).isAtLeast(0))
    return loop.getDim();
  return std::nullopt;
}

tensor::ExtractOp autotune::findRowGather(Operation *op) {
  auto generic = dyn_cast<GenericOp>(op);
  if (!generic || isAnchor(op) || op->getNumResults() != 1 ||
      !generic.getIndexingMapsArray().back().isIdentity())
    return nullptr;
  auto gather = generic.getBody()
                    ->back()
                    .getOperand(0)
                    .getDefiningOp<tensor::ExtractOp>();
  if (!gather || gather->getParentOp() != op ||
      gather.getIndices().size() < 2 ||
      gather.getTensor().getParentRegion() == &generic.getRegion())
    return nullptr;
  unsigned last = generic.getNumLoops() - 1;
  std::optional<Shape> sizes = findSizes(gather.getTensor());
  return sizes &&
                 findPlainLoop(generic, gather.getIndices().back(),
                               sizes->back()) == last &&
                 llvm::none_of(gather.getIndices().drop_back(),
                               [&](Value index) {
                                 return dependsOnLoop(generic, index, last);
                               })
             ? gather
             : nullptr;
}

static std::optional<Access> findInTable(const IndexDomain &domain,
                                         tensor::ExtractOp gather,
                                         ArrayRef<AffineExpr> loops,
                                         Picker pick) {
  auto op = cast<GenericOp>(gather->getParentOp());
  Shape sizes = getSizes(gather.getTensor());
  if (!sizes.getProduct().isAtLeast(1))
    return std::nullopt;
  Indices position;
  std::vector<AffineExpr> picks;
  for (auto [index, size] : llvm::zip_equal(gather.getIndices(), sizes)) {
    std::optional<unsigned> plain = findPlainLoop(op, index, size);
    position.push_back(plain ? loops[*plain] : pick(op, index, loops, size));
    for (auto [loop, at] : llvm::enumerate(loops))
      if (!plain && dependsOnLoop(op, index, loop))
        picks.push_back(at);
  }
  std::optional<Access> access =
      findInMemory(domain, gather.getTensor(), position);
  if (access)
    access->picks = std::move(picks);
  return access;
}

std::optional<Access> autotune::findInMemory(const IndexDomain &domain,
                                             Value tensor,
                                             ArrayRef<AffineExpr> indices,
                                             Picker pick) {
  if (!isa<TensorType>(tensor.getType()) || hasNoElements(tensor))
    return std::nullopt;
  if (auto argument = dyn_cast<BlockArgument>(tensor))
    return Access{argument, domain.linearize(indices, getSizes(tensor))};
  if (tensor::ExtractOp gather =
          pick ? findRowGather(tensor.getDefiningOp()) : nullptr)
    return findInTable(domain, gather, indices, pick);
  OpOperand *source = getMovedOperand(tensor.getDefiningOp());
  if (!source)
    source = findConcatPiece(domain, tensor.getDefiningOp(), indices);
  bool isPadded = !source;
  if (isPadded)
    source = getPaddedOperand(tensor.getDefiningOp());
  if (!source)
    return std::nullopt;
  Indices position = getOperandIndices(domain, *source, indices);
  std::optional<Access> access =
      findInMemory(domain, source->get(), position, pick);
  if (access && isPadded)
    for (auto [index, size] :
         llvm::zip_equal(position, getSizes(source->get())))
      if (!domain.isWithin(index, size)) {
        access->bounds.emplace_back(index, size.getSample());
        access->boundSizes.push_back(size);
      }
  return access;
}

Attribute autotune::getFillValue(Value tensor) {
  Attribute constant;
  Operation *op = tensor.getDefiningOp();
  if (!op || matchPattern(tensor, m_Constant(&constant)))
    return constant;
  if (OpOperand *source = getMovedOperand(op))
    return getFillValue(source->get());
  if (auto generic = dyn_cast<GenericOp>(op); generic && !isAnchor(op))
    matchPattern(generic.getBody()->back().getOperand(0),
                 m_Constant(&constant));
  return constant;
}

bool autotune::isAllZeros(Value value) {
  Attribute fill = getFillValue(value);
  return fill &&
         (matchPattern(fill, m_PosZeroFloat()) || matchPattern(fill, m_Zero()));
}
