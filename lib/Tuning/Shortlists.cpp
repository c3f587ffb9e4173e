//===- Shortlists.cpp - Each generator's own candidates -------------------===//

#include "lib/Tuning/Shortlists.h"

#include "autotune/Tuning/Candidates.h"
#include "lib/Tuning/Settings.h"

using namespace mlir;
using namespace autotune;

std::vector<Shortlist>
autotune::listShortlists(const KernelStructure &structure, TargetAttr target) {
  std::vector<Shortlist> lists;
  for (const GeneratorFamily &family : getGeneratorFamilies()) {
    Match generator = family.apply(structure, target);
    if (!generator)
      continue;
    std::vector<Knobs> settings = family.hasUsersKnobs
                                      ? listOrSampleSettings(*generator)
                                      : listSettings(*generator);
    std::vector<std::pair<double, size_t>> byCost;
    for (auto [index, knobs] : llvm::enumerate(settings))
      byCost.emplace_back(generator->estimateCost(knobs), index);
    llvm::sort(byCost);
    if (byCost.empty())
      continue;
    Shortlist &list = lists.emplace_back(
        Shortlist{&family, std::move(generator), "is_" + family.name.str()});
    list.settings.reserve(settings.size());
    for (auto [cost, index] : byCost)
      list.settings.emplace_back(cost, std::move(settings[index]));
  }
  return lists;
}
