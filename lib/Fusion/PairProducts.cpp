//===- PairProducts.cpp - Two sums, one epilogue --------------------------===//
//
// Two products whose results meet become one op with two sums, so that a single
// epilogue sees both:
//
//   silu(x W1) (x W3)   ->   a, b = x W1, x W3;  silu(a) b
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Products.h"

#include "autotune/Analysis/Contraction.h"
#include "lib/Analysis/Pointwise.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

/// Copies the body's ops, but not those that the new body has already.
static Value mergeBody(OpBuilder &builder, Block &body, ValueRange arguments) {
  IRMapping mapping;
  mapping.map(body.getArguments(), arguments);
  for (Operation &op : body.without_terminator()) {
    Operation *copy = builder.clone(op, mapping);
    Operation &first = *llvm::find_if(*copy->getBlock(), [&](Operation &each) {
      return &each == copy ||
             OperationEquivalence::isEquivalentTo(
                 &each, copy, OperationEquivalence::exactValueMatch, nullptr,
                 OperationEquivalence::IgnoreLocations);
    });
    if (&first != copy) {
      mapping.map(op.getResults(), first.getResults());
      copy->erase();
    }
  }
  return mapping.lookupOrDefault(body.back().getOperand(0));
}

GenericOp autotune::createPair(GenericOp first, GenericOp second) {
  SmallVector<Value> inputs(first.getInputs());
  SmallVector<AffineMap> maps = first.getIndexingMapsArray();
  AffineMap firstOutput = maps.pop_back_val();
  SmallVector<size_t> places;
  for (OpOperand *input : second.getDpsInputOperands()) {
    SmallVector<OpOperand *> known = first.getDpsInputOperands();
    auto *same = llvm::find_if(known, [&](OpOperand *each) {
      return readSame(*each, *input, getLoopSizes(first));
    });
    places.push_back(same == known.end() ? inputs.size()
                                         : same - known.begin());
    if (same == known.end()) {
      inputs.push_back(input->get());
      maps.push_back(second.getMatchingIndexingMap(input));
    }
  }
  maps.append({firstOutput, second.getIndexingMapsArray().back()});
  SmallVector<Value> outputs{first.getOutputs()[0], second.getOutputs()[0]};
  auto buildBody = [&](OpBuilder &body, Location location, ValueRange all) {
    SmallVector<Value> own(all.take_front(first.getNumDpsInputs())),
        others =
            llvm::map_to_vector(places, [&](size_t at) { return all[at]; });
    own.push_back(all[inputs.size()]);
    others.push_back(all.back());
    Value a = mergeBody(body, *first.getBody(), own),
          b = mergeBody(body, *second.getBody(), others);
    linalg::YieldOp::create(body, location, ValueRange{a, b});
  };
  OpBuilder builder(first);
  return GenericOp::create(builder, first.getLoc(),
                           ValueRange(outputs).getTypes(), inputs, outputs,
                           maps, first.getIteratorTypesArray(), buildBody);
}

/// Rows that each pick their weights are grouped by a single index.
static bool picksByOtherIndex(GenericOp first, GenericOp both,
                              const Contraction &pair) {
  return pair.rowLoops.empty() && !pair.batchLoops.empty() &&
         !both.getBody()->getOps<tensor::ExtractOp>().empty() &&
         both.getNumDpsInputs() > first.getNumDpsInputs();
}

bool autotune::pairProducts(GenericOp first, GenericOp second) {
  IRRewriter rewriter(first);
  if (!llvm::equal(getLoopSizes(first), getLoopSizes(second)) ||
      first.getIteratorTypes() != second.getIteratorTypes() ||
      failed(moveOperationDependencies(rewriter, second, first)))
    return false;
  GenericOp both = createPair(first, second);
  SmallVector<Value> apart{first.getResult(0), second.getResult(0)};
  for (auto [before, after] : llvm::zip_equal(apart, both.getResults()))
    before.replaceAllUsesWith(after);
  KernelStructure loops = KernelStructure::ofAnchor(both);
  std::optional<Contraction> pair = Contraction::matchWithSiblings(loops);
  if (!pair || picksByOtherIndex(first, both, *pair) ||
      findEpilogue(both, {}).size() == 1) {
    rewriter.replaceOp(both, apart);
    return false;
  }
  first.erase();
  second.erase();
  return true;
}

void autotune::separateSiblings(GenericOp op) {
  OpBuilder builder(op);
  for (OpResult result : op.getResults()) {
    unsigned position = result.getResultNumber();
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    maps.truncate(op.getNumDpsInputs());
    maps.push_back(op.getIndexingMapMatchingResult(result));
    auto buildBody = [&](OpBuilder &body, Location location, ValueRange all) {
      SmallVector<Value> arguments(all.drop_back());
      arguments.append(op.getNumResults(), all.back());
      linalg::YieldOp::create(
          body, location, inlineBody(body, *op.getBody(), arguments)[position]);
      eraseDeadOps(*body.getBlock());
    };
    result.replaceAllUsesWith(
        GenericOp::create(builder, op.getLoc(), result.getType(),
                          op.getInputs(), op.getOutputs()[position], maps,
                          op.getIteratorTypesArray(), buildBody)
            .getResult(0));
  }
  op.erase();
}
