//===- Variants.cpp - Covering a range of sizes with a few kernels --------===//
//
// No one setting of the knobs suits both 8 rows and 8,000. So the usual range
// is cut into a ladder of rungs, and each rung is a variant of the kernel that
// is tuned at one sample. A call takes the first of these that fits:
//
//   1. A ladder for aligned sizes, if the usual ones may be unaligned.
//   2. A ladder for the usual sizes.
//   3. One variant for sizes that the usual divisor does not divide, or that
//      lie so far past the usual range that they need indices of 64 bits.
//   4. The kernel itself, for empty tensors and sizes that no tiles can take.
//
// Rungs.cpp says where the rungs lie.
//
//===----------------------------------------------------------------------===//

#include "lib/Tuning/Variants.h"

#include "autotune/Analysis/Reduction.h"
#include "autotune/Tuning/Candidates.h"
#include "lib/Tuning/Rungs.h"
#include "lib/Tuning/SymbolProducts.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace autotune;

/// So many elements of 16 bits make a whole vector.
constexpr int64_t kAlignment = 8;
constexpr int64_t kMaxRungs = 6, kMaxRungsOfTwoLadders = 4;
/// A symbol's largest value is that of its usual range times two to such a
/// power.
constexpr int kLeastGrowth = -13, kMostGrowth = 30;
/// The sizes of an operand with several symbols that a variant takes, with
/// indices of 32 bits and of 64.
constexpr int64_t kNarrowElements = kMaxNarrowIndex / 16 * 15,
                  kWideElements = int64_t{1} << 36;
/// The elements of the largest tensor that is measured, and of one that keeps a
/// GPU busy.
constexpr int64_t kMaxMeasured = 1 << 28, kBusyElements = 1 << 24;

namespace {
/// How far a variant's sizes may go.
struct Reach {
  int growth = 0;
  /// Zero stands for any number.
  int64_t elements = 0;
  /// Whether it also bounds the product of the symbols that two operands share.
  bool boundsShared = false;
};

class Coverer {
public:
  Coverer(KernelOp kernel, TargetAttr target, SymbolTable &symbols)
      : kernel(kernel), trial(kernel.clone()), target(target), symbols(symbols),
        products(kernel) {}
  void run();

private:
  Axes getAxes(bool usesUsualDivisor);
  bool avoidAnEmptyTensor(Axes &axes);
  bool align(Axes &axes);
  void setSymbols(KernelOp each, const Axes &axes, double step,
                  Reach reach = {});
  Shape listDimensions();
  std::pair<Size::Values, Size::Values> measure();
  unsigned listFamilies();
  double findLastStep(const Axes &axes, int64_t maxElements = kMaxMeasured);
  Reach chooseReach(const Axes &axes, double lastStep, bool mayWiden);
  std::vector<Rung> listTiledRungs(const Axes &axes, double lastStep,
                                   Reach reach);
  std::vector<Rung> listRungsByLength(const Axes &axes, int64_t maxRungs);
  void addLadder(const Axes &axes, int64_t maxRungs, bool isMain);
  KernelOp addVariant(const Axes &axes, double step, Reach reach);

  KernelOp kernel;
  /// A copy on which symbols are tried out.
  OwningOpRef<KernelOp> trial;
  TargetAttr target;
  SymbolTable &symbols;
  SmallVector<Attribute> variants;
  SymbolProducts products;
};
} // namespace

/// The symbols are valid up to `2^growth` times their usual range. One that the
/// user gave a range is valid on all of that, whatever the growth. The bounds
/// on their products let one be large while the others are small.
void Coverer::setSymbols(KernelOp each, const Axes &axes, double step,
                         Reach reach) {
  SmallVector<SmallVector<int64_t>> limits(axes.size());
  for (const auto &[factors, most] :
       products.listLimits(reach.elements, reach.boundsShared)) {
    double sample = 1;
    for (unsigned position : factors)
      sample *= axes[position].min < 1 ? INFINITY
                                       : double(axes[position].getSample(step));
    if (sample > double(kMaxSymbol))
      continue;
    auto limit = static_cast<int64_t>(std::max(sample, most));
    for (auto [position, own] : llvm::enumerate(limits))
      own.push_back(llvm::is_contained(factors, position) ? limit : 0);
  }
  SmallVector<Attribute> declared;
  for (auto [axis, own] : llvm::zip_equal(axes, limits)) {
    int64_t sample = axis.getSample(step);
    double max =
        std::ldexp(double(axis.high),
                   axis.isDeclared ? std::max(reach.growth, 0) : reach.growth);
    for (int64_t limit : own)
      max = limit == 0 ? max : std::min(max, double(limit));
    declared.push_back(SymbolAttr::get(
        each.getContext(), axis.min,
        std::max(sample, static_cast<int64_t>(std::min(max, double(axis.max)))),
        axis.divisor, sample, RangeAttr(),
        own.empty() ? nullptr
                    : DenseI64ArrayAttr::get(each.getContext(), own)));
  }
  each->setAttr(kSymbolsAttrName, ArrayAttr::get(each.getContext(), declared));
}

static SmallVector<Value> listTensors(KernelOp kernel) {
  SmallVector<Value> values(kernel.getArguments());
  for (Operation *op : getOps(kernel))
    llvm::append_range(values, op->getResults());
  llvm::erase_if(values,
                 [](Value value) { return !isa<TensorType>(value.getType()); });
  return values;
}

Shape Coverer::listDimensions() {
  Shape sizes;
  for (Value tensor : listTensors(*trial))
    sizes.append(getSizes(tensor));
  return sizes;
}

/// Returns the elements of the largest tensor, and the points of the largest
/// op.
std::pair<Size::Values, Size::Values> Coverer::measure() {
  Size::Values elements{0, 0, 0}, points{0, 0, 0};
  auto include = [](Size::Values &largest, const Shape &shape) {
    largest.max = std::max(largest.max, shape.getProduct().getMax());
    largest.sample = std::max(largest.sample, shape.getProduct().getSample());
  };
  for (Value tensor : listTensors(*trial))
    include(elements, getSizes(tensor));
  for (auto op : trial->getOps<linalg::LinalgOp>())
    include(points, getLoopSizes(op));
  return {elements, points};
}

/// Returns a bit for each family that takes the trial kernel.
unsigned Coverer::listFamilies() {
  FailureOr<KernelStructure> structure = KernelStructure::analyze(*trial);
  unsigned families = 0;
  for (const GeneratorFamily &family : getGeneratorFamilies())
    families = 2 * families +
               (succeeded(structure) && family.apply(*structure, target));
  return families;
}

/// Takes one value off the end of a symbol's range at which some tensor may be
/// empty. Returns false if there is none.
bool Coverer::avoidAnEmptyTensor(Axes &axes) {
  SmallVector<int64_t> least =
      llvm::map_to_vector(getSymbolSizes(*trial), std::mem_fn(&Size::getMin));
  for (const Size &size : listDimensions()) {
    if (size.isAtLeast(1))
      continue;
    // Of the factors of a product, any that is zero is to blame.
    std::vector<unsigned> positions = size.listSymbols();
    std::ranges::stable_sort(positions, {},
                             [&](unsigned each) { return least[each]; });
    for (unsigned position : positions) {
      Axis &axis = axes[position];
      if (axis.isIdle || least[position] == axis.max)
        continue;
      SmallVector<int64_t> greatest = least;
      greatest[position] = std::min(axis.max, kMaxNarrowIndex);
      if (size.evaluate(greatest) < size.evaluate(least))
        axis.max -= axis.divisor;
      else
        axis.min = least[position] + axis.divisor;
      return true;
    }
  }
  return false;
}

Axes Coverer::getAxes(bool usesUsualDivisor) {
  Axes axes;
  for (SymbolAttr symbol : kernel.getSymbols()) {
    RangeAttr usual = symbol.getUsual();
    Axis &axis = axes.emplace_back(
        Axis{symbol.getMin(), symbol.getMax(), symbol.getDivisor(), 1,
             RangeAttr::getDefault(kernel.getContext()).getMax(),
             usual || symbol.getSample(), isIdleSymbol(kernel, axes.size())});
    if (symbol.getSample() != 0) {
      axis.low = axis.high = symbol.getSample();
    } else if (usual) {
      axis.low = usual.getMin();
      axis.high = usual.getMax();
      if (int64_t both = std::lcm(axis.divisor, usual.getDivisor());
          usesUsualDivisor &&
          axis.max - axis.max % both >= std::max<int64_t>(axis.min, 1))
        axis.divisor = both;
    }
  }
  auto settle = [&] {
    for (Axis &axis : axes) {
      axis.max -= axis.max % axis.divisor;
      axis.low = std::clamp(std::max<int64_t>(axis.low, 1), axis.min, axis.max);
      axis.high = std::clamp(axis.high, axis.low, axis.max);
    }
    setSymbols(*trial, axes, 0, {kMostGrowth});
  };
  // A variant has no empty tensor, as the output of a convolution could be.
  constexpr int kMaxSteps = 256;
  settle();
  for (int step = 0; step < kMaxSteps && avoidAnEmptyTensor(axes); ++step)
    settle();
  return axes;
}

/// Makes the lines of the operands whole vectors. Returns false if they already
/// are, or cannot be.
bool Coverer::align(Axes &axes) {
  setSymbols(*trial, axes, 0);
  bool isChanged = false;
  for (Value value : llvm::concat<Value>(ValueRange(trial->getArguments()),
                                         trial->getReturnedValues())) {
    if (!isa<TensorType>(value.getType()) || getShape(value).empty())
      continue;
    Size line = getSizes(value).back();
    for (unsigned position : line.listSymbols()) {
      Axis &axis = axes[position];
      int64_t divisor = std::lcm(axis.divisor, kAlignment);
      if (line.isMultipleOf(kAlignment) || divisor == axis.divisor ||
          axis.high - axis.high % divisor < axis.low)
        continue;
      axis.divisor = divisor;
      isChanged = true;
    }
  }
  return isChanged;
}

/// Sizes whose reference would take too much memory or time are not measured.
/// The last rung serves them.
double Coverer::findLastStep(const Axes &axes, int64_t maxElements) {
  if (target.isHost())
    maxElements = 1 << 16;
  int64_t maxPoints = int64_t{1} << (target.isHost() ? 22 : 38);
  constexpr int kSteps = 32;
  for (int step = kSteps; step > 0; --step) {
    setSymbols(*trial, axes, double(step) / kSteps);
    if (auto [elements, points] = measure();
        elements.sample <= maxElements && points.sample <= maxPoints)
      return double(step) / kSteps;
  }
  return 0;
}

/// The symbols grow for as long as every generator still applies. Past the
/// usual range, they must also keep indices of 32 bits, unless `mayWiden`.
Reach Coverer::chooseReach(const Axes &axes, double lastStep, bool mayWiden) {
  auto listFamiliesAt = [&](Reach reach) {
    setSymbols(*trial, axes, lastStep, reach);
    return listFamilies();
  };
  int64_t elements = mayWiden ? kWideElements : kNarrowElements;
  unsigned families = listFamiliesAt({kLeastGrowth, elements, true});
  bool boundsShared = listFamiliesAt({kMostGrowth, elements}) != families;
  auto isNarrowAt = [&](int growth) {
    setSymbols(*trial, axes, lastStep, {growth, elements, boundsShared});
    return measure().first.max < kMaxNarrowIndex;
  };
  bool staysNarrow = !mayWiden && isNarrowAt(0);
  int growth = kLeastGrowth;
  while (growth < kMostGrowth &&
         listFamiliesAt({growth + 1, elements, boundsShared}) == families &&
         (!staysNarrow || isNarrowAt(growth + 1)))
    ++growth;
  return {growth, elements, boundsShared};
}

KernelOp Coverer::addVariant(const Axes &axes, double step, Reach reach) {
  KernelOp variant = kernel.clone();
  variant.setName((kernel.getName() + "_v" + Twine(variants.size())).str());
  setSymbols(variant, axes, step, reach);
  variants.push_back(
      FlatSymbolRefAttr::get(symbols.insert(variant, kernel->getIterator())));
  return variant;
}

/// Returns none unless the kernel is a product that a GPU takes in tiles.
std::vector<Rung> Coverer::listTiledRungs(const Axes &axes, double lastStep,
                                          Reach reach) {
  setSymbols(*trial, axes, lastStep, reach);
  FailureOr<KernelStructure> structure = KernelStructure::analyze(*trial);
  if (target.isHost() || failed(structure) ||
      llvm::none_of(getGeneratorFamilies(), [&](const GeneratorFamily &family) {
        return family.tilesProducts && family.apply(*structure, target);
      }))
    return {};
  return listProductRungs(*Contraction::matchWithSiblings(*structure), axes,
                          lastStep, target.getProcessors());
}

/// Returns none unless the kernel works along rows.
std::vector<Rung> Coverer::listRungsByLength(const Axes &axes,
                                             int64_t maxRungs) {
  auto list = [&](const Size &rows, const Size &length) {
    return listRowRungs(rows, length, axes, maxRungs, [&](const Axes &held) {
      return findLastStep(held, kBusyElements);
    });
  };
  FailureOr<KernelStructure> structure = KernelStructure::analyze(kernel);
  if (failed(structure))
    return {};
  if (auto sort = dyn_cast_if_present<SortOp>(structure->sortOrScatter)) {
    Shape sizes = getSizes(sort.getKeys());
    Size length = std::exchange(sizes[sort.getDimension()], 1);
    return list(sizes.getProduct(), length);
  }
  if (structure->kind != KernelKind::Reduction &&
      structure->kind != KernelKind::Scan)
    return {};
  Operation *first = *llvm::find_if(getOps(kernel), isAnchor);
  if (std::optional<Reduction> reduction = Reduction::match(first))
    return list(reduction->getRows(), reduction->getColumns());
  std::optional<Scan> scan = Scan::match(first);
  return scan ? list(scan->getRows(), scan->getColumns()) : std::vector<Rung>();
}

void Coverer::addLadder(const Axes &axes, int64_t maxRungs, bool isMain) {
  double lastStep = findLastStep(axes);
  Reach reach = chooseReach(axes, lastStep, /*mayWiden=*/false);
  std::vector<Rung> rungs;
  if (isMain)
    rungs = listTiledRungs(axes, lastStep, reach);
  if (target.isHost())
    maxRungs = 2;
  if (rungs.empty())
    rungs = listRungsByLength(axes, maxRungs);
  if (rungs.empty())
    rungs = listEvenRungs(axes, lastStep, maxRungs);
  for (const Rung &rung : rungs)
    if (KernelOp variant = addVariant(rung.axes, rung.step, reach); rung.limit)
      variant->setAttr(kLimitAttrName,
                       Builder(kernel).getI64IntegerAttr(*rung.limit));
}

void Coverer::run() {
  Axes usual = getAxes(/*usesUsualDivisor=*/true), aligned = usual;
  Axes any = getAxes(/*usesUsualDivisor=*/false);
  // The generator for chains of reductions moves whole vectors of any row.
  FailureOr<KernelStructure> structure = KernelStructure::analyze(kernel);
  bool isChain = succeeded(structure) && structure->isCompound &&
                 structure->kind == KernelKind::Reduction;
  bool hasTwoLadders = !isChain && align(aligned);
  if (hasTwoLadders)
    addLadder(aligned, kMaxRungsOfTwoLadders, /*isMain=*/true);
  addLadder(usual, hasTwoLadders ? kMaxRungsOfTwoLadders : kMaxRungs,
            /*isMain=*/!hasTwoLadders);
  double lastStep = findLastStep(any);
  addVariant(any, 0.8 * lastStep,
             chooseReach(any, lastStep, /*mayWiden=*/true));
  kernel->setAttr(kVariantsAttrName,
                  ArrayAttr::get(kernel.getContext(), variants));

  // The kernel itself keeps its whole range, and is only checked.
  SmallVector<Attribute> own;
  for (auto [symbol, axis] : llvm::zip_equal(kernel.getSymbols(), any))
    own.push_back(SymbolAttr::get(kernel.getContext(), symbol.getMin(),
                                  symbol.getMax(), symbol.getDivisor(),
                                  axis.getSample(lastStep / 4), RangeAttr()));
  kernel->setAttr(kSymbolsAttrName, ArrayAttr::get(kernel.getContext(), own));
}

void autotune::addVariants(KernelOp kernel, TargetAttr target,
                           SymbolTable &symbols) {
  if (!kernel->hasAttr(kVariantsAttrName) &&
      llvm::any_of(kernel.getSymbols(),
                   [](SymbolAttr symbol) { return symbol.getSample() == 0; }))
    Coverer(kernel, target, symbols).run();
}

bool autotune::isFallback(KernelOp kernel) {
  return kernel->hasAttr(kVariantsAttrName);
}
