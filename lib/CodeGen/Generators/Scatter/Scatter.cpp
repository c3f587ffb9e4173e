//===- Scatter.cpp - Scatters ---------------------------------------------===//
//
// One thread writes each vector of the result, so no two ever meet:
//
//   value = dest[slice]
//   for each update of the slice, in order: value = combine(value, update)
//   result[slice] = value
//
// `method` says how it finds those updates, and Updates.h has each way. In
// place, only the slices that have an update get threads.
//
// The last two methods are other kernels. They give each element of each update
// to a thread, which changes the result atomically, in any order.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Scatter/Scatter.h"

#include "lib/CodeGen/Core/TiledLaunch.h"
#include "lib/CodeGen/Generators/Scatter/Atomics.h"
#include "lib/CodeGen/Generators/Scatter/Updates.h"

#include <cmath>

using namespace mlir;
using namespace autotune;
using namespace autotune::scatter;

namespace {
class ScatterGenerator final : public Generator {
public:
  ScatterGenerator(const KernelStructure &structure, TargetAttr target)
      : structure(structure), target(target),
        problem(cast<ScatterOp>(structure.sortOrScatter)),
        atomicKind(findAtomicKind(problem, target)) {}

  SmallVector<Knob> getKnobs() const override {
    return {{"method", {Search, Last, Sort, Atomic, Shared}},
            {"block", {256, 128}},
            {"vector", {1, 2, 4, 8}},
            {"tile", {2048, 4096, 512}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  enum Method : uint8_t { Search, Last, Sort, Atomic, Shared };
  /// Takes a slice, the update that brought the thread there if one did, and
  /// the elements of the result that the thread has.
  using SliceBody = function_ref<void(KernelFunction &, AffineExpr, AffineExpr,
                                      ArrayRef<Indices>)>;

  bool overwrites() const {
    return problem.op.getCombiner().front().getArgument(0).use_empty();
  }
  void addLaunchForElements(CandidateBuilder &candidate, const Tiling &tiling,
                            SliceBody body) const;
  void addLaunchForUpdates(CandidateBuilder &candidate, const Tiling &tiling,
                           SliceBody body) const;
  void buildAtomic(CandidateBuilder &candidate, const Tiling &tiling,
                   Method method) const;

  const KernelStructure &structure;
  TargetAttr target;
  ScatterProblem problem;
  std::optional<LLVM::AtomicBinOp> atomicKind;
};
} // namespace

StringRef ScatterGenerator::findViolation(const Knobs &knobs) const {
  bool endsInSlice = !llvm::is_contained(problem.op.getDimensions(),
                                         problem.op.getType().getRank() - 1);
  if (knobs.at("vector") > 1 &&
      !(endsInSlice &&
        problem.sliceSizes.back().isMultipleOf(knobs.at("vector"))))
    return "a vector must lie within one slice";
  if (knobs.at("method") == Last && !overwrites())
    return "the combiner needs more than the last update";
  if (knobs.at("method") >= Atomic && !atomicKind)
    return "an atomic update must be one op on integers of 32 or 64 bits, or a "
           "sum of floats with --allow=atomics";
  constexpr int64_t kMaxSharedBytes = 32 << 10;
  if (RankedTensorType type = problem.op.getType();
      knobs.at("method") == Shared &&
      (!type.hasStaticShape() || getByteSize(type) > kMaxSharedBytes ||
       knobs.at("vector") > 1))
    return "only a small result fits in shared memory, one element at a time";
  return "";
}

StringRef ScatterGenerator::findDrawback(const Knobs &knobs) const {
  int64_t method = knobs.at("method"), updates = problem.updates.getSample();
  // Such a kernel's time would grow with the square of a size.
  if (method == Search && (updates > 256 || problem.updates.getMax() > 4096))
    return "there are too many updates to search";
  if (method == Shared && updates < 16 * problem.slices.getSample())
    return "too few updates meet in a slice";
  if (method == Sort && overwrites())
    return "an overwrite needs no sort";
  if (knobs.at("tile") != 2048 &&
      (method != Sort || updates <= std::min<int64_t>(knobs.at("tile"), 2048)))
    return "the tile would change nothing";
  if (knobs.at("vector") * getByteSize(getElementTypeOrSelf(problem.op)) > 32)
    return "a thread's elements would span several sectors";
  return "";
}

/// The cycles that a processor takes to issue its instructions, and to launch.
double ScatterGenerator::estimateCost(const Knobs &knobs) const {
  constexpr double kLaunch = 3500;
  auto updates = double(problem.updates.getSample());
  double elements =
      double(problem.sliceSizes.getProduct().getSample()) *
      (structure.hasTies() ? updates : double(problem.slices.getSample()));
  int64_t bytes =
      knobs.at("vector") * getByteSize(getElementTypeOrSelf(problem.op));
  double warps =
      elements / double(knobs.at("vector") * 128 * target.getProcessors());
  double writing = warps * (bytes > 16 ? 150 : 60);
  switch (knobs.at("method")) {
  case Search:
    return writing + updates * (10 * warps + 40);
  case Last:
    return writing + 2 * kLaunch;
  case Sort:
    return writing +
           kLaunch *
               (4 +
                std::max(std::log2(updates / double(knobs.at("tile"))), 0.0)) +
           double(knobs.at("tile")) + updates / 10;
  case Shared:
    return 2 * kLaunch;
  default:
    // Neighbouring threads should update neighbouring elements, and the updates
    // of one element wait for each other.
    return kLaunch +
           8 * updates /
               double(std::max<int64_t>(problem.slices.getSample(), 1)) +
           (writing + 1) * double(knobs.at("vector") * knobs.at("vector"));
  }
}

void ScatterGenerator::addLaunchForElements(CandidateBuilder &candidate,
                                            const Tiling &tiling,
                                            SliceBody body) const {
  addTiledLaunch(
      candidate, "", structure.sizes.getProduct(), 1, tiling,
      [&](KernelFunction &function, ArrayRef<TilePoint> points) {
        const IndexDomain &domain = function.addressing.getDomain();
        SmallVector<Indices> elements;
        for (const TilePoint &point : points)
          elements.push_back(domain.delinearize(point.x, structure.sizes));
        Indices indexed;
        for (int64_t dim : problem.op.getDimensions())
          indexed.push_back(elements.front()[dim]);
        body(function, domain.linearize(indexed, problem.indexedSizes),
             AffineExpr(), elements);
      });
}

void ScatterGenerator::addLaunchForUpdates(CandidateBuilder &candidate,
                                           const Tiling &tiling,
                                           SliceBody body) const {
  Shape sizes = getSizes(problem.op.getUpdates());
  addTiledLaunch(
      candidate, "", sizes.getProduct(), 1, tiling,
      [&](KernelFunction &function, ArrayRef<TilePoint> points) {
        Addressing &addressing = function.addressing;
        const IndexDomain &domain = addressing.getDomain();
        AffineExpr update = problem.getUpdate(
            domain, domain.delinearize(points.front().x, sizes));
        Int target = problem.getTarget(function, update);
        function.emit.when(
            target < addressing.materialize(problem.slices), [&] {
              AffineExpr slice = addressing.addVariable(target, problem.slices);
              SmallVector<Indices> elements;
              for (const TilePoint &point : points)
                elements.push_back(problem.getElement(
                    domain, slice, domain.delinearize(point.x, sizes)));
              body(function, slice, update, elements);
            });
      });
}

void ScatterGenerator::buildAtomic(CandidateBuilder &candidate,
                                   const Tiling &tiling, Method method) const {
  LLVM::AtomicBinOp kind = atomicKind.value_or(LLVM::AtomicBinOp::add);
  unsigned result = candidate.getResultBuffer(0);
  if (!structure.hasTies())
    addFillLaunch(candidate, "_start", result, structure.sizes.getProduct(),
                  [&](KernelFunction &function, AffineExpr offset) {
                    return function.evaluator.evaluate(
                        problem.op.getDest(),
                        function.addressing.getDomain().delinearize(
                            offset, structure.sizes));
                  });
  if (method == Shared)
    return addSharedUpdates(problem, kind, tiling.blockX, candidate);
  addLaunchForUpdates(
      candidate, tiling,
      [&](KernelFunction &function, AffineExpr, AffineExpr update,
          ArrayRef<Indices> elements) {
        Addressing &addressing = function.addressing;
        for (const Indices &indices : elements)
          updateAtomically(
              function.emit, kind,
              addressing.getAddress(
                  function.buffers[result],
                  addressing.getDomain().linearize(indices, structure.sizes)),
              problem.getTerm(function, update, indices));
      });
}

void ScatterGenerator::build(const Knobs &knobs,
                             CandidateBuilder &candidate) const {
  Tiling tiling{.blockX = knobs.at("block"), .vector = knobs.at("vector")};
  auto method = static_cast<Method>(knobs.at("method"));
  if (method >= Atomic)
    return buildAtomic(candidate, tiling, method);
  std::unique_ptr<UpdateFinder> finder =
      method == Search ? findBySearch(problem)
      : method == Last
          ? findLast(problem, candidate)
          : findBySort(problem, knobs.at("tile"), tiling, candidate);
  auto write = [&](KernelFunction &function, AffineExpr slice,
                   AffineExpr leader, ArrayRef<Indices> elements) {
    Evaluator &evaluator = function.evaluator;
    function.emit.when(
        leader ? finder->leads(function, slice, leader) : Int(), [&] {
          Values values =
              llvm::map_to_vector(elements, [&](const Indices &indices) {
                return evaluator.evaluate(problem.op.getDest(), indices);
              });
          values = finder->applyAll(function, slice, elements, values);
          ResultWriter results(structure, function);
          for (auto [value, indices] : llvm::zip_equal(values, elements)) {
            evaluator.bind(problem.op, value);
            for (unsigned result : llvm::seq(structure.kernel.getNumResults()))
              results.add(result, indices, Int());
          }
          results.flush();
        });
  };
  if (structure.hasTies())
    addLaunchForUpdates(candidate, tiling, write);
  else
    addLaunchForElements(candidate, tiling, write);
}

Match autotune::matchScatter(const KernelStructure &structure,
                             TargetAttr target) {
  if (!structure.sortOrScatter)
    return Match::decline("it takes an autotune.scatter");
  return std::make_unique<ScatterGenerator>(structure, target);
}
