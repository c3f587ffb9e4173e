//===- KeyLoop.cpp - A block's pass over the keys -------------------------===//

#include "lib/CodeGen/Generators/Attention/KeyLoop.h"

#include "lib/CodeGen/NVGPU/Pipelines.h"
#include "lib/CodeGen/NVGPU/Wgmma.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::attention;

namespace {
class KeyLoop {
public:
  KeyLoop(const Config &config, const Tiles &tiles, KernelFunction &function);
  void build(const Parts *parts);

private:
  SharedTile getQTile(size_t product) const {
    return {shared, config.q[product].layout,
            emit.getI32(getBytes(ArrayRef(config.q).take_front(product)))};
  }
  SharedTile getKTile(size_t product, Int step) const {
    return {shared, config.k[product].layout,
            pipeline.getStage(step) +
                getBytes(ArrayRef(config.k).take_front(product))};
  }
  SharedTile getVTile(Int step) const {
    return {shared, config.v.layout,
            pipeline.getStage(step) + getBytes(config.k)};
  }
  AffineExpr getKey(Int step) const {
    return function.addressing.addVariable(step, tiles.grid.steps) *
           config.keys;
  }
  WarpMma getWarpMma(int64_t columns) const {
    return {emit,
            {warp * config.countWarpRows(), emit.getI32(0),
             config.countWarpRows(), columns},
            {config.v.layout.type}};
  }
  WarpFma getWarpFma() const { return {emit, warp * config.countWarpRows()}; }
  RegisterTile getZeros(int64_t columns) const {
    return RegisterTile::splat(
        emit, RegisterLayout::getAccumulator(config.strips, columns),
        emit.getF32(0));
  }

  TileMap::Range findOwnRange() const;
  void loadKeys(const TileMap::Range &range, Int number);
  RegisterTile multiply(const SharedTile &a, const SharedTile &b) const;
  RegisterTile multiplyAdd(const RegisterTile &a, const SharedTile &b,
                           const RegisterTile &c) const;

  const Config &config;
  const Tiles &tiles;
  KernelFunction &function;
  Emitter &emit;
  SharedMemory shared;
  CpAsyncPipeline pipeline;
  Int warpgroup;
  std::vector<TileLoader> k;
  TileLoader v;
  Int warp;
  /// These are the first query of the block, and of the warp.
  Coord tile, own;
};
} // namespace

KeyLoop::KeyLoop(const Config &config, const Tiles &tiles,
                 KernelFunction &function)
    : config(config), tiles(tiles), function(function), emit(function.emit),
      shared(function),
      pipeline(emit,
               {config.stages, config.getStageBytes(), getBytes(config.q)},
               {.feedsWgmma = config.usesWgmma}),
      warpgroup(config.usesWgmma ? getWarpgroupIndex(emit) : Int()),
      v(config.v, function, emit.getThreadIndex()),
      warp(emit.getThreadIndex() / kWarpThreads),
      tile(tiles.locate(function, emit.getBlockIndex() / config.splits)),
      own(tile.moveBy(
          function.addressing.addVariable(warp, config.threads / kWarpThreads) *
              config.countWarpRows(),
          0)) {
  for (const LoadPlan &plan : config.k)
    k.emplace_back(plan, function, emit.getThreadIndex());
  own.split = function.addressing.addVariable(
      emit.getBlockIndex() % config.splits, config.splits);
}

/// The blocks of a split share only the keys that are not hidden. A block may
/// get none.
TileMap::Range KeyLoop::findOwnRange() const {
  TileMap::Range all = tiles.findRange(function, tile);
  if (config.splits == 1)
    return all;
  Int part = emit.getBlockIndex() % config.splits;
  Int each = all.count / config.splits, longer = all.count % config.splits;
  return {all.first + part * each + part.min(longer),
          each + (part < longer).to(emit.getI32Type())};
}

void KeyLoop::build(const Parts *parts) {
  int64_t ahead = pipeline.getLookahead();
  for (auto [product, plan] : llvm::enumerate(config.q))
    TileLoader(plan, function, emit.getThreadIndex())
        .load(tile, function.addressing.getDomain().getConstant(0),
              getQTile(product));
  TileMap::Range range = findOwnRange();
  for (int64_t number = 0; number < ahead; ++number)
    loadKeys(range, emit.getI32(number));

  std::unique_ptr<Weighting> weighting =
      Weighting::create(tiles, function, shared, config.strips);
  RegisterTile output = getZeros(config.v.layout.sizeMN);
  forEachStep(emit, range.count, weighting->carry({output}), [&](Int number) {
    Int step = range.first + number;
    Int isPlain = tiles.isPlain(function, tile, step);
    pipeline.wait();
    loadKeys(range, number + ahead);
    std::vector<RegisterTile> products;
    for (size_t product : llvm::seq(k.size()))
      products.push_back(
          multiply(getQTile(product), getKTile(product, number)));
    RegisterTile weights =
        weighting->weigh(own.moveBy(0, getKey(step)), products, isPlain);
    output = multiplyAdd(weights, getVTile(number), weighting->rescale(output));
  });

  if (parts) {
    // A block without keys has not waited for Q.
    pipeline.drain();
    return parts->store(function, own,
                        static_cast<const OnlineSoftmax &>(*weighting), output);
  }
  weighting->conclude(own);
  output = weighting->normalize(output);
  // The warps' buffers overwrite tiles that others may still be reading.
  gpu::BarrierOp::create(emit);
  TileWriter(config.problem.output, function, shared)
      .storeByRows(
          own, output,
          warp * getStripBytes(config.problem.output, output.layout.columns));
}

/// Starts the loads for the block's step of this `number`, if it has one. The
/// keys are N in the first product, and K in the second.
void KeyLoop::loadKeys(const TileMap::Range &range, Int number) {
  emit.when(number < range.count, [&] {
    AffineExpr key = getKey(range.first + number);
    for (auto [product, loader] : llvm::enumerate(k))
      loader.load(tile.moveBy(0, key),
                  function.addressing.getDomain().getConstant(0),
                  getKTile(product, number));
    v.load(tile, key, getVTile(number));
  });
  pipeline.commit();
}

/// Each warpgroup waits for its own products. The tensor cores stay busy with
/// those of the processor's other warpgroups.
RegisterTile KeyLoop::multiply(const SharedTile &a, const SharedTile &b) const {
  if (config.problem.isExactF32())
    return getWarpFma().multiply(a, b, getZeros(b.layout.sizeMN));
  if (!config.usesWgmma) {
    WarpMma mma = getWarpMma(b.layout.sizeMN);
    return mma.multiply(a, b, mma.getZeros());
  }
  WgmmaTile sums = WgmmaTile::getUndefined(emit, 1, b.layout.sizeMN);
  sums.multiplyAsync(a, warpgroup, b, /*accumulates=*/emit.getBool(false));
  sums.wait();
  return sums.read();
}

RegisterTile KeyLoop::multiplyAdd(const RegisterTile &a, const SharedTile &b,
                                  const RegisterTile &c) const {
  if (config.problem.isExactF32())
    return getWarpFma().multiply(a, b, c);
  RegisterTile rounded = toOperandA(a, b.layout.type);
  if (!config.usesWgmma)
    return getWarpMma(b.layout.sizeMN).multiply(rounded, b, c);
  WgmmaTile sums(c);
  sums.multiplyAsync(rounded, b, /*accumulates=*/emit.getBool(true));
  sums.wait();
  return sums.read();
}

void attention::buildKeyLoop(const Config &config, const Tiles &tiles,
                             const Parts *parts, KernelFunction &function) {
  KeyLoop(config, tiles, function).build(parts);
}
