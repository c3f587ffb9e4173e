//===- Generator.cpp - The list of generators -----------------------------===//

#include "autotune/Generators/Generator.h"

#include "lib/Generators/Common/CandidateBuilder.h"
#include "lib/Generators/HopperMatmul/HopperMatmul.h"
#include "lib/Generators/InPlace/InPlace.h"
#include "lib/Generators/Loops/Loops.h"
#include "lib/Generators/Schedule/Schedule.h"

using namespace mlir;
using namespace autotune;

ArrayRef<GeneratorFamily> autotune::getGeneratorFamilies() {
  static constexpr GeneratorFamily families[] = {
      {"hopper-matmul", 1, matchHopperMatmul},
      {"loops", 1, matchLoops},
      {"schedule", 1, matchSchedule, /*takesTurns=*/true},
      {"nest", 1, matchNest},
      {"hand-written", 1, matchHandWritten},
  };
  return families;
}

double Generator::estimateCost(const Knobs &knobs) const {
  return double(llvm::count_if(getKnobs(), [&](const Knob &knob) {
    return knobs.at(knob.name.str()) != knob.values.front();
  }));
}

static std::vector<Knobs> listSettings(const Generator &generator) {
  std::vector<Knobs> settings(1);
  for (const Generator::Knob &knob : generator.getKnobs()) {
    std::vector<Knobs> extended;
    for (const Knobs &setting : settings)
      for (int64_t value : knob.values)
        extended.emplace_back(setting).emplace(knob.name, value);
    settings = std::move(extended);
  }
  return settings;
}

std::vector<Candidate>
autotune::enumerateCandidates(const KernelStructure &structure,
                              TargetAttr target) {
  std::vector<Candidate> candidates;
  for (const GeneratorFamily &family : getGeneratorFamilies()) {
    std::unique_ptr<Generator> generator = family.match(structure, target);
    if (!generator)
      continue;
    std::multimap<double, Knobs> byCost;
    for (const Knobs &setting : listSettings(*generator))
      if (generator->findViolation(setting).empty())
        byCost.emplace(generator->estimateCost(setting), setting);
    for (auto [rank, setting] :
         llvm::enumerate(llvm::make_second_range(byCost))) {
      size_t place = std::min(family.takesTurns ? 2 * rank + 1 : SIZE_MAX,
                              candidates.size());
      candidates.insert(candidates.begin() + static_cast<ptrdiff_t>(place),
                        {family.name.str(), setting});
    }
  }
  return candidates;
}

static std::unique_ptr<Generator>
findGenerator(const KernelStructure &structure, TargetAttr target,
              StringRef name) {
  for (const GeneratorFamily &family : getGeneratorFamilies())
    if (family.name == name)
      return family.match(structure, target);
  return nullptr;
}

static std::string findProblem(const Generator *generator, const Knobs &knobs) {
  if (!generator)
    return "no generator of that name applies to this kernel on this target";
  SmallVector<Generator::Knob> declared = generator->getKnobs();
  for (const auto &[name, values] : declared) {
    auto found = knobs.find(name.str());
    if (found == knobs.end() || !llvm::is_contained(values, found->second))
      return llvm::formatv("'{0}' must be one of {1}", name,
                           llvm::make_range(values.begin(), values.end()));
  }
  if (knobs.size() != declared.size())
    return "it sets a knob that the generator does not have";
  return generator->findViolation(knobs).str();
}

LogicalResult autotune::verifyCandidates(const KernelStructure &structure,
                                         TargetAttr target,
                                         ArrayRef<Candidate> candidates) {
  llvm::StringMap<std::unique_ptr<Generator>> generators;
  for (const Candidate &candidate : candidates) {
    std::unique_ptr<Generator> &generator = generators[candidate.generator];
    if (!generator)
      generator = findGenerator(structure, target, candidate.generator);
    std::string problem = findProblem(generator.get(), candidate.knobs);
    if (!problem.empty())
      return emitError(structure.kernel.getLoc(), "illegal candidate '")
             << toString(candidate) << "': " << problem;
  }
  return success();
}

FailureOr<GeneratedKernel> autotune::generate(KernelOp kernel,
                                              TargetAttr target,
                                              const Candidate &candidate) {
  FailureOr<KernelStructure> structure = KernelStructure::analyze(kernel);
  if (failed(structure) ||
      failed(verifyCandidates(*structure, target, candidate)))
    return failure();
  CandidateBuilder builder(*structure, target);
  findGenerator(*structure, target, candidate.generator)
      ->build(candidate.knobs, builder);
  return builder.finish();
}
