//===- Routing.cpp - Rows that each pick their weights --------------------===//
//
// Both launches have a block for each group, which looks at every row. The
// first counts the group's rows, and the second lists them. Their order within
// a group changes from run to run, but no result depends on it.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Contraction/Routing.h"

#include "lib/CodeGen/NVGPU/SharedMemory.h"

using namespace mlir;
using namespace autotune;

constexpr int64_t kRoutingThreads = 1024, kMaxGroups = 1024;

/// Fails unless the index is the group, or a loop that no row changes.
bool Routing::addIndex(Value value, const Size &size) {
  const KernelStructure &structure = *product->structure;
  if (std::optional<unsigned> loop =
          findPlainLoop(structure.anchor, value, size)) {
    counters.emplace_back(value, *loop);
    return !llvm::is_contained(product->batchLoops, *loop);
  }
  if (index)
    return value == index && size == groups;
  index = value;
  groups = size;
  return llvm::none_of(
      llvm::concat<const unsigned>(product->columnLoops, structure.serialLoops),
      [&](unsigned loop) {
        return dependsOnLoop(structure.anchor, index, loop);
      });
}

std::optional<Routing> Routing::match(const Contraction &product) {
  linalg::GenericOp anchor = product.structure->anchor;
  if (product.batchLoops.empty() || !product.rowLoops.empty())
    return std::nullopt;
  Routing routing(product);
  SmallVector<Value> pending{product.rhs.value};
  for (const Multiplicand &sibling : product.siblings)
    pending.push_back(sibling.value);
  // The right factors may depend on the row only through such gathers.
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    if (llvm::none_of(product.batchLoops, [&](unsigned loop) {
          return dependsOnLoop(anchor, value, loop);
        }))
      continue;
    Operation *op = value.getDefiningOp();
    if (auto gather = dyn_cast_if_present<tensor::ExtractOp>(op)) {
      for (auto [each, size] :
           llvm::zip_equal(gather.getIndices(), getSizes(gather.getTensor())))
        if (!routing.addIndex(each, size))
          return std::nullopt;
    } else if (op && op->hasTrait<OpTrait::Elementwise>()) {
      llvm::append_range(pending, op->getOperands());
    } else {
      return std::nullopt;
    }
  }
  if (!routing.index || !routing.groups.isAtLeast(1) ||
      routing.groups.getMax() > kMaxGroups)
    return std::nullopt;
  return routing;
}

DenseMap<Value, AffineExpr>
Routing::getIndices(AffineExpr group, ArrayRef<AffineExpr> loops) const {
  DenseMap<Value, AffineExpr> indices{{index, group}};
  for (auto [counter, loop] : counters)
    indices[counter] = loops[loop];
  return indices;
}

/// Only a group's last tile has empty places, and no tile has only those.
Size Routing::countTiles() const {
  Size rows = product->getBatches(), tiles = rows.floorDiv(tileRows) + groups;
  return (tiles - rows).isAtLeast(0) ? rows : tiles;
}

void Routing::addScratch(CandidateBuilder &candidate) {
  Type type = IntegerType::get(index.getContext(), 32);
  countsBuffer = candidate.addScratch(type, groups);
  listBuffer = candidate.addScratch(type, countTiles() + 1);
  rowsBuffer = candidate.addScratch(type, countTiles() * tileRows);
}

AffineExpr Routing::readPlace(KernelFunction &function, AffineExpr tile,
                              AffineExpr place) const {
  Addressing &addressing = function.addressing;
  return addressing.loadIndex(function.buffers[rowsBuffer],
                              tile * tileRows +
                                  addressing.clamp(place, tileRows),
                              product->getBatches() + 1);
}

AffineExpr Routing::getRow(KernelFunction &function, AffineExpr tile,
                           AffineExpr place) const {
  return function.addressing.clamp(readPlace(function, tile, place),
                                   product->getBatches());
}

Int Routing::hasRow(KernelFunction &function, AffineExpr tile,
                    AffineExpr place) const {
  return function.addressing.isInRange(readPlace(function, tile, place),
                                       product->getBatches());
}

/// Shares the numbers below `end` among the block's threads.
static void forEachInBlock(Emitter &emit, Int end,
                           function_ref<void(Int)> body) {
  emit.loop(emit.getThreadIndex(), end, kRoutingThreads, {},
            [&](Int number, ValueRange) {
              body(number);
              return Values();
            });
}

static Int getI32(KernelFunction &function, const Size &size) {
  return function.addressing.materialize(size).to(function.emit.getI32Type());
}

namespace {
/// A number in shared memory that starts as zero.
class Tally {
public:
  Tally(KernelFunction &function, int64_t offset)
      : emit(function.emit), shared(function), offset(emit.getI32(offset)) {
    emit.when(emit.getThreadIndex().equals(0),
              [&] { shared.store(this->offset, Value(emit.getI32(0))); });
    gpu::BarrierOp::create(emit);
  }

  /// Gives the number before.
  Int add(Int amount) const {
    return emit.wrap(LLVM::AtomicRMWOp::create(
        emit, LLVM::AtomicBinOp::add, shared.getAddress(offset), amount,
        LLVM::AtomicOrdering::monotonic));
  }
  /// All of the block's threads must call this.
  Int getTotal() const {
    gpu::BarrierOp::create(emit);
    return emit.wrap(shared.loadScalar(offset, emit.getI32Type()));
  }

private:
  Emitter &emit;
  SharedMemory shared;
  Int offset;
};
} // namespace

/// Visits the rows of the block's group. A thread reads the groups of several
/// before it tests any, so that their loads overlap.
void Routing::forEachMember(KernelFunction &function,
                            function_ref<void(Int)> body) const {
  constexpr int64_t kAtOnce = 8;
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  const IndexDomain &domain = addressing.getDomain();
  Size rows = product->getBatches();
  Int end = getI32(function, rows);
  AffineExpr zero = domain.getConstant(0);
  auto isMember = [&](Int row) {
    Value group = function.evaluator.evaluateInBody(
        product->structure->anchor, index,
        product->getLoops(domain,
                          addressing.addVariable(row.min(end - 1), rows), zero,
                          zero, zero));
    return (row < end) &
           addressing.materialize(function.evaluator.toIndex(group, groups))
               .to(emit.getI32Type())
               .equals(emit.getBlockIndex());
  };
  auto visit = [&](Int first, ValueRange) {
    SmallVector<Int> tests;
    for (int64_t each : llvm::seq(kAtOnce))
      tests.push_back(isMember(first + each * kRoutingThreads));
    for (int64_t each : llvm::seq(kAtOnce))
      emit.when(tests[each], [&] { body(first + each * kRoutingThreads); });
    return Values();
  };
  emit.loop(emit.getThreadIndex(), end, kAtOnce * kRoutingThreads, {}, visit,
            Emitter::Unroll::Never);
}

/// Stores an element of a table whose end is known to be further on.
static void storeAt(KernelFunction &function, unsigned buffer, Int place,
                    Int value) {
  Addressing &addressing = function.addressing;
  addressing.store(function.buffers[buffer],
                   {{addressing.addVariable(place, kMaxNarrowIndex), value}});
}

void Routing::count(KernelFunction &function) const {
  Emitter &emit = function.emit;
  Tally members(function, 0);
  forEachMember(function, [&](Int) { members.add(emit.getI32(1)); });
  Int total = members.getTotal();
  emit.when(emit.getThreadIndex().equals(0), [&] {
    storeAt(function, countsBuffer, emit.getBlockIndex(), total);
  });
}

void Routing::deal(KernelFunction &function) const {
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  Int group = emit.getBlockIndex();
  auto countTilesOf = [&](Int rows) {
    return (rows + (tileRows - 1)) / tileRows;
  };
  Tally earlier(function, 0), members(function, sizeof(int32_t));
  forEachInBlock(emit, group, [&](Int other) {
    earlier.add(countTilesOf(
        emit.wrap(addressing.load(function.buffers[countsBuffer],
                                  addressing.addVariable(other, groups)))));
  });
  Int first = earlier.getTotal();
  forEachMember(function, [&](Int row) {
    storeAt(function, rowsBuffer,
            first * tileRows + members.add(emit.getI32(1)), row);
  });

  Int rows = members.getTotal(), tiles = countTilesOf(rows);
  forEachInBlock(emit, tiles * tileRows - rows, [&](Int place) {
    storeAt(function, rowsBuffer, first * tileRows + rows + place,
            getI32(function, product->getBatches()));
  });
  forEachInBlock(emit, tiles, [&](Int tile) {
    storeAt(function, listBuffer, first + tile + 1, group);
  });
  emit.when(
      group.equals(getI32(function, groups - 1)) &
          emit.getThreadIndex().equals(0),
      [&] { storeAt(function, listBuffer, emit.getI32(0), first + tiles); });
}

void Routing::addLaunches(CandidateBuilder &candidate) const {
  Launch launch{"_count"};
  launch.setBlocks(groups);
  launch.block[0] = kRoutingThreads;
  launch.sharedBytes = 2 * sizeof(int32_t);
  candidate.addLaunch(launch,
                      [&](KernelFunction &function) { count(function); });
  launch.entry = "_deal";
  candidate.addLaunch(launch,
                      [&](KernelFunction &function) { deal(function); });
}
