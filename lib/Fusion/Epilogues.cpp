//===- Epilogues.cpp - The ops that follow an anchor ----------------------===//

#include "lib/Fusion/Groups.h"

#include "autotune/Analysis/Contraction.h"
#include "autotune/Analysis/Reduction.h"

using namespace mlir;
using namespace autotune;

using linalg::GenericOp;

/// Whether it is a product whose result is put together and then loses its
/// edges, as that of a transposed convolution does.
static bool isCropped(GenericOp anchor) {
  auto getOnlyUser = [](Operation *op) {
    return op && op->hasOneUse() ? *op->user_begin() : nullptr;
  };
  Operation *joined = getOnlyUser(anchor), *slice = getOnlyUser(joined);
  return isa_and_present<tensor::CollapseShapeOp>(joined) &&
         isa_and_present<tensor::ExtractSliceOp>(slice) &&
         !hasDynamicSizes(anchor) &&
         Contraction::match(KernelStructure::ofAnchor(anchor));
}

/// Gives the anchor, and its users in program order, up to the first that needs
/// more than one point of its loops.
static Group follow(GenericOp anchor, const DenseSet<Operation *> &claimed,
                    bool maySpread) {
  Group group;
  group.insert(anchor);
  if (!coversOutputs(anchor) && !Scan::match(anchor))
    return group;
  IndexDomain domain(anchor.getContext());
  EpilogueTracker tracker(domain, anchor,
                          domain.addVariables(getLoopSizes(anchor)), maySpread);
  while (group.size() < kMaxGroupOps) {
    Operation *next = nullptr;
    for (Operation *member : group)
      for (Operation *user : member->getUsers())
        if (user = anchor->getBlock()->findAncestorOpInBlock(*user);
            user && !group.contains(user) &&
            (!next || user->isBeforeInBlock(next)))
          next = user;
    if (!isFusible(next) || claimed.contains(next) ||
        failed(tracker.follow(next)))
      break;
    group.insert(next);
  }
  return group;
}

SmallVector<Value> autotune::listSideResults(const Group &group) {
  SmallVector<Value> results;
  for (Operation *op : group.getArrayRef().drop_back())
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(),
                       [&](Operation *user) { return !group.contains(user); }))
        results.push_back(result);
  return results;
}

bool autotune::mustBeStored(Operation *op) {
  return llvm::any_of(op->getUses(), [](OpOperand &use) {
    Operation *user = use.getOwner();
    return isMove(user)
               ? mustBeStored(user)
               : user->hasTrait<OpTrait::IsTerminator>() || isa<CallOp>(user) ||
                     (isAnchor(user) && !isVisitedOnce(use));
  });
}

/// Drops ops from the group's end until `isWhole` holds.
static Group trim(Group group, function_ref<bool(const Group &)> isWhole) {
  bool isComplex = holdsComplex(group.front()->getResult(0));
  // A reshape at the end costs nothing outside the kernel, and tiles cannot
  // store complex numbers.
  while (group.size() > 1 &&
         (isReshape(group.back()) ||
          (holdsComplex(group.back()->getResult(0)) && !isComplex) ||
          !isWhole(group)))
    group.pop_back();
  return group;
}

static bool hasOneExit(const Group &group) {
  return listSideResults(group).empty();
}

Group autotune::findEpilogue(GenericOp anchor,
                             const DenseSet<Operation *> &claimed) {
  return trim(follow(anchor, claimed, /*maySpread=*/false), hasOneExit);
}

Group autotune::findWholeEpilogue(GenericOp anchor,
                                  const DenseSet<Operation *> &claimed,
                                  bool allowsSideResults) {
  constexpr size_t kMaxSideResults = 2;
  auto isWhole = [&](const Group &group) {
    SmallVector<Value> others = listSideResults(group);
    return others.empty() ||
           (allowsSideResults && coversOutputs(anchor) &&
            others.size() <= kMaxSideResults && !isMove(group.back()) &&
            mustBeStored(group.back()) && llvm::none_of(others, holdsComplex));
  };
  return trim(follow(anchor, claimed, isCropped(anchor)), isWhole);
}
