//===- Scan.cpp - Scans, and reductions in order --------------------------===//
//
// A team of threads takes each row, a chunk at a time:
//
//   carry = the initial accumulators
//   for each chunk:
//     own = combine(the thread's `items` consecutive columns)
//     before, total = scan(the team's own)      by shuffles, then shared memory
//     run the op on those columns from combine(carry, before), and store
//     carry = combine(carry, total)
//
// With `split`, several teams share a row. A first launch finds the total of
// each part, and a team's carry starts with those before its own. With `chain`,
// each chunk has a block, which waits for the totals before it, so the input is
// read only once. A team of one thread needs no combiner, and takes any
// recurrence.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Scan/Scan.h"

#include "lib/CodeGen/Generators/Scan/Chunks.h"

#include <cmath>

using namespace mlir;
using namespace autotune;
using scan::ScanShape;

namespace {
class ScanGenerator final : public Generator {
public:
  ScanGenerator(const KernelStructure &structure, Scan matched,
                TargetAttr target);

  SmallVector<Knob> getKnobs() const override {
    return {{"threads", {128, 256, 512, 64, 32, 16, 8, 4, 2, 1}},
            {"items", {8, 4, 16, 2, 1}},
            {"split", {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024}},
            {"chain", {0, 1}}};
  }
  StringRef findViolation(const Knobs &knobs) const override;
  StringRef findDrawback(const Knobs &knobs) const override;
  double estimateCost(const Knobs &knobs) const override;
  void build(const Knobs &knobs, CandidateBuilder &candidate) const override {
    addScanLaunches(structure, scan, getShape(knobs), candidate);
  }

private:
  ScanShape getShape(const Knobs &knobs) const;

  const KernelStructure &structure;
  Scan scan;
  TargetAttr target;
  bool isColumnMajor = false;
  int64_t elementBytes = 4;
};
} // namespace

/// Follows the order of the largest array that the op reads.
ScanGenerator::ScanGenerator(const KernelStructure &structure, Scan matched,
                             TargetAttr target)
    : structure(structure), scan(std::move(matched)), target(target) {
  IndexDomain domain(target.getContext());
  Indices point = domain.addVariables(structure.sizes);
  int64_t largest = 0;
  for (const Access &access : structure.getAccesses(domain, point))
    if (int64_t elements = getSizes(access.argument).getProduct().getSample();
        elements > largest) {
      largest = elements;
      elementBytes = getByteSize(getElementTypeOrSelf(access.argument));
      isColumnMajor = llvm::any_of(scan.rowLoops, [&](unsigned loop) {
        return domain.decompose(access.offset).getCoefficient(point[loop]) == 1;
      });
    }
}

ScanShape ScanGenerator::getShape(const Knobs &knobs) const {
  ScanShape shape{scan.getRows(), scan.getColumns(), isColumnMajor,
                  knobs.at("items"), knobs.at("threads")};
  shape.splits = knobs.at("split");
  shape.isChained = knobs.at("chain");
  // A warp reads whole lines only if it has as many rows as fill one.
  int64_t width =
      std::min<int64_t>(kWarpThreads, int64_t(llvm::PowerOf2Ceil(scan.rows)));
  shape.teams =
      std::max<int64_t>(128 / shape.threads, isColumnMajor ? width : 1);
  return shape;
}

StringRef ScanGenerator::findViolation(const Knobs &knobs) const {
  ScanShape shape = getShape(knobs);
  if (!scan.combiner && shape.threads * shape.splits > 1)
    return "threads can share a row only if its combiner is associative";
  if (shape.isChained && (shape.splits > 1 || shape.teams > 1))
    return "a chain has no split, and one team in each block";
  if (shape.threads * shape.teams > 1024)
    return "a block must not have over 1024 threads";
  if (shape.countSharedCopies() * std::ssize(scan.accumulators) *
          shape.getSharedBytes() >
      target.getSharedBytes())
    return "the warps' results must fit in shared memory";
  return shape.countBlocks().getMin() > INT32_MAX
             ? "a grid must not have so many blocks"
             : "";
}

StringRef ScanGenerator::findDrawback(const Knobs &knobs) const {
  constexpr int64_t kEnoughThreads = 1 << 19;
  ScanShape shape = getShape(knobs);
  if (shape.items * shape.threads * shape.splits >= 2 * scan.columns)
    return "half of the threads or more would be idle";
  if (shape.splits > 1 &&
      shape.countBlocks().getSample() * shape.threads * shape.teams >
          kEnoughThreads)
    return "a smaller split gives enough threads";
  if (shape.isChained && shape.countParts().getSample() < 2)
    return "a row has only one chunk";
  if (shape.items > 4 && shape.items * std::ssize(scan.accumulators) > 32)
    return "a thread's columns would not fit in registers";
  return "";
}

/// The cycles that a processor takes to move its bytes, issue its instructions,
/// or wait.
double ScanGenerator::estimateCost(const Knobs &knobs) const {
  constexpr double kLatency = 900, kLaunch = 3500, kBytesPerCycle = 18;
  ScanShape shape = getShape(knobs);
  int64_t block = shape.threads * shape.teams;
  int64_t blocks = llvm::divideCeilSigned(shape.countBlocks().getSample(),
                                          target.getProcessors());
  double chunks =
      double(shape.countChunks().getSample()) * (shape.splits > 1 ? 2 : 1);
  double instructions = 20 + 8 * double(shape.items) +
                        6 * std::log2(double(shape.threads)) +
                        4 * double(shape.countWarps());
  // Strides past a sector waste the cache's bandwidth, and so do shorter ones
  // without vectors.
  int64_t widest = scan.getColumns().isMultipleOf(shape.items) ? 32 : 8;
  int64_t stride = isColumnMajor ? 0 : shape.items * elementBytes;
  bool isCoalesced =
      isColumnMajor || (stride <= widest && stride * shape.threads >= 128);
  double move = double(blocks * block * shape.items * elementBytes) * chunks *
                (shape.splits > 1 ? 1.5 : 2) * (isCoalesced ? 1 : 1.5) /
                kBytesPerCycle;
  double issue = double(blocks * block) / 128 * chunks * instructions;
  double wait = double(llvm::divideCeilSigned(blocks * block, 1536)) * chunks *
                (kLatency + 4 * instructions);
  // A block waits for a box to be written and read, and a group for the one
  // before.
  if (shape.isChained) {
    issue *= 1.5;
    wait = std::max(2.5 * wait, 3 * kLatency *
                                    double(shape.countParts().getSample()) /
                                    double(shape.threads)) +
           kLaunch / 2;
  }
  return std::max({move, issue, wait}) + 0.2 * (move + issue + wait) +
         (shape.splits > 1 ? kLaunch + 8 * double(shape.splits) : 0);
}

Match autotune::matchScan(const KernelStructure &structure, TargetAttr target) {
  std::optional<Scan> scan = Scan::match(structure.anchor);
  if (!scan ||
      (structure.kind != KernelKind::Scan &&
       (!scan->combiner || scan->combiner->kind != Combiner::Kind::Declared)))
    return Match::decline(
        "it takes a scan, or a reduction that is marked associative");
  if (structure.mayBeEmpty())
    return Match::decline("a tensor may be empty");
  return std::make_unique<ScanGenerator>(structure, std::move(*scan), target);
}
