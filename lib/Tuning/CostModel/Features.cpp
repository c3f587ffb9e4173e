//===- Features.cpp - What the cost model is told -------------------------===//

#include "lib/Tuning/CostModel/Features.h"

#include "autotune/Analysis/Fusible.h"
#include "autotune/Analysis/Work.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace autotune;

Traits autotune::describeKernel(const KernelStructure &structure) {
  Work work = Work::get(structure.kernel);
  unsigned arithmetic = 0;
  for (Operation *op : getOps(structure.kernel))
    arithmetic += estimateElementCost(op);
  int64_t inner = structure.parallelLoops.empty()
                      ? 1
                      : structure.extents[structure.parallelLoops.back()];
  Type result = getElementTypeOrSelf(structure.kernel.getResultTypes().front());
  return {{"bytes", work.bytes},
          {"intensity", work.flops / std::max(work.bytes, 1.0)},
          {"arithmetic", arithmetic},
          {"points", structure.countPoints(structure.parallelLoops)},
          {"terms", structure.countPoints(structure.serialLoops)},
          {"inner", inner},
          {"inner_alignment", std::gcd(inner, 64)},
          {"result_bytes", getByteSize(result)},
          {"arguments", structure.kernel.getNumArguments()},
          {"is_compound", structure.isCompound}};
}

Traits autotune::describeSetting(ArrayRef<Shortlist> all, const Shortlist &list,
                                 size_t position) {
  const auto &[cost, knobs] = list.settings[position];
  // Where threads share a sum, a thread that has it alone may take a hundred
  // times as long, which no small model can be trusted to see.
  if (const GeneratorFamily &first = *all.front().family;
      first.cooperates && !list.family->cooperates &&
      !(first.kinds & getKindSet(KernelKind::Pointwise)))
    return {};
  // The estimates of all tiled products are in cycles.
  double own = list.settings.front().first, least = own;
  for (const Shortlist &other : all)
    if (other.family->tilesProducts && list.family->tilesProducts)
      least = std::min(least, other.settings.front().first);
  Traits traits = list.generator->describe(knobs);
  if (traits.empty())
    return traits;
  auto getExcess = [](double high, double low) {
    return low > 0 ? high / low - 1 : high;
  };
  for (const auto &[name, value] : knobs)
    traits.emplace_back(name, value);
  traits.append({{list.flag, 1},
                 {"excess", getExcess(cost, own)},
                 {"lag", getExcess(own, least)},
                 {"is_first", &list == &all.front()}});
  return traits;
}
