//===- Launches.cpp - The launches that run a chain -----------------------===//
//
// One launch does it all, unless a row is spread over blocks that cannot meet:
//
//   for each sweep:
//     launch: each block stores its state for its part of the row
//     launch: a team joins those parts, and stores the totals
//   launch: each block writes the results of its part
//
// If the results have one element for each row, the last join writes them.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Rows/Launches.h"

#include "lib/CodeGen/Generators/Rows/Passes.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::rows;

static SmallVector<Type> listStateTypes(const RowChain &chain) {
  SmallVector<Type> types;
  for (const Reduction &reduction : chain.reductions)
    types.append(Reducer::getStateTypes(reduction));
  return types;
}

int64_t rows::getSharedBytes(const RowChain &chain, const TeamShape &shape) {
  // A variance has two more values before its mean is known.
  size_t values = listStateTypes(chain).size() +
                  (shape.isSpread() ? chain.reductions.size() / 2 * 2 : 0);
  return int64_t(values) * shape.getSharedBytes();
}

/// The teams that take a spread row's parts as their columns.
static TeamShape getJoiningShape(const TeamShape &shape) {
  TeamShape joining{
      .rows = shape.rows,
      .columns = shape.splits,
      .isColumnMajor = true,
      .vector = 1,
      .threads = static_cast<int64_t>(std::min<uint64_t>(
          llvm::PowerOf2Ceil(llvm::divideCeil(shape.splits, 4)), 32))};
  joining.teams = std::max<int64_t>(8, 64 / joining.threads);
  joining.unroll = std::min<int64_t>(joining.countTrips().getMax(), 16);
  return joining;
}

namespace {
class RowLaunches {
public:
  RowLaunches(const KernelStructure &structure, const RowChain &chain,
              CandidateBuilder &candidate)
      : structure(structure), chain(chain), candidate(candidate) {}

  void addWhole(const TeamShape &shape);
  void addSpread(const TeamShape &shape);

private:
  /// Positions in `KernelFunction::buffers`.
  using Scratch = SmallVector<unsigned>;
  using Totals = SmallVector<std::pair<const Reduction *, Scratch>>;

  Scratch addScratch(TypeRange types, const Size &elements) {
    return llvm::map_to_vector(
        types, [&](Type type) { return candidate.addScratch(type, elements); });
  }
  Totals addTotals(const Sweep &sweep, const Size &rows);
  static SmallVector<Buffer> get(KernelFunction &function,
                                 const Scratch &scratch) {
    return llvm::map_to_vector(
        scratch, [&](unsigned buffer) { return function.buffers[buffer]; });
  }
  void addLaunch(const TeamShape &shape, const Twine &suffix,
                 function_ref<void(Passes &, KernelFunction &)> body);

  const KernelStructure &structure;
  const RowChain &chain;
  CandidateBuilder &candidate;
  /// Where the launches so far have left their totals.
  Totals known;
};
} // namespace

RowLaunches::Totals RowLaunches::addTotals(const Sweep &sweep,
                                           const Size &rows) {
  Totals totals;
  for (const Tally &tally : sweep)
    for (const Reduction &reduction : tally.reductions) {
      SmallVector<Type> types;
      for (unsigned output : llvm::seq(reduction.op->getNumResults()))
        types.push_back(getAccumulatorType(reduction.op, output));
      totals.emplace_back(&reduction, addScratch(types, rows));
    }
  return totals;
}

void RowLaunches::addLaunch(
    const TeamShape &shape, const Twine &suffix,
    function_ref<void(Passes &, KernelFunction &)> body) {
  Launch launch{suffix.str()};
  launch.setBlocks(shape.countBlocks());
  launch.block[0] = shape.threads * shape.teams;
  launch.sharedBytes = getSharedBytes(chain, shape);
  if (shape.isCluster)
    launch.cluster = shape.splits;
  candidate.addLaunch(launch, [&](KernelFunction &function) {
    branchOnLength(shape, function, [&](const TeamShape &arm) {
      Passes passes(structure, chain, arm, function);
      for (const auto &[reduction, totals] : known)
        passes.loadTotals(*reduction, get(function, totals));
      body(passes, function);
    });
  });
}

void RowLaunches::addWhole(const TeamShape &shape) {
  if (shape.isCluster)
    addScratch(listStateTypes(chain), shape.splits * shape.rows);
  addLaunch(shape, "", [](Passes &passes, KernelFunction &) { passes.run(); });
}

void RowLaunches::addSpread(const TeamShape &shape) {
  SmallVector<Sweep> sweeps = planSweeps(chain, /*staysInRegisters=*/false);
  size_t handedOn = sweeps.size() - !chain.hasColumns();
  SmallVector<Scratch> parts;
  SmallVector<Totals> totals(sweeps.size());
  for (auto [number, sweep] : llvm::enumerate(sweeps)) {
    parts.push_back(
        addScratch(getStateTypes(sweep), shape.splits * shape.rows));
    if (number < handedOn)
      totals[number] = addTotals(sweep, shape.rows);
  }

  for (auto [number, sweep] : llvm::enumerate(sweeps)) {
    std::string suffix = number == 0 ? "" : "_" + std::to_string(number);
    addLaunch(shape, suffix, [&](Passes &passes, KernelFunction &function) {
      passes.storeParts(sweep, get(function, parts[number]));
    });
    addLaunch(getJoiningShape(shape), suffix + "_finish",
              [&](Passes &passes, KernelFunction &function) {
                passes.finishParts(sweep, get(function, parts[number]));
                for (const auto &[reduction, scratch] : totals[number])
                  passes.storeTotals(*reduction, get(function, scratch));
                if (number == handedOn)
                  passes.write();
              });
    known.append(totals[number]);
  }
  if (chain.hasColumns())
    addLaunch(shape, "_write",
              [](Passes &passes, KernelFunction &) { passes.write(); });
}

void rows::addRowLaunches(const KernelStructure &structure,
                          const RowChain &chain, const TeamShape &shape,
                          CandidateBuilder &candidate) {
  RowLaunches launches(structure, chain, candidate);
  if (shape.isSpread())
    launches.addSpread(shape);
  else
    launches.addWhole(shape);
}
