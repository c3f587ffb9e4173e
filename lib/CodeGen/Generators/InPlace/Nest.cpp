//===- Nest.cpp - Running a parallel loop on a grid -----------------------===//
//
// The loop's iterations are numbered, and the grid strides over them, so one
// launch shape serves any bounds. Loops inside stay serial.
//
//   for (i = thread; i < iterations; i += threads in the grid)
//     body(the i-th point of the parallel loops)
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/InPlace/InPlace.h"

#include "autotune/Analysis/InPlace.h"
#include "autotune/Target/Targets.h"
#include "lib/Analysis/ProgramSamples.h"

using namespace mlir;
using namespace autotune;

namespace {
class Nest final : public Generator {
public:
  Nest(KernelOp kernel, scf::ParallelOp loop, TargetAttr target)
      : kernel(kernel), loop(loop), target(target) {}

  /// `work` is the iterations for each thread, and `inner` the loop along which
  /// neighbouring threads lie, counted from the last.
  SmallVector<Knob> getKnobs() const override {
    int64_t loops = std::min(loop.getNumLoops(), 3U);
    return {{"block", {128, 256, 64}},
            {"work", {1, 4}},
            {"inner", llvm::to_vector(llvm::seq(loops))}};
  }

  StringRef findViolation(const Knobs &) const override { return ""; }

  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  int64_t countBlocks(const Knobs &knobs) const;

  mutable KernelOp kernel;
  mutable scf::ParallelOp loop;
  TargetAttr target;
};
} // namespace

/// For unknown bounds. Such a nest is not measured, so no record tells a
/// machine without the device how many processors that has.
static int64_t countUsualBlocks(TargetAttr target) {
  constexpr int64_t kHostBlocks = 64, kBlocksPerProcessor = 16;
  return target.isHost()
             ? kHostBlocks
             : kBlocksPerProcessor * getUsualProcessors(target.getArch());
}

int64_t Nest::countBlocks(const Knobs &knobs) const {
  int64_t iterations = 1;
  for (auto bounds : llvm::zip_equal(loop.getLowerBound(), loop.getUpperBound(),
                                     loop.getStep())) {
    auto [low, high, step] = std::apply(
        [](auto... bound) { return std::tuple{foldInProgram(bound)...}; },
        bounds);
    if (!low || !high || !step)
      return countUsualBlocks(target);
    iterations *=
        std::max<int64_t>(llvm::divideCeilSigned(*high - *low, *step), 0);
  }
  return std::clamp<int64_t>(
      llvm::divideCeilSigned(iterations, knobs.at("block") * knobs.at("work")),
      1, INT32_MAX);
}

void Nest::build(const Knobs &knobs, CandidateBuilder &candidate) const {
  Launch launch;
  launch.grid[0] = countBlocks(knobs);
  launch.block[0] = knobs.at("block");
  // The loops from the fastest to the slowest.
  SmallVector<unsigned> order(llvm::reverse(llvm::seq(loop.getNumLoops())));
  std::swap(order.front(), order[knobs.at("inner")]);

  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    IRMapping mapping =
        copyPrologue(emit, kernel, getArguments(function), knobs);
    auto get = [&](ValueRange bounds, unsigned dim) {
      return emit.wrap(mapping.lookup(bounds[dim]));
    };
    auto countTrips = [&](unsigned dim) {
      Int step = get(loop.getStep(), dim);
      Int length =
          (get(loop.getUpperBound(), dim) - get(loop.getLowerBound(), dim))
              .max(0);
      return (length + step - 1) / step;
    };
    Type index = emit.getIndexType();
    Int total = emit.getInt(1, index);
    for (unsigned dim : order)
      total = total * countTrips(dim);

    auto iterate = [&](Int rest, ValueRange) {
      for (unsigned dim : order) {
        Int trips = countTrips(dim);
        Int trip = dim == order.back() ? rest : rest % trips;
        mapping.map(loop.getInductionVars()[dim],
                    Value(get(loop.getLowerBound(), dim) +
                          trip * get(loop.getStep(), dim)));
        rest = rest / trips;
      }
      // What the body puts on the stack is for one iteration at a time.
      Operation *outside = emit.getInsertionBlock()->getParentOp();
      for (Operation &op : loop.getBody()->without_terminator())
        emit.clone(op, mapping);
      emit.getInsertionBlock()->walk(
          [&](memref::AllocaOp stack) { stack->moveBefore(outside); });
      return Values();
    };
    Int first = emit.getBlockIndex().to(index) * launch.block[0] +
                emit.getThreadIndex().to(index);
    emit.loop(first, total, int64_t{launch.grid[0]} * launch.block[0], {},
              iterate, Emitter::Unroll::Never);
  });
}

Match autotune::matchNest(const KernelStructure &structure, TargetAttr target) {
  auto loop =
      dyn_cast_if_present<scf::ParallelOp>(structure.kernel.getProgram());
  if (!loop)
    return Match::decline("the kernel holds no scf.parallel");
  return std::make_unique<Nest>(structure.kernel, loop, target);
}
