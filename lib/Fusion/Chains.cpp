//===- Chains.cpp - Groups with several anchors ---------------------------===//

#include "lib/Fusion/Groups.h"

#include "autotune/Analysis/Softmax.h"

#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

/// A reduction that reads its inputs once, unlike a product or a window.
static std::optional<Reduction> matchRowReduction(Operation *op) {
  std::optional<Reduction> reduction = Reduction::match(op);
  if (!reduction ||
      llvm::none_of(reduction->op.getDpsInputOperands(), [&](OpOperand *input) {
        return isRead(*input) && isa<TensorType>(input->get().getType()) &&
               (isVisitedOnce(*input) ||
                getSizes(input->get()).getProduct() ==
                    reduction->getRows() * reduction->getColumns());
      }))
    return std::nullopt;
  return reduction;
}

/// Adds to `users` what depends on `op` and comes before `exit`, other than
/// through `cone`. Fails unless all of that can move after `exit`.
static bool collectEarlyUsers(Operation *op, Operation *exit, const Group &cone,
                              SetVector<Operation *> &users) {
  for (Operation *user : op->getUsers()) {
    user = exit->getBlock()->findAncestorOpInBlock(*user);
    if (!user || (cone.contains(user) && users.contains(op)))
      return false;
    if (!cone.contains(user) && user->isBeforeInBlock(exit) &&
        users.insert(user) &&
        (users.size() > kMaxGroupOps || !isMemoryEffectFree(user) ||
         !collectEarlyUsers(user, exit, cone, users)))
      return false;
  }
  return true;
}

/// Returns the ops before `exit` that may be in its chain, in program order.
/// Walking backwards meets an op after all of its users.
static SmallVector<Operation *> findCone(Operation *exit,
                                         const DenseSet<Operation *> &claimed,
                                         bool allowsOtherUsers) {
  Group cone;
  SmallVector<Operation *> pending{exit};
  std::optional<Reduction> first;
  while (!pending.empty() && cone.size() < kMaxGroupOps) {
    Operation *op = *llvm::max_element(pending, [](Operation *a, Operation *b) {
      return a->isBeforeInBlock(b);
    });
    llvm::erase(pending, op);
    SetVector<Operation *> early;
    if (claimed.contains(op) ||
        (op != exit && !isUsedOnlyBy(op, cone) &&
         !(allowsOtherUsers && collectEarlyUsers(op, exit, cone, early))))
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
  return first ? SmallVector<Operation *>(llvm::reverse(cone))
               : SmallVector<Operation *>();
}

static bool onlyMoves(Operation *op) {
  return !isAnchor(op) && estimateElementCost(op) == 0;
}

/// Whether an op outside the chain needs the value, perhaps through ops of the
/// chain that only move it.
static bool leavesChain(Value value, const Group &chain) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    return !chain.contains(user) ||
           (onlyMoves(user) && leavesChain(user->getResult(0), chain));
  });
}

bool autotune::moveUsersAfter(const Group &group) {
  SetVector<Operation *> early;
  if (!llvm::all_of(group, [&](Operation *op) {
        return op == group.back() ||
               collectEarlyUsers(op, group.back(), group, early);
      }))
    return false;
  SmallVector<Operation *> ordered = early.takeVector();
  llvm::sort(ordered,
             [](Operation *a, Operation *b) { return b->isBeforeInBlock(a); });
  for (Operation *op : ordered)
    op->moveAfter(group.back());
  return true;
}

/// Gives the chain's other users their own copies of the ops that only move
/// data, and moves them after its end.
static void separateUsers(const Group &chain) {
  for (Operation *op : llvm::reverse(chain.getArrayRef().drop_back()))
    if (onlyMoves(op) && !isUsedOnlyBy(op, chain))
      op->replaceUsesWithIf(
          OpBuilder(op).clone(*op)->getResults(),
          [&](OpOperand &use) { return !chain.contains(use.getOwner()); });
  moveUsersAfter(chain);
}

static Group matchChain(Operation *exit, const DenseSet<Operation *> &claimed,
                        SmallVectorImpl<Value> *sideResults) {
  SmallVector<Operation *> cone = findCone(exit, claimed, sideResults);
  Group ops = findAnchorsAndUsers(cone);
  if (!ops.contains(exit))
    return {};
  SmallVector<Value> results(exit->getResults());
  SetVector<Operation *> early;
  for (Operation *op : ops.getArrayRef().drop_back()) {
    for (Value result : op->getResults())
      if (!onlyMoves(op) && leavesChain(result, ops))
        results.push_back(result);
    if (!collectEarlyUsers(op, exit, ops, early))
      return {};
  }
  std::optional<RowChain> chain = RowChain::match(cone, results);
  // One reduction and its epilogue are an ordinary kernel.
  if (!chain ||
      (!chain->results.front().columns && chain->reductions.size() == 1))
    return {};
  // A chain had better end in a user that takes whole rows, as a norm does.
  const Reduction &first = chain->reductions.front();
  if (!chain->results.front().columns &&
      llvm::any_of(early, [&](Operation *op) {
        return isFusible(op) && getSizes(op->getResult(0)).getProduct() ==
                                    first.getRows() * first.getColumns();
      }))
    return {};
  if (sideResults) {
    llvm::append_range(*sideResults,
                       ArrayRef(results).drop_front(exit->getNumResults()));
    separateUsers(ops);
  }
  return ops;
}

Group autotune::findRowChain(Operation *exit,
                             const DenseSet<Operation *> &claimed,
                             SmallVectorImpl<Value> *sideResults) {
  if (onlyMoves(exit))
    return {};
  Group chain = matchChain(exit, claimed, sideResults);
  return chain.empty() && sideResults ? matchChain(exit, claimed, nullptr)
                                      : chain;
}

Group autotune::findAttention(linalg::GenericOp anchor,
                              const DenseSet<Operation *> &claimed,
                              SmallVectorImpl<Value> &sideResults) {
  std::unique_ptr<Attention> attention = Attention::match(anchor);
  if (!attention || llvm::any_of(attention->ops, [&](Operation *op) {
        return claimed.contains(op);
      }))
    return {};
  Group group = attention->ops;
  SmallVector<Value> shared;
  // The epilogue stops before any op that needs those in another way.
  SetVector<Operation *> dependents;
  for (Operation *op : group.getArrayRef().drop_back())
    if (!onlyMoves(op) && leavesChain(op->getResult(0), group)) {
      if (!attention->isStatistic(op->getResult(0)))
        return {};
      shared.push_back(op->getResult(0));
      getForwardSlice(op, &dependents,
                      {[&](Operation *user) { return user != anchor; }});
    }
  DenseSet<Operation *> taken = claimed;
  taken.insert_range(dependents);
  group.insert_range(findEpilogue(anchor, taken));
  // A softmax's weights are rounded to 16 bits, which must not show in the
  // result.
  Type type = getElementTypeOrSelf(group.back()->getResult(0));
  if (attention->softmax && !attention->output.rhs.value.getType().isF32() &&
      !type.isF16() && !type.isBF16())
    return {};
  SetVector<Operation *> early;
  if (!llvm::all_of(group.getArrayRef().drop_back(), [&](Operation *op) {
        return collectEarlyUsers(op, group.back(), group, early);
      }))
    return {};
  if (!shared.empty())
    separateUsers(group);
  llvm::append_range(sideResults, shared);
  return group;
}

void autotune::unshareScores(Block &block) {
  SmallVector<Group> attentions;
  for (Operation &op : block)
    if (std::unique_ptr<Attention> attention =
            isFusible(&op) ? Attention::match(&op) : nullptr;
        attention && !attention->softmax)
      attentions.push_back(attention->ops);
  // Scores that any other op needs are in memory, and are best read from there.
  for (size_t count = 0; count != attentions.size();) {
    count = attentions.size();
    Group all;
    for (const Group &ops : attentions)
      all.insert_range(ops);
    llvm::erase_if(attentions, [&](const Group &ops) {
      return !llvm::all_of(ops.getArrayRef().drop_back(), [&](Operation *op) {
        return isUsedOnlyBy(op, all);
      });
    });
  }
  for (const Group &ops : attentions) {
    IRMapping copies;
    for (Operation *op : ops.getArrayRef().drop_back())
      OpBuilder(op).clone(*op, copies);
    for (OpOperand &operand : ops.back()->getOpOperands())
      operand.set(copies.lookupOrDefault(operand.get()));
  }
}
