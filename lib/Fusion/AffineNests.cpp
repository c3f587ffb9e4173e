//===- AffineNests.cpp - Bringing out parallel affine loops ---------------===//
//
// Only the parallel loops that open a nest get threads. Distribution,
// interchange and a bounding box bring the others there:
//
//   for i < n:                      for i < n, j < n: if j <= i:
//     for j <= i: c[i, j] *= 2        c[i, j] *= 2
//     for k:                        for i < n, j < n: if j <= i:
//       for j <= i: c[i, j] += ...    for k: c[i, j] += ...
//
//===----------------------------------------------------------------------===//

#include "lib/Fusion/AffineNests.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/Dialect/Autotune.h"
#include "lib/Analysis/Dependence.h"
#include "lib/Analysis/HostOps.h"
#include "lib/Fusion/ParallelLoops.h"

#include "mlir/Analysis/FlatLinearValueConstraints.h"
#include "mlir/Dialect/Affine/Analysis/LoopAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineValueMap.h"
#include "mlir/Dialect/Affine/LoopUtils.h"

using namespace mlir;
using namespace autotune;

using affine::AffineForOp;

/// A loop of unknown length counts as this long.
static double estimateTrips(AffineForOp loop) {
  return double(affine::getConstantTripCount(loop).value_or(1024));
}

/// Returns the loop that is all of this one's body, or null. A parallel one
/// first takes in the loads and arithmetic before it.
static AffineForOp getOnlyChild(AffineForOp loop) {
  Block *body = loop.getBody();
  auto inner = dyn_cast_if_present<AffineForOp>(body->back().getPrevNode());
  if (!inner || loop.getNumResults() + inner.getNumResults() > 0)
    return nullptr;
  if (&body->front() != inner && hasIndependentIterations(inner))
    sinkPrologue(inner);
  return &body->front() == inner ? inner : nullptr;
}

/// Returns a parallel loop that now stands where `loop` did, or null. If a loop
/// is parallel once it is outermost, that also proves the interchange right.
static AffineForOp bringOutParallelLoop(AffineForOp loop) {
  if (hasIndependentIterations(loop))
    return loop;
  SmallVector<AffineForOp> passed{loop};
  while (AffineForOp inner = getOnlyChild(passed.back())) {
    if (llvm::all_of(inner->getOperands(), [&](Value bound) {
          return loop.isDefinedOutsideOfLoop(bound);
        })) {
      for (AffineForOp outer : llvm::reverse(passed))
        affine::interchangeLoops(outer, inner);
      if (hasIndependentIterations(inner))
        return inner;
      for (AffineForOp outer : passed)
        affine::interchangeLoops(inner, outer);
    }
    passed.push_back(inner);
  }
  return nullptr;
}

static bool hasPlainBounds(AffineForOp loop) {
  return loop.getLowerBoundMap().getNumResults() == 1 &&
         loop.getUpperBoundMap().getNumResults() == 1;
}

/// Puts a loop whose bounds are linear in the counters of `box` inside one that
/// is as long as it ever is. It then has at most one iteration itself.
static void encloseInBox(AffineForOp loop, ArrayRef<AffineForOp> box) {
  if (loop.getStepAsInt() != 1 || !hasPlainBounds(loop) ||
      !llvm::all_of(box, hasPlainBounds))
    return;
  affine::AffineValueMap low(loop.getLowerBoundMap(),
                             loop.getLowerBoundOperands()),
      high(loop.getUpperBoundMap(), loop.getUpperBoundOperands()), length;
  affine::AffineValueMap::difference(high, low, &length);
  SmallVector<int64_t> slopes;
  if (failed(getFlattenedAffineExpr(length.getResult(0), length.getNumDims(),
                                    length.getNumSymbols(), &slopes)) ||
      slopes.size() != length.getNumOperands() + 1)
    return;

  AffineForOp root = box.front();
  ImplicitLocOpBuilder builder(loop.getLoc(), root);
  SmallVector<Value> corner(length.getOperands());
  for (auto [operand, slope] : llvm::zip(corner, slopes)) {
    if (root.isDefinedOutsideOfLoop(operand))
      continue;
    AffineForOp outer = affine::getForInductionVarOwner(operand);
    if (!llvm::is_contained(box, outer))
      return;
    affine::AffineBound edge =
        slope > 0 ? outer.getUpperBound() : outer.getLowerBound();
    AffineMap map = edge.getMap();
    operand = affine::AffineApplyOp::create(
        builder,
        AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                       map.getResult(0) - (slope > 0)),
        llvm::to_vector(edge.getOperands()));
  }
  AffineMap longest = length.getAffineMap();
  affine::fullyComposeAffineMapAndOperands(&longest, &corner);
  builder.setInsertionPoint(loop);
  auto whole = AffineForOp::create(
      builder, ValueRange(), builder.getConstantAffineMap(0), corner, longest);

  builder.setInsertionPointToStart(whole.getBody());
  AffineExpr first = builder.getAffineDimExpr(0) + builder.getAffineDimExpr(1);
  SmallVector<Value> operands{whole.getInductionVar()};
  for (const affine::AffineValueMap *bound : {&low, &high})
    operands.push_back(affine::AffineApplyOp::create(
        builder, bound->getAffineMap(), bound->getOperands()));
  loop->moveBefore(&whole.getBody()->back());
  loop.setLowerBound(operands, AffineMap::get(3, 0, first));
  loop.setUpperBound(
      operands, AffineMap::get(3, 0, {first + 1, builder.getAffineDimExpr(2)},
                               builder.getContext()));
}

/// Numbers the ops of the loop's body by their part: each inner loop is one,
/// and so are the ops between two. Fails if a part needs more of another than
/// it can compute again.
static std::optional<SmallVector<unsigned>> findParts(AffineForOp loop) {
  Block *body = loop.getBody();
  SmallVector<unsigned> parts;
  DenseMap<Operation *, unsigned> partOf;
  DenseSet<Operation *> repeatable;
  unsigned loops = 0;
  for (Operation &op : body->without_terminator()) {
    loops += isa<AffineForOp>(op);
    parts.push_back(partOf[&op] = 2 * loops - isa<AffineForOp>(op));
    bool repeats = canRepeatIn(&op, loop);
    for (Value used : getUsedValues(&op))
      if (Operation *source = used.getDefiningOp();
          partOf.contains(source) && !repeatable.contains(source)) {
        if (partOf[source] != parts.back())
          return std::nullopt;
        repeats = false;
      }
    if (repeats)
      repeatable.insert(&op);
  }
  return parts;
}

/// Gives each part of the innermost body a copy of the box, if one of them has
/// a parallel loop of its own. Returns the copies.
static SmallVector<AffineForOp> distribute(ArrayRef<AffineForOp> box) {
  constexpr double kShortestUsefulLoop = 8;
  AffineForOp root = box.front(), last = box.back();
  auto isUseful = [](AffineForOp child) {
    AffineForOp parallel = bringOutParallelLoop(child);
    return parallel && estimateTrips(parallel) >= kShortestUsefulLoop;
  };
  if (llvm::none_of(llvm::to_vector(last.getOps<AffineForOp>()), isUseful))
    return {};
  std::optional<SmallVector<unsigned>> parts = findParts(last);
  if (!parts)
    return {};
  SetVector<unsigned> writing;
  for (auto [op, part] : llvm::zip(*last.getBody(), *parts))
    if (!wouldOpBeTriviallyDead(&op))
      writing.insert(part);
  if (writing.size() < 2)
    return {};

  SmallVector<AffineForOp> copies;
  for (unsigned kept : writing) {
    IRMapping mapping;
    copies.push_back(cast<AffineForOp>(OpBuilder(root).clone(*root, mapping)));
    for (auto [op, part] : llvm::reverse(
             llvm::zip_equal(last.getBody()->without_terminator(), *parts)))
      if (Operation *copy = mapping.lookup(&op);
          part != kept && copy->use_empty())
        copy->erase();
  }
  root.erase();
  return copies;
}

static void exposeInNest(AffineForOp root) {
  // More launches would not make so large a box any faster.
  constexpr double kEnoughThreads = 1 << 17;
  AffineForOp loop = hasDistinctBuffers(root) && !findProgramObstacle(root)
                         ? bringOutParallelLoop(root)
                         : nullptr;
  if (!loop) {
    for (AffineForOp child : llvm::to_vector(root.getOps<AffineForOp>()))
      exposeInNest(child);
    return;
  }
  SmallVector<AffineForOp> box{loop};
  double threads = estimateTrips(loop);
  while (AffineForOp child = getOnlyChild(box.back())) {
    loop = bringOutParallelLoop(child);
    if (!loop)
      return;
    if (!llvm::all_of(loop->getOperands(), [&](Value bound) {
          return box.front().isDefinedOutsideOfLoop(bound);
        }))
      return encloseInBox(loop, box);
    box.push_back(loop);
    threads *= estimateTrips(loop);
  }
  if (threads < kEnoughThreads)
    for (AffineForOp copy : distribute(box))
      exposeInNest(copy);
}

void autotune::exposeParallelLoops(Operation *function) {
  auto isLoop = [](Operation *op) {
    return isa<AffineForOp>(op) || isParallelLoop(op);
  };
  for (Operation *op : llvm::filter_to_vector(listHostOps(function, isLoop),
                                              llvm::IsaPred<AffineForOp>))
    exposeInNest(cast<AffineForOp>(op));
}
