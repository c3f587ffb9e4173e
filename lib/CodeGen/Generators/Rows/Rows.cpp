//===- Rows.cpp - Reductions by teams of threads --------------------------===//
//
// A team of threads, from part of a warp to a whole block, takes each row:
//
//   for each reduction of the chain:
//     partial = combine(the thread's columns of the row, a vector at a time)
//     total = combine(the team's partials)   by shuffles, then shared memory
//   store the epilogue of the totals, for the row or for each of its columns
//
// With `resident`, a thread loads its columns once and keeps them in registers.
// With `split`, several blocks share a row, and later launches join their
// parts. A few blocks of a chain form a cluster instead, which can keep a row
// in registers that is too long for one block.
//
// The rows and their length may be run-time sizes. Their samples choose what is
// tried, and RunTimeRow.cpp makes each choice right for every length. It also
// gives vectors to rows of an odd length, such as a vocabulary of 50,257.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Rows/Rows.h"

#include "autotune/Analysis/Contraction.h"
#include "autotune/Target/Targets.h"
#include "lib/CodeGen/Generators/Rows/Launches.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::rows;

/// The edges of a shorter row would cost more than its vectors save.
constexpr int64_t kMinRowWithEdges = 128;

/// That every GPU with clusters can run.
constexpr int64_t kMaxClusterBlocks = 8;

namespace {
class Rows final : public Generator {
public:
  Rows(const KernelStructure &structure, RowChain matched, TargetAttr target);

  SmallVector<Knob> getKnobs() const override;
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;
  Traits describe(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override {
    addRowLaunches(structure, chain, getShape(knobs), candidate);
  }

private:
  bool hasDenseRows(BlockArgument argument) const;
  TeamShape getShape(const Knobs &knobs) const;
  int64_t getMaxResidentTrips(const Knobs &knobs) const;

  const KernelStructure &structure;
  RowChain chain;
  TargetAttr target;
  /// All but what the knobs set.
  TeamShape base;
  int64_t elementBytes = 4;
  /// If this is wider than `base.vector`, rows have edges with it.
  int64_t widestVector = 1;
  /// A wider vector would not be one load.
  int64_t alignedVector = 1;
};
} // namespace

/// Follows the order of the largest array that the first reduction reads.
Rows::Rows(const KernelStructure &structure, RowChain matched,
           TargetAttr target)
    : structure(structure), chain(std::move(matched)), target(target) {
  const Reduction &first = chain.reductions.front();
  base = {.rows = first.getRows(), .columns = first.getColumns()};
  KernelStructure loops = KernelStructure::ofAnchor(first.op);
  IndexDomain domain(target.getContext());
  Indices point = domain.addVariables(loops.sizes);
  auto getInnermost = [&](ArrayRef<unsigned> group) {
    auto found = llvm::find_if(llvm::reverse(group), [&](unsigned loop) {
      return loops.sizes[loop].getMax() > 1;
    });
    return found == group.rend() ? AffineExpr() : point[*found];
  };
  int64_t largest = 0;
  bool isDense = false;
  Size neighbours = 1;
  for (const Access &access : loops.getAccesses(domain, point))
    if (int64_t bytes = getSizes(access.argument).getProduct().getSample() *
                        getByteSize(getElementTypeOrSelf(access.argument));
        bytes > largest && bytes >= first.rows * first.columns) {
      largest = bytes;
      if (structure.kind == KernelKind::Contraction && !target.isHost() &&
          bytes >= kStreamedBytes)
        base.streamed = access.argument;
      isDense =
          (!base.columns.isStatic() || first.columns >= kMinRowWithEdges) &&
          hasDenseRows(access.argument);
      elementBytes = getByteSize(getElementTypeOrSelf(access.argument));
      LinearForm offset = domain.decompose(access.offset);
      base.isColumnMajor =
          offset.getCoefficient(getInnermost(first.rowLoops)) == 1;
      // Rows are neighbours only until their loops step over the columns.
      neighbours = 1;
      for (unsigned loop : llvm::reverse(first.rowLoops))
        if (!neighbours.isStatic() ||
            offset.getCoefficient(point[loop]) == neighbours.getMax())
          neighbours = neighbours * loops.sizes[loop];
    }
  int64_t whole = std::min<int64_t>(16 / elementBytes, 8);
  base.vector = std::gcd(
      (base.isColumnMajor ? base.rows : base.columns).getDivisor(), whole);
  alignedVector =
      base.isColumnMajor ? std::gcd(neighbours.getDivisor(), whole) : whole;
  widestVector = isDense && !base.isColumnMajor ? whole : base.vector;
}

/// Whether the first reduction reads the argument as one row after another.
bool Rows::hasDenseRows(BlockArgument argument) const {
  const Reduction &first = chain.reductions.front();
  IndexDomain domain(target.getContext());
  AffineExpr row = domain.addVariable(base.rows),
             column = domain.addVariable(base.columns);
  AffineExpr dense =
      domain.simplify(row * domain.getExpr(base.columns) + column);
  return getSizes(argument).getProduct() == base.rows * base.columns &&
         llvm::any_of(KernelStructure::ofAnchor(first.op).getAccesses(
                          domain, first.getLoops(domain, row, column)),
                      [&](const Access &access) {
                        return access.argument == argument &&
                               access.offset == dense;
                      });
}

SmallVector<Generator::Knob> Rows::getKnobs() const {
  SmallVector<int64_t> splits{1}, vectors{widestVector};
  if (structure.anchor)
    for (int64_t parts = 2;
         parts <= 1024 && parts * 64 <= base.columns.getSample(); parts *= 2)
      splits.push_back(parts);
  else if (target.isHost() || hasFeature(target, GpuFeature::Clusters))
    for (int64_t parts = 2;
         parts <= kMaxClusterBlocks &&
         parts * (base.isColumnMajor ? 256 : 2048) <= base.columns.getSample();
         parts *= 2)
      splits.push_back(parts);
  for (int64_t parts = 2 * kMaxClusterBlocks;
       !structure.anchor && parts <= 1024 &&
       parts * (base.isColumnMajor ? 256 : 8192) <= base.columns.getSample();
       parts *= 2)
    splits.push_back(parts);
  if (base.isColumnMajor && base.vector > 2)
    vectors.push_back(2);
  if (!llvm::is_contained(vectors, alignedVector) &&
      alignedVector < base.vector)
    vectors.push_back(alignedVector);
  if (widestVector > base.vector)
    vectors.push_back(base.vector);
  return {{"threads", {32, 16, 8, 4, 2, 1, 64, 128, 256, 512, 1024}},
          {"block", {256, 128, 512, 1024}},
          {"vector", vectors},
          {"resident", {1, 0}},
          {"split", splits}};
}

/// The trips that keep a row resident. A variant of a kernel serves lengths up
/// to about twice its sample.
static int64_t countWantedTrips(TeamShape shape) {
  shape.columns =
      std::min(2 * shape.columns.getSample(), shape.columns.getMax());
  return std::max<int64_t>(shape.countTrips().getMax(), 1);
}

int64_t Rows::getMaxResidentTrips(const Knobs &knobs) const {
  int64_t elements = knobs.at("block") > 512 || structure.anchor ? 56 : 104;
  // With a run-time length there are several copies of the trips to compile.
  constexpr int64_t kMaxCopiedTrips = 36;
  return std::min(elements / knobs.at("vector"),
                  base.columns.isStatic() ? elements : kMaxCopiedTrips);
}

TeamShape Rows::getShape(const Knobs &knobs) const {
  TeamShape shape = base;
  shape.vector = knobs.at("vector");
  shape.threads = knobs.at("threads");
  shape.teams = std::max<int64_t>(knobs.at("block") / shape.threads, 1);
  shape.splits = knobs.at("split");
  shape.isCluster = shape.splits > 1 && shape.splits <= kMaxClusterBlocks &&
                    !structure.anchor;
  shape.isResident = knobs.at("resident");
  shape.unroll = shape.isResident ? std::min(countWantedTrips(shape),
                                             getMaxResidentTrips(knobs))
                                  : shape.getLoopUnroll();
  return shape;
}

StringRef Rows::findViolation(const Knobs &knobs) const {
  TeamShape shape = getShape(knobs);
  int64_t block = knobs.at("block"), trips = shape.countTrips().getMax();
  if (shape.threads > block || (block > (shape.isColumnMajor ? 512 : 256) &&
                                (shape.isColumnMajor || shape.teams > 1)))
    return "a block holds whole teams, and is large only for one";
  if (shape.countSharers() * shape.getWidth() / 2 >= shape.columns.getMax())
    return "a team must not be twice as wide as its rows";
  if (shape.isResident && shape.columns.isStatic() && trips > shape.unroll)
    return "a thread's part of a row must fit in registers";
  if (!shape.isResident && trips <= shape.unroll)
    return "a loop must be longer than its unrolled body";
  if (getSharedBytes(chain, shape) > target.getSharedBytes())
    return "the warps' results must fit in shared memory";
  return shape.countBlocks().getMin() > INT32_MAX
             ? "a grid must not have so many blocks"
             : "";
}

StringRef Rows::findDrawback(const Knobs &knobs) const {
  constexpr int64_t kEnoughThreads = 1 << 19, kLongPart = 1 << 17;
  TeamShape shape = getShape(knobs);
  int64_t block = knobs.at("block"), trips = shape.countTrips().getSample();
  if (shape.vector > alignedVector)
    return "the vectors would not be aligned";
  if (block > 128 &&
      shape.teams * shape.countOwnRows() >= 2 * shape.rows.getSample())
    return "half of the teams or more would be idle";
  if (shape.countSharers() * shape.getWidth() >= 2 * shape.columns.getSample())
    return "a team would be twice as wide as the usual rows";
  if (!shape.isResident && trips <= shape.unroll)
    return "the usual rows are too short for a loop";
  // No team is larger than 1024 threads, so that one may fall short.
  if (shape.isResident &&
      shape.unroll < (shape.threads < 1024 ? countWantedTrips(shape) : trips))
    return "the usual rows do not fit in registers";
  if (int64_t lines = shape.isColumnMajor
                          ? shape.rows.getSample() * elementBytes / 128
                          : shape.rows.getSample();
      !structure.anchor && shape.isSpread() &&
      lines * kMaxClusterBlocks > 2 * target.getProcessors())
    return "clusters would fill the GPU, and need only one launch";
  if (int64_t blocks = shape.countBlocks().getSample();
      !structure.anchor && 4 * blocks <= target.getProcessors() &&
      shape.rows.getSample() * shape.columns.getSample() / blocks > kLongPart)
    return "a few blocks would have much to read, and the others nothing";
  if (shape.hasEdges() && 2 * shape.countSharers() < shape.vector)
    return "a thread would take many columns of the edges";
  if (shape.splits > 1 &&
      ((!(shape.isCluster && shape.isResident) &&
        shape.countBlocks().getSample() * block > kEnoughThreads) ||
       trips < 4))
    return "a smaller split gives enough threads";
  if (shape.isColumnMajor && shape.countWarps() * shape.vector > 128)
    return "a thread would add up too many of the others' results";
  if (!shape.isColumnMajor && shape.threads < kWarpThreads && trips > 32)
    return "so long a row takes a whole warp";
  return "";
}

/// The cycles that a processor takes to issue its instructions, or to wait.
double Rows::estimateCost(const Knobs &knobs) const {
  constexpr double kLatency = 900, kLaunch = 3500;
  TeamShape shape = getShape(knobs);
  int64_t block = shape.threads * shape.teams;
  auto passes = double(chain.reductions.size() + chain.hasColumns());
  int64_t trips = std::max<int64_t>(shape.countTrips().getSample(), 1);
  auto chunks = double(llvm::divideCeilSigned(trips, shape.unroll));
  double loads = chunks > 1 || shape.isSpread() ? passes : 1;
  int64_t held = shape.unroll * shape.vector;
  double combining =
      double(shape.countOwnRows()) *
      (8 * std::log2(double(shape.threads)) + 2 * double(shape.countWarps()));
  int64_t edges =
      shape.hasEdges()
          ? llvm::divideCeilSigned(2 * shape.vector, shape.countSharers())
          : 0;
  auto computed = double(std::min(trips, shape.unroll) * shape.vector + edges);
  double instructions = 40 + passes * (chunks * computed * 4 + combining) +
                        loads * double(trips + edges) * 12;

  int64_t blocks = llvm::divideCeilSigned(shape.countBlocks().getSample(),
                                          target.getProcessors());
  int64_t resident = std::clamp<int64_t>(
      65536 / (block * (32 + held * (structure.anchor ? 1 : 2))), 1,
      2048 / block);
  // A cluster's totals go to memory and back.
  double meetings = shape.isCluster ? 2 * double(chain.reductions.size()) : 0;
  double issue = double(blocks * block) / 128 * instructions;
  double wait = double(llvm::divideCeilSigned(blocks, resident)) *
                (kLatency * (chunks * loads + meetings) + 2 * instructions);
  int64_t run = std::min(shape.isColumnMajor ? shape.teams : shape.threads,
                         kWarpThreads) *
                shape.vector;
  bool isCoalesced =
      run * elementBytes >= 128 ||
      run >= (shape.isColumnMajor ? shape.rows : shape.columns).getSample();
  // Memory is fastest when short blocks read it from one end to the other.
  double disorder = shape.streamed ? double(std::max<int64_t>(trips, 2)) : 1;
  return (std::max(issue, wait) + 0.3 * std::min(issue, wait)) *
             (isCoalesced                ? 1
              : run * elementBytes >= 32 ? 1.5
                                         : 4) *
             disorder +
         (shape.isSpread() ? kLaunch * (structure.anchor ? 1 : passes) : 0);
}

Traits Rows::describe(const Knobs &knobs) const {
  TeamShape shape = getShape(knobs);
  int64_t trips = shape.countTrips().getSample(),
          columns = shape.columns.getSample(),
          across = shape.isColumnMajor ? shape.teams : shape.threads;
  Traits traits = describeWaves(shape.countBlocks().getSample(), target,
                                shape.isCluster ? shape.splits : 1);
  traits.append(
      {{"cycles", estimateCost(knobs)},
       {"steps", trips},
       {"held", std::min(trips, shape.unroll) * shape.vector},
       {"block_threads", shape.threads * shape.teams},
       {"read_run", across * shape.vector * elementBytes},
       {"load_bytes", shape.vector * elementBytes},
       {"column_padding",
        std::max(double(trips * shape.countSharers() * shape.getWidth()) /
                         double(columns) -
                     1,
                 0.0)},
       {"row_length", columns},
       {"passes", chain.reductions.size() + chain.hasColumns()},
       {"is_column_major", shape.isColumnMajor},
       {"has_edges", shape.hasEdges()},
       {"is_cluster", shape.isCluster}});
  return traits;
}

Match autotune::matchRows(const KernelStructure &structure, TargetAttr target) {
  if (structure.mayBeEmpty())
    return Match::decline("a tensor may be empty");
  if (structure.isCompound) {
    std::optional<RowChain> chain = RowChain::match(
        getOps(structure.kernel), structure.kernel.getReturnedValues());
    if (!chain)
      return Match::decline("the reductions are not over the same rows");
    return std::make_unique<Rows>(structure, std::move(*chain), target);
  }
  std::optional<Reduction> reduction = Reduction::match(structure.anchor);
  if (!reduction)
    return Match::decline(
        "it knows no way to join the results of parts of a row");
  if (reduction->columns < kWarpThreads)
    return Match::decline("a row is shorter than a warp");
  // The gradient of a depthwise filter has few results, each a long sum.
  constexpr int64_t kLongWindow = 256, kFewResults = 1 << 17;
  if (std::optional<Contraction> product =
          Contraction::matchWithSiblings(structure);
      product &&
      (std::min(product->rows, product->columns) > 1 ||
       (product->isConvolution() &&
        (product->depth < kLongWindow || reduction->rows > kFewResults))))
    return Match::decline("the product reuses its factors, which takes tiles");
  return std::make_unique<Rows>(structure, RowChain{.reductions = {*reduction}},
                                target);
}
