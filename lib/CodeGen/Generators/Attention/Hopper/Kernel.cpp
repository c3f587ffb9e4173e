//===- Kernel.cpp - The roles of the warpgroups ---------------------------===//

#include "lib/CodeGen/Generators/Attention/Hopper/Kernel.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Contraction/Copies.h"
#include "lib/CodeGen/NVGPU/StepLoop.h"
#include "lib/CodeGen/NVGPU/Wgmma.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

/// The block has named barrier 0.
constexpr int64_t kFirstTurnBarrier = 1;

namespace {
/// A stream, inside the kernel.
struct Ring : MbarrierPipeline {
  Ring(const Stream &stream, const SharedMemory &shared, Value map)
      : MbarrierPipeline(shared, stream.stages, stream.barriers, /*cluster=*/1),
        stream(stream), memory(shared), map(map) {}
  SharedTile getTile(Slot slot) const {
    return {memory, stream.layout, getOffset(slot)};
  }

  const Stream &stream;
  const SharedMemory &memory;
  Value map;
};

class HopperKernel {
public:
  HopperKernel(const HopperConfig &config, const Tiles &tiles,
               KernelFunction &function);
  void build();

private:
  void produce();
  Int takeNextTile(Int index);
  void load(const Ring &ring, Slot at, TmaCopy::Position from);
  void postJob(const Job &job);

  void consume(Int consumer);
  RegisterTile attend(Int consumer, const Job &job, const Coord &tile,
                      const Coord &own);

  Int getJobOffset() const {
    return qSlot.stage * Job::kBytes + config.jobsOffset;
  }
  Int getBool(bool value) const { return emit.getInt(value, emit.getI1Type()); }

  const HopperConfig &config;
  const Tiles &tiles;
  KernelFunction &function;
  Emitter &emit;
  SharedMemory shared;
  Ring q, k, v;
  /// K and V have the same slot for the same keys.
  Slot qSlot, slot;
  Int isFirstLane;
};
} // namespace

HopperKernel::HopperKernel(const HopperConfig &config, const Tiles &tiles,
                           KernelFunction &function)
    : config(config), tiles(tiles), function(function), emit(function.emit),
      shared(function), q(config.q, shared, function.tensorMaps[0]),
      k(config.k, shared, function.tensorMaps[1]),
      v(config.v, shared, function.tensorMaps[2]),
      qSlot(q.getSlot(emit.getI32(0))), slot(k.getSlot(emit.getI32(0))),
      isFirstLane((emit.getThreadIndex() % kWarpThreads).equals(0)) {}

/// The ring's stage must be empty.
void HopperKernel::load(const Ring &ring, Slot at, TmaCopy::Position from) {
  emit.when(isFirstLane, [&] {
    Mbarrier full = ring.getFull(at);
    full.arriveExpecting(ring.stream.layout.getBytes());
    TmaCopy{*ring.stream.factor.findSlices(), ring.map}.load(
        ring.getTile(at), from, full, emit.getI32(0));
  });
}

/// The consumers see it with the next arrival at Q's stage.
void HopperKernel::postJob(const Job &job) {
  q.waitUntilEmpty(qSlot);
  emit.when(isFirstLane, [&] {
    shared.store(getJobOffset(), {job.index, job.first, job.count, job.count});
  });
}

/// Masks make some tiles longer than others, so a block then takes the next one
/// that no other has.
Int HopperKernel::takeNextTile(Int index) {
  int64_t blocks = tiles.problem.target.getProcessors();
  if (!tiles.map)
    return index + blocks;
  Values taken = emit.choose(
      isFirstLane, 2, emit.getI32Type(), [&](int64_t takes) -> Values {
        if (!takes)
          return {emit.getI32(0)};
        return {LLVM::AtomicRMWOp::create(
            emit, LLVM::AtomicBinOp::add, tiles.map->getCounter(function),
            emit.getI32(1), LLVM::AtomicOrdering::monotonic, "device")};
      });
  return readFirstLane(emit, emit.wrap(taken.front())) + blocks;
}

/// One warp runs this. Each V comes a step after its K, as consumers need them.
void HopperKernel::produce() {
  Addressing &addressing = function.addressing;
  Int zero = emit.getI32(0), index = emit.getBlockIndex();
  Int count = addressing.materialize(tiles.grid.tiles).to(emit.getI32Type());
  auto loadTile = [&] {
    Coord tile = tiles.locate(function, index);
    auto [first, steps] = tiles.findRange(function, tile);
    Int keyBatch = config.k.factor.locateSlice(function, tile.batch),
        valueBatch = config.v.factor.locateSlice(function, tile.batch);
    auto loadKeys = [&](Slot at, Int step) {
      k.waitUntilEmpty(at);
      load(k, at, {keyBatch, step * config.keys, zero});
    };
    loadKeys(slot, first);
    postJob({index, first, steps});
    load(q, qSlot,
         {config.q.factor.locateSlice(function, tile.batch),
          addressing.materialize(tile.row).to(emit.getI32Type()), zero});
    qSlot = q.getNext(qSlot);
    forEachStep(emit, steps, {slot.stage, slot.parity}, [&](Int step) {
      Slot next = k.getNext(slot);
      emit.when(step + 1 < steps, [&] { loadKeys(next, first + step + 1); });
      v.waitUntilEmpty(slot);
      load(v, slot, {valueBatch, zero, (first + step) * config.keys});
      slot = next;
    });
    index = takeNextTile(index);
  };
  repeatWhile(
      emit, {index, qSlot.stage, qSlot.parity, slot.stage, slot.parity},
      [&] { return index < count; }, loadTile);
  postJob({zero, zero, zero});
  emit.when(isFirstLane, [&] { q.getFull(qSlot).arrive(); });
}

/// Gives the warp's strip of the output. While the tensor cores add P V for one
/// tile of keys, the warpgroup takes the softmax of the next.
RegisterTile HopperKernel::attend(Int consumer, const Job &job,
                                  const Coord &tile, const Coord &own) {
  const Problem &problem = tiles.problem;
  PingPong turns(emit, consumer, kFirstTurnBarrier, config.consumers);
  OnlineSoftmax softmax(tiles, function, shared, /*strips=*/1);
  auto startScores = [&] {
    WgmmaTile sums = WgmmaTile::getUndefined(emit, 1, config.keys);
    sums.multiplyAsync(q.getTile(qSlot), consumer, k.getTile(slot),
                       /*accumulates=*/getBool(false),
                       problem.scores.product.depth);
    return sums;
  };
  auto weigh = [&](const WgmmaTile &scores, Int step, Int isPlain) {
    k.release(slot.stage);
    if (tiles.map)
      isPlain = readFirstLane(emit, isPlain.to(emit.getI32Type())).equals(1);
    AffineExpr key = function.addressing.addVariable(step, tiles.grid.steps);
    return softmax.add(own.moveBy(0, key * config.keys), scores.read(),
                       isPlain);
  };

  Int isPlain = tiles.isPlain(function, tile, job.first);
  k.waitUntilFull(slot);
  WgmmaTile scores = startScores();
  scores.wait();
  Type type = config.v.layout.type;
  RegisterTile weights = toOperandA(weigh(scores, job.first, isPlain), type);
  auto output = RegisterTile::splat(
      emit, RegisterLayout::getAccumulator(1, config.head), emit.getF32(0));
  v.waitUntilFull(slot);
  auto startOutput = [&](Slot at) {
    WgmmaTile sums(output);
    sums.multiplyAsync(weights, v.getTile(at), /*accumulates=*/getBool(true));
    return sums;
  };

  forEachStep(
      emit, job.count - 1,
      {slot.stage, slot.parity, softmax.max, softmax.total, weights, output},
      [&](Int done) {
        Int step = job.first + done + 1;
        isPlain = tiles.isPlain(function, tile, step);
        Slot before = std::exchange(slot, k.getNext(slot));
        k.waitUntilFull(slot);
        if (config.isPingPong)
          turns.waitForTurn();
        WgmmaTile next = startScores();
        WgmmaTile sums = startOutput(before);
        if (config.isPingPong)
          turns.passTurn();
        next.wait(/*pending=*/1);
        // The tile keeps LLVM from putting the softmax after the wait for the
        // sums, and the loop that waits for V keeps ptxas from it.
        WgmmaTile wide(weigh(next, step, isPlain));
        v.waitUntilFull(slot);
        sums.wait();
        v.release(before.stage);
        output = sums.read() * softmax.rescale;
        weights = toOperandA(wide.read(), type);
      });

  q.release(qSlot.stage);
  WgmmaTile sums = startOutput(slot);
  RegisterTile inverse = softmax.invertTotals();
  sums.wait();
  v.release(slot.stage);
  slot = k.getNext(slot);
  return sums.read() * inverse;
}

void HopperKernel::consume(Int consumer) {
  Int warp =
      emit.getThreadIndex() / kWarpThreads - kWarpgroupThreads / kWarpThreads;
  AffineExpr strip =
      function.addressing.addVariable(warp, config.queries / kStripRows);
  if (config.isPingPong)
    emit.when(consumer.equals(config.consumers - 1), [&] {
      PingPong(emit, consumer, kFirstTurnBarrier, config.consumers).passTurn();
    });
  Job job{emit.getI32(0), emit.getI32(0), emit.getI32(0)};
  auto readJob = [&] {
    q.waitUntilFull(qSlot);
    Values words = shared.load(getJobOffset(), emit.getI32Type(), 4);
    // These steer branches, which ptxas must know to be those of whole warps.
    job = {readFirstLane(emit, emit.wrap(words[0])),
           readFirstLane(emit, emit.wrap(words[1])),
           readFirstLane(emit, emit.wrap(words[2]))};
    return job.count >= 1;
  };
  auto runJob = [&] {
    Coord tile = tiles.locate(function, job.index),
          own = tile.moveBy(strip * kStripRows, 0);
    RegisterTile output = attend(consumer, job, tile, own);
    qSlot = q.getNext(qSlot);
    TileWriter writer(tiles.problem.output, function, shared);
    if (config.stripBytes == 0)
      return writer.storeDirectly(own, output);
    writer.storeByRows(own, output,
                       warp * config.stripBytes + config.buffersOffset);
  };
  repeatWhile(emit,
              {job.index, job.first, job.count, qSlot.stage, qSlot.parity,
               slot.stage, slot.parity},
              readJob, runJob);
}

void HopperKernel::build() {
  Int warpgroup = getWarpgroupIndex(emit), thread = emit.getThreadIndex();
  emit.when(thread.equals(kWarpThreads), [&] {
    for (Value map : function.tensorMaps)
      prefetchTensorMap(emit, map);
  });
  for (const Ring *ring : {&q, &k, &v})
    ring->init(/*arrivals=*/1, config.consumers);

  int64_t kept = config.consumers == 2 ? 24 : 32;
  int64_t claimed =
      (getRegistersPerProcessor(tiles.problem.target) / kWarpgroupThreads -
       kept) /
      config.consumers / 8 * 8;
  emit.ifElse(
      warpgroup.equals(0),
      [&] {
        releaseRegisters(emit, kept);
        llvm::SaveAndRestore firstQSlot(qSlot);
        llvm::SaveAndRestore firstSlot(slot);
        emit.when(readFirstLane(emit, thread) < kWarpThreads,
                  [&] { produce(); });
      },
      [&] {
        claimRegisters(emit, claimed);
        consume(warpgroup - 1);
      });
}

void attention::addHopperLaunches(HopperConfig config,
                                  CandidateBuilder &candidate) {
  const Problem &problem = config.problem;
  Tiles tiles(problem, config.queries, config.keys);
  Launch launch;
  launch.block[0] = (1 + config.consumers) * kWarpgroupThreads;
  launch.sharedBytes = config.sharedBytes;
  for (Stream *stream : {&config.q, &config.k, &config.v}) {
    addBufferOfCopy(stream->factor, candidate);
    launch.tensorMaps.push_back(
        TmaCopy::getTensorMap(*stream->factor.findSlices(), stream->layout));
  }
  if (tiles.map)
    tiles.map->addLaunch(candidate);
  addCopyLaunch({{&problem.scores.lhs, &config.q.factor},
                 {&problem.scores.rhs, &config.k.factor},
                 {&problem.output.rhs, &config.v.factor}},
                candidate);
  TileGrid persistent = tiles.grid;
  persistent.makePersistent(problem.target.getProcessors());
  addGridLaunch(candidate, persistent, launch, /*minResident=*/1,
                [&](KernelFunction &function) {
                  HopperKernel(config, tiles, function).build();
                });
}
