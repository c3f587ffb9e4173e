//===- Producer.cpp - The warpgroup that fills the stages -----------------===//
//
// One thread drives the copy engine, which reads zeros outside a matrix.
// Factors that are no such matrix are gathered by all threads, into the same
// layout.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Producer.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

namespace {
/// The ways in which a stage is filled. Each signals the barrier for itself.
struct Routes {
  explicit Routes(const Config &config) {
    for (const FactorLoad *load : {&config.lhs, &config.rhs})
      if (load->matrix)
        engineBytes += load->layout.getBytes();
      else
        (load->plan.isAsync ? copies : stores) = true;
  }

  int64_t engineBytes = 0;
  bool copies = false, stores = false;
};

class Producer {
public:
  explicit Producer(Ring &ring)
      : ring(ring), config(ring.config), emit(ring.emit), gpu(ring.gpu),
        routes(config) {
    for (const FactorLoad *load : {&config.lhs, &config.rhs})
      if (!load->matrix)
        loaders.emplace_back(load, TileLoader(load->plan, ring.function,
                                              ring.shared, ring.member));
  }

  void fill(const Coord &tile, AffineExpr depth, Slot slot);

private:
  Int getPlace(const FactorLoad *load, Slot slot) const {
    return load == &config.lhs ? ring.getLhs(slot) : ring.getRhs(slot);
  }
  void startCopyEngine(const Coord &tile, AffineExpr depth, Slot slot);

  Ring &ring;
  const Config &config;
  Emitter &emit;
  Instructions &gpu;
  Routes routes;
  std::vector<std::pair<const FactorLoad *, TileLoader>> loaders;
};
} // namespace

int64_t hopper::countProducerArrivals(const Config &config) {
  Routes routes(config);
  return (routes.engineBytes > 0) +
         (routes.copies + routes.stores) * kWarpgroupThreads;
}

/// Loads this block's share of the lines of each tile, for all who share it.
void Producer::startCopyEngine(const Coord &tile, AffineExpr depth, Slot slot) {
  auto get = [&](AffineExpr index) {
    return ring.function.addressing.materialize(index).to(emit.getI32Type());
  };
  Int full = ring.getFull(slot.stage), batch = get(tile.batch),
      step = get(depth);
  gpu.arriveExpecting(full, routes.engineBytes);
  Value *map = ring.function.tensorMaps.begin();
  for (const FactorLoad *load : {&config.lhs, &config.rhs}) {
    if (!load->matrix)
      continue;
    Int side = get(load == &config.lhs ? tile.row : tile.column);
    Int line = ring.rank % load->blocks * load->getBoxLines();
    Int to = getPlace(load, slot) + line * kLineBytes;
    if (load->layout.isKMajor)
      gpu.loadBox(to, *map,
                  getPosition(*load->matrix, batch, side + line, step), full,
                  load->blocks);
    else
      for (int64_t part = 0; part < load->layout.sides; part += kLineElements)
        gpu.loadBox(to + part * kLineBytes, *map,
                    getPosition(*load->matrix, batch, step + line, side + part),
                    full, load->blocks);
    ++map;
  }
}

void Producer::fill(const Coord &tile, AffineExpr depth, Slot slot) {
  SmallVector<Values, 2> fetched;
  for (TileLoader &loader : llvm::make_second_range(loaders))
    fetched.push_back(loader.fetch(tile, depth));
  // On the first lap, the other parity lets this pass at once.
  gpu.waitBarrier(ring.getEmpty(slot.stage), slot.parity ^ 1);
  if (routes.engineBytes > 0)
    emit.when(config.gathers() ? ring.member.equals(0) : Int(),
              [&] { startCopyEngine(tile, depth, slot); });

  for (auto [each, elements] : llvm::zip_equal(loaders, fetched)) {
    auto &[load, loader] = each;
    loader.copy(tile, depth, getPlace(load, slot));
    loader.deposit(elements, getPlace(load, slot));
  }
  if (routes.copies)
    gpu.arriveAfterCopies(ring.getFull(slot.stage));
  if (routes.stores) {
    gpu.publishToAsyncProxy();
    gpu.arrive(ring.getFull(slot.stage));
  }
}

/// A block must stay until the last signals of the others have reached it. A
/// cluster's barrier would not do, since they can arrive after it.
static void awaitReleases(Ring &ring, Slot next) {
  Emitter &emit = ring.emit;
  auto await = [&](Int stage, ValueRange) {
    Int isOnNextLap = (stage < next.stage).to(emit.getI32Type());
    ring.gpu.waitBarrier(ring.getEmpty(stage), next.parity ^ isOnNextLap ^ 1);
    return Values();
  };
  emit.loop(emit.getI32(0), ring.config.stages, 1, {}, await,
            Emitter::Unroll::Never);
}

void hopper::produce(Ring &ring) {
  Emitter &emit = ring.emit;
  const Config &config = ring.config;
  emit.when(config.gathers() ? Int() : ring.member.equals(0), [&] {
    Producer producer(ring);
    ring.forEachTile(
        emit.getI32(0), 1, [&](const Coord &tile, Int number, Slot first) {
          auto runStep = [&](Int step, ValueRange carried) {
            Slot slot{emit.wrap(carried[0]), emit.wrap(carried[1])};
            producer.fill(tile, config.grid.getDepth(ring.function, tile, step),
                          slot);
            Slot next = ring.getNext(slot);
            return Values{next.stage, next.parity};
          };
          Values next = emit.loop(emit.getI32(0), config.grid.steps, 1,
                                  {first.stage, first.parity}, runStep,
                                  Emitter::Unroll::Never);
          if (config.grid.cluster > 1)
            emit.when(ring.hasTile(number + 1).equals(0), [&] {
              awaitReleases(ring, {emit.wrap(next[0]), emit.wrap(next[1])});
            });
        });
    if (Routes(config).copies)
      ring.gpu.waitForCopies();
  });
}
