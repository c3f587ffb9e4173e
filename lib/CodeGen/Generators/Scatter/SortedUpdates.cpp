//===- SortedUpdates.cpp - A slice's updates as a run in a sorted list ----===//
//
// One thread takes a whole run, so a slice that gets many updates would keep
// the others waiting. If the combiner is associative, an earlier launch thus
// combines each window of the list that lies within one run:
//
//   list      |a a b b|b b b b|b b b b|b c d d|
//   run of b       b b    B       B    b
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Scatter/Updates.h"

#include "autotune/Analysis/Numerics.h"
#include "lib/CodeGen/Generators/Sort/Sorter.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::scatter;

constexpr int64_t kWindow = 32;

namespace {
/// A table has the start and the end of each slice's run.
class SortingFinder final : public UpdateFinder {
public:
  SortingFinder(const ScatterProblem &problem, int64_t tile,
                const Tiling &tiling, CandidateBuilder &candidate);

  Values applyAll(KernelFunction &function, AffineExpr slice,
                  ArrayRef<Indices> elements, ValueRange values) const override;

  Int leads(KernelFunction &function, AffineExpr slice,
            AffineExpr update) const override {
    return getUpdate(function, loadIndex(function, table, slice * 2))
        .equals(function.addressing.materialize(update));
  }

private:
  Int loadEntry(KernelFunction &function, Int rank) const {
    return function.emit.wrap(function.addressing.load(
        function.buffers[sorted],
        function.addressing.addVariable(rank, problem.updates)));
  }
  Int getUpdate(KernelFunction &function, Int rank) const {
    return format.getPosition(loadEntry(function, rank))
        .to(function.addressing.getIndexType());
  }
  void markRuns(KernelFunction &function, AffineExpr position) const;
  Values applyRanks(KernelFunction &function, Int begin, Int end,
                    ArrayRef<Indices> elements, ValueRange values) const;
  Shape getWindowsShape() const;
  void combineWindow(KernelFunction &function,
                     ArrayRef<TilePoint> points) const;
  Values applyWindow(KernelFunction &function, Int window,
                     ArrayRef<Indices> elements, ValueRange values) const;

  /// So many steps of a loop have their loads in flight together.
  int64_t batch;
  sort::EntryFormat format;
  unsigned sorted, table;
  /// Null if windows are not combined.
  TypedAttr identity;
  unsigned windows = 0;
};
} // namespace

/// A product of floats would round otherwise, which only a sum may.
static bool mayRegroup(const ScatterProblem &problem) {
  return problem.updates.getSample() > kMaxOrderedUpdates &&
         !isa_and_present<arith::MulFOp>(problem.findStep());
}

SortingFinder::SortingFinder(const ScatterProblem &problem, int64_t tile,
                             const Tiling &tiling, CandidateBuilder &candidate)
    : UpdateFinder(problem), batch(tiling.vector > 2 ? 4 : 8),
      format(problem.op.getContext(),
             std::bit_width(static_cast<uint64_t>(problem.slices.getMax())),
             problem.updates),
      sorted(candidate.addScratch(format.type, problem.updates)),
      table(candidate.addScratch(getCountType(problem),
                                 2 * (problem.slices + 1),
                                 LaunchPlan::Contents::Zeros)),
      identity(mayRegroup(problem) ? problem.findIdentity() : TypedAttr()) {
  if (identity)
    windows = candidate.addScratch(identity.getType(),
                                   getWindowsShape().getProduct());
  sort::Sorter(candidate,
               {1, problem.updates, problem.updates, tile, /*items=*/4}, format)
      .addLaunches(
          "_sort",
          [&](KernelFunction &function, AffineExpr, AffineExpr update) {
            return format.pack(problem.getTarget(function, update),
                               function.addressing.materialize(update));
          },
          [&](KernelFunction &function, AffineExpr,
              ArrayRef<sort::Ranked> ranked) {
            SmallVector<Store> stores;
            for (const sort::Ranked &each : ranked)
              stores.push_back({each.rank, each.entry, each.isInside});
            function.addressing.store(function.buffers[sorted], stores);
          });
  forEachUpdate(problem, candidate, "_runs",
                std::bind_front(&SortingFinder::markRuns, this));
  if (identity)
    addTiledLaunch(candidate, "_windows", getWindowsShape().getProduct(), 1,
                   tiling,
                   std::bind_front(&SortingFinder::combineWindow, this));
}

void SortingFinder::markRuns(KernelFunction &function,
                             AffineExpr position) const {
  Addressing &addressing = function.addressing;
  Int rank = addressing.materialize(position),
      last = addressing.materialize(problem.updates - 1);
  Int key = format.getKey(loadEntry(function, rank));
  auto differs = [&](Int other) {
    return other.equals(rank) |
           format.getKey(loadEntry(function, other)).equals(key).equals(0);
  };
  AffineExpr slice = addressing.addVariable(key, problem.slices + 1);
  Type type = getCountType(problem);
  addressing.store(
      function.buffers[table],
      {{slice * 2, rank.to(type), differs((rank - 1).max(0))},
       {slice * 2 + 1, (rank + 1).to(type), differs((rank + 1).min(last))}});
}

/// Calls `step` for each number from `begin` to `end`, in whole batches first.
static Values loopInBatches(Emitter &emit, Int begin, Int end, int64_t batch,
                            Values values,
                            function_ref<Values(Int, ValueRange)> step) {
  Int middle = end - (end - begin) % batch;
  auto takeBatch = [&](Int first, Values carried) {
    for (int64_t next : llvm::seq(batch))
      carried = step(first + next, carried);
    return carried;
  };
  values = emit.loop(begin, middle, batch, values, takeBatch,
                     Emitter::Unroll::Never);
  return emit.loop(middle, end, 1, values, step, Emitter::Unroll::Never);
}

Values SortingFinder::applyRanks(KernelFunction &function, Int begin, Int end,
                                 ArrayRef<Indices> elements,
                                 ValueRange values) const {
  return loopInBatches(
      function.emit, begin, end, batch, values,
      [&](Int rank, ValueRange before) {
        return apply(function,
                     function.addressing.addVariable(getUpdate(function, rank),
                                                     problem.updates),
                     elements, before);
      });
}

/// The last window may be cut short, and is then never used.
Shape SortingFinder::getWindowsShape() const {
  Shape shape = problem.sliceSizes;
  shape.insert(shape.begin(), problem.updates.ceilDiv(kWindow));
  return shape;
}

void SortingFinder::combineWindow(KernelFunction &function,
                                  ArrayRef<TilePoint> points) const {
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  const IndexDomain &domain = addressing.getDomain();
  AffineExpr zero = domain.getConstant(0);
  Int first =
          addressing.materialize(
              domain.delinearize(points.front().x, getWindowsShape()).front()) *
          kWindow,
      end = (first + kWindow).min(addressing.materialize(problem.updates));
  Int key = format.getKey(loadEntry(function, first));
  emit.when(key.equals(format.getKey(loadEntry(function, end - 1))), [&] {
    SmallVector<Indices> elements;
    for (const TilePoint &point : points) {
      Indices position(problem.batchSizes.size(), zero);
      llvm::append_range(position, llvm::drop_begin(domain.delinearize(
                                       point.x, getWindowsShape())));
      elements.push_back(problem.getElement(domain, zero, position));
    }
    Values totals = applyRanks(
        function, first, end, elements,
        Values(points.size(), arith::ConstantOp::create(emit, identity)));
    SmallVector<Store> stores;
    for (auto [point, total] : llvm::zip_equal(points, totals))
      stores.push_back({point.x, total, point.isInside});
    addressing.store(function.buffers[windows], stores);
  });
}

Values SortingFinder::applyWindow(KernelFunction &function, Int window,
                                  ArrayRef<Indices> elements,
                                  ValueRange values) const {
  Addressing &addressing = function.addressing;
  Shape shape = getWindowsShape();
  AffineExpr number = addressing.addVariable(window, shape.front());
  Values after;
  for (auto [old, indices] : llvm::zip_equal(values, elements)) {
    Indices position{number};
    for (int64_t dim : problem.op.getSliceDimensions())
      position.push_back(indices[dim]);
    Value total =
        addressing.load(function.buffers[windows],
                        addressing.getDomain().linearize(position, shape));
    after.append(function.evaluator.call(problem.op.getCombiner().front(),
                                         {old, total}));
  }
  return after;
}

Values SortingFinder::applyAll(KernelFunction &function, AffineExpr slice,
                               ArrayRef<Indices> elements,
                               ValueRange values) const {
  Int begin = loadIndex(function, table, slice * 2),
      end = loadIndex(function, table, slice * 2 + 1);
  if (!identity)
    return applyRanks(function, begin, end, elements, values);
  Int first = (begin + (kWindow - 1)) / kWindow,
      last = (end / kWindow).max(first);
  if (problem.updates.getMin() <= kMaxOrderedUpdates)
    last = function.emit.wrap(
        function.emit.select(function.addressing.materialize(problem.updates) >=
                                 kMaxOrderedUpdates + 1,
                             last, first));
  Values totals =
      applyRanks(function, begin, (first * kWindow).min(end), elements, values);
  totals =
      loopInBatches(function.emit, first, last, 2 * batch, totals,
                    [&](Int window, ValueRange before) {
                      return applyWindow(function, window, elements, before);
                    });
  return applyRanks(function, (last * kWindow).min(end), end, elements, totals);
}

std::unique_ptr<UpdateFinder> scatter::findBySort(const ScatterProblem &problem,
                                                  int64_t tile,
                                                  const Tiling &tiling,
                                                  CandidateBuilder &candidate) {
  return std::make_unique<SortingFinder>(problem, tile, tiling, candidate);
}
