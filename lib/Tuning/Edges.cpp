//===- Edges.cpp - The awkward sizes of a dynamic kernel ------------------===//
//
// One binary serves all of a kernel's sizes, and is timed at one. Faults in its
// guards show at others: where a tensor is empty, where all are as small as
// they can be, and where the last tile holds a single element.
//
//===----------------------------------------------------------------------===//

#include "lib/Tuning/Edges.h"

#include "autotune/Analysis/KernelStructure.h"
#include "autotune/Analysis/Numerics.h"
#include "autotune/Analysis/Sizes.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include <set>

using namespace mlir;
using namespace autotune;

using Point = SmallVector<int64_t>;

/// Every tile whose side is a power of two divides this.
constexpr int64_t kLargestTile = 256;
constexpr size_t kMaxEmptyEdges = 3;

/// The symbol's least value above `floor`, or else its greatest.
static int64_t getValueAbove(const Size &symbol, int64_t floor) {
  int64_t divisor = symbol.getDivisor();
  return std::clamp((floor / divisor + 1) * divisor, symbol.getMin(),
                    symbol.getMax());
}

/// Whether a check at `point` costs little beside the timing of a candidate.
static bool isSmall(KernelOp kernel, const Point &point, TargetAttr target) {
  double maxElements = target.isHost() ? 0x1p13 : 0x1p22;
  double maxPoints = target.isHost() ? 0x1p17 : 0x1p30;
  auto count = [&](const Shape &shape) {
    double product = 1;
    for (const Size &size : shape)
      product *= double(size.evaluate(point));
    return product;
  };
  // A kernel need not have a linalg op.
  SmallVector<Value> tensors = kernel.getReturnedValues();
  for (Operation *op : getOps(kernel))
    if (isSortOrScatter(op))
      llvm::append_range(tensors, op->getOperands());
  for (Value tensor : tensors)
    if (Shape shape = getSizes(tensor);
        !shape.getProduct().isStatic() && count(shape) > maxElements)
      return false;
  return llvm::all_of(kernel.getOps<linalg::LinalgOp>(),
                      [&](linalg::LinalgOp op) {
                        return count(getLoopSizes(op)) <= maxPoints &&
                               count(getSizes(op->getResult(0))) <= maxElements;
                      });
}

/// Each symbol is one past a tile. Where that is too much work, the tiles of
/// the symbols that are farthest above their samples shrink first.
static Point findPastTiles(KernelOp kernel, const Shape &symbols,
                           TargetAttr target) {
  Point tiles(symbols.size(), kLargestTile), point(symbols.size());
  while (true) {
    for (auto [value, symbol, tile] : llvm::zip_equal(point, symbols, tiles))
      value = getValueAbove(symbol, tile);
    auto getExcess = [&](size_t each) {
      return double(tiles[each] - 1) / double(symbols[each].getSample());
    };
    size_t worst = std::ranges::max(llvm::to_vector(llvm::seq(symbols.size())),
                                    {}, getExcess);
    if (tiles[worst] == 1 || isSmall(kernel, point, target))
      return point;
    tiles[worst] /= 2;
  }
}

static std::set<Point> listEdges(KernelOp kernel, TargetAttr target) {
  Shape symbols = getSymbolSizes(kernel);
  auto getAllAbove = [&](int64_t floor) -> Point {
    return llvm::map_to_vector(symbols, [&](const Size &symbol) {
      return getValueAbove(symbol, floor);
    });
  };
  std::set<Point> edges;
  for (auto [position, symbol] : llvm::enumerate(symbols))
    if (symbol.getMin() == 0 && edges.size() < kMaxEmptyEdges) {
      Point point = getAllAbove(1);
      point[position] = 0;
      edges.insert(point);
    }
  edges.insert(getAllAbove(0));
  edges.insert(findPastTiles(kernel, symbols, target));
  edges.erase(symbols.getSamples());
  return edges;
}

FailureOr<std::vector<Edge>> autotune::addEdges(gpu::GPUModuleOp module,
                                                KernelOp kernel,
                                                TargetAttr target) {
  std::vector<Edge> edges;
  if (!kernel.isDynamic())
    return edges;
  SymbolTable functions(module);
  for (const Point &point : listEdges(kernel, target)) {
    FailureOr<GeneratedKernel> reference =
        generatePlainLoops(kernel, target, point);
    if (failed(reference))
      return failure();
    for (Launch &launch : reference->plan.launches) {
      Operation *function = reference->module->lookupSymbol(launch.entry);
      function->remove();
      launch.entry = functions.insert(function).str();
    }
    edges.push_back({getSignature(*specialize(kernel, point), target),
                     std::move(reference->plan)});
    llvm::append_range(edges.back().signature.symbols, point);
  }
  return edges;
}
