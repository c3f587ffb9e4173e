//===- Transpose.cpp - Pointwise kernels that transpose -------------------===//
//
// The result is contiguous along x, and some arguments along y. A block reads a
// tile of each of those along y into shared memory, and then computes its tile
// of the result along x:
//
//   for each such argument: shared[x][y] = argument[x][y]    threads along y
//   barrier
//   result[y][x] = body(shared[x][y], the other arguments)   threads along x
//
// Any extent may be a run-time size. `structure.extents` then holds samples,
// which only choose what is tried, and the code uses `structure.sizes`.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Transpose/Transpose.h"

#include "lib/Analysis/Ties.h"
#include "lib/CodeGen/NVGPU/SharedMemory.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace autotune;

namespace {
struct Plan {
  /// Two of the kernel's loops.
  unsigned x, y;
  SmallVector<BlockArgument> staged;
};

/// One block's tile.
class Tile {
public:
  Tile(const KernelStructure &structure, const Plan &plan, const Knobs &knobs,
       KernelFunction &function);

  void stage(BlockArgument argument, int64_t start);
  void write(ArrayRef<int64_t> starts);

private:
  /// A point of the tile, and its place there.
  struct Point {
    Indices loops;
    AffineExpr x, y;
    Int isInside;
  };

  void forEachVector(bool alongX, int64_t elementBytes,
                     function_ref<void(ArrayRef<Point>)> body);
  Int locate(const Point &point, Type type, int64_t start);

  const KernelStructure &structure;
  const Plan &plan;
  KernelFunction &function;
  Addressing &addressing;
  SharedMemory shared;
  int64_t width, height, threads;
  Indices origin;
};

class Transpose final : public Generator {
public:
  Transpose(const KernelStructure &structure, Plan plan, TargetAttr target)
      : structure(structure), plan(std::move(plan)), target(target) {}

  SmallVector<Knob> getKnobs() const override {
    return {{"tile_x", {64, 32, 128, 16, 8}},
            {"tile_y", {64, 32, 128, 16, 8}},
            {"block", {256, 128}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override;
  Traits describe(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override;

private:
  const KernelStructure &structure;
  Plan plan;
  TargetAttr target;
};
} // namespace

/// A word of padding spreads a column over the banks.
static int64_t getPitch(int64_t height, Type type) {
  return height * getByteSize(type) + std::max<int64_t>(getByteSize(type), 4);
}

static Shape countTiles(const KernelStructure &structure, const Plan &plan,
                        const Knobs &knobs) {
  Shape counts = structure.sizes;
  counts[plan.x] = counts[plan.x].ceilDiv(knobs.at("tile_x"));
  counts[plan.y] = counts[plan.y].ceilDiv(knobs.at("tile_y"));
  return counts;
}

/// Where each staged tile starts in shared memory, and then where the last
/// ends.
static SmallVector<int64_t> layOut(const Plan &plan, const Knobs &knobs) {
  SmallVector<int64_t> starts{0};
  for (BlockArgument argument : plan.staged)
    starts.push_back(
        starts.back() +
        knobs.at("tile_x") *
            getPitch(knobs.at("tile_y"), getElementTypeOrSelf(argument)));
  return starts;
}

Tile::Tile(const KernelStructure &structure, const Plan &plan,
           const Knobs &knobs, KernelFunction &function)
    : structure(structure), plan(plan), function(function),
      addressing(function.addressing), shared(function),
      width(knobs.at("tile_x")), height(knobs.at("tile_y")),
      threads(knobs.at("block")) {
  Int rest = function.emit.getBlockIndex();
  Shape counts = countTiles(structure, plan, knobs);
  for (const Size &count : llvm::reverse(counts)) {
    Int tiles = addressing.materialize(count).to(function.emit.getI32Type());
    // The outermost loop can do without a slow division by a run-time size.
    bool isReduced = &count == counts.begin() && !count.isStatic();
    origin.insert(origin.begin(), addressing.addVariable(
                                      isReduced ? rest : rest % tiles, count));
    rest = rest / tiles;
  }
  origin[plan.x] = origin[plan.x] * width;
  origin[plan.y] = origin[plan.y] * height;
}

void Tile::forEachVector(bool alongX, int64_t elementBytes,
                         function_ref<void(ArrayRef<Point>)> body) {
  int64_t length = alongX ? width : height, lines = alongX ? height : width;
  int64_t vector =
      std::gcd(structure.sizes[alongX ? plan.x : plan.y].getDivisor(),
               std::min(16 / elementBytes, width * height / threads));
  int64_t across = length / vector, down = threads / across;
  Int thread = function.emit.getThreadIndex();
  AffineExpr first = addressing.addVariable(thread % across, across) * vector,
             line = addressing.addVariable(thread / across, down);
  for (int64_t skipped = 0; skipped < lines; skipped += down) {
    SmallVector<Point> points;
    for (int64_t lane = 0; lane < vector; ++lane) {
      Point &point =
          points.emplace_back(Point{origin, first + lane, line + skipped});
      if (!alongX)
        std::swap(point.x, point.y);
      for (auto [loop, index] :
           {std::pair(plan.x, point.x), std::pair(plan.y, point.y)}) {
        point.isInside =
            both(point.isInside, addressing.isInRange(origin[loop] + index,
                                                      structure.sizes[loop]));
        point.loops[loop] =
            addressing.clamp(origin[loop] + index, structure.sizes[loop]);
      }
    }
    body(points);
  }
}

Int Tile::locate(const Point &point, Type type, int64_t start) {
  return addressing
      .materialize(point.x * getPitch(height, type) +
                   point.y * getByteSize(type) + start)
      .to(function.emit.getI32Type());
}

void Tile::stage(BlockArgument argument, int64_t start) {
  Type type = getElementTypeOrSelf(argument);
  forEachVector(
      /*alongX=*/false, getByteSize(type), [&](ArrayRef<Point> points) {
        for (const Point &point : points)
          for (const Access &access :
               structure.getAccesses(addressing.getDomain(), point.loops))
            if (access.argument == argument)
              shared.store(
                  locate(point, type, start),
                  addressing.load(function.buffers[argument.getArgNumber()],
                                  access.offset));
      });
}

void Tile::write(ArrayRef<int64_t> starts) {
  ResultWriter results(structure, function);
  forEachVector(
      /*alongX=*/true,
      getByteSize(
          getElementTypeOrSelf(structure.kernel.getResultTypes().front())),
      [&](ArrayRef<Point> points) {
        for (const Point &point : points) {
          for (auto [argument, start] : llvm::zip_first(plan.staged, starts)) {
            Type type = getElementTypeOrSelf(argument);
            function.evaluator.bind(
                argument,
                shared.load(locate(point, type, start), type, 1).front());
          }
          results.add(point.loops, points.front().isInside);
        }
        results.flush();
      });
}

StringRef Transpose::findViolation(const Knobs &knobs) const {
  constexpr int64_t kSharedBytes = int64_t{48} * 1024;
  int64_t width = knobs.at("tile_x"), height = knobs.at("tile_y");
  if (width * height > 32 * knobs.at("block") ||
      layOut(plan, knobs).back() > kSharedBytes)
    return "a tile must fit in registers and in shared memory";
  if (width * height < knobs.at("block"))
    return "each thread needs an element";
  if (countTiles(structure, plan, knobs).getProduct().getMin() > INT32_MAX)
    return "a grid must not have so many blocks";
  return "";
}

StringRef Transpose::findDrawback(const Knobs &knobs) const {
  int64_t width = knobs.at("tile_x"), height = knobs.at("tile_y");
  for (auto [side, extent] : {std::pair(width, structure.extents[plan.x]),
                              std::pair(height, structure.extents[plan.y])}) {
    if (side >= 2 * extent)
      return "a smaller tile covers the same elements";
    if (side < 32 && side < extent)
      return "a narrow tile is only for a side that is as narrow";
  }
  if (width * height < 1024 && std::max(width, height) < 128 &&
      (width < structure.extents[plan.x] || height < structure.extents[plan.y]))
    return "a block would have too little to do";
  return "";
}

Traits Transpose::describe(const Knobs &knobs) const {
  int64_t width = knobs.at("tile_x"), height = knobs.at("tile_y"),
          x = structure.extents[plan.x], y = structure.extents[plan.y],
          tiles = llvm::divideCeilSigned(x, width) *
                  llvm::divideCeilSigned(y, height);
  Traits traits = describeWaves(structure.countPoints(structure.parallelLoops) /
                                    std::max<int64_t>(x * y, 1) * tiles,
                                target);
  traits.append({{"block_threads", knobs.at("block")},
                 {"held", width * height / knobs.at("block")},
                 {"row_padding", double(tiles * width * height) /
                                         double(std::max<int64_t>(x * y, 1)) -
                                     1}});
  return traits;
}

void Transpose::build(const Knobs &knobs, CandidateBuilder &candidate) const {
  SmallVector<int64_t> starts = layOut(plan, knobs);
  Launch launch;
  launch.setBlocks(countTiles(structure, plan, knobs).getProduct());
  launch.block[0] = knobs.at("block");
  launch.sharedBytes = starts.back();
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    Tile tile(structure, plan, knobs, function);
    for (auto [argument, start] : llvm::zip_first(plan.staged, starts))
      tile.stage(argument, start);
    gpu::BarrierOp::create(function.emit);
    tile.write(starts);
  });
}

/// Whether each access is in range, and `getAccesses` knows them all.
static bool readsPlainly(KernelOp kernel) {
  return !kernel
              .walk([](Operation *op) {
                return isa<tensor::PadOp, tensor::ConcatOp,
                           tensor::InsertSliceOp, tensor::ExtractOp>(op) &&
                               !isTiedUpdate(op)
                           ? WalkResult::interrupt()
                           : WalkResult::advance();
              })
              .wasInterrupted();
}

Match autotune::matchTranspose(const KernelStructure &structure,
                               TargetAttr target) {
  constexpr int64_t kMinSide = 8;
  SmallVector<unsigned> loops =
      llvm::filter_to_vector(structure.parallelLoops, [&](unsigned loop) {
        return structure.sizes[loop].getMax() > 1;
      });
  if (structure.anchor || structure.isCompound)
    return Match::decline("the kernel has loops of its own");
  if (structure.mayBeEmpty())
    return Match::decline("a tensor may be empty");
  if (loops.size() < 2 || structure.extents[loops.back()] < kMinSide)
    return Match::decline("the result has no two sides to cut tiles from");
  if (llvm::any_of(structure.kernel.getArguments(), holdsComplex))
    return Match::decline("the kernel reads complex numbers");
  if (!readsPlainly(structure.kernel))
    return Match::decline("the kernel pads, joins or gathers");

  IndexDomain domain(target.getContext());
  Indices point = domain.addVariables(structure.sizes);
  SmallVector<Access> accesses = structure.getAccesses(domain, point);
  Plan plan{loops.pop_back_val()};
  for (unsigned loop : loops) {
    plan.y = loop;
    for (const Access &access : accesses)
      if (structure.extents[loop] >= kMinSide &&
          domain.decompose(access.offset).getCoefficient(point[loop]) == 1 &&
          access.offset.isFunctionOfDim(plan.x) &&
          !getElementTypeOrSelf(access.argument).isInteger(1) &&
          !getElementTypeOrSelf(access.argument).isIndex() &&
          llvm::count_if(accesses, [&](const Access &other) {
            return other.argument == access.argument;
          }) == 1)
        plan.staged.push_back(access.argument);
    if (!plan.staged.empty())
      return std::make_unique<Transpose>(structure, std::move(plan), target);
  }
  return Match::decline("no argument is read across its lines");
}
