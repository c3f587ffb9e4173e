//===- Reduction.cpp - Reductions that may be reordered -------------------===//

#include "autotune/Analysis/Reduction.h"

#include "autotune/Analysis/KernelStructure.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

std::optional<Reduction> Reduction::match(Operation *candidate) {
  auto op = dyn_cast_if_present<GenericOp>(candidate);
  if (!op || op.getNumDpsInits() != 1 || !isAnchor(op) || !coversOutputs(op))
    return std::nullopt;
  Value accumulator = op.getRegionOutputArgs().front();
  Operation *combiner = op.getBody()->back().getOperand(0).getDefiningOp();
  if (!isa_and_present<arith::AddFOp, arith::MulFOp, arith::MaximumFOp,
                       arith::MinimumFOp, arith::MaxNumFOp, arith::MinNumFOp,
                       arith::AddIOp, arith::MulIOp, arith::AndIOp,
                       arith::OrIOp, arith::XOrIOp, arith::MaxSIOp,
                       arith::MinSIOp, arith::MaxUIOp, arith::MinUIOp>(
          combiner) ||
      !accumulator.hasOneUse() || *accumulator.user_begin() != combiner ||
      accumulator.getType().isIndex())
    return std::nullopt;

  Reduction reduction{
      op, combiner,
      combiner->getOperand(combiner->getOperand(0) == accumulator),
      getParallelLoops(op), getSerialLoops(op)};
  KernelStructure loops = KernelStructure::ofAnchor(op);
  reduction.rowSizes = loops.getSizes(reduction.rowLoops);
  reduction.columnSizes = loops.getSizes(reduction.columnLoops);
  reduction.rowExtents = reduction.rowSizes.getSamples();
  reduction.columnExtents = reduction.columnSizes.getSamples();
  reduction.rows = reduction.getRows().getSample();
  reduction.columns = reduction.getColumns().getSample();
  return reduction;
}

Indices Reduction::getLoops(const IndexDomain &domain, AffineExpr row,
                            AffineExpr column) const {
  Indices loops(op.getNumLoops());
  for (auto [loop, index] :
       llvm::zip_equal(rowLoops, domain.delinearize(row, rowSizes)))
    loops[loop] = index;
  for (auto [loop, index] :
       llvm::zip_equal(columnLoops, domain.delinearize(column, columnSizes)))
    loops[loop] = index;
  return loops;
}

AffineExpr Reduction::getOffset(const IndexDomain &domain,
                                AffineExpr row) const {
  return domain.linearize(
      domain.apply(op.getIndexingMapsArray().back(),
                   getLoops(domain, row, domain.getConstant(0))),
      getSizes(op.getResult(0)));
}

LogicalResult autotune::forEachAnchorRead(
    const IndexDomain &domain, Value tensor, ArrayRef<AffineExpr> position,
    const SetVector<Operation *> &ops,
    function_ref<bool(OpResult, ArrayRef<AffineExpr>)> visit) {
  // Ops that each read several neighbours would multiply the work.
  constexpr size_t kMaxElements = 1024;
  SmallVector<std::pair<Value, Indices>> pending{{tensor, Indices(position)}};
  DenseSet<std::pair<Value, AffineExpr>> seen;
  while (!pending.empty()) {
    auto [value, indices] = pending.pop_back_val();
    Operation *op = value.getDefiningOp();
    if (!ops.contains(op) || !isa<TensorType>(value.getType()) ||
        !seen.insert({value, domain.linearize(indices, getSizes(value))})
             .second)
      continue;
    if (seen.size() > kMaxElements ||
        (isAnchor(op) && !visit(cast<OpResult>(value), indices)))
      return failure();
    if (!isAnchor(op))
      for (OpOperand &operand : op->getOpOperands())
        if (isRead(operand) && ops.contains(operand.get().getDefiningOp()))
          pending.emplace_back(operand.get(),
                               getOperandIndices(domain, operand, indices));
  }
  return success();
}

SetVector<Operation *>
autotune::findAnchorsAndUsers(ArrayRef<Operation *> ops) {
  SetVector<Operation *> found;
  auto isFound = [&](Value value) {
    return found.contains(value.getDefiningOp());
  };
  for (Operation *op : ops) {
    SetVector<Value> gathered;
    getUsedValuesDefinedAbove(op->getRegions(), gathered);
    if (llvm::any_of(gathered, isFound))
      return {};
    if (isAnchor(op) || llvm::any_of(op->getOperands(), isFound))
      found.insert(op);
  }
  return found;
}

Indices RowChain::getPosition(const IndexDomain &domain, AffineExpr row,
                              AffineExpr column) const {
  if (!hasColumns)
    return domain.delinearize(row, sizes);
  if (rowDims.empty())
    return domain.delinearize(
        row * domain.getExpr(reductions.front().getColumns()) + column, sizes);
  Indices position(shape.size());
  for (bool isRow : {true, false}) {
    SmallVector<unsigned> dims = llvm::filter_to_vector(
        llvm::seq<unsigned>(shape.size()), [&](unsigned dim) {
          return llvm::is_contained(rowDims, dim) == isRow;
        });
    Shape own;
    for (unsigned dim : dims)
      own.push_back(sizes[dim]);
    for (auto [dim, index] :
         llvm::zip_equal(dims, domain.delinearize(isRow ? row : column, own)))
      position[dim] = index;
  }
  return position;
}

/// The dimensions of `result` that select what it reads of the anchors.
static SmallVector<unsigned> findRowDims(Value result,
                                         const SetVector<Operation *> &ops) {
  IndexDomain domain(result.getContext());
  Indices reads;
  (void)forEachAnchorRead(domain, result, domain.addVariables(getSizes(result)),
                          ops, [&](OpResult, ArrayRef<AffineExpr> indices) {
                            llvm::append_range(reads, indices);
                            return true;
                          });
  return llvm::filter_to_vector(
      llvm::seq<unsigned>(getShape(result).size()), [&](unsigned dim) {
        return llvm::any_of(reads, [&](AffineExpr index) {
          return domain.simplify(index).isFunctionOfDim(dim);
        });
      });
}

static bool staysWithinRows(const RowChain &chain, Value result,
                            const SetVector<Operation *> &ops) {
  IndexDomain domain(result.getContext());
  AffineExpr row = domain.addVariable(chain.reductions.front().getRows());
  AffineExpr column = domain.addVariable(chain.reductions.front().getColumns());
  auto isOwn = [&](OpResult read, ArrayRef<AffineExpr> indices) {
    return llvm::any_of(chain.reductions, [&](const Reduction &each) {
      return each.op == read.getOwner() &&
             each.getOffset(domain, row) ==
                 domain.linearize(indices, getSizes(read));
    });
  };
  for (const Reduction &reduction : chain.reductions)
    for (OpOperand &operand : reduction.op->getOpOperands())
      if (failed(forEachAnchorRead(
              domain, operand.get(),
              domain.apply(reduction.op.getMatchingIndexingMap(&operand),
                           reduction.getLoops(domain, row, column)),
              ops, isOwn)))
        return false;
  return succeeded(forEachAnchorRead(
      domain, result, chain.getPosition(domain, row, column), ops, isOwn));
}

std::optional<RowChain> RowChain::match(ArrayRef<Operation *> candidates,
                                        Value result) {
  SetVector<Operation *> ops = findAnchorsAndUsers(candidates);
  if (!ops.contains(result.getDefiningOp()))
    return std::nullopt;
  RowChain chain;
  for (Operation *op : llvm::make_filter_range(ops, isAnchor)) {
    std::optional<Reduction> reduction = Reduction::match(op);
    if (!reduction)
      return std::nullopt;
    chain.reductions.push_back(*reduction);
    if (!reduction->hasRowsOf(chain.reductions.front()))
      return std::nullopt;
  }

  chain.sizes = getSizes(result);
  chain.shape = chain.sizes.getSamples();
  Size rows = chain.reductions.front().getRows(),
       elements = chain.sizes.getProduct(), selected = 1;
  chain.hasColumns = elements != rows;
  if (chain.hasColumns &&
      elements != rows * chain.reductions.front().getColumns())
    return std::nullopt;
  chain.rowDims = findRowDims(result, ops);
  for (unsigned dim : chain.rowDims)
    selected = selected * chain.sizes[dim];
  if (selected != rows)
    chain.rowDims.clear();
  return staysWithinRows(chain, result, ops) ? std::optional(chain)
                                             : std::nullopt;
}
