//===- ResultKey.cpp - What a kernel's result is stored under -------------===//

#include "lib/Tuning/ResultKey.h"

#include "autotune/Analysis/KernelIdentity.h"
#include "autotune/Tuning/Candidates.h"

using namespace mlir;
using namespace autotune;

/// Whether the op's code comes from version 2 of the lowering that all
/// generators share. Only kernels with such an op have that in their key, so
/// what version 1 stored still answers for the others.
static bool needsLoweringVersion2(Operation *op, TargetAttr target) {
  if (auto generic = dyn_cast<linalg::GenericOp>(op))
    return !findObstacle(op) && findLargestIndex(generic) >= kMaxNarrowIndex;
  if (auto rounding = dyn_cast<arith::TruncFOp>(op))
    return rounding.getRoundingmode().has_value();
  if (isa<arith::MaximumFOp, arith::MinimumFOp>(op))
    return target.isHost() || !op->getResult(0).getType().isF32();
  return isa<math::ClampFOp, math::ExpM1Op, math::FmaOp, math::FPowIOp,
             math::PowFOp, math::SqrtOp>(op) ||
         (target.isHost() ? isa<math::RsqrtOp>(op)
                          : isa<math::ErfOp, math::ExpOp, math::TanhOp>(op));
}

static std::string describeGenerators(KernelOp kernel,
                                      ArrayRef<Candidate> candidates,
                                      TargetAttr target) {
  auto takesPart = [&](const GeneratorFamily &family) {
    return llvm::any_of(candidates, [&](const Candidate &candidate) {
      return candidate.generator == family.name;
    });
  };
  bool usesAll =
      llvm::any_of(getGeneratorFamilies(), [&](const GeneratorFamily &family) {
        return family.usesOthers && takesPart(family);
      });
  SmallVector<std::string> parts;
  for (const GeneratorFamily &family : getGeneratorFamilies())
    if (takesPart(family) ||
        (usesAll && !family.hasUsersKnobs && !family.isOptional))
      parts.push_back(family.describe());
  if (auto script = kernel->getAttrOfType<StringAttr>(kScheduleAttrName))
    parts.push_back("script " + hashText(script));
  if (kernel
          .walk([&](Operation *op) {
            return needsLoweringVersion2(op, target) ? WalkResult::interrupt()
                                                     : WalkResult::advance();
          })
          .wasInterrupted())
    parts.emplace_back("lowering 2");
  return llvm::join(parts, ", ");
}

ResultKey autotune::makeResultKey(KernelOp kernel,
                                  ArrayRef<Candidate> candidates,
                                  TargetAttr target, StringRef toolchain) {
  SmallVector<std::string> settings = llvm::map_to_vector(
      candidates, [](const Candidate &each) { return toString(each); });
  llvm::sort(settings);
  return {hashKernel(kernel),
          target.getAllow().str(),
          target.getArch().str(),
          target.getModel().str(),
          toolchain.str(),
          describeGenerators(kernel, candidates, target),
          hashText(llvm::join(settings, "\n"))};
}
