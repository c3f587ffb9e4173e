//===- Stencil.cpp - Parallel loops that read their neighbours ------------===//
//
// Threads lie along the last loop, and each takes a small tile of the two loops
// before it:
//
//   for each point of the tile: value = body(point)   each element is loaded
//   once for each point of the tile: store value
//
// The loop promises that its iterations are independent, so they may share
// loads. A last tile moves back to end at the edge, and stores only its own
// points.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/InPlace/InPlace.h"

#include "autotune/Analysis/InPlace.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace autotune;

namespace {
class Stencil final : public Generator {
public:
  Stencil(KernelOp kernel, scf::ParallelOp loop, TargetAttr target)
      : kernel(kernel), loop(loop), target(target) {}

  /// Returns why the loop is no stencil, or an empty string.
  StringRef analyze();

  /// `rows` and `planes` are the tile's sides, in the last loop but one and in
  /// the one before that.
  SmallVector<Knob> getKnobs() const override {
    return {{"block", {128, 256, 64}},
            {"rows", {1, 2, 4, 8}},
            {"planes", {1, 2, 4, 8}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override {
    return knobs.at("rows") * knobs.at("planes") * accesses > 256
               ? "a thread's tile would not fit in registers"
               : "";
  }
  double estimateCost(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  SmallVector<int64_t> getTile(const Knobs &knobs) const;
  SmallVector<int64_t> countTiles(const Knobs &knobs) const;
  AffineExpr findIndex(Value index, ArrayRef<AffineExpr> point) const;
  AffineExpr findOffset(Value memref, ValueRange indices,
                        ArrayRef<AffineExpr> point) const;
  int64_t countLoads(ArrayRef<int64_t> tile) const;
  void runTile(KernelFunction &function, const Knobs &knobs, Int thread) const;

  mutable KernelOp kernel;
  mutable scf::ParallelOp loop;
  TargetAttr target;
  SmallVector<int64_t> starts, extents;
  int64_t accesses = 0;
};
} // namespace

/// `point` counts from the loops' starts. Returns null unless the index is
/// affine.
AffineExpr Stencil::findIndex(Value index, ArrayRef<AffineExpr> point) const {
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return getAffineConstantExpr(*constant, index.getContext());
  if (auto counter = dyn_cast<BlockArgument>(index))
    return counter.getOwner() == loop.getBody()
               ? point[counter.getArgNumber()] + starts[counter.getArgNumber()]
               : AffineExpr();
  Operation *op = index.getDefiningOp();
  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return {};
  AffineExpr left = findIndex(op->getOperand(0), point),
             right = findIndex(op->getOperand(1), point);
  if (!left || !right ||
      (isa<arith::MulIOp>(op) && !isa<AffineConstantExpr>(right)))
    return {};
  return isa<arith::MulIOp>(op)   ? left * right
         : isa<arith::AddIOp>(op) ? left + right
                                  : left - right;
}

AffineExpr Stencil::findOffset(Value memref, ValueRange indices,
                               ArrayRef<AffineExpr> point) const {
  if (!isa<BlockArgument>(memref))
    return {};
  AffineExpr offset = getAffineConstantExpr(0, memref.getContext());
  for (auto [index, stride] : llvm::zip_equal(
           indices,
           cast<MemRefType>(memref.getType()).getStridesAndOffset().first)) {
    AffineExpr own = findIndex(index, point);
    if (!own)
      return {};
    offset = offset + own * stride;
  }
  return offset;
}

/// Visits the points of a tile, as distances from its first.
static void forEachPoint(ArrayRef<int64_t> tile,
                         function_ref<void(ArrayRef<int64_t>)> visit) {
  SmallVector<int64_t> strides = computeStrides(tile);
  for (int64_t point : llvm::seq(llvm::product_of(tile)))
    visit(delinearize(point, strides));
}

int64_t Stencil::countLoads(ArrayRef<int64_t> tile) const {
  IndexDomain domain(kernel.getContext());
  Indices first = domain.addVariables(extents);
  DenseSet<std::pair<Value, AffineExpr>> elements;
  forEachPoint(tile, [&](ArrayRef<int64_t> distances) {
    Indices point = first;
    for (auto [index, distance] : llvm::zip_equal(point, distances))
      index = index + distance;
    for (auto load : loop.getBody()->getOps<memref::LoadOp>())
      elements.insert({load.getMemRef(),
                       domain.simplify(findOffset(load.getMemRef(),
                                                  load.getIndices(), point))});
  });
  return std::ssize(elements);
}

StringRef Stencil::analyze() {
  for (auto [low, high, step] : llvm::zip_equal(
           loop.getLowerBound(), loop.getUpperBound(), loop.getStep())) {
    std::optional<int64_t> start = getConstantIntValue(low),
                           end = getConstantIntValue(high);
    if (!start || !end || *end <= *start || !isOneInteger(step))
      return "it takes constant bounds, and steps of one";
    starts.push_back(*start);
    extents.push_back(*end - *start);
  }
  if (llvm::product_of(extents, 1.0) >= kMaxNarrowIndex ||
      llvm::any_of(kernel.getArgumentTypes(), [](Type type) {
        auto memref = dyn_cast<MemRefType>(type);
        return memref &&
               getStaticSpan(memref).value_or(INT64_MAX) >= kMaxNarrowIndex;
      }))
    return "it takes static shapes of under 2^30 elements";
  Indices point = IndexDomain(kernel.getContext()).addVariables(extents);
  bool hasStored = false;
  for (Operation &op : loop.getBody()->without_terminator()) {
    auto load = dyn_cast<memref::LoadOp>(op);
    auto store = dyn_cast<memref::StoreOp>(op);
    // The store waits for the end of the tile, so no access may follow it.
    if (load    ? hasStored ||
                      !findOffset(load.getMemRef(), load.getIndices(), point)
        : store ? hasStored ||
                      !findOffset(store.getMemRef(), store.getIndices(), point)
                : op.getNumRegions() > 0 || !isMemoryEffectFree(&op))
      return "the body must load, compute and then store once, all at affine "
             "indices";
    accesses += load || store;
    hasStored |= store != nullptr;
  }
  SmallVector<int64_t> one(extents.size(), 1), several = one;
  for (int64_t &side : MutableArrayRef(several).drop_back().take_back(2))
    side = 4;
  int64_t loads = countLoads(one);
  if (!hasStored || loads < 3 ||
      countLoads(several) == loads * llvm::product_of(several))
    return "neighbouring rows read no element in common";
  return "";
}

SmallVector<int64_t> Stencil::getTile(const Knobs &knobs) const {
  SmallVector<int64_t> tile(extents.size(), 1);
  tile[tile.size() - 2] = knobs.at("rows");
  if (tile.size() > 2)
    tile[tile.size() - 3] = knobs.at("planes");
  return tile;
}

SmallVector<int64_t> Stencil::countTiles(const Knobs &knobs) const {
  SmallVector<int64_t> tiles = getTile(knobs);
  for (auto [count, extent] : llvm::zip_equal(tiles, extents))
    count = llvm::divideCeilSigned(extent, count);
  return tiles;
}

StringRef Stencil::findViolation(const Knobs &knobs) const {
  if ((extents.size() < 3 && knobs.at("planes") > 1) ||
      !llvm::equal(getTile(knobs), extents, std::less_equal()))
    return "a tile must fit in the loops";
  return "";
}

/// The instructions of all threads, over the share of the machine that they
/// fill.
double Stencil::estimateCost(const Knobs &knobs) const {
  SmallVector<int64_t> tile = getTile(knobs);
  auto threads = double(llvm::product_of(countTiles(knobs)));
  int64_t loads = countLoads(tile);
  double busy = std::min(1.0, threads / double(1024 * target.getProcessors()));
  return threads * double(30 + 4 * loads + accesses * llvm::product_of(tile)) /
         busy * (loads > 48 ? 1.5 : 1);
}

void Stencil::runTile(KernelFunction &function, const Knobs &knobs,
                      Int thread) const {
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  SmallVector<int64_t> tile = getTile(knobs), tiles = countTiles(knobs);
  Indices first;
  // How far the tile has moved back in each loop.
  SmallVector<Int> overlaps;
  for (auto [side, count, extent, stride] :
       llvm::zip_equal(tile, tiles, extents, computeStrides(tiles))) {
    Int own = thread / stride % count * side, moved = own.min(extent - side);
    first.push_back(addressing.addVariable(moved, extent - side + 1));
    overlaps.push_back(extent % side == 0 ? Int() : own - moved);
  }
  // A memref need not be aligned, so its elements are loaded one at a time.
  auto getBuffer = [&](Value memref) {
    return Buffer{
        function.op.getArgument(cast<BlockArgument>(memref).getArgNumber()),
        getElementTypeOrSelf(memref), 1};
  };
  auto store = *loop.getBody()->getOps<memref::StoreOp>().begin();
  IRMapping mapping = copyPrologue(emit, kernel, getArguments(function), knobs);
  SmallVector<Store> stores;
  forEachPoint(tile, [&](ArrayRef<int64_t> distances) {
    Indices point = first;
    Int isOwn;
    for (auto [index, distance, overlap] :
         llvm::zip_equal(point, distances, overlaps)) {
      index = index + distance;
      isOwn = both(isOwn, overlap ? overlap < distance + 1 : Int());
    }
    for (auto [counter, index, start] :
         llvm::zip_equal(loop.getInductionVars(), point, starts))
      mapping.map(
          counter,
          Value(addressing.materialize(index).to(emit.getIndexType()) + start));
    for (Operation &op : loop.getBody()->without_terminator())
      if (auto load = dyn_cast<memref::LoadOp>(op))
        mapping.map(load.getResult(),
                    addressing.load(getBuffer(load.getMemRef()),
                                    findOffset(load.getMemRef(),
                                               load.getIndices(), point)));
      else if (&op != store)
        emit.clone(op, mapping);
    stores.push_back({findOffset(store.getMemRef(), store.getIndices(), point),
                      mapping.lookup(store.getValue()), isOwn});
  });
  addressing.store(getBuffer(store.getMemRef()), stores);
}

void Stencil::build(const Knobs &knobs, CandidateBuilder &candidate) const {
  int64_t threads = llvm::product_of(countTiles(knobs)),
          block = knobs.at("block");
  Launch launch;
  launch.setBlocks(llvm::divideCeilSigned(threads, block));
  launch.block[0] = block;
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Int thread =
        function.emit.getBlockIndex() * block + function.emit.getThreadIndex();
    function.emit.when(thread < threads,
                       [&] { runTile(function, knobs, thread); });
  });
}

Match autotune::matchStencil(const KernelStructure &structure,
                             TargetAttr target) {
  auto loop =
      dyn_cast_if_present<scf::ParallelOp>(structure.kernel.getProgram());
  if (!loop || loop.getNumLoops() < 2 ||
      llvm::any_of(structure.kernel.getArgumentTypes(),
                   [](Type type) { return makeSignless(type) != type; }))
    return Match::decline(
        "it takes two or more parallel loops, on signless elements");
  auto stencil = std::make_unique<Stencil>(structure.kernel, loop, target);
  if (StringRef reason = stencil->analyze(); !reason.empty())
    return Match::decline(reason);
  return stencil;
}
