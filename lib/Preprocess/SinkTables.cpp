//===- SinkTables.cpp - Rows that each pick their weights -----------------===//
//
// A mixture of experts is often written with a copy of its weights for each
// row:
//
//   out[m, n] += x[m, k] * table[ids][m, k, n]
//
// That copy may be larger than any memory. Once the product's own body reads
// the table, it is a grouped product, whose tiles share an expert among rows.
//
//===----------------------------------------------------------------------===//

#include "lib/Preprocess/Preprocess.h"

#include "autotune/Analysis/Contraction.h"
#include "lib/Analysis/Pointwise.h"
#include "lib/Preprocess/Passes.h"

namespace autotune {
#define GEN_PASS_DEF_SINKTABLES
#include "lib/Preprocess/Passes.h.inc"
} // namespace autotune

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

/// Whether the gather picks along one dimension, by the row alone. `point` is
/// where in its loops the product reads it.
static bool picksByRow(tensor::ExtractOp read, ArrayRef<AffineExpr> point,
                       const Contraction &product) {
  auto gather = cast<GenericOp>(read->getParentOp());
  auto isOfRow = [&](AffineExpr index) {
    return llvm::any_of(product.batchLoops, [&](unsigned loop) {
      return index.isFunctionOfDim(loop);
    });
  };
  int64_t picks = 0;
  for (auto [index, size] :
       llvm::zip_equal(read.getIndices(), getSizes(read.getTensor()))) {
    bool isPicked = !findPlainLoop(gather, index, size);
    picks += isPicked;
    for (auto [loop, at] : llvm::enumerate(point))
      if (dependsOnLoop(gather, index, loop) &&
          (isPicked ? !isOfRow(at) && !isa<AffineConstantExpr>(at)
                    : isOfRow(at) || !isa<AffineDimExpr>(at)))
        return false;
  }
  // No indexing map can divide by a size that is known only at run time.
  bool hasSymbols = false;
  for (AffineExpr index : point)
    index.walk(
        [&](AffineExpr part) { hasSymbols |= isa<AffineSymbolExpr>(part); });
  for (auto counter : gather.getBody()->getOps<linalg::IndexOp>())
    if (!isa<AffineDimExpr>(point[counter.getDim()]))
      return false;
  return picks == 1 && !hasSymbols;
}

/// Replaces the input with the body and the inputs of the gather.
static bool inlineGather(OpOperand &input, GenericOp gather,
                         ArrayRef<AffineExpr> point) {
  auto op = cast<GenericOp>(input.getOwner());
  unsigned position = input.getOperandNumber(),
           count = gather.getNumDpsInputs();
  SmallVector<Value> inputs(gather.getInputs());
  SmallVector<AffineMap> maps;
  for (OpOperand *each : gather.getDpsInputOperands())
    maps.push_back(gather.getMatchingIndexingMap(each).compose(
        AffineMap::get(op.getNumLoops(), 0, point, op.getContext())));
  llvm::append_range(inputs, op.getInputs());
  maps.append(op.getIndexingMapsArray());
  inputs.erase(inputs.begin() + count + position);
  maps.erase(maps.begin() + count + position);
  if (!inversePermutation(concatAffineMaps(maps, op.getContext())))
    return false;

  auto buildBody = [&](OpBuilder &body, Location location, ValueRange all) {
    SmallVector<Value> own(all.take_front(count)), rest(all.drop_front(count));
    own.push_back(all.back());
    Value element = inlineBody(body, *gather.getBody(), own).front();
    for (auto counter : body.getBlock()->getOps<linalg::IndexOp>())
      counter.setDim(
          cast<AffineDimExpr>(point[counter.getDim()]).getPosition());
    rest.insert(rest.begin() + position, element);
    linalg::YieldOp::create(body, location,
                            inlineBody(body, *op.getBody(), rest));
  };
  IRRewriter rewriter(op);
  rewriter.replaceOpWithNewOp<GenericOp>(op, op.getResultTypes(), inputs,
                                         op.getOutputs(), maps,
                                         op.getIteratorTypesArray(), buildBody);
  return true;
}

static bool sinkTable(GenericOp op) {
  if (!isFusible(op) || !isAnchor(op))
    return false;
  KernelStructure loops = KernelStructure::ofAnchor(op);
  std::optional<Contraction> product = Contraction::match(loops);
  if (!product || product->batchLoops.empty() || !product->rowLoops.empty() ||
      product->columnLoops.empty())
    return false;
  auto argument = dyn_cast<BlockArgument>(product->rhs.value);
  if (!argument || argument.getOwner() != op.getBody())
    return false;
  OpOperand &input = *op.getMatchingOpOperand(argument);
  IndexDomain domain(op.getContext());
  Indices point = domain.apply(op.getMatchingIndexingMap(&input),
                               domain.addVariables(loops.sizes));
  Operation *source = input.get().getDefiningOp();
  while (isMove(source)) {
    point = getOperandIndices(domain, *getMovedOperand(source), point);
    source = getMovedOperand(source)->get().getDefiningOp();
  }
  for (AffineExpr &index : point)
    index = domain.simplify(index);
  tensor::ExtractOp read = isFusible(source) ? findRowGather(source) : nullptr;
  return read && !isRead(*cast<GenericOp>(source).getDpsInitOperand(0)) &&
         picksByRow(read, point, *product) &&
         inlineGather(input, cast<GenericOp>(source), point);
}

namespace {
struct SinkTablesPass : Step<autotune::impl::SinkTablesBase<SinkTablesPass>> {
  LogicalResult run(ModuleOp module) override {
    int64_t count = 0;
    for (Block *block : listHostBlocks(module, isParallelLoop))
      count += llvm::count_if(llvm::to_vector(block->getOps<GenericOp>()),
                              sinkTable);
    AUTOTUNE_COUNT(tablesSunk, count);
    return success();
  }
};
} // namespace
