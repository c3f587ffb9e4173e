//===- Sorter.cpp - Sorting rows of integers ------------------------------===//
//
// A team sorts each tile with a bitonic network. Entry `i` of the tile is item
// `i % items` of thread `i / items`, so the pairs of a step meet in registers,
// by a shuffle, or in shared memory, as they lie further apart.
//
// Longer rows are then merged in passes, each of which doubles the sorted runs.
// A thread finds where its items start in the two runs by a binary search.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Sort/Sorter.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::sort;

constexpr int64_t kMergeThreads = 128;
/// The network of such a tile has instructions for about 2 us of a processor.
constexpr int64_t kBusyTile = 1024;

EntryFormat::EntryFormat(MLIRContext *context, unsigned keyBits,
                         const Size &length)
    : positionBits(llvm::Log2_64_Ceil(std::max<int64_t>(length.getMax(), 2))) {
  type = IntegerType::get(
      context,
      std::max<unsigned>(llvm::PowerOf2Ceil(keyBits + positionBits), 32));
  // Words need no shifts.
  positionBits =
      keyBits <= type.getWidth() / 2 && positionBits <= type.getWidth() / 2
          ? type.getWidth() / 2
          : type.getWidth() - keyBits;
}

SortShape sort::fitTile(SortShape shape) {
  shape.tile = std::min<int64_t>(
      shape.tile,
      int64_t(llvm::PowerOf2Ceil(std::max<int64_t>(shape.length.getMax(), 1))));
  shape.items = std::min(shape.items, shape.tile);
  return shape;
}

static Int isLess(Emitter &emit, Value a, Value b) {
  return emit.wrap(
      arith::CmpIOp::create(emit, arith::CmpIPredicate::ult, a, b));
}

static Int countBits(Emitter &emit, Int number) {
  Type type = Value(number).getType();
  return emit.getInt(type.getIntOrFloatBitWidth(), type) -
         emit.wrap(math::CountLeadingZerosOp::create(emit, number));
}

/// Sorts each bitonic run of `width` of a thread's entries. A run falls if its
/// indices have the bit `falling`.
static void mergeItems(Emitter &emit, Values &entries, size_t width,
                       size_t falling = 0) {
  for (size_t distance = width / 2; distance > 0; distance /= 2)
    for (size_t first = 0; first < entries.size(); ++first) {
      if (first & distance)
        continue;
      Value &a = entries[first], &b = entries[first + distance];
      Value low = arith::MinUIOp::create(emit, a, b),
            high = arith::MaxUIOp::create(emit, a, b);
      a = first & falling ? high : low;
      b = first & falling ? low : high;
    }
}

/// Sorts the entries of a team. Runs that must fall are held inverted, so that
/// every step puts the lesser entry first.
static Values sortTeam(KernelFunction &function, const SortShape &shape,
                       Values entries) {
  Emitter &emit = function.emit;
  for (size_t width = 2; width <= entries.size(); width *= 2)
    mergeItems(emit, entries, width, width);
  if (shape.getThreads() == 1)
    return entries;

  Type type = entries.front().getType();
  Int thread = emit.getThreadIndex(), one = emit.getI32(1);
  Int member = thread % shape.getThreads();
  auto keep = [&](Int distance, ValueRange own,
                  function_ref<Value(int64_t)> getOther) {
    Int isUpper = (thread & distance) >= 1;
    Values kept;
    for (int64_t item = 0; item < shape.items; ++item) {
      Value other = getOther(item);
      kept.push_back(emit.select(isLess(emit, own[item], other) ^ isUpper,
                                 own[item], other));
    }
    return kept;
  };
  auto invertIf = [&](Int bit, ValueRange own) {
    Int mask = emit.getInt(0, type) - (bit & 1).to(type);
    return llvm::map_to_vector(
        own, [&](Value entry) -> Value { return emit.wrap(entry) ^ mask; });
  };
  SharedMemory shared(function);
  auto getSlot = [&](Int owner, int64_t item) {
    return (owner + item * shape.getThreads() * shape.getTeams()) *
           getByteSize(type);
  };

  // Each thread's run rises, and a level merges those of `2 << level` threads.
  auto mergeLevel = [&](Int level, ValueRange before) {
    Int falls = member >> (level + 1);
    Values own = invertIf((member >> level) ^ falls, before);
    auto getDistance = [&](Int step) { return one << (level - step); };
    Int farSteps = (level - 4).max(0);
    if (shape.getThreads() > kWarpThreads)
      own = emit.loop(
          emit.getI32(0), farSteps, 1, own,
          [&](Int step, ValueRange held) {
            gpu::BarrierOp::create(emit);
            for (int64_t item = 0; item < shape.items; ++item)
              shared.store(getSlot(thread, item), held[item]);
            gpu::BarrierOp::create(emit);
            Int distance = getDistance(step), other = thread ^ distance;
            return keep(distance, held, [&](int64_t item) {
              return shared.loadScalar(getSlot(other, item), type);
            });
          },
          Emitter::Unroll::Never);
    own = emit.loop(
        farSteps, level + 1, 1, own,
        [&](Int step, ValueRange held) {
          Int distance = getDistance(step);
          return keep(distance, held, [&](int64_t item) {
            return emit.shuffleXor(held[item], distance);
          });
        },
        Emitter::Unroll::Never);
    mergeItems(emit, own, own.size());
    return own;
  };
  // Odd threads start with falling runs.
  entries = emit.selectEach(
      (member & 1) >= 1, invertIf(one, llvm::to_vector(llvm::reverse(entries))),
      entries);
  return emit.loop(emit.getI32(0), llvm::Log2_64(shape.getThreads()), 1,
                   entries, mergeLevel, Emitter::Unroll::Never);
}

Sorter::Sorter(CandidateBuilder &candidate, SortShape given, EntryFormat format)
    : candidate(candidate), shape(fitTile(std::move(given))), format(format) {
  if (shape.length.getMax() > shape.tile)
    scratch = candidate.addScratch(
        format.type, 2 * shape.rows * shape.countTiles() * shape.tile);
}

AffineExpr Sorter::getRowStart(KernelFunction &function, Int half,
                               AffineExpr row) const {
  Addressing &addressing = function.addressing;
  Int tiles = addressing.materialize(shape.countTiles());
  Int first =
      (half.to(addressing.getIndexType()) * addressing.materialize(shape.rows) +
       addressing.materialize(row)) *
      tiles;
  return addressing.addVariable(first, 2 * shape.rows * shape.countTiles()) *
         shape.tile;
}

/// Gives the entries from the rank `first` on to the writer, or without one,
/// stores them in a half of the scratch.
void Sorter::finish(KernelFunction &function, Int half, AffineExpr row,
                    AffineExpr first, ValueRange entries, Writer write) {
  Addressing &addressing = function.addressing;
  if (write) {
    SmallVector<Ranked> ranked;
    for (int64_t item = 0; item < std::min(shape.items, shape.count.getMax());
         ++item)
      ranked.push_back({addressing.clamp(first + item, shape.count),
                        function.emit.wrap(entries[item]),
                        addressing.isInRange(first + item, shape.count)});
    return function.emit.when(ranked.front().isInside,
                              [&] { write(function, row, ranked); });
  }
  AffineExpr start = getRowStart(function, half, row) + first;
  SmallVector<Store> stores;
  for (int64_t item = 0; item < shape.items; ++item)
    stores.push_back({start + item, entries[item]});
  addressing.store(function.buffers[scratch.value_or(0)], stores);
}

void Sorter::sortTiles(KernelFunction &function, Reader read, Writer write) {
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  Size tiles = shape.rows * shape.countTiles();
  int64_t threads = shape.getThreads(), teams = shape.getTeams();
  Int thread = emit.getThreadIndex();
  AffineExpr team =
      addressing.addVariable(emit.getBlockIndex(), tiles.ceilDiv(teams)) *
          teams +
      addressing.addVariable(thread / threads, teams);
  Int index = addressing.materialize(addressing.clamp(team, tiles)),
      across = addressing.materialize(shape.countTiles());
  AffineExpr row = addressing.addVariable(index / across, shape.rows);
  AffineExpr start =
      addressing.addVariable(index % across, shape.countTiles()) * shape.tile;
  AffineExpr member = addressing.addVariable(thread % threads, threads);

  // The entries may start in any order, so neighbours load neighbouring
  // vectors.
  int64_t vector =
      std::gcd(std::min<int64_t>(shape.items, 4), shape.length.getDivisor());
  Values entries;
  for (int64_t item = 0; item < shape.items; ++item) {
    AffineExpr position =
        start + (member + item / vector * threads) * vector + item % vector;
    entries.push_back(emit.select(
        addressing.isInRange(position, shape.length),
        read(function, row, addressing.clamp(position, shape.length)),
        format.getPadding(emit)));
  }
  entries = sortTeam(function, shape, entries);
  emit.when(addressing.isInRange(team, tiles), [&] {
    finish(function, emit.getI32(0), row, start + member * shape.items, entries,
           write);
  });
}

/// Merges runs of `tile << pass` entries, but only as far as they are wanted.
void Sorter::merge(KernelFunction &function, Int pass, Writer write) {
  Emitter &emit = function.emit;
  Addressing &addressing = function.addressing;
  Type type = addressing.getIndexType();
  Size slots = shape.countTiles() * shape.getThreads();
  Int thread = emit.getBlockIndex().to(type) * kMergeThreads +
               emit.getThreadIndex().to(type);
  Int across = addressing.materialize(slots),
      count = addressing.materialize(shape.count);
  Int slot = thread % across, padded = across * shape.items;
  Int run = emit.getInt(shape.tile, type) << pass;
  Int rank = (slot * shape.items) & (run * 2 - 1),
      left = slot * shape.items - rank;
  emit.when(
      (thread < addressing.materialize(shape.rows * slots)) & (rank < count),
      [&] {
        AffineExpr row = addressing.addVariable(thread / across, shape.rows);
        AffineExpr rowStart = getRowStart(function, pass & 1, row);
        Int right = (left + run).min(padded);
        Int leftCount = (right - left).min(count),
            rightCount = (padded - right).min(run).min(count);
        auto load = [&](Int start, Int index, Int length) {
          Int safe = (start + index).min(padded - 1).max(0);
          Value entry = addressing.load(
              function.buffers[scratch.value_or(0)],
              rowStart + addressing.addVariable(safe, slots * shape.items));
          return emit.select(index < length, entry, format.getPadding(emit));
        };
        // This finds how many of the entries before `rank` come from the left.
        auto halve = [&](Int, ValueRange range) {
          Int low = emit.wrap(range[0]), high = emit.wrap(range[1]),
              middle = (low + high) >> 1;
          Int isBefore =
              (low < high) & isLess(emit, load(left, middle, leftCount),
                                    load(right, rank - middle - 1, rightCount));
          return emit.selectEach(isBefore, Values{middle + 1, high},
                                 Values{low, middle});
        };
        Int low = (rank - rightCount).max(0), high = rank.min(leftCount);
        Int taken = emit.wrap(
            emit.loop(emit.getInt(0, type), countBits(emit, high - low), 1,
                      Values{low, high}, halve, Emitter::Unroll::Never)
                .front());
        Values entries;
        for (int64_t item = 0; item < shape.items; ++item)
          entries.push_back(arith::MinUIOp::create(
              emit, load(left, taken + item, leftCount),
              load(right, rank - taken + (shape.items - 1 - item),
                   rightCount)));
        mergeItems(emit, entries, entries.size());
        finish(function, (pass & 1) ^ 1, row,
               addressing.addVariable(slot, slots) * shape.items, entries,
               write);
      });
}

void Sorter::addLaunches(StringRef suffix, Reader read, Writer write) {
  Launch tiles{suffix.str()};
  tiles.setBlocks((shape.rows * shape.countTiles()).ceilDiv(shape.getTeams()));
  tiles.block[0] = shape.getThreads() * shape.getTeams();
  tiles.sharedBytes = shape.getSharedBytes(format.type);
  candidate.addLaunch(tiles, [&](KernelFunction &function) {
    function.hasBusyBlocks = shape.tile >= kBusyTile;
    sortTiles(function, read, scratch ? nullptr : write);
  });
  if (!scratch)
    return;

  Size blocks = (shape.rows * shape.countTiles() * shape.getThreads())
                    .ceilDiv(kMergeThreads);
  Launch merges{suffix.str() + "_merge"};
  merges.block[0] = kMergeThreads;
  merges.scalars = {Size(0)};
  // A pass has no blocks unless it would leave more than one run.
  for (int64_t pass = 0; (2 * shape.tile << pass) < shape.length.getMax();
       ++pass) {
    Size needed = blocks * (shape.length - (2 * shape.tile << pass))
                               .ceilDiv(shape.length.getMax());
    if (pass > 0) {
      candidate.repeatLaunch(needed, Size(pass));
      continue;
    }
    merges.setBlocks(needed);
    candidate.addLaunch(merges, [&](KernelFunction &function) {
      merge(function,
            function.emit.wrap(function.scalars.front())
                .to(function.addressing.getIndexType()),
            nullptr);
    });
  }
  Launch last{suffix.str() + "_last"};
  last.setBlocks(blocks);
  last.block[0] = kMergeThreads;
  candidate.addLaunch(last, [&](KernelFunction &function) {
    Int count = function.addressing.materialize(shape.countTiles());
    merge(function, countBits(function.emit, (count - 1) >> 1), write);
  });
}
