//===- PairReductions.cpp - Two reductions, one read ----------------------===//
//
// A backward pass sums the same gradient for a scale and for a bias. One op
// with two accumulators reads it once.
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/Products.h"

#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/Reduction.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

namespace {
struct Reader {
  GenericOp op;
  /// The tensors of its full size that it reads, or that those come from.
  SetVector<Value> sources;
};
} // namespace

static std::optional<Reader> matchReader(GenericOp op,
                                         const DenseSet<Operation *> &claimed) {
  // Smaller tensors stay in the cache, and parallel launches hide the rest.
  constexpr int64_t kLarge = 1 << 16;
  constexpr size_t kMaxSources = 12;
  std::optional<Reduction> reduction = isFusible(op) && !claimed.contains(op)
                                           ? Reduction::match(op)
                                           : std::nullopt;
  if (!reduction || op->getNumResults() != 1 || op->use_empty() ||
      reduction->combiner.kind != Combiner::Kind::Separate ||
      reduction->rows * reduction->columns < kLarge ||
      Contraction::match(KernelStructure::ofAnchor(op)))
    return std::nullopt;
  Reader reader{op};
  auto addInputs = [&](GenericOp each) {
    for (OpOperand *input : each.getDpsInputOperands())
      if (isa<TensorType>(input->get().getType()) && isVisitedOnce(*input))
        reader.sources.insert(input->get());
  };
  addInputs(op);
  for (size_t next = 0; next < std::min(reader.sources.size(), kMaxSources);
       ++next)
    if (auto producer = reader.sources[next].getDefiningOp<GenericOp>();
        isFusible(producer) && !isAnchor(producer) &&
        !claimed.contains(producer))
      addInputs(producer);
  return reader;
}

static bool pair(Reader &first, Reader &second) {
  GenericOp a = first.op, b = second.op;
  if (!llvm::equal(getLoopSizes(a), getLoopSizes(b)) ||
      a.getIteratorTypes() != b.getIteratorTypes() ||
      a.getIndexingMapsArray().back() != b.getIndexingMapsArray().back() ||
      llvm::none_of(
          first.sources,
          [&](Value each) { return second.sources.contains(each); }) ||
      llvm::is_contained(a->getUsers(), b) ||
      !moveUsersAfter(Group(llvm::from_range, ArrayRef<Operation *>{a, b})))
    return false;
  a->moveBefore(b);
  GenericOp both = createPair(a, b);
  IRRewriter rewriter(both);
  rewriter.replaceOp(a, both.getResult(0));
  rewriter.replaceOp(b, both.getResult(1));
  return true;
}

void autotune::pairReductions(Block &block,
                              const DenseSet<Operation *> &claimed) {
  constexpr size_t kMaxWaiting = 4;
  SmallVector<Reader> waiting;
  for (GenericOp op : llvm::to_vector(block.getOps<GenericOp>())) {
    std::optional<Reader> reader = matchReader(op, claimed);
    if (!reader)
      continue;
    auto *partner = llvm::find_if(waiting, [&](Reader &each) {
      return each.op->isBeforeInBlock(op) && pair(each, *reader);
    });
    if (partner != waiting.end()) {
      waiting.erase(partner);
      continue;
    }
    if (waiting.size() == kMaxWaiting)
      waiting.erase(waiting.begin());
    waiting.push_back(*reader);
  }
}
