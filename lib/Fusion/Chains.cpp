//===- Chains.cpp - Groups with several anchors ---------------------------===//

#include "lib/Fusion/Groups.h"

#include "autotune/Analysis/Softmax.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

Group autotune::findAttention(linalg::GenericOp anchor,
                              const DenseSet<Operation *> &claimed) {
  std::unique_ptr<Attention> attention = Attention::match(anchor);
  if (!attention || llvm::any_of(attention->ops, [&](Operation *op) {
        return claimed.contains(op);
      }))
    return {};
  Group group = attention->ops;
  group.insert_range(findEpilogue(anchor, claimed));
  // The weights are rounded to 16 bits, which must not show in the result.
  Type type = getElementTypeOrSelf(group.back()->getResult(0));
  return type.isF16() || type.isBF16() ? group : Group();
}

/// A reduction that reads its inputs once, unlike a product or a window.
static std::optional<Reduction> matchRowReduction(Operation *op) {
  std::optional<Reduction> reduction = Reduction::match(op);
  if (!reduction ||
      llvm::none_of(reduction->op.getDpsInputOperands(), [](OpOperand *input) {
        return isRead(*input) && isa<TensorType>(input->get().getType()) &&
               isVisitedOnce(*input);
      }))
    return std::nullopt;
  return reduction;
}

Group autotune::findRowChain(Operation *exit,
                             const DenseSet<Operation *> &claimed) {
  if (!isAnchor(exit) && estimateElementCost(exit) == 0)
    return {};
  // Walking backwards meets an op after all of its users.
  Group cone;
  SmallVector<Operation *> pending{exit};
  std::optional<Reduction> first;
  while (!pending.empty() && cone.size() < kMaxGroupOps) {
    Operation *op = *llvm::max_element(pending, [](Operation *a, Operation *b) {
      return a->isBeforeInBlock(b);
    });
    llvm::erase(pending, op);
    if (claimed.contains(op) || (op != exit && !isUsedOnlyBy(op, cone)))
      continue;
    if (isAnchor(op)) {
      std::optional<Reduction> reduction = matchRowReduction(op);
      if (!reduction || (first && !first->hasRowsOf(*reduction)))
        continue;
      first = reduction;
    }
    cone.insert(op);
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp();
          isFusible(producer) && producer->getBlock() == exit->getBlock())
        pending.push_back(producer);
  }
  if (!first)
    return {};

  SmallVector<Operation *> ops(llvm::reverse(cone));
  std::optional<RowChain> chain = RowChain::match(ops, exit->getResult(0));
  // One reduction and its epilogue are an ordinary kernel.
  return chain && (chain->hasColumns || chain->reductions.size() > 1)
             ? findAnchorsAndUsers(ops)
             : Group();
}
