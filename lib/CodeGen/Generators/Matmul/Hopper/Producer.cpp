//===- Producer.cpp - The warpgroup that fills the stages -----------------===//
//
// One thread drives TMA. Factors that TMA cannot read are gathered by all of
// the warpgroup's threads, into the same layout.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Kernel.h"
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
  /// A factor has a loader unless TMA reads it.
  std::optional<TileLoader> a, b;
};
} // namespace

Producer::Producer(const BlockState &block)
    : block(block), config(block.config), pipeline(block.pipeline),
      emit(block.function.emit) {
  if (!config.lhs.matrix)
    a.emplace(config.lhs.plan, block.function, block.member);
  if (!config.rhs.matrix)
    b.emplace(config.rhs.plan, block.function, block.member);
}

void Producer::startTma(Slot slot, const Coord &tile, AffineExpr k) {
  Mbarrier full = pipeline.getFull(slot);
  Int batch = block.materialize(tile.batch), firstK = block.materialize(k);
  full.arriveExpecting(config.tmaBytes);
  const Value *map = block.function.tensorMaps.begin();
  auto load = [&](const FactorLoad &side, Int mn, const SharedTile &to) {
    TmaCopy{*side.matrix, *map++, side.blocks}.load(
        to, {batch, mn, firstK}, full, block.scheduler.getRank());
  };
  if (config.lhs.matrix)
    load(config.lhs, block.materialize(tile.row), block.getA(slot));
  if (config.rhs.matrix)
    load(config.rhs, block.materialize(tile.column), block.getB(slot));
}

void Producer::fill(Slot slot, const Coord &tile, AffineExpr k) {
  // Loads into registers need not wait for the stage.
  Values fetchedA = a ? a->fetch(tile, k) : Values(),
         fetchedB = b ? b->fetch(tile, k) : Values();
  pipeline.waitUntilEmpty(slot);
  if (config.tmaBytes > 0)
    emit.when(config.gathers() ? block.member.equals(0) : Int(),
              [&] { startTma(slot, tile, k); });

  auto gather = [&](TileLoader &loader, ValueRange fetched,
                    const SharedTile &to) {
    loader.copy(tile, k, to);
    loader.deposit(fetched, to);
  };
  if (a)
    gather(*a, fetchedA, block.getA(slot));
  if (b)
    gather(*b, fetchedB, block.getB(slot));
  if (config.copiesAsync)
    pipeline.getFull(slot).arriveAfterCopies();
  if (config.storesToShared) {
    fenceAsyncProxy(emit);
    pipeline.getFull(slot).arrive();
  }
}

void Producer::run() {
  const TileGrid &grid = config.grid;
  Addressing &addressing = block.function.addressing;
  block.forEachTile(
      emit.getI32(0), 1, [&](const Coord &tile, Int number, Slot slot) {
        if (a)
          a->hoistDivisions(tile);
        if (b)
          b->hoistDivisions(tile);
        Int steps = grid.countSteps(block.function);
        forEachStep(emit, steps, {slot.stage, slot.parity}, [&](Int step) {
          AffineExpr index = addressing.addVariable(step, grid.steps);
          fill(slot, tile, grid.getK(addressing.getDomain(), tile, index));
          slot = pipeline.getNext(slot);
        });
        if (grid.cluster > 1)
          emit.when(block.scheduler.hasTile(number + 1).equals(0),
                    [&] { pipeline.drain(slot); });
      });
  if (config.copiesAsync)
    waitForCopies(emit);
}

void hopper::produce(const BlockState &block) {
  block.function.emit.when(block.config.gathers() ? Int()
                                                  : block.member.equals(0),
                           [&] { Producer(block).run(); });
}
