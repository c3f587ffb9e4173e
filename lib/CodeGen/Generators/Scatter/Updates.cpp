//===- Updates.cpp - Finding a slice's updates ----------------------------===//

#include "lib/CodeGen/Generators/Scatter/Updates.h"

#include "lib/CodeGen/Core/TiledLaunch.h"
#include "lib/CodeGen/Generators/Scatter/Atomics.h"
#include "lib/CodeGen/Generators/Sort/Sorter.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::scatter;

/// The type of the tables that hold numbers of updates.
static Type getCountType(const ScatterProblem &problem) {
  return IntegerType::get(problem.op.getContext(),
                          problem.updates.getMax() < kMaxNarrowIndex ? 32 : 64);
}

static Int loadIndex(KernelFunction &function, unsigned buffer,
                     AffineExpr offset) {
  return function.emit
      .wrap(function.addressing.load(function.buffers[buffer], offset))
      .to(function.addressing.getIndexType());
}

/// Runs `body` on the values only if `condition` holds.
static Values updateIf(Emitter &emit, Int condition, ValueRange values,
                       function_ref<Values()> body) {
  return emit.choose(condition, 2, values.getTypes(), [&](int64_t holds) {
    return holds ? body() : Values(values);
  });
}

static void
forEachUpdate(const ScatterProblem &problem, CandidateBuilder &candidate,
              StringRef suffix,
              function_ref<void(KernelFunction &, AffineExpr)> body) {
  addTiledLaunch(candidate, suffix, problem.updates, 1, Tiling(),
                 [&](KernelFunction &function, ArrayRef<TilePoint> points) {
                   body(function, points.front().x);
                 });
}

namespace {
class SearchingFinder final : public UpdateFinder {
public:
  explicit SearchingFinder(const ScatterProblem &problem) : problem(problem) {}

  Values forEach(KernelFunction &function, AffineExpr slice, ValueRange carried,
                 Step body) const override {
    return search(function, slice,
                  function.addressing.materialize(problem.updates), carried,
                  [&](Int matches, AffineExpr update, ValueRange before) {
                    return updateIf(function.emit, matches, before,
                                    [&] { return body(update, before); });
                  });
  }

  Int leads(KernelFunction &function, AffineExpr slice,
            AffineExpr update) const override {
    Emitter &emit = function.emit;
    Values isFirst =
        search(function, slice, function.addressing.materialize(update),
               Value(emit.getInt(1, emit.getI1Type())),
               [&](Int matches, AffineExpr, ValueRange before) {
                 return Values{emit.wrap(before.front()) & matches.equals(0)};
               });
    return emit.wrap(isFirst.front());
  }

private:
  Values search(KernelFunction &function, AffineExpr slice, Int end,
                ValueRange carried,
                function_ref<Values(Int, AffineExpr, ValueRange)> body) const {
    Addressing &addressing = function.addressing;
    Int wanted = addressing.materialize(slice);
    return function.emit.loop(
        function.emit.getInt(0, addressing.getIndexType()), end, 1, carried,
        [&](Int each, ValueRange before) {
          AffineExpr update = addressing.addVariable(each, problem.updates);
          return body(problem.getTarget(function, update).equals(wanted),
                      update, before);
        });
  }

  const ScatterProblem &problem;
};

/// A table has one more than the last update of each slice, or zero.
class LastFinder final : public UpdateFinder {
public:
  LastFinder(const ScatterProblem &problem, CandidateBuilder &candidate)
      : problem(problem),
        table(candidate.addScratch(getCountType(problem), problem.slices + 1,
                                   LaunchPlan::Contents::Zeros)) {
    forEachUpdate(
        problem, candidate, "_claim",
        [&](KernelFunction &function, AffineExpr update) {
          Addressing &addressing = function.addressing;
          AffineExpr slice = addressing.addVariable(
              problem.getTarget(function, update), problem.slices + 1);
          updateAtomically(
              function.emit, LLVM::AtomicBinOp::umax,
              addressing.getAddress(function.buffers[table], slice),
              addressing.materialize(update + 1).to(getCountType(problem)));
        });
  }

  Values forEach(KernelFunction &function, AffineExpr slice, ValueRange carried,
                 Step body) const override {
    Int last = loadIndex(function, table, slice) - 1;
    return updateIf(function.emit, last >= 0, carried, [&] {
      return body(function.addressing.addVariable(last, problem.updates),
                  carried);
    });
  }

  Int leads(KernelFunction &function, AffineExpr slice,
            AffineExpr update) const override {
    return loadIndex(function, table, slice)
        .equals(function.addressing.materialize(update + 1));
  }

private:
  const ScatterProblem &problem;
  unsigned table;
};

/// A table has the start and the end of each slice's run in the sorted updates.
class SortingFinder final : public UpdateFinder {
public:
  SortingFinder(const ScatterProblem &problem, int64_t tile, int64_t batch,
                CandidateBuilder &candidate);

  Values forEach(KernelFunction &function, AffineExpr slice, ValueRange carried,
                 Step body) const override;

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

  const ScatterProblem &problem;
  int64_t batch;
  sort::EntryFormat format;
  unsigned sorted, table;
};
} // namespace

SortingFinder::SortingFinder(const ScatterProblem &problem, int64_t tile,
                             int64_t batch, CandidateBuilder &candidate)
    : problem(problem), batch(batch),
      format(problem.op.getContext(),
             std::bit_width(static_cast<uint64_t>(problem.slices.getMax())),
             problem.updates),
      sorted(candidate.addScratch(format.type, problem.updates)),
      table(candidate.addScratch(getCountType(problem),
                                 2 * (problem.slices + 1),
                                 LaunchPlan::Contents::Zeros)) {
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
}

Values SortingFinder::forEach(KernelFunction &function, AffineExpr slice,
                              ValueRange carried, Step body) const {
  auto takeRuns = [&](Int begin, Int end, int64_t count, ValueRange initial) {
    auto takeRun = [&](Int first, Values values) {
      Indices updates;
      for (int64_t next : llvm::seq(count))
        updates.push_back(function.addressing.addVariable(
            getUpdate(function, first + next), problem.updates));
      for (AffineExpr update : updates)
        values = body(update, values);
      return values;
    };
    return function.emit.loop(begin, end, count, initial, takeRun,
                              Emitter::Unroll::Never);
  };
  Int begin = loadIndex(function, table, slice * 2),
      end = loadIndex(function, table, slice * 2 + 1);
  Values values = carried;
  for (int64_t count = batch; count > 0; count /= 4) {
    Int stop = end - (end - begin) % count;
    values = takeRuns(std::exchange(begin, stop), stop, count, values);
  }
  return values;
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

std::unique_ptr<UpdateFinder>
scatter::findBySearch(const ScatterProblem &problem) {
  return std::make_unique<SearchingFinder>(problem);
}

std::unique_ptr<UpdateFinder> scatter::findLast(const ScatterProblem &problem,
                                                CandidateBuilder &candidate) {
  return std::make_unique<LastFinder>(problem, candidate);
}

std::unique_ptr<UpdateFinder> scatter::findBySort(const ScatterProblem &problem,
                                                  int64_t tile, int64_t batch,
                                                  CandidateBuilder &candidate) {
  return std::make_unique<SortingFinder>(problem, tile, batch, candidate);
}
