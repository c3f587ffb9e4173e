//===- Loops.cpp - The generator that takes any kernel --------------------===//
//
// Threads do not cooperate. Each takes a small tile of the parallel loops:
//
//   for each point of the tile: accumulator = initial value
//   for each step of the serial loops, in their own order:
//     for each point of the tile: accumulator = body(inputs, accumulator)
//   for each point of the tile: store epilogue(accumulator)
//
// The tile's y axis is the one loop along which points share loads. All other
// parallel loops are flattened into x. Any extent may be a run-time size, so
// estimates use `structure.extents`, and the code uses `structure.sizes`.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Loops/Loops.h"

#include "lib/CodeGen/Core/Strides.h"
#include "lib/CodeGen/Core/TiledLaunch.h"

#include <numeric>

using namespace mlir;
using namespace autotune;

namespace {
struct Axes {
  SmallVector<unsigned> x, y;
};

class LoopsGenerator final : public Generator {
public:
  LoopsGenerator(const KernelStructure &structure, TargetAttr target);

  SmallVector<Knob> getKnobs() const override {
    return {{"block_x", {256, 128, 64, 32, 16}},
            {"block_y", {1, 4, 16}},
            {"vector", {1, 2, 4, 8}},
            {"rows",
             {1, 2, 4,
              rowLoop && structure.extents[*rowLoop] % 7 == 0 &&
                      structure.extents[*rowLoop] % 8 != 0
                  ? 7
                  : 8}},
            {"order", {0, 1}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;
  Traits describe(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  std::optional<unsigned> chooseRowLoop() const;
  Axes getAxes(const Knobs &knobs) const;
  int64_t countBlocks(const Knobs &knobs) const;
  using PointsBody = function_ref<void(
      KernelFunction &, MutableArrayRef<Indices>, ArrayRef<TilePoint>)>;
  void addLaunch(const Knobs &knobs, CandidateBuilder &candidate,
                 PointsBody body) const;
  Values runSerialLoops(KernelFunction &function, ArrayRef<unsigned> loops,
                        int64_t unroll, MutableArrayRef<Indices> points,
                        ValueRange carried,
                        function_ref<Values(ValueRange)> step) const;
  void buildInRegisters(const Knobs &knobs, CandidateBuilder &candidate) const;
  void buildInMemory(const Knobs &knobs, CandidateBuilder &candidate) const;

  const KernelStructure &structure;
  TargetAttr target;
  std::optional<unsigned> rowLoop;
  bool fitsInRegisters;
  int64_t elementBytes, ops;
  Strides strides;
};
} // namespace

static Tiling getTiling(const Knobs &knobs) {
  return {knobs.at("block_x"), knobs.at("block_y"), knobs.at("vector"),
          knobs.at("rows")};
}

LoopsGenerator::LoopsGenerator(const KernelStructure &structure,
                               TargetAttr target)
    : structure(structure), target(target), rowLoop(chooseRowLoop()),
      fitsInRegisters(!structure.anchor || coversOutputs(structure.anchor)),
      elementBytes(getByteSize(
          cast<ShapedType>(structure.kernel.getResultTypes().front())
              .getElementType())),
      ops(std::ssize(getOps(structure.kernel))), strides(structure) {}

/// The parallel loop along which a window slides by the innermost serial loop.
static std::optional<unsigned> findSlidingLoop(const KernelStructure &structure,
                                               ArrayRef<unsigned> loops) {
  if (structure.serialLoops.empty())
    return std::nullopt;
  for (AffineMap map : structure.anchor.getIndexingMapsArray())
    for (AffineExpr index : map.getResults())
      for (unsigned loop : loops)
        if (index.isFunctionOfDim(loop) &&
            index.isFunctionOfDim(structure.serialLoops.back()))
          return loop;
  return std::nullopt;
}

/// Picks the loop along which windows overlap, or else the longest along which
/// a reduction reuses an input, or an input that is transposed is contiguous.
std::optional<unsigned> LoopsGenerator::chooseRowLoop() const {
  SmallVector<unsigned> loops =
      llvm::filter_to_vector(structure.parallelLoops, [&](unsigned loop) {
        return structure.sizes[loop].getMax() > 1;
      });
  if (loops.size() < 2)
    return std::nullopt;
  unsigned innermost = loops.pop_back_val();
  if (std::optional<unsigned> sliding = findSlidingLoop(structure, loops))
    return sliding;

  IndexDomain domain(target.getContext());
  Indices point = domain.addVariables(structure.sizes);
  std::optional<unsigned> best;
  for (const Access &access : structure.getAccesses(domain, point)) {
    if (!access.offset.isFunctionOfDim(innermost))
      continue;
    for (unsigned loop : loops) {
      bool isReused = !structure.serialLoops.empty() &&
                      !access.offset.isFunctionOfDim(loop);
      bool isContiguous =
          domain.decompose(access.offset).getCoefficient(point[loop]) == 1;
      if ((isReused || isContiguous) &&
          (!best || structure.extents[loop] >= structure.extents[*best]))
        best = loop;
    }
  }
  return best;
}

/// In order 0, neighbouring threads write neighbouring elements. Order 1 puts
/// the row loop innermost, for when the reads matter more.
Axes LoopsGenerator::getAxes(const Knobs &knobs) const {
  Axes axes{structure.parallelLoops, {}};
  if (!rowLoop)
    return axes;
  llvm::erase(axes.x, *rowLoop);
  axes.y = {*rowLoop};
  if (knobs.at("order") == 1)
    std::swap(axes.x.back(), axes.y.back());
  return axes;
}

StringRef LoopsGenerator::findViolation(const Knobs &knobs) const {
  auto [blockX, blockY, vector, rows] = getTiling(knobs);
  if (blockX * blockY > 1024)
    return "a block must not have over 1024 threads";
  if (!structure.getSizes(getAxes(knobs).x).getProduct().isMultipleOf(vector))
    return "the vector width must divide the loops along x";
  if (!fitsInRegisters && vector * rows > 1)
    return "a thread that scatters takes a single point";
  return "";
}

StringRef LoopsGenerator::findDrawback(const Knobs &knobs) const {
  auto [blockX, blockY, vector, rows] = getTiling(knobs);
  Axes axes = getAxes(knobs);
  int64_t width = structure.countPoints(axes.x);
  int64_t height = structure.countPoints(axes.y);
  if (knobs.at("order") == 1 && !rowLoop)
    return "the kernel has no second loop worth putting innermost";
  if (blockX * blockY < 64 || blockX * blockY > 256)
    return "blocks of 64 to 256 threads do best";
  if (vector * rows > 32)
    return "a thread's tile would not fit in registers";
  if (constexpr int64_t kManyOps = 6144; vector * rows * ops > kManyOps)
    return "so much code would take seconds to compile";
  if (rows * blockY >= 2 * height || (blockX > 64 && blockX >= 2 * width))
    return "half of the block or more would be idle";
  return "";
}

int64_t LoopsGenerator::countBlocks(const Knobs &knobs) const {
  auto [blockX, blockY, vector, rows] = getTiling(knobs);
  Axes axes = getAxes(knobs);
  return llvm::divideCeilSigned(structure.countPoints(axes.x),
                                blockX * vector) *
         llvm::divideCeilSigned(structure.countPoints(axes.y), blockY * rows);
}

/// Instructions per point, over the share of the machine that is doing work.
double LoopsGenerator::estimateCost(const Knobs &knobs) const {
  auto [blockX, blockY, vector, rows] = getTiling(knobs);
  int64_t blocks = countBlocks(knobs);
  auto threads = static_cast<double>(blocks * blockX * blockY);

  // A load costs as much as several operations, and brings up to 16 bytes.
  int64_t loadsPerRow = llvm::divideCeilSigned(vector * elementBytes, 16);
  int64_t loads = rowLoop ? loadsPerRow + rows : loadsPerRow * loadsPerRow;
  auto perThread = static_cast<double>(vector * rows + 6 * loads);
  auto processors = static_cast<double>(target.getProcessors());
  double busy = std::min(1.0, static_cast<double>(blocks) / processors);
  if (!target.isHost())
    busy = std::min(busy, threads / (processors * 256));

  bool isCoalesced = blockX * vector * elementBytes >= 128;
  return threads * perThread / busy * (isCoalesced ? 1 : 1.25) *
         (knobs.at("order") == 1 ? 1.5 : 1);
}

Traits LoopsGenerator::describe(const Knobs &knobs) const {
  auto [blockX, blockY, vector, rows] = getTiling(knobs);
  Axes axes = getAxes(knobs);
  SmallVector<int64_t> thread(structure.extents.size(), 1), warp = thread;
  int64_t across = std::min(blockX, kWarpThreads);
  if (!axes.x.empty()) {
    thread[axes.x.back()] = vector;
    warp[axes.x.back()] = across * vector;
  }
  for (unsigned loop : axes.y) {
    thread[loop] = rows;
    warp[loop] = kWarpThreads / across * rows;
  }
  Traits traits = strides.describe(thread, warp);
  traits.append(describeWaves(countBlocks(knobs), target));
  traits.append({{"block_threads", blockX * blockY},
                 {"held", vector * rows},
                 {"has_rows", rowLoop.has_value()}});
  return traits;
}

/// Calls `body` with the loops of each point of a thread's tile.
void LoopsGenerator::addLaunch(const Knobs &knobs, CandidateBuilder &candidate,
                               PointsBody body) const {
  Axes axes = getAxes(knobs);
  addTiledLaunch(candidate, "", structure.getSizes(axes.x).getProduct(),
                 structure.getSizes(axes.y).getProduct(), getTiling(knobs),
                 [&](KernelFunction &function, ArrayRef<TilePoint> tile) {
                   const IndexDomain &domain = function.addressing.getDomain();
                   SmallVector<Indices> points;
                   for (const TilePoint &point : tile) {
                     Indices &loops = points.emplace_back(
                         structure.extents.size(), domain.getConstant(0));
                     for (auto [loop, index] : llvm::zip_equal(
                              axes.x, domain.delinearize(
                                          point.x, structure.getSizes(axes.x))))
                       loops[loop] = index;
                     for (unsigned loop : axes.y)
                       loops[loop] = point.y;
                   }
                   body(function, points, tile);
                 });
}

/// Calls `step` with `points` moved to each step in turn. Unrolling the
/// innermost loop by hand lets consecutive steps share a vector load.
Values LoopsGenerator::runSerialLoops(
    KernelFunction &function, ArrayRef<unsigned> loops, int64_t unroll,
    MutableArrayRef<Indices> points, ValueRange carried,
    function_ref<Values(ValueRange)> step) const {
  if (loops.empty())
    return step(carried);
  const Size &extent = structure.sizes[loops.front()];
  // Neighbouring points share the loads of a window's whole width.
  constexpr int64_t kMaxWindow = 7;
  int64_t copies = 1;
  if (loops.size() == 1)
    copies = unroll > 1 && extent.getMax() <= kMaxWindow
                 ? extent.getDivisor()
                 : std::gcd(extent.getDivisor(), unroll);
  Size trips = extent.ceilDiv(copies);
  Addressing &addressing = function.addressing;
  auto body = [&](Int trip, ValueRange before) {
    AffineExpr first = addressing.addVariable(trip, trips) * copies;
    Values values = before;
    for (int64_t copy = 0; copy < copies; ++copy) {
      for (Indices &point : points)
        point[loops.front()] = first + copy;
      values = runSerialLoops(function, loops.drop_front(), unroll, points,
                              values, step);
    }
    return values;
  };
  // Further unrolling of a large tile costs compile time, and gains nothing.
  return function.emit.loop(function.emit.getInt(0, addressing.getIndexType()),
                            addressing.materialize(trips), 1, carried, body,
                            points.size() > 4 ? Emitter::Unroll::Never
                                              : Emitter::Unroll::Allowed);
}

void LoopsGenerator::buildInRegisters(const Knobs &knobs,
                                      CandidateBuilder &candidate) const {
  linalg::GenericOp anchor = structure.anchor;
  addLaunch(knobs, candidate,
            [&](KernelFunction &function, MutableArrayRef<Indices> points,
                ArrayRef<TilePoint> tile) {
              Evaluator &evaluator = function.evaluator;
              size_t outputs = anchor ? anchor.getNumDpsInits() : 0;
              auto step = [&](ValueRange before) {
                Values after;
                for (auto [index, point] : llvm::enumerate(points))
                  after.append(evaluator.step(
                      anchor, point, before.slice(index * outputs, outputs)));
                return after;
              };
              Values accumulators;
              if (anchor) {
                for (const Indices &point : points)
                  accumulators.append(evaluator.start(anchor, point));
                SmallVector<Indices> outside(points);
                int64_t unroll = points.size() > 8 ? 4 : 8;
                accumulators =
                    runSerialLoops(function, structure.serialLoops, unroll,
                                   points, accumulators, step);
                llvm::copy(outside, points.begin());
              }

              ResultWriter results(structure, function);
              for (auto [index, point] : llvm::enumerate(points)) {
                if (anchor)
                  evaluator.finish(
                      anchor,
                      ValueRange(accumulators).slice(index * outputs, outputs));
                results.add(point, tile[index].isInside);
              }
              results.flush();
            });
}

/// For an anchor that scatters, or writes only part of an output: its
/// accumulators live in scratch buffers, set before it and read after it.
void LoopsGenerator::buildInMemory(const Knobs &knobs,
                                   CandidateBuilder &candidate) const {
  linalg::GenericOp anchor = structure.anchor;
  auto countElements = [](Value tensor) {
    return getSizes(tensor).getProduct();
  };
  auto evaluateAt = [](KernelFunction &function, Value tensor,
                       AffineExpr offset) {
    return function.evaluator.evaluate(
        tensor,
        function.addressing.getDomain().delinearize(offset, getSizes(tensor)));
  };

  SmallVector<unsigned> scratch;
  for (auto [index, output] : llvm::enumerate(anchor.getOutputs()))
    scratch.push_back(candidate.addScratch(getAccumulatorType(anchor, index),
                                           countElements(output)));
  for (auto [index, output] : llvm::enumerate(anchor.getOutputs()))
    addFillLaunch(candidate, "_start" + std::to_string(index), scratch[index],
                  countElements(output),
                  [&](KernelFunction &function, AffineExpr offset) {
                    return function.emit.convertFloat(
                        evaluateAt(function, output, offset),
                        getAccumulatorType(anchor, index));
                  });

  addLaunch(
      knobs, candidate,
      [&](KernelFunction &function, MutableArrayRef<Indices> points,
          ArrayRef<TilePoint>) {
        Addressing &addressing = function.addressing;
        const IndexDomain &domain = addressing.getDomain();
        auto step = [&](ValueRange) {
          Indices offsets;
          Values values;
          for (auto [result, buffer] :
               llvm::zip(anchor->getResults(), scratch)) {
            AffineMap map = anchor.getIndexingMapMatchingResult(result);
            offsets.push_back(domain.linearize(domain.apply(map, points[0]),
                                               getSizes(result)));
            values.push_back(
                addressing.load(function.buffers[buffer], offsets.back()));
          }
          values = function.evaluator.step(anchor, points[0], values);
          for (auto [buffer, offset, value] :
               llvm::zip(scratch, offsets, values))
            addressing.store(function.buffers[buffer], {{offset, value}});
          return Values();
        };
        runSerialLoops(function, structure.serialLoops, 1, points, {}, step);
      });

  for (auto [index, result] :
       llvm::enumerate(structure.kernel.getReturnedValues()))
    addFillLaunch(candidate, "_finish" + std::to_string(index),
                  candidate.getResultBuffer(index), countElements(result),
                  [&](KernelFunction &function, AffineExpr offset) {
                    for (auto [tensor, buffer] :
                         llvm::zip(anchor->getResults(), scratch))
                      function.evaluator.bind(tensor, function.buffers[buffer]);
                    return evaluateAt(function, result, offset);
                  });
}

void LoopsGenerator::build(const Knobs &knobs,
                           CandidateBuilder &candidate) const {
  if (fitsInRegisters)
    buildInRegisters(knobs, candidate);
  else
    buildInMemory(knobs, candidate);
}

Match autotune::matchLoops(const KernelStructure &structure,
                           TargetAttr target) {
  if (structure.kernel.getProgram() || structure.isCompound ||
      structure.sortOrScatter || structure.isBundle)
    return Match::decline("it takes one nest of loops, on tensors");
  return std::make_unique<LoopsGenerator>(structure, target);
}
