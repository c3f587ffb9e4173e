//===- Kernel.cpp - The roles of the warpgroups ---------------------------===//

#include "lib/CodeGen/Generators/Attention/Hopper/Kernel.h"

#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Contraction/Copies.h"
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
  Ring(const Stream &stream, const SharedMemory &shared)
      : MbarrierPipeline(shared, stream.stages, stream.barriers, /*cluster=*/1),
        stream(stream), memory(shared) {}
  SharedTile getTile(Slot slot, size_t part = 0) const {
    return {memory, stream.parts[part].layout,
            getOffset(slot) + stream.parts[part].offset};
  }
  /// Gives the slice that each part has for a batch.
  SmallVector<Int, 2> locate(KernelFunction &function, AffineExpr batch) const {
    return llvm::map_to_vector<2>(stream.parts, [&](const Stream::Part &part) {
      return part.factor.locateSlice(function, batch);
    });
  }

  const Stream &stream;
  const SharedMemory &memory;
};

class HopperKernel {
public:
  HopperKernel(const HopperConfig &config, const Tiles &tiles,
               KernelFunction &function);
  void build();

private:
  void produce();
  Int takeNextTile(Int index);
  void load(const Ring &ring, Slot at, ArrayRef<Int> slices, Int firstMN,
            Int firstK);
  void postJob(const Job &job);

  void consume(Int consumer);
  RegisterTile attend(Int consumer, const Job &job, const Coord &tile,
                      const Coord &own);

  Int getJobOffset() const {
    return qSlot.stage * Job::kBytes + config.jobsOffset;
  }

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
      shared(function), q(config.q, shared), k(config.k, shared),
      v(config.v, shared), qSlot(q.getSlot(emit.getI32(0))),
      slot(k.getSlot(emit.getI32(0))),
      isFirstLane((emit.getThreadIndex() % kWarpThreads).equals(0)) {}

/// The ring's stage must be empty.
void HopperKernel::load(const Ring &ring, Slot at, ArrayRef<Int> slices,
                        Int firstMN, Int firstK) {
  emit.when(isFirstLane, [&] {
    Mbarrier full = ring.getFull(at);
    full.arriveExpecting(ring.stream.stages.bytes);
    for (auto [index, part, slice] : llvm::enumerate(ring.stream.parts, slices))
      TmaCopy{*part.factor.findSlices(), function.tensorMaps[part.map]}.load(
          ring.getTile(at, index), {slice, firstMN, firstK}, full,
          emit.getI32(0));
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
    SmallVector<Int, 2> keySlices = k.locate(function, tile.batch),
                        valueSlices = v.locate(function, tile.batch);
    auto loadKeys = [&](Slot at, Int step) {
      k.waitUntilEmpty(at);
      load(k, at, keySlices, step * config.keys, zero);
    };
    loadKeys(slot, first);
    postJob({index, first, steps});
    load(q, qSlot, q.locate(function, tile.batch),
         addressing.materialize(tile.row).to(emit.getI32Type()), zero);
    qSlot = q.getNext(qSlot);
    forEachStep(emit, steps, {slot.stage, slot.parity}, [&](Int step) {
      Slot next = k.getNext(slot);
      emit.when(step + 1 < steps, [&] { loadKeys(next, first + step + 1); });
      v.waitUntilEmpty(slot);
      load(v, slot, valueSlices, zero, (first + step) * config.keys);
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
  std::unique_ptr<Weighting> weighting =
      Weighting::create(tiles, function, shared, /*strips=*/1);
  auto startProducts = [&] {
    std::vector<WgmmaTile> products;
    for (auto [part, each] : llvm::enumerate(problem.products))
      products.emplace_back(WgmmaTile::getUndefined(emit, 1, config.keys))
          .multiplyAsync(
              q.getTile(qSlot, part), consumer, k.getTile(slot, part),
              /*accumulates=*/emit.getBool(false), each.product.depth);
    return products;
  };
  // Waits for the products, and leaves `pending` later groups running.
  auto weigh = [&](std::vector<WgmmaTile> products, unsigned pending, Int step,
                   Int isPlain) {
    std::vector<RegisterTile> sums;
    for (WgmmaTile &product : products) {
      product.wait(pending);
      sums.push_back(product.read());
    }
    k.release(slot.stage);
    if (tiles.map)
      isPlain = readFirstLane(emit, isPlain.to(emit.getI32Type())).equals(1);
    AffineExpr key = function.addressing.addVariable(step, tiles.grid.steps);
    return weighting->weigh(own.moveBy(0, key * config.keys), sums, isPlain);
  };

  Int isPlain = tiles.isPlain(function, tile, job.first);
  k.waitUntilFull(slot);
  Type type = problem.output.rhs.type;
  RegisterTile weights = toOperandA(
      weigh(startProducts(), /*pending=*/0, job.first, isPlain), type);
  auto output = RegisterTile::splat(
      emit, RegisterLayout::getAccumulator(1, config.head), emit.getF32(0));
  v.waitUntilFull(slot);
  auto startOutput = [&](Slot at) {
    WgmmaTile sums(output);
    sums.multiplyAsync(weights, v.getTile(at),
                       /*accumulates=*/emit.getBool(true));
    return sums;
  };

  forEachStep(emit, job.count - 1,
              weighting->carry({slot.stage, slot.parity, weights, output}),
              [&](Int done) {
                Int step = job.first + done + 1;
                isPlain = tiles.isPlain(function, tile, step);
                Slot before = std::exchange(slot, k.getNext(slot));
                k.waitUntilFull(slot);
                if (config.isPingPong)
                  turns.waitForTurn();
                std::vector<WgmmaTile> next = startProducts();
                WgmmaTile sums = startOutput(before);
                if (config.isPingPong)
                  turns.passTurn();
                // The tile keeps LLVM from putting the softmax after the wait
                // for the sums, and the loop that waits for V keeps ptxas from
                // it.
                WgmmaTile wide(weigh(next, /*pending=*/1, step, isPlain));
                v.waitUntilFull(slot);
                sums.wait();
                v.release(before.stage);
                output = weighting->rescale(sums.read());
                weights = toOperandA(wide.read(), type);
              });

  q.releaseFromEachThread(qSlot.stage);
  WgmmaTile sums = startOutput(slot);
  weighting->conclude(own);
  sums.wait();
  v.release(slot.stage);
  slot = k.getNext(slot);
  return weighting->normalize(sums.read());
}

void HopperKernel::consume(Int consumer) {
  // If one lane arrives at a constant address, ptxas keeps the start of shared
  // memory, and then every descriptor, out of its uniform registers.
  qSlot.stage = readFirstLane(emit, qSlot.stage);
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
  // Q's stage comes with the job, which every thread reads.
  q.init(/*arrivals=*/1, config.consumers * kWarpgroupThreads);
  for (const Ring *ring : {&k, &v})
    ring->init(/*arrivals=*/1, config.consumers);
  function.waitForEarlierKernels();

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
  SmallVector<std::pair<const Factor *, const Factor *>> factors;
  for (Stream *stream : {&config.q, &config.k, &config.v})
    for (Stream::Part &part : stream->parts) {
      addBufferOfCopy(part.factor, candidate);
      part.map = launch.tensorMaps.size();
      launch.tensorMaps.push_back(
          TmaCopy::getTensorMap(*part.factor.findSlices(), part.layout));
      factors.emplace_back(part.original, &part.factor);
    }
  if (tiles.map)
    tiles.map->addLaunch(candidate);
  addCopyLaunch(factors, candidate);
  TileGrid persistent = tiles.grid;
  persistent.makePersistent(problem.target.getProcessors());
  addGridLaunch(candidate, persistent, launch, /*minResident=*/1,
                [&](KernelFunction &function) {
                  HopperKernel(config, tiles, function).build();
                });
}
