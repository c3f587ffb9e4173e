//===- Updates.cpp - Finding a slice's updates ----------------------------===//

#include "lib/CodeGen/Generators/Scatter/Updates.h"

#include "lib/CodeGen/Generators/Scatter/Atomics.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::scatter;

Values UpdateFinder::apply(KernelFunction &function, AffineExpr update,
                           ArrayRef<Indices> elements,
                           ValueRange values) const {
  Values after;
  for (auto [old, indices] : llvm::zip_equal(values, elements))
    after.append(function.evaluator.call(
        problem.op.getCombiner().front(),
        {old, problem.getTerm(function, update, indices)}));
  return after;
}

Type scatter::getCountType(const ScatterProblem &problem) {
  return IntegerType::get(problem.op.getContext(),
                          problem.updates.getMax() < kMaxNarrowIndex ? 32 : 64);
}

Int scatter::loadIndex(KernelFunction &function, unsigned buffer,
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

void scatter::forEachUpdate(
    const ScatterProblem &problem, CandidateBuilder &candidate,
    StringRef suffix, function_ref<void(KernelFunction &, AffineExpr)> body) {
  addTiledLaunch(candidate, suffix, problem.updates, 1, Tiling(),
                 [&](KernelFunction &function, ArrayRef<TilePoint> points) {
                   body(function, points.front().x);
                 });
}

namespace {
class SearchingFinder final : public UpdateFinder {
public:
  using UpdateFinder::UpdateFinder;

  Values applyAll(KernelFunction &function, AffineExpr slice,
                  ArrayRef<Indices> elements,
                  ValueRange values) const override {
    return search(function, slice,
                  function.addressing.materialize(problem.updates), values,
                  [&](Int matches, AffineExpr update, ValueRange before) {
                    return updateIf(function.emit, matches, before, [&] {
                      return apply(function, update, elements, before);
                    });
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
};

/// A table has one more than the last update of each slice, or zero.
class LastFinder final : public UpdateFinder {
public:
  LastFinder(const ScatterProblem &problem, CandidateBuilder &candidate)
      : UpdateFinder(problem),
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

  Values applyAll(KernelFunction &function, AffineExpr slice,
                  ArrayRef<Indices> elements,
                  ValueRange values) const override {
    Int last = loadIndex(function, table, slice) - 1;
    return updateIf(function.emit, last >= 0, values, [&] {
      return apply(function,
                   function.addressing.addVariable(last, problem.updates),
                   elements, values);
    });
  }

  Int leads(KernelFunction &function, AffineExpr slice,
            AffineExpr update) const override {
    return loadIndex(function, table, slice)
        .equals(function.addressing.materialize(update + 1));
  }

private:
  unsigned table;
};
} // namespace

std::unique_ptr<UpdateFinder>
scatter::findBySearch(const ScatterProblem &problem) {
  return std::make_unique<SearchingFinder>(problem);
}

std::unique_ptr<UpdateFinder> scatter::findLast(const ScatterProblem &problem,
                                                CandidateBuilder &candidate) {
  return std::make_unique<LastFinder>(problem, candidate);
}
