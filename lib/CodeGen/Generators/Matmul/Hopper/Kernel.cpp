//===- Kernel.cpp - The persistent, warp-specialized main loop ------------===//
//
// One block stays on each processor. A ring of stages in shared memory, each
// with a `full` and an `empty` barrier, joins its two kinds of warpgroups:
//
//   producer                           consumer
//   for each tile, each step:          for each tile:
//     wait(empty)                        for each step:
//     load both factors -> full            wait(full); start the multiplies
//                                          finish the step before -> empty
//                                        run the epilogue
//
// The producer runs ahead into the next tile during the epilogue. If consumers
// take turns, the tensor cores do too.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Matmul/Hopper/Kernel.h"

#include "lib/CodeGen/Generators/Matmul/Hopper/Epilogue.h"
#include "lib/CodeGen/Generators/Matmul/Hopper/Producer.h"
#include "lib/CodeGen/Generators/Matmul/SideLaunches.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

/// Named barriers: the block's, one for each consumer's epilogue, then these.
constexpr int64_t kFirstTurnBarrier = 4;

namespace {
class Consumer {
public:
  Consumer(Ring &ring, Int index)
      : ring(ring), config(ring.config), emit(ring.emit), gpu(ring.gpu),
        index(index),
        firstSlab(config.isPingPong ? emit.getI32(0) : index * config.slabs) {}

  void run();

private:
  void release(Int stage, Int condition = {});
  Values multiplyStage(Slot slot, ValueRange accumulators, Int adds);
  Values multiplyTile(Int number, Slot first);

  Ring &ring;
  const Config &config;
  Emitter &emit;
  Instructions &gpu;
  Int index, firstSlab;
};
} // namespace

/// Every producer of the cluster writes into this block's stage.
void Consumer::release(Int stage, Int condition) {
  emit.when(both(condition, ring.member < config.grid.cluster), [&] {
    if (config.grid.cluster > 1)
      gpu.arriveInBlock(ring.getEmpty(stage), ring.member);
    else
      gpu.arrive(ring.getEmpty(stage));
  });
}

Values Consumer::multiplyStage(Slot slot, ValueRange accumulators, Int adds) {
  gpu.waitBarrier(ring.getFull(slot.stage), slot.parity);
  // The producer never waits for its cp.async, so it cannot publish them.
  if (llvm::any_of(std::array{&config.lhs, &config.rhs},
                   [](const FactorLoad *side) {
                     return !side->matrix && side->plan.isAsync;
                   }))
    gpu.publishToAsyncProxy();
  MatrixDescriptor rhs =
      gpu.describe(ring.getRhs(slot), config.rhs.layout.isKMajor);
  SmallVector<SmallVector<Term>> slabs(config.slabs);
  for (int64_t slab = 0; slab < config.slabs; ++slab) {
    MatrixDescriptor lhs = gpu.describe(
        ring.getLhs(slot) + (firstSlab + slab) * (kWgmmaRows * kLineBytes),
        config.lhs.layout.isKMajor);
    for (int64_t part = 0; part < kTileK / kWgmmaK; ++part)
      slabs[slab].push_back({lhs.advance(part), rhs.advance(part)});
  }
  Values sums;
  gpu.beginMultiplies();
  for (auto [terms, sum] : llvm::zip_equal(slabs, accumulators))
    sums.push_back(gpu.multiply(terms, config.lhs.layout.type, sum, adds));
  gpu.commitMultiplies();
  return sums;
}

Values Consumer::multiplyTile(Int number, Slot first) {
  // A consumer that ran ahead of its turn could mistake one lap for another.
  if (config.isPingPong)
    emit.when(number >= 1,
              [&] { gpu.syncWarpgroups(index + kFirstTurnBarrier, 2); });
  // Carries the stage of the step before, the slot, and the accumulators. The
  // first step overwrites them.
  auto runStep = [&](Int step, ValueRange carried) {
    Slot slot{emit.wrap(carried[1]), emit.wrap(carried[2])};
    Slot after = ring.getNext(slot);
    Values next{slot.stage, after.stage, after.parity};
    next.append(multiplyStage(slot, carried.drop_front(3), step >= 1));
    gpu.waitForMultiplies(1);
    release(emit.wrap(carried[0]), step >= 1);
    return next;
  };
  Values carried{first.stage, first.stage, first.parity};
  for (int64_t slab = 0; slab < config.slabs; ++slab)
    carried.push_back(gpu.makeZeroAccumulator(config.grid.tileN));
  carried = emit.loop(emit.getI32(0), config.grid.steps, 1, carried, runStep,
                      Emitter::Unroll::Never);
  if (config.isPingPong)
    emit.when(ring.hasTile(number + 1), [&] {
      gpu.signalWarpgroups((index ^ 1) + kFirstTurnBarrier, 2);
    });

  gpu.waitForMultiplies(0);
  Values sums = llvm::map_to_vector(llvm::drop_begin(carried, 3),
                                    [&](Value sum) { return gpu.pin(sum); });
  release(emit.wrap(carried[0]));
  return sums;
}

void Consumer::run() {
  Epilogue epilogue(ring, index, firstSlab);
  ring.forEachTile(
      config.isPingPong ? index : emit.getI32(0), config.isPingPong ? 2 : 1,
      [&](const Coord &tile, Int number, Slot first) {
        epilogue.write(tile, multiplyTile(number, first));
        matmul::joinParts(config.problem, config.grid, tile, ring.function,
                          emit.getThreadIndex() - kWarpgroupThreads,
                          config.consumers * kWarpgroupThreads);
      });
  epilogue.drain();
}

static void setUp(Ring &ring) {
  const Config &config = ring.config;
  Int thread = ring.emit.getThreadIndex();
  ring.emit.when(thread.equals(kWarpThreads), [&] {
    for (Value map : ring.function.tensorMaps)
      ring.gpu.prefetchTensorMap(map);
  });
  ring.emit.when(thread < config.stages, [&] {
    ring.gpu.initBarrier(ring.getFull(thread), countProducerArrivals(config));
    ring.gpu.initBarrier(ring.getEmpty(thread),
                         (config.isPingPong ? 1 : config.consumers) *
                             config.grid.cluster);
    ring.gpu.publishBarriers();
  });
  if (config.grid.cluster > 1)
    ring.gpu.syncCluster();
  else
    ring.gpu.syncBlock();
}

static void runWarpgroups(Ring &ring) {
  const Config &config = ring.config;
  // Warpgroups start with equal shares of the registers, too few for a large
  // tile. A producer that only drives the copy engine can give most of its own.
  bool movesRegisters =
      config.consumers > 1 && config.countSums() > 64 && !config.gathers();
  unsigned kept = config.consumers == 3      ? 32
                  : config.countSums() > 128 ? 24
                                             : 40;
  unsigned taken = (512 - kept) / config.consumers / 8 * 8;
  Int warpgroup = ring.gpu.getWarpgroupIndex();
  setUp(ring);
  ring.emit.ifElse(
      warpgroup.equals(0),
      [&] {
        if (movesRegisters)
          ring.gpu.setRegisterCount(kept, /*isIncrease=*/false);
        produce(ring);
      },
      [&] {
        if (movesRegisters)
          ring.gpu.setRegisterCount(taken, /*isIncrease=*/true);
        Consumer(ring, warpgroup - 1).run();
      });
}

void hopper::addPipelineLaunch(const Config &config,
                               CandidateBuilder &candidate) {
  int64_t cluster = config.grid.cluster;
  Launch launch;
  launch.grid[0] = config.clusters * cluster;
  launch.block[0] = (1 + config.consumers) * kWarpgroupThreads;
  launch.sharedBytes = config.sharedBytes;
  for (const FactorLoad *side : {&config.lhs, &config.rhs})
    if (side->matrix)
      launch.tensorMaps.push_back(
          getTensorMap(*side->matrix, side->getBoxLines()));
  if (config.store == kStoreByTma)
    launch.tensorMaps.push_back(getTensorMap(*config.result, kWgmmaRows));

  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    // ptxas moves registers between warpgroups only with this bound.
    function.op->setAttr(NVVM::NVVMDialect::getMinctasmAttrName(),
                         emit.getI32IntegerAttr(1));
    if (cluster > 1)
      function.op->setAttr(
          NVVM::NVVMDialect::getClusterDimAttrName(),
          emit.getDenseI32ArrayAttr({static_cast<int32_t>(cluster), 1, 1}));
    Ring ring(config, function);
    runWarpgroups(ring);
  });
}
