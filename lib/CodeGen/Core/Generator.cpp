//===- Generator.cpp - The interface of a kernel generator ----------------===//

#include "autotune/CodeGen/Core/Generator.h"

#include "lib/Analysis/Ties.h"

using namespace mlir;
using namespace autotune;

double Generator::estimateCost(const Knobs &knobs) const {
  return double(llvm::count_if(getKnobs(), [&](const Knob &knob) {
    return knobs.at(knob.name) != knob.values.front();
  }));
}

int64_t autotune::countUsableProcessors(TargetAttr target, int64_t cluster) {
  int64_t processors = target.getProcessors();
  return cluster > 2 ? processors - processors / 11 : processors;
}

Traits autotune::describeWaves(int64_t blocks, TargetAttr target,
                               int64_t cluster) {
  double waves = double(std::max<int64_t>(blocks, 1)) /
                 double(countUsableProcessors(target, cluster));
  return {{"waves", waves}, {"idle", std::ceil(waves) / waves - 1}};
}

Match GeneratorFamily::apply(const KernelStructure &structure,
                             TargetAttr target) const {
  if (!(kinds & getKindSet(structure.kind)))
    return Match::decline("it takes no kernel of the kind '" +
                          getName(structure.kind) + "'");
  if (takesWholeContract)
    return match(structure, target);
  if (structure.isDynamic() && !takesSymbols)
    return Match::decline("it takes only static sizes");
  bool takesWholeTensors = hasUsersKnobs || usesOthers;
  if (structure.isSpread && takesWholeTensors)
    return Match::decline("it takes no epilogue that spreads");
  if (structure.hasTies() && takesWholeTensors)
    return Match::decline("it takes no tied results");
  if (!onlyOverwritesTies(structure.kernel))
    return Match::decline("it takes a tied result only if that is a slice of "
                          "an argument that nothing reads");
  if (!structure.anchor && !structure.isCompound &&
      structure.kernel.getNumResults() > 1)
    return Match::decline("it takes several results only from a reduction");
  return match(structure, target);
}
