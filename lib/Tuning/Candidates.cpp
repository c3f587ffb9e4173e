//===- Candidates.cpp - The list of generators ----------------------------===//

#include "autotune/Tuning/Candidates.h"
#include "autotune/CodeGen/Reference/Reference.h"
#include "lib/Analysis/ProgramSamples.h"
#include "lib/Analysis/Remarks.h"
#include "lib/CodeGen/Core/CandidateBuilder.h"
#include "lib/CodeGen/Generators/Attention/Attention.h"
#include "lib/CodeGen/Generators/Bundle/Bundle.h"
#include "lib/CodeGen/Generators/InPlace/InPlace.h"
#include "lib/CodeGen/Generators/Loops/Loops.h"
#include "lib/CodeGen/Generators/Matmul/FewRows/FewRows.h"
#include "lib/CodeGen/Generators/Matmul/Hopper/HopperMatmul.h"
#include "lib/CodeGen/Generators/Matmul/MatmulGenerator.h"
#include "lib/CodeGen/Generators/Matmul/MmaSync/MmaSync.h"
#include "lib/CodeGen/Generators/Matmul/RegisterTiled/RegisterTiled.h"
#include "lib/CodeGen/Generators/Matmul/Vendor/Vendor.h"
#include "lib/CodeGen/Generators/Rows/Rows.h"
#include "lib/CodeGen/Generators/Scan/Scan.h"
#include "lib/CodeGen/Generators/Scatter/Scatter.h"
#include "lib/CodeGen/Generators/Schedule/Schedule.h"
#include "lib/CodeGen/Generators/Sort/Sort.h"
#include "lib/CodeGen/Generators/Transpose/Transpose.h"
#include "lib/CodeGen/Generators/Window/Window.h"
#include "lib/CodeGen/Reference/BoundsChecks.h"
#include "lib/Tuning/CostModel/CostModel.h"
#include "lib/Tuning/Settings.h"
#include "lib/Tuning/Unfused.h"

using namespace mlir;
using namespace autotune;

ArrayRef<GeneratorFamily> autotune::getGeneratorFamilies() {
  using enum KernelKind;
  constexpr unsigned kOnTensors = ~getKindSet(Nest, HandWritten, Sort);
  static constexpr GeneratorFamily families[] = {
      {.name = "few-rows",
       .version = 2,
       .match = matchFewRows,
       .cooperates = true,
       .tilesProducts = true,
       .kinds = getKindSet(Contraction),
       .takesSymbols = true},
      {.name = "hopper-matmul",
       .version = 7,
       .match = matchHopperMatmul,
       .cooperates = true,
       .tilesProducts = true,
       .kinds = getKindSet(Contraction),
       .takesSymbols = true},
      {.name = "hopper-swapped",
       .version = 2,
       .match = matchHopperSwapped,
       .cooperates = true,
       .tilesProducts = true,
       .kinds = getKindSet(Contraction)},
      {.name = "mma-sync",
       .version = 2,
       .match = matchMmaSync,
       .cooperates = true,
       .tilesProducts = true,
       .kinds = getKindSet(Contraction),
       .takesSymbols = true},
      {.name = "register-tiled",
       .version = 1,
       .match = matchRegisterTiled,
       .cooperates = true,
       .tilesProducts = true,
       .kinds = getKindSet(Contraction),
       .takesSymbols = true},
      {.name = "hopper-attention",
       .version = 1,
       .match = matchHopperAttention,
       .cooperates = true,
       .kinds = getKindSet(Attention),
       .takesSymbols = true},
      {.name = "split-attention",
       .version = 2,
       .match = matchSplitAttention,
       .cooperates = true,
       .kinds = getKindSet(Attention),
       .takesSymbols = true},
      {.name = "attention",
       .version = 5,
       .match = matchAttention,
       .cooperates = true,
       .kinds = getKindSet(Attention),
       .takesSymbols = true},
      {.name = "rows",
       .version = 4,
       .match = matchRows,
       .cooperates = true,
       .kinds = getKindSet(Reduction, Contraction),
       .takesSymbols = true},
      {.name = "scan",
       .version = 1,
       .match = matchScan,
       .cooperates = true,
       .kinds = getKindSet(Scan, Reduction),
       .takesSymbols = true},
      {.name = "sort",
       .version = 2,
       .match = matchSort,
       .kinds = getKindSet(Sort),
       .takesWholeContract = true},
      {.name = "scatter",
       .version = 3,
       .match = matchScatter,
       .kinds = getKindSet(Scatter),
       .takesWholeContract = true},
      {.name = "transpose",
       .version = 1,
       .match = matchTranspose,
       .cooperates = true,
       .kinds = getKindSet(Pointwise),
       .takesSymbols = true},
      {.name = "unfused",
       .version = 2,
       .match = matchUnfused,
       .isPlain = true,
       .usesOthers = true,
       .kinds = getKindSet(Reduction, Attention, Contraction),
       .takesSymbols = true},
      {.name = "window",
       .version = 1,
       .match = matchWindow,
       .kinds = getKindSet(Reduction, Contraction),
       .takesSymbols = true},
      {.name = "loops",
       .version = 2,
       .match = matchLoops,
       .isPlain = true,
       .kinds = kOnTensors,
       .takesWholeContract = true},
      {.name = "bundle",
       .version = 1,
       .match = matchBundle,
       .isPlain = true,
       .kinds = getKindSet(Pointwise),
       .takesWholeContract = true},
      {.name = "vendor",
       .version = 1,
       .match = matchVendor,
       .isOptional = true,
       .kinds = getKindSet(Contraction)},
      {.name = "schedule",
       .version = 1,
       .match = matchSchedule,
       .takesTurns = true,
       .hasUsersKnobs = true,
       .kinds = kOnTensors},
      {.name = "stencil",
       .version = 1,
       .match = matchStencil,
       .kinds = getKindSet(Nest)},
      {.name = "nest",
       .version = 2,
       .match = matchNest,
       .kinds = getKindSet(Nest)},
      {.name = "hand-written",
       .version = 1,
       .match = matchHandWritten,
       .hasUsersKnobs = true,
       .kinds = getKindSet(HandWritten)},
  };
  return families;
}

const GeneratorFamily &autotune::getGeneratorFamily(StringRef name) {
  ArrayRef<GeneratorFamily> families = getGeneratorFamilies();
  return *std::ranges::find(families, name, &GeneratorFamily::name);
}

std::vector<Candidate>
autotune::enumerateCandidates(const KernelStructure &structure,
                              TargetAttr target, bool isBrief) {
  constexpr double kHopelessFactor = 1.3;
  double fewestCycles = INFINITY;
  std::vector<Shortlist> lists = listShortlists(structure, target);
  // The host device only imitates threads that cooperate, and slowly.
  if (target.isHost())
    std::ranges::stable_partition(
        lists, [](const Shortlist &list) { return !list.family->cooperates; });
  std::vector<Candidate> candidates = takeRanked(structure, target, lists);
  bool isRanked = !candidates.empty();
  for (auto &[family, generator, flag, settings] : lists) {
    bool leads = false;
    if (family->tilesProducts && !isRanked) {
      double cycles = settings.front().first;
      if (isBrief && cycles > kHopelessFactor * fewestCycles)
        continue;
      // An earlier generator is the better guess, unless it needs a copy.
      leads = cycles < fewestCycles && !candidates.empty() &&
              matmul::copiesFactor(candidates.front().knobs);
      fewestCycles = std::min(fewestCycles, cycles);
    }
    candidates.reserve(candidates.size() + settings.size());
    for (auto [rank, knobs] :
         llvm::enumerate(llvm::make_second_range(settings))) {
      size_t place = std::min(leads                ? 2 * rank
                              : family->takesTurns ? 2 * rank + 1
                                                   : SIZE_MAX,
                              candidates.size());
      candidates.insert(candidates.begin() + static_cast<ptrdiff_t>(place),
                        {family->name.str(), std::move(knobs)});
    }
  }
  return candidates;
}

void autotune::remarkOnGenerators(const KernelStructure &structure,
                                  TargetAttr target) {
  auto candidates =
      structure.kernel.getCandidatesAttr().getAsRange<CandidateAttr>();
  for (const GeneratorFamily &family : getGeneratorFamilies()) {
    if (llvm::any_of(candidates, [&](CandidateAttr candidate) {
          return candidate.getGenerator() == family.name;
        }))
      continue;
    Match generator = family.apply(structure, target);
    std::string reason = generator.whyNot;
    if (generator) {
      Knobs first;
      for (const Generator::Knob &knob : generator->getKnobs())
        first[knob.name] = knob.values.front();
      reason = "no setting of its knobs suits the kernel; for the first, " +
               findObjection(*generator, first).str();
    }
    remarkNotApplied(structure.kernel, family.name, reason);
  }
}

static std::unique_ptr<Generator>
findGenerator(const KernelStructure &structure, TargetAttr target,
              StringRef name) {
  for (const GeneratorFamily &family : getGeneratorFamilies())
    if (family.name == name)
      return family.apply(structure, target);
  return nullptr;
}

static std::string findProblem(const Generator *generator,
                               ArrayRef<Generator::Knob> declared,
                               const Knobs &knobs) {
  if (!generator)
    return "no generator of that name applies to this kernel on this target";
  for (const auto &[name, values] : declared) {
    const int64_t *found = knobs.find(name);
    if (!found || !llvm::is_contained(values, *found))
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
  llvm::StringMap<
      std::pair<std::unique_ptr<Generator>, SmallVector<Generator::Knob>>>
      generators;
  for (const Candidate &candidate : candidates) {
    auto &[generator, declared] = generators[candidate.generator];
    if (!generator) {
      generator = findGenerator(structure, target, candidate.generator);
      if (generator)
        declared = generator->getKnobs();
    }
    std::string problem =
        findProblem(generator.get(), declared, candidate.knobs);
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

FailureOr<GeneratedKernel> autotune::generateReference(KernelOp kernel,
                                                       TargetAttr target) {
  FailureOr<GeneratedKernel> reference =
      isa_and_present<gpu::LaunchOp>(kernel.getProgram())
          ? generate(kernel, target, getBaseline(kernel))
          : generatePlainLoops(kernel, target);
  if (failed(reference))
    return failure();
  reference->isReference = true;
  if (isSampledProgram(kernel))
    addBoundsChecks(*reference->module);
  return reference;
}
