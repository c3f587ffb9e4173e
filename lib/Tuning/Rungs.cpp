//===- Rungs.cpp - The sizes at which variants are tuned ------------------===//
//
// A tiled product is fastest where its tiles just fill the processors. So its
// ladder has a rung for each size of tile, at the largest result that one wave
// of them covers. The winners then differ in their tiles, and at any other size
// a call takes the one whose plan estimates the fewest cycles.
//
// How many threads should share a row of a reduction, a scan or a sort depends
// on its length, and hardly on the number of rows. So where both vary, the
// rungs go by the length.
//
//===----------------------------------------------------------------------===//

#include "lib/Tuning/Rungs.h"

#include <cmath>

using namespace mlir;
using namespace autotune;

double Axis::at(double step) const {
  return double(low) * std::pow(double(high) / double(low),
                                isIdle ? 0 : heldStep.value_or(step));
}

int64_t Axis::getSample(double step) const {
  int64_t units = std::llround(at(step) / double(divisor)) | 1;
  return std::clamp(units, llvm::divideCeilSigned(std::max(low, min), divisor),
                    std::max(high, low + divisor - 1) / divisor) *
         divisor;
}

static double getWork(const Axes &axes,
                      function_ref<double(const Axis &)> getValue) {
  double work = 1;
  for (const Axis &axis : axes)
    work *= axis.isIdle ? 1 : getValue(axis);
  return work;
}

namespace {
struct Span {
  double sample, end;
};
} // namespace

/// Returns the steps of rungs that each span about the same factor of work.
static std::vector<Span> divideEvenly(double factor, double lastStep,
                                      int64_t maxRungs) {
  constexpr double kRungFactor = 5;
  int64_t count = std::clamp<int64_t>(
      std::llround(std::log(factor) / std::log(kRungFactor)), 1, maxRungs);
  std::vector<Span> spans;
  for (int64_t rung = 0; rung < count; ++rung) {
    auto getStep = [&](double offset) {
      // Small sizes take little but a launch, so the low rungs are the widest.
      return lastStep * std::pow((double(rung) + offset) / double(count), 0.7);
    };
    // A winner suffers less below its sample than above it.
    spans.push_back({getStep(0.6), getStep(1)});
  }
  return spans;
}

static double getWorkAt(const Axes &axes, double step) {
  return getWork(axes, [&](const Axis &axis) { return axis.at(step); });
}

std::vector<Rung> autotune::listEvenRungs(const Axes &axes, double lastStep,
                                          int64_t maxRungs) {
  std::vector<Rung> rungs;
  for (auto [sample, end] : divideEvenly(
           getWorkAt(axes, lastStep) / getWorkAt(axes, 0), lastStep, maxRungs))
    rungs.push_back({axes, sample, std::llround(getWorkAt(axes, end))});
  rungs.back().limit.reset();
  return rungs;
}

/// Returns false if none of the usual values would be left.
static bool confine(Axis &axis, int64_t min, int64_t max) {
  axis.min = std::max(axis.min,
                      llvm::divideCeilSigned(min, axis.divisor) * axis.divisor);
  axis.max = std::min(axis.max, max - max % axis.divisor);
  axis.low = std::max(axis.low, axis.min);
  axis.high = std::min(axis.high, axis.max);
  return llvm::divideCeilSigned(axis.low, axis.divisor) * axis.divisor <=
         axis.high;
}

std::vector<Rung>
autotune::listRowRungs(const Size &rows, const Size &length, const Axes &axes,
                       int64_t maxRungs,
                       function_ref<double(const Axes &)> findLastStep) {
  constexpr int64_t kFewRows = 64, kLongRow = 2048;
  std::vector<unsigned> inner = length.listSymbols(),
                        outer = rows.listSymbols();
  llvm::erase_if(
      outer, [&](unsigned each) { return llvm::is_contained(inner, each); });
  if (inner.empty() || outer.empty())
    return {};
  auto hold = [](Axes held, ArrayRef<unsigned> positions, double step) {
    for (unsigned position : positions)
      held[position].heldStep = step;
    return held;
  };

  // A few long rows need all the threads that they can get.
  std::vector<Rung> rungs;
  Axes few = hold(axes, outer, 0.25);
  auto side = std::llround(std::pow(kLongRow, 1 / double(inner.size())));
  if (llvm::all_of(
          outer,
          [&](unsigned each) { return confine(few[each], 0, kFewRows); }) &&
      llvm::all_of(inner, [&](unsigned each) {
        return confine(few[each], side, kMaxSymbol);
      }))
    if (double step = findLastStep(few); step > 0)
      rungs.push_back({few, step});

  Axes single = hold(axes, outer, 0);
  double lastStep = findLastStep(single);
  std::vector<Span> spans = divideEvenly(
      getWorkAt(single, lastStep) / getWorkAt(single, 0), lastStep, maxRungs);
  for (const Span &span : spans) {
    Axes own = hold(axes, inner, span.sample);
    if (&span != &spans.back())
      for (unsigned position : inner)
        own[position].max = axes[position].getSample(span.end);
    rungs.push_back({own, findLastStep(own)});
  }
  return rungs;
}

static SmallVector<int64_t> getSamples(const Axes &axes, double step) {
  return llvm::map_to_vector(
      axes, [&](const Axis &axis) { return axis.getSample(step); });
}

/// Returns the last step at which one wave of tiles with `area` sums each
/// covers the result.
static double findFullWave(const Contraction &product, const Axes &axes,
                           double lastStep, int64_t area, int64_t processors) {
  int64_t side = area < 32L * 32 ? 1 : area < 128L * 128 ? 64 : 128;
  auto isCovered = [&](double step) {
    SmallVector<int64_t> samples = getSamples(axes, step);
    auto pad = [&](const Size &size) {
      return double((size.ceilDiv(side) * side).evaluate(samples));
    };
    return double(product.getBatches().evaluate(samples)) *
               pad(product.getM()) * pad(product.getN()) <=
           double(area * processors);
  };
  double low = 0, high = lastStep;
  while (high - low > 1e-6)
    (isCovered((low + high) / 2) ? low : high) = (low + high) / 2;
  return low;
}

std::vector<Rung> autotune::listProductRungs(const Contraction &product,
                                             Axes axes, double lastStep,
                                             int64_t processors) {
  // Results that give a processor less than a tile are for splits of K, and
  // those that give it more than the largest are for several waves.
  constexpr std::array<int64_t, 11> kAreas{
      128, 512, 2048, 4096, 8192, 12288, 16384, 24576, 32768, 49152, 131072};
  std::vector<unsigned> outer =
      (product.getBatches() * product.getM() * product.getN()).listSymbols();
  if (outer.empty())
    return {};
  std::vector<unsigned> inner = product.getK().listSymbols();
  llvm::erase_if(
      inner, [&](unsigned each) { return llvm::is_contained(outer, each); });

  std::vector<Rung> rungs;
  auto addRung = [&](int64_t area) {
    double step = findFullWave(product, axes, lastStep, area, processors);
    if (llvm::any_of(rungs, [&](const Rung &rung) {
          return getSamples(rung.axes, rung.step) == getSamples(axes, step);
        }))
      return;
    rungs.push_back(
        {axes, step, std::llround(getWork(axes, [&](const Axis &axis) {
           return double(axis.getSample(step) + axis.divisor);
         }))});
  };
  // A winner at a long sum has a deep pipeline, which costs a short sum little.
  for (unsigned position : inner)
    axes[position].heldStep = 0.85 * lastStep;
  llvm::for_each(kAreas, addRung);
  size_t last = rungs.size() - 1;

  // A short sum is not worth a split.
  for (unsigned position : inner)
    axes[position].heldStep = 0.25 * lastStep;
  if (!inner.empty())
    addRung(1024);
  for (Rung &rung : llvm::drop_begin(rungs, last))
    rung.limit.reset();
  return rungs;
}
