//===- Sort.cpp - Sorts and top-k -----------------------------------------===//
//
//   entries = (the key's bits in sorting order, its position), for each key
//   sort each row of entries                  Sorter.cpp has the network
//   store each position, and the key that is there
//
// The best `k` keys of a row all lie in the `k` groups whose own best are best.
// So with `group`, a top-k reads the row once to find the best entry of each
// group, sorts those, and then sorts only the keys of `k` groups.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Sort/Sort.h"

#include "lib/CodeGen/Core/TiledLaunch.h"
#include "lib/CodeGen/Generators/Sort/Sorter.h"

#include <cmath>

using namespace mlir;
using namespace autotune;
using namespace autotune::sort;

namespace {
class SortGenerator final : public Generator {
public:
  SortGenerator(const KernelStructure &structure, TargetAttr target);

  SmallVector<Knob> getKnobs() const override {
    return {{"tile", {4096, 8192, 2048, 1024, 512, 256, 128, 64, 32}},
            {"items", {8, 16, 4, 2}},
            {"group", {1, 8, 16, 32, 64, 128, 256}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  SmallVector<SortShape, 2> listSorts(const Knobs &knobs) const;
  Indices getIndices(KernelFunction &function, AffineExpr row,
                     AffineExpr position) const;
  Int read(KernelFunction &function, AffineExpr row, AffineExpr position) const;
  void write(KernelFunction &function, AffineExpr row,
             ArrayRef<Ranked> ranked) const;
  void buildWithGroups(const Knobs &knobs, CandidateBuilder &candidate) const;

  const KernelStructure &structure;
  TargetAttr target;
  mutable SortOp op;
  Shape rowSizes;
  Size length, count;
  unsigned keyBits;
  EntryFormat format;
};
} // namespace

static unsigned countKeyBits(SortOp op) {
  Type type = getElementTypeOrSelf(op.getKeys());
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

SortGenerator::SortGenerator(const KernelStructure &structure,
                             TargetAttr target)
    : structure(structure), target(target),
      op(cast<SortOp>(structure.sortOrScatter)),
      rowSizes(getSizes(op.getKeys())), length(rowSizes[op.getDimension()]),
      count(getSizes(op.getValues())[op.getDimension()]),
      keyBits(countKeyBits(op)), format(op.getContext(), keyBits, length) {
  rowSizes.erase(rowSizes.begin() + op.getDimension());
}

SmallVector<SortShape, 2> SortGenerator::listSorts(const Knobs &knobs) const {
  auto get = [&](const Size &entries) {
    return fitTile({rowSizes.getProduct(), entries, count, knobs.at("tile"),
                    knobs.at("items")});
  };
  int64_t group = knobs.at("group");
  if (group == 1)
    return {get(length)};
  return {get(length.ceilDiv(group)), get(count * group)};
}

StringRef SortGenerator::findViolation(const Knobs &knobs) const {
  if (knobs.at("group") > 1 &&
      (!count.isStatic() || count.getMax() == length.getMax() ||
       structure.mayBeEmpty()))
    return "only a top-k has groups";
  for (const SortShape &shape : listSorts(knobs)) {
    if (shape.getThreads() > 1024)
      return "a block must not have over 1024 threads";
    if (shape.getSharedBytes(format.type) > target.getSharedBytes())
      return "a tile must fit in shared memory";
  }
  return "";
}

StringRef SortGenerator::findDrawback(const Knobs &knobs) const {
  int64_t longest = 0, tile = knobs.at("tile"), group = knobs.at("group");
  for (const SortShape &shape : listSorts(knobs))
    longest = std::max(longest, shape.length.getSample());
  // A variant of a kernel serves lengths up to about twice its sample.
  if (tile > 32 && tile >= (length.isStatic() ? 2 : 4) * longest)
    return "half of a tile or more would be padding";
  if (tile < std::min<int64_t>(longest, 512))
    return "so small a tile takes too many merges";
  if (knobs.at("items") >
      std::max<int64_t>(int64_t(llvm::PowerOf2Ceil(longest)), 2))
    return "a thread would hold more than a row";
  if (knobs.at("items") * format.type.getWidth() > 1024)
    return "a thread's entries would not fit in registers";
  if (group > 1 && 2 * count.getSample() * group > length.getSample())
    return "the best groups would hold most of the row";
  return "";
}

/// The cycles that a processor takes to issue its instructions, or to wait.
double SortGenerator::estimateCost(const Knobs &knobs) const {
  constexpr double kLaunch = 3500, kLatency = 400;
  auto words = double(format.type.getWidth()) / 32;
  auto processors = double(target.getProcessors());
  double cycles =
      knobs.at("group") > 1 ? kLaunch + double(knobs.at("group")) * 40 : 0;
  for (const SortShape &shape : listSorts(knobs)) {
    double levels = std::log2(double(shape.tile)),
           own = std::log2(double(shape.items));
    double steps = levels * (levels + 1) / 2;
    double between = (levels - own) * (levels - own + 1) / 2;
    double instructions = words * (1.5 * steps + 4 * between);
    auto tiles = double(shape.countTiles().getSample());
    double entries =
        std::ceil(double(shape.rows.getSample()) * tiles / processors) *
        double(shape.tile);
    double merges = std::ceil(std::log2(tiles));
    cycles += kLaunch + entries * instructions / 128 +
              double(shape.items) * instructions + 60 * between +
              merges * (kLaunch + kLatency * levels + entries * words);
  }
  return cycles;
}

Indices SortGenerator::getIndices(KernelFunction &function, AffineExpr row,
                                  AffineExpr position) const {
  Indices indices = function.addressing.getDomain().delinearize(row, rowSizes);
  indices.insert(indices.begin() + op.getDimension(), position);
  return indices;
}

Int SortGenerator::read(KernelFunction &function, AffineExpr row,
                        AffineExpr position) const {
  Emitter &emit = function.emit;
  Value key = function.evaluator.evaluate(op.getKeys(),
                                          getIndices(function, row, position));
  Type type = emit.getIntegerType(keyBits);
  Int sign = emit.getInt(1, type) << (keyBits - 1),
      ones = emit.getInt(-1, type), bits;
  if (isa<FloatType>(key.getType())) {
    // A sign and a magnitude become an offset from the middle, where the zeros
    // meet.
    Int raw = emit.wrap(arith::BitcastOp::create(emit, type, key));
    Value isNan =
        arith::CmpFOp::create(emit, arith::CmpFPredicate::UNO, key, key);
    Value negated = arith::SubIOp::create(emit, emit.getInt(0, type), raw);
    bits = emit.wrap(emit.select(emit.wrap(isNan), ones,
                                 emit.select(raw < 0, negated, raw ^ sign)));
  } else {
    bits = emit.wrap(key).to(type);
    bits = op.getIsUnsigned() ? bits : bits ^ sign;
  }
  return format.pack(op.getDescending() ? bits ^ ones : bits,
                     function.addressing.materialize(position));
}

void SortGenerator::write(KernelFunction &function, AffineExpr row,
                          ArrayRef<Ranked> ranked) const {
  Addressing &addressing = function.addressing;
  ResultWriter results(structure, function);
  for (const Ranked &each : ranked) {
    Int position = function.emit.wrap(
        function.emit.select(each.isInside, format.getPosition(each.entry),
                             function.emit.getZero(format.type)));
    function.evaluator.bind(op.getPositions(), position.to(getElementTypeOrSelf(
                                                   op.getPositions())));
    function.evaluator.bind(
        op.getValues(),
        function.evaluator.evaluate(
            op.getKeys(),
            getIndices(function, row,
                       addressing.addVariable(position, length))));
    for (unsigned result : llvm::seq(structure.kernel.getNumResults()))
      results.add(result, getIndices(function, row, each.rank), each.isInside);
  }
  results.flush();
}

/// Group `g` has the vectors `g`, `g + groups` and so on, so that neighbouring
/// threads read neighbouring vectors.
void SortGenerator::buildWithGroups(const Knobs &knobs,
                                    CandidateBuilder &candidate) const {
  int64_t group = knobs.at("group");
  int64_t vector = std::gcd(length.getDivisor(), 128 / std::max(keyBits, 16U));
  Size rows = rowSizes.getProduct(), groups = length.ceilDiv(group);
  unsigned bests = candidate.addScratch(format.type, rows * groups);
  unsigned chosen = candidate.addScratch(format.type, rows * count);
  SmallVector<SortShape, 2> sorts = listSorts(knobs);
  Sorter ofGroups(candidate, sorts[0], format),
      ofKeys(candidate, sorts[1], format);

  auto locate = [](KernelFunction &function, AffineExpr row, const Size &width,
                   AffineExpr column) {
    const IndexDomain &domain = function.addressing.getDomain();
    return domain.simplify(row * domain.getExpr(width) + column);
  };
  auto readMember = [&](KernelFunction &function, AffineExpr row, Int number,
                        AffineExpr member) {
    Addressing &addressing = function.addressing;
    const IndexDomain &domain = addressing.getDomain();
    AffineExpr first =
        domain.simplify(member.floorDiv(vector) * domain.getExpr(groups)) +
        addressing.addVariable(number, groups);
    AffineExpr position = domain.simplify(first * vector + member % vector);
    return function.emit.wrap(function.emit.select(
        addressing.isInRange(position, length),
        read(function, row, addressing.clamp(position, length)),
        format.getPadding(function.emit)));
  };
  addTiledLaunch(
      candidate, "_groups", groups, rows, {.blockX = 128},
      [&](KernelFunction &function, ArrayRef<TilePoint> points) {
        Emitter &emit = function.emit;
        auto [x, row, isInside] = points.front();
        Int number = function.addressing.materialize(x);
        int64_t width = std::min<int64_t>(group, 32);
        auto take = [&](Int part, ValueRange before) {
          AffineExpr first =
              function.addressing.addVariable(part, group / width) * width;
          Value best = before.front();
          for (int64_t member = 0; member < width; ++member)
            best = arith::MinUIOp::create(
                emit, best, readMember(function, row, number, first + member));
          return Values{best};
        };
        Values best = emit.loop(emit.getI32(0), group / width, 1,
                                Value(format.getPadding(emit)), take,
                                Emitter::Unroll::Never);
        function.addressing.store(
            function.buffers[bests],
            {{locate(function, row, groups, x), best.front()}});
      });

  ofGroups.addLaunches(
      "_best",
      [&](KernelFunction &function, AffineExpr row, AffineExpr number) {
        return function.emit.wrap(function.addressing.load(
            function.buffers[bests], locate(function, row, groups, number)));
      },
      [&](KernelFunction &function, AffineExpr row, ArrayRef<Ranked> ranked) {
        SmallVector<Store> stores;
        for (const Ranked &each : ranked)
          stores.push_back({locate(function, row, count, each.rank), each.entry,
                            each.isInside});
        function.addressing.store(function.buffers[chosen], stores);
      });
  ofKeys.addLaunches(
      "",
      [&](KernelFunction &function, AffineExpr row, AffineExpr position) {
        Emitter &emit = function.emit;
        Addressing &addressing = function.addressing;
        AffineExpr rank =
            addressing.getDomain().simplify(position.floorDiv(group));
        Int best = emit.wrap(addressing.load(
            function.buffers[chosen], locate(function, row, count, rank)));
        // A short row has fewer groups than are wanted.
        Int exists =
            addressing.materialize(rank) < addressing.materialize(groups);
        Int at = emit.wrap(emit.select(exists, format.getPosition(best),
                                       emit.getZero(format.type)));
        Int number = at.to(addressing.getIndexType()) / vector %
                     addressing.materialize(groups);
        return emit.wrap(emit.select(
            exists, readMember(function, row, number, position % group),
            format.getPadding(emit)));
      },
      std::bind_front(&SortGenerator::write, this));
}

void SortGenerator::build(const Knobs &knobs,
                          CandidateBuilder &candidate) const {
  if (knobs.at("group") > 1)
    return buildWithGroups(knobs, candidate);
  Sorter(candidate, listSorts(knobs).front(), format)
      .addLaunches("", std::bind_front(&SortGenerator::read, this),
                   std::bind_front(&SortGenerator::write, this));
}

Match autotune::matchSort(const KernelStructure &structure, TargetAttr target) {
  return std::make_unique<SortGenerator>(structure, target);
}
