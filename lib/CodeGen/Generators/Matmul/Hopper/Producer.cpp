//===- Producer.cpp - The warpgroup that fills the stages -----------------===//
//
// One thread drives TMA. Factors that TMA cannot read are gathered by all of
// the warpgroup's threads, into the same layout.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Kernel.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

namespace {
class Producer {
public:
  explicit Producer(const BlockState &block);
  void run();

private:
  void fill(Slot slot, const Coord &tile, AffineExpr k);
  void startTma(Slot slot, const Coord &tile, AffineExpr k);

  const BlockState &block;
  const Config &config;
  const MbarrierPipeline &pipeline;
  Emitter &emit;
  /// Each factor has a loader unless TMA reads it.
  struct Gather {
    TileLoader loader;
    const Factor &factor;
  };
  std::vector<Gather> gathers;
};
} // namespace

Producer::Producer(const BlockState &block)
    : block(block), config(block.config), pipeline(block.pipeline),
      emit(block.function.emit) {
  if (!config.lhs.isByTma())
    gathers.push_back(
        {{config.lhs.plan, block.function, block.member}, config.problem.lhs});
  if (!config.rhs.isByTma())
    for (const Factor *factor : config.problem.getRightFactors())
      gathers.push_back(
          {{config.rhs.plan, *factor, block.function, block.member}, *factor});
}

/// The launch has a tensor map for each part of each factor, in their order.
void Producer::startTma(Slot slot, const Coord &tile, AffineExpr k) {
  Mbarrier full = pipeline.getFull(slot);
  full.arriveExpecting(config.tmaBytes);
  const Value *maps = block.function.tensorMaps.begin();
  auto load = [&](const Factor &factor, const FactorLoad &side) {
    if (side.windows)
      return side.windows->load(block.function, block.getTile(factor, slot),
                                *maps++, factor.getPosition(tile, k), full,
                                side.multicast.blocks,
                                block.scheduler.getRank());
    bool isStreamed =
        !factor.isLhs && matmul::readsWeightsOnce(config.problem, config.grid);
    factor.inPart(block.function, tile, {}, [&](size_t part, const Coord &own) {
      auto [batch, mn, first] = factor.getPosition(own, k);
      TmaCopy{*factor.getParts()[part].matrix, maps[part], side.multicast,
              isStreamed}
          .load(block.getTile(factor, slot),
                {block.materialize(batch), block.materialize(mn),
                 block.materialize(first)},
                full, block.scheduler.getRank());
      return Values();
    });
    maps += factor.getParts().size();
  };
  if (config.lhs.isByTma())
    load(config.problem.lhs, config.lhs);
  if (config.rhs.isByTma())
    for (const Factor *factor : config.problem.getRightFactors())
      load(*factor, config.rhs);
}

void Producer::fill(Slot slot, const Coord &tile, AffineExpr k) {
  // Loads into registers need not wait for the stage.
  SmallVector<Values, 2> fetched;
  for (Gather &gather : gathers)
    fetched.push_back(gather.loader.fetch(tile, k));
  pipeline.waitUntilEmpty(slot);
  if (config.tmaBytes > 0)
    emit.when(config.gathers() ? block.member.equals(0) : Int(),
              [&] { startTma(slot, tile, k); });

  for (auto [gather, elements] : llvm::zip_equal(gathers, fetched)) {
    SharedTile to = block.getTile(gather.factor, slot);
    gather.loader.copy(tile, k, to);
    gather.loader.deposit(elements, to);
  }
  if (config.copiesAsync)
    pipeline.getFull(slot).arriveAfterCopies();
  if (config.storesToShared) {
    fenceAsyncProxy(emit);
    pipeline.getFull(slot).arrive();
  }
}

void Producer::run() {
  block.forEachJob(emit.getI32(0), 1, [&](const Job &job) {
    for (Gather &gather : gathers)
      gather.loader.hoistDivisions(job.tile);
    Slot slot = job.slot;
    forEachStep(emit, job.segment.steps, {slot.stage, slot.parity},
                [&](Int step) {
                  fill(slot, job.tile, block.getK(job, step));
                  slot = pipeline.getNext(slot);
                });
    if (config.grid.cluster > 1)
      emit.when(job.isLast, [&] { pipeline.drain(slot); });
  });
  if (config.copiesAsync)
    waitForCopies(emit);
}

void hopper::produce(const BlockState &block) {
  block.function.emit.when(block.config.gathers() ? Int()
                                                  : block.member.equals(0),
                           [&] { Producer(block).run(); });
}
