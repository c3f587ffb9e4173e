//===- Reduction.cpp - Reductions that may be reordered -------------------===//

#include "autotune/Analysis/Reduction.h"

#include "autotune/Analysis/KernelStructure.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

RowLoops::RowLoops(GenericOp op)
    : op(op), rowLoops(getParallelLoops(op)), columnLoops(getSerialLoops(op)) {
  KernelStructure loops = KernelStructure::ofAnchor(op);
  rowSizes = loops.getSizes(rowLoops);
  columnSizes = loops.getSizes(columnLoops);
  rowExtents = rowSizes.getSamples();
  columnExtents = columnSizes.getSamples();
  rows = getRows().getSample();
  columns = getColumns().getSample();
}

std::optional<Reduction> Reduction::match(Operation *candidate) {
  auto op = dyn_cast_if_present<GenericOp>(candidate);
  if (!op || !isAnchor(op) || !coversOutputs(op))
    return std::nullopt;
  std::optional<Combiner> combiner = Combiner::match(
      op, llvm::to_vector(llvm::seq(unsigned(op.getNumDpsInits()))));
  if (!combiner || combiner->kind == Combiner::Kind::Declared)
    return std::nullopt;
  return Reduction{RowLoops(op), *combiner};
}

std::optional<Scan> Scan::match(Operation *candidate) {
  auto op = dyn_cast_if_present<GenericOp>(candidate);
  if (!op || !isAnchor(op))
    return std::nullopt;
  SmallVector<unsigned> accumulators;
  for (auto [position, output] : llvm::enumerate(op.getDpsInitsMutable())) {
    if (isPermutationOf(output, getParallelLoops(op)))
      accumulators.push_back(position);
    else if (!isVisitedOnce(output) || isRead(output))
      return std::nullopt;
  }
  if (accumulators.empty())
    return std::nullopt;
  return Scan{RowLoops(op), accumulators, Combiner::match(op, accumulators)};
}

bool autotune::writesEachStep(GenericOp anchor) {
  return !coversOutputs(anchor) && Scan::match(anchor);
}

Indices RowLoops::getLoops(const IndexDomain &domain, AffineExpr row,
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

AffineExpr RowLoops::getOffset(const IndexDomain &domain, AffineExpr row,
                               unsigned result) const {
  return domain.linearize(
      domain.apply(op.getIndexingMapMatchingResult(op->getResult(result)),
                   getLoops(domain, row, domain.getConstant(0))),
      getSizes(op.getResult(result)));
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

Indices RowChain::Result::getPosition(const IndexDomain &domain, AffineExpr row,
                                      AffineExpr column) const {
  if (!columns)
    return domain.delinearize(row, sizes);
  if (rowDims.empty())
    return domain.delinearize(row * domain.getExpr(*columns) + column, sizes);
  Indices position(sizes.size());
  for (bool isRow : {true, false}) {
    SmallVector<unsigned> dims = llvm::filter_to_vector(
        llvm::seq<unsigned>(sizes.size()), [&](unsigned dim) {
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

static bool staysWithinRows(const RowChain &chain, ValueRange results,
                            const SetVector<Operation *> &ops) {
  IndexDomain domain(results.front().getContext());
  AffineExpr row = domain.addVariable(chain.reductions.front().getRows());
  AffineExpr column = domain.addVariable(chain.reductions.front().getColumns());
  auto isOwn = [&](OpResult read, ArrayRef<AffineExpr> indices) {
    return llvm::any_of(chain.reductions, [&](const Reduction &each) {
      return each.op == read.getOwner() &&
             each.getOffset(domain, row, read.getResultNumber()) ==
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
  for (auto [value, result] : llvm::zip_equal(results, chain.results))
    if (failed(forEachAnchorRead(domain, value,
                                 result.getPosition(domain, row, column), ops,
                                 isOwn)))
      return false;
  return true;
}

static std::optional<RowChain::Result>
matchResult(Value value, const Reduction &first,
            const SetVector<Operation *> &ops) {
  RowChain::Result result{getSizes(value)};
  Size elements = result.sizes.getProduct(), selected = 1;
  if (elements != first.getRows()) {
    result.columns = first.getColumns();
    if (elements != first.getRows() * first.getColumns())
      return std::nullopt;
  }
  result.rowDims = findRowDims(value, ops);
  for (unsigned dim : result.rowDims)
    selected = selected * result.sizes[dim];
  if (selected != first.getRows())
    result.rowDims.clear();
  return result;
}

std::optional<RowChain> RowChain::match(ArrayRef<Operation *> candidates,
                                        ValueRange results) {
  SetVector<Operation *> ops = findAnchorsAndUsers(candidates);
  if (!ops.contains(results.front().getDefiningOp()))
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

  for (Value value : results) {
    std::optional<Result> result;
    if (ops.contains(value.getDefiningOp()))
      result = matchResult(value, chain.reductions.front(), ops);
    // What comes before the reductions is stored along with the first result.
    else if (llvm::is_contained(candidates, value.getDefiningOp()) &&
             llvm::equal(getSizes(value), chain.results.front().sizes))
      result = chain.results.front();
    if (!result)
      return std::nullopt;
    chain.results.push_back(*result);
  }
  return staysWithinRows(chain, results, ops) ? std::optional(chain)
                                              : std::nullopt;
}
