//===- Window.cpp - Depthwise convolutions and pooling --------------------===//
//
// Each thread takes a tile of `rows` by `columns` pixels, and `vector`
// channels of each if those come last:
//
//   for each row of the image that the tile's windows cover:
//     for each window and tap in that row: accumulator = body(pixel, ...)
//   for each point of the tile: store epilogue(accumulator)
//
// All of that is unrolled, so a pixel is loaded, padded and widened once for
// the whole tile. Each window still meets its taps in their own order.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Window/Window.h"

#include "autotune/Analysis/Contraction.h"
#include "lib/CodeGen/Core/Strides.h"
#include "lib/CodeGen/Core/TiledLaunch.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/SmallSet.h"

using namespace mlir;
using namespace autotune;

namespace {
/// An index of the image that is `stride * loop + dilation * tap`.
struct Slide {
  /// The different indices that `side` neighbouring windows read.
  int64_t countPixels(int64_t side) const {
    llvm::SmallSet<int64_t, 32> pixels;
    for (int64_t window : llvm::seq(side))
      for (int64_t each : llvm::seq(taps))
        pixels.insert(stride * window + dilation * each);
    return static_cast<int64_t>(pixels.size());
  }

  unsigned loop, tap;
  int64_t stride, dilation, taps;
};

class WindowGenerator final : public Generator {
public:
  WindowGenerator(const KernelStructure &structure, ArrayRef<Slide> slides,
                  TargetAttr target)
      : structure(structure), slides(slides), target(target),
        taps(structure.countPoints(structure.serialLoops)), strides(structure) {
  }

  SmallVector<Knob> getKnobs() const override {
    return {{"block", {128, 256}},
            {"vector", {1, 2, 4, 8}},
            {"rows", {1, 2, 4, 7, 8}},
            {"columns", {1, 2, 4, 7, 8}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;
  Traits describe(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  bool hasChannelsLast() const {
    return structure.parallelLoops.back() != slides.back().loop;
  }
  SmallVector<int64_t> getTile(const Knobs &knobs) const;
  Shape countTiles(ArrayRef<int64_t> tile) const;
  int64_t countPixels(ArrayRef<int64_t> tile) const;
  SmallVector<std::pair<size_t, SmallVector<int64_t>>>
  orderSteps(ArrayRef<SmallVector<int64_t>> offsets) const;
  void runTile(KernelFunction &function, ArrayRef<int64_t> tile,
               AffineExpr thread) const;

  const KernelStructure &structure;
  /// One or two, in the order of the result's dimensions.
  SmallVector<Slide, 2> slides;
  TargetAttr target;
  int64_t taps;
  Strides strides;
};
} // namespace

/// Returns the tile's side along each loop.
SmallVector<int64_t> WindowGenerator::getTile(const Knobs &knobs) const {
  SmallVector<int64_t> tile(structure.sizes.size(), 1);
  tile[structure.parallelLoops.back()] = knobs.at("vector");
  tile[slides.front().loop] = knobs.at("rows");
  tile[slides.back().loop] = knobs.at("columns");
  return tile;
}

Shape WindowGenerator::countTiles(ArrayRef<int64_t> tile) const {
  Shape counts;
  for (unsigned loop : structure.parallelLoops)
    counts.push_back(structure.sizes[loop].ceilDiv(tile[loop]));
  return counts;
}

StringRef WindowGenerator::findViolation(const Knobs &knobs) const {
  if (knobs.at("vector") > 1 &&
      !(hasChannelsLast() &&
        structure.sizes[structure.parallelLoops.back()].isMultipleOf(
            knobs.at("vector"))))
    return "a vector must divide channels that come last";
  if (knobs.at("rows") > 1 && slides.size() == 1)
    return "the windows overlap in only one dimension";
  for (auto [size, side] : llvm::zip_equal(structure.sizes, getTile(knobs)))
    if (!size.isMultipleOf(side) && !(size.isStatic() && size.getMax() > side))
      return "a tile must fit in the image, and divide a run-time size";
  return "";
}

StringRef WindowGenerator::findDrawback(const Knobs &knobs) const {
  constexpr int64_t kMaxPoints = 64, kMaxSteps = 1024;
  SmallVector<int64_t> tile = getTile(knobs);
  int64_t points = llvm::product_of(tile);
  if (points == knobs.at("vector"))
    return "a single pixel shares no load";
  if (points > kMaxPoints)
    return "a thread's tile would not fit in registers";
  if (points * taps > kMaxSteps)
    return "the unrolled tile would take long to compile";
  if (!hasChannelsLast() &&
      !structure.sizes[slides.back().loop].isMultipleOf(knobs.at("columns")))
    return "scattered stores would cost more than the shared loads save";
  for (auto [extent, side] : llvm::zip_equal(structure.extents, tile))
    if (8 * llvm::alignTo(extent, side) > 9 * uint64_t(extent) + 8)
      return "the last tile would repeat much of the one before";
  return "";
}

/// Counts the pixels that a tile's windows cover.
int64_t WindowGenerator::countPixels(ArrayRef<int64_t> tile) const {
  int64_t pixels = taps;
  for (const Slide &slide : slides)
    pixels = pixels / slide.taps * slide.countPixels(tile[slide.loop]);
  return pixels;
}

/// The instructions of all threads, over the share of the machine that is busy.
double WindowGenerator::estimateCost(const Knobs &knobs) const {
  SmallVector<int64_t> tile = getTile(knobs);
  int64_t points = llvm::product_of(tile), vector = knobs.at("vector"),
          pixels = countPixels(tile);
  // A warp's load takes longer for each cache line that it spans.
  int64_t load = 3 + (hasChannelsLast() ? 0 : knobs.at("columns"));
  auto instructions =
      double(80 + points * (taps + 10) + (pixels + taps) * (load + 2 * vector));
  auto threads = double(countTiles(tile).getProduct().getSample());
  auto blockSize = double(knobs.at("block"));
  // A processor with few warps cannot hide their waits.
  double perProcessor =
      std::ceil(threads / blockSize / double(target.getProcessors())) *
      blockSize;
  return instructions * (perProcessor + 384) * (1 + double(points) / 256);
}

Traits WindowGenerator::describe(const Knobs &knobs) const {
  SmallVector<int64_t> tile = getTile(knobs), warp = tile;
  warp[structure.parallelLoops.back()] *= kWarpThreads;
  int64_t points = llvm::product_of(tile),
          threads = countTiles(tile).getProduct().getSample();
  Traits traits = strides.describe(tile, warp);
  traits.append(describeWaves(
      llvm::divideCeilSigned(threads, knobs.at("block")), target));
  traits.append({{"block_threads", knobs.at("block")},
                 {"held", points},
                 {"pixels", countPixels(tile)},
                 {"stride", slides.back().stride},
                 {"row_padding",
                  double(threads * points) / double(structure.countPoints(
                                                 structure.parallelLoops)) -
                      1},
                 {"has_channels_last", hasChannelsLast()}});
  return traits;
}

/// Lists each point with each of its taps. If the first tap moves down the
/// image, they go row by row, so that only one row of it is in registers.
SmallVector<std::pair<size_t, SmallVector<int64_t>>>
WindowGenerator::orderSteps(ArrayRef<SmallVector<int64_t>> offsets) const {
  SmallVector<std::pair<size_t, SmallVector<int64_t>>> steps;
  SmallVector<int64_t> strides =
      computeStrides(structure.getExtents(structure.serialLoops));
  for (int64_t tap : llvm::seq(taps))
    for (size_t point : llvm::seq(offsets.size()))
      steps.emplace_back(point, delinearize(tap, strides));
  if (const Slide &down = slides.front();
      down.tap == structure.serialLoops.front())
    std::ranges::stable_sort(steps, {}, [&](const auto &step) {
      return down.stride * offsets[step.first][down.loop] +
             down.dilation * step.second.front();
    });
  return steps;
}

/// A last tile moves back to end at the edge, and stores only its own points.
void WindowGenerator::runTile(KernelFunction &function, ArrayRef<int64_t> tile,
                              AffineExpr thread) const {
  Addressing &addressing = function.addressing;
  Evaluator &evaluator = function.evaluator;
  const IndexDomain &domain = addressing.getDomain();
  Indices first(tile.size(), domain.getConstant(0));
  SmallVector<Int> repeated(tile.size());
  for (auto [loop, number] :
       llvm::zip_equal(structure.parallelLoops,
                       domain.delinearize(thread, countTiles(tile)))) {
    first[loop] = number * tile[loop];
    if (structure.sizes[loop].isMultipleOf(tile[loop]))
      continue;
    int64_t last = structure.extents[loop] - tile[loop];
    Int wanted = addressing.materialize(first[loop]);
    Int start = wanted.min(last);
    repeated[loop] = wanted - start;
    first[loop] = addressing.addVariable(start, last + 1);
  }

  SmallVector<SmallVector<int64_t>> offsets;
  SmallVector<Indices> points;
  SmallVector<Values> accumulators;
  for (int64_t point : llvm::seq(llvm::product_of(tile))) {
    offsets.push_back(delinearize(point, computeStrides(tile)));
    Indices &loops = points.emplace_back(first);
    for (auto [index, offset] : llvm::zip_equal(loops, offsets.back()))
      index = index + offset;
    accumulators.push_back(evaluator.start(structure.anchor, loops));
  }
  for (const auto &[point, tap] : orderSteps(offsets)) {
    Indices loops = points[point];
    for (auto [loop, index] : llvm::zip_equal(structure.serialLoops, tap))
      loops[loop] = domain.getConstant(index);
    accumulators[point] =
        evaluator.step(structure.anchor, loops, accumulators[point]);
  }

  ResultWriter results(structure, function);
  std::map<SmallVector<int64_t>, Int> conditions;
  for (auto [loops, offset, values] :
       llvm::zip_equal(points, offsets, accumulators)) {
    // The points of a vector share their condition, and so their store.
    SmallVector<int64_t> key = offset;
    for (auto [each, count] : llvm::zip_equal(key, repeated))
      each = count ? each : 0;
    auto [found, isNew] = conditions.try_emplace(key);
    for (auto [each, count] : llvm::zip_equal(key, repeated))
      if (isNew && count)
        found->second = both(found->second, count < each + 1);
    evaluator.finish(structure.anchor, values);
    results.add(loops, found->second);
  }
  results.flush();
}

void WindowGenerator::build(const Knobs &knobs,
                            CandidateBuilder &candidate) const {
  SmallVector<int64_t> tile = getTile(knobs);
  addTiledLaunch(candidate, "", countTiles(tile).getProduct(), 1,
                 {.blockX = knobs.at("block")},
                 [&](KernelFunction &function, ArrayRef<TilePoint> threads) {
                   runTile(function, tile, threads.front().x);
                 });
}

/// Returns the last two dimensions of the result along which windows overlap.
static SmallVector<Slide> findSlides(const KernelStructure &structure) {
  IndexDomain domain(structure.kernel.getContext());
  Indices point = domain.addVariables(structure.sizes);
  SmallVector<LinearForm> indices;
  for (AffineMap map : structure.anchor.getIndexingMapsArray())
    for (AffineExpr index : domain.apply(map, point))
      indices.push_back(domain.decompose(index));
  SmallVector<Slide> slides;
  for (unsigned loop : structure.parallelLoops)
    for (unsigned tap : structure.serialLoops)
      for (const LinearForm &index : indices) {
        Slide slide{loop, tap, index.getCoefficient(point[loop]),
                    index.getCoefficient(point[tap]), structure.extents[tap]};
        if (slide.stride > 0 && slide.dilation > 0 &&
            slide.countPixels(4) < 4 * slide.taps &&
            (slides.empty() || slides.back().loop != loop))
          slides.push_back(slide);
      }
  return llvm::to_vector(ArrayRef(slides).take_back(2));
}

Match autotune::matchWindow(const KernelStructure &structure,
                            TargetAttr target) {
  constexpr int64_t kMaxTaps = 128, kTileSide = 16;
  if (!structure.anchor || !coversOutputs(structure.anchor) ||
      structure.mayBeEmpty())
    return Match::decline(
        "it takes one reduction that covers its outputs, and no empty tensor");
  if (Size taps = structure.getSizes(structure.serialLoops).getProduct();
      !taps.isStatic() || taps.getMax() > kMaxTaps)
    return Match::decline("it takes windows of up to 128 taps");
  SmallVector<Slide> slides = findSlides(structure);
  if (slides.empty())
    return Match::decline("no windows overlap");
  if (std::optional<Contraction> product =
          Contraction::matchWithSiblings(structure);
      product &&
      std::min({product->rows, product->columns, product->depth}) >= kTileSide)
    return Match::decline("the product reuses its factors, which takes tiles");
  return std::make_unique<WindowGenerator>(structure, slides, target);
}
