//===- Pipeline.cpp - The persistent, warp-specialized main loop ----------===//
//
// One block stays on each processor. A ring of stages in shared memory, each
// with a `full` and an `empty` barrier, joins its two kinds of warpgroups:
//
//   producer (one thread)              consumer
//   for each tile, each step:          for each tile:
//     wait(empty)                        for each step:
//     load both factors -> full            wait(full); start the multiplies
//                                          finish the step before -> empty
//                                        run the epilogue
//
// The producer runs ahead into the next tile during the epilogue. The copy
// engine reads zeros outside a matrix, so edge tiles need no code here.
//
//===----------------------------------------------------------------------===//

#include "lib/Generators/HopperMatmul/Pipeline.h"

#include "lib/Generators/HopperMatmul/Epilogue.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::hopper;

/// The height of a factor's box, when `blocks` share the loading of its tile.
static int64_t getBoxLines(const Factor &factor, int64_t side, int64_t blocks) {
  return (factor.isDepthMajor ? side : kTileDepth) / blocks;
}

namespace {
class Pipeline {
public:
  Pipeline(const Problem &problem, const Schedule &schedule,
           KernelFunction &function)
      : problem(problem), schedule(schedule), function(function),
        emit(function.emit), gpu(emit, function.op),
        rank(emit.getBlockIndex() % schedule.cluster),
        member(emit.getThreadIndex() % kWarpgroupThreads) {}

  void build();

private:
  /// A place in the ring. The parity flips with each lap.
  struct Slot {
    Int stage, parity;
  };

  Slot getNext(Slot slot);
  Int getStage(Slot slot) const { return slot.stage * schedule.stageBytes; }
  Int getFull(Int stage) const {
    return stage * kBarrierBytes + schedule.barriersOffset;
  }
  Int getEmpty(Int stage) const { return getFull(stage + schedule.stages); }

  void setUp();
  Tile locate(Int index);
  void forEachTile(function_ref<Slot(const Tile &, Slot)> body);
  void load(const Factor &factor, Value map, int64_t side, int64_t blocks,
            Int to, Int batch, Int first, Int depth, Int barrier);
  void produce();
  void release(Int stage);
  Values multiplyStage(Slot slot, Int consumer, ValueRange accumulators = {});
  void consume(Int consumer);

  const Problem &problem;
  const Schedule &schedule;
  KernelFunction &function;
  Emitter &emit;
  Instructions gpu;
  Int rank, member;
};
} // namespace

Pipeline::Slot Pipeline::getNext(Slot slot) {
  Int wraps = slot.stage.equals(schedule.stages - 1);
  return {emit.wrap(emit.select(wraps, emit.getI32(0), slot.stage + 1)),
          slot.parity ^ wraps.to(emit.getI32Type())};
}

void Pipeline::setUp() {
  emit.when(emit.getThreadIndex().equals(0), [&] {
    for (Value map : function.tensorMaps)
      gpu.prefetchTensorMap(map);
    for (int64_t stage = 0; stage < schedule.stages; ++stage) {
      gpu.initBarrier(getFull(emit.getI32(stage)), 1);
      gpu.initBarrier(getEmpty(emit.getI32(stage)),
                      schedule.consumers * schedule.cluster);
    }
    gpu.publishBarriers();
  });
  if (schedule.cluster > 1)
    gpu.syncCluster();
  else
    gpu.syncBlock();
}

Tile Pipeline::locate(Int index) {
  int64_t group = std::min(schedule.group, schedule.tilesM);
  int64_t perBatch = schedule.tilesM * schedule.tilesN;
  Int firstRow = index % perBatch / (group * schedule.tilesN) * group;
  Int inBand = index % perBatch % (group * schedule.tilesN);
  Int height = emit.getI32(group);
  if (schedule.tilesM % group != 0)
    height = height.min(emit.getI32(schedule.tilesM) - firstRow);
  Int row = (firstRow + inBand % height) * schedule.cluster + rank;
  return {index / perBatch, row * schedule.tileM,
          inBand / height * schedule.tileN};
}

void Pipeline::forEachTile(function_ref<Slot(const Tile &, Slot)> body) {
  Value zero = emit.getI32(0);
  auto visit = [&](Int index, ValueRange carried) {
    Slot next =
        body(locate(index), {emit.wrap(carried[0]), emit.wrap(carried[1])});
    return Values{next.stage, next.parity};
  };
  emit.loop(emit.getBlockIndex() / schedule.cluster, schedule.tiles,
            schedule.clusters, {zero, zero}, visit, Emitter::Unroll::Never);
}

/// Loads this block's share of the lines of a tile, into all of the `blocks`.
void Pipeline::load(const Factor &factor, Value map, int64_t side,
                    int64_t blocks, Int to, Int batch, Int first, Int depth,
                    Int barrier) {
  Int line = rank % blocks * getBoxLines(factor, side, blocks);
  to = to + line * kLineBytes;
  if (factor.isDepthMajor)
    return gpu.loadBox(to, map,
                       factor.matrix.getPosition(batch, first + line, depth),
                       barrier, blocks);
  for (int64_t part = 0; part < side; part += kLineElements)
    gpu.loadBox(to + part * kLineBytes, map,
                factor.matrix.getPosition(batch, depth + line, first + part),
                barrier, blocks);
}

void Pipeline::produce() {
  forEachTile([&](const Tile &tile, Slot first) {
    auto fill = [&](Int step, ValueRange carried) {
      Slot slot{emit.wrap(carried[0]), emit.wrap(carried[1])};
      // On the first lap, the other parity lets this pass at once.
      gpu.waitBarrier(getEmpty(slot.stage), slot.parity ^ 1);
      Int full = getFull(slot.stage), depth = step * kTileDepth;
      gpu.arriveExpecting(full, schedule.stageBytes);
      load(problem.lhs, function.tensorMaps[0], schedule.tileM, 1,
           getStage(slot), tile.batch, tile.row, depth, full);
      load(problem.rhs, function.tensorMaps[1], schedule.tileN,
           schedule.cluster, getStage(slot) + schedule.lhsBytes, tile.batch,
           tile.column, depth, full);
      Slot next = getNext(slot);
      return Values{next.stage, next.parity};
    };
    Values last =
        emit.loop(emit.getI32(0), schedule.steps, 1,
                  {first.stage, first.parity}, fill, Emitter::Unroll::Never);
    return Slot{emit.wrap(last[0]), emit.wrap(last[1])};
  });
}

/// Every producer of the cluster writes into this block's stage.
void Pipeline::release(Int stage) {
  emit.when(member < schedule.cluster, [&] {
    if (schedule.cluster > 1)
      gpu.arriveInBlock(getEmpty(stage), member);
    else
      gpu.arrive(getEmpty(stage));
  });
}

/// Without `accumulators`, this is a tile's first step. Overwriting them saves
/// clearing them.
Values Pipeline::multiplyStage(Slot slot, Int consumer,
                               ValueRange accumulators) {
  gpu.waitBarrier(getFull(slot.stage), slot.parity);
  MatrixDescriptor rhs = gpu.describe(getStage(slot) + schedule.lhsBytes,
                                      problem.rhs.isDepthMajor);
  SmallVector<MatrixDescriptor> slabs;
  for (int64_t slab = 0; slab < schedule.slabs; ++slab) {
    Int row = (consumer * schedule.slabs + slab) * kMmaRows;
    slabs.push_back(gpu.describe(getStage(slot) + row * kLineBytes,
                                 problem.lhs.isDepthMajor));
  }
  Type type = getElementTypeOrSelf(problem.product.lhs->get());
  Values sums = accumulators;
  if (accumulators.empty())
    sums.assign(schedule.slabs, gpu.makeAccumulator(schedule.tileN));
  gpu.beginMultiplies();
  for (int64_t part = 0; part < kTileDepth / kMmaDepth; ++part)
    for (auto [lhs, sum] : llvm::zip_equal(slabs, sums))
      sum = gpu.multiply(lhs.advance(part), rhs.advance(part), type, sum,
                         /*adds=*/part > 0 || !accumulators.empty());
  gpu.commitMultiplies();
  return sums;
}

void Pipeline::consume(Int consumer) {
  Epilogue epilogue(problem, schedule, function, gpu, consumer);
  forEachTile([&](const Tile &tile, Slot first) {
    // Carries the slot of the step before, and the accumulators.
    auto multiply = [&](Int, ValueRange carried) {
      Slot before{emit.wrap(carried[0]), emit.wrap(carried[1])};
      Slot slot = getNext(before);
      Values next{slot.stage, slot.parity};
      next.append(multiplyStage(slot, consumer, carried.drop_front(2)));
      gpu.waitForMultiplies(1);
      release(before.stage);
      return next;
    };
    Values carried{first.stage, first.parity};
    carried.append(multiplyStage(first, consumer));
    carried = emit.loop(emit.getI32(1), schedule.steps, 1, carried, multiply,
                        Emitter::Unroll::Never);

    gpu.waitForMultiplies(0);
    Values sums = llvm::map_to_vector(llvm::drop_begin(carried, 2),
                                      [&](Value sum) { return gpu.pin(sum); });
    Slot last{emit.wrap(carried[0]), emit.wrap(carried[1])};
    release(last.stage);
    epilogue.write(tile, sums);
    return getNext(last);
  });
  epilogue.drain();
}

void Pipeline::build() {
  // Three warpgroups start with 168 registers each, too few for a large tile.
  bool movesRegisters =
      schedule.consumers > 1 && schedule.slabs * schedule.tileN > 128;
  Int warpgroup = gpu.getWarpgroupIndex();
  setUp();
  emit.ifElse(
      warpgroup.equals(0),
      [&] {
        if (movesRegisters)
          gpu.setRegisterCount(40, /*isIncrease=*/false);
        emit.when(member.equals(0), [&] { produce(); });
      },
      [&] {
        if (movesRegisters)
          gpu.setRegisterCount(232, /*isIncrease=*/true);
        consume(warpgroup - 1);
      });
  // No block may leave while another can still signal its barriers.
  if (schedule.cluster > 1)
    gpu.syncCluster();
}

void hopper::addPipelineLaunch(const Problem &problem, const Schedule &schedule,
                               CandidateBuilder &candidate) {
  Launch launch;
  launch.grid[0] = schedule.clusters * schedule.cluster;
  launch.block[0] = (1 + schedule.consumers) * kWarpgroupThreads;
  launch.sharedBytes = schedule.sharedBytes;
  launch.tensorMaps = {problem.lhs.matrix.getTensorMap(
                           getBoxLines(problem.lhs, schedule.tileM, 1)),
                       problem.rhs.matrix.getTensorMap(getBoxLines(
                           problem.rhs, schedule.tileN, schedule.cluster))};
  if (problem.result)
    launch.tensorMaps.push_back(problem.result->getTensorMap(kMmaRows));

  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Emitter &emit = function.emit;
    // ptxas moves registers between warpgroups only with this bound.
    function.op->setAttr(NVVM::NVVMDialect::getMinctasmAttrName(),
                         emit.getI32IntegerAttr(1));
    if (schedule.cluster > 1)
      function.op->setAttr(NVVM::NVVMDialect::getClusterDimAttrName(),
                           emit.getDenseI32ArrayAttr(
                               {static_cast<int32_t>(schedule.cluster), 1, 1}));
    Pipeline(problem, schedule, function).build();
  });
}
