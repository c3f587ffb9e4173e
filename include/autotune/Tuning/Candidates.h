//===- Candidates.h - The candidates of all generators ----------*- C++ -*-===//

#ifndef AUTOTUNE_TUNING_CANDIDATES_H
#define AUTOTUNE_TUNING_CANDIDATES_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// The more specialized families come first. One applies to every kernel.
llvm::ArrayRef<GeneratorFamily> getGeneratorFamilies();

/// There must be one of that name.
const GeneratorFamily &getGeneratorFamily(llvm::StringRef name);

/// Every candidate that is worth trying, best guess first. The list for a
/// brief search leaves out a family of tiled products that looks far slower
/// than an earlier one.
std::vector<Candidate> enumerateCandidates(const KernelStructure &structure,
                                           TargetAttr target,
                                           bool isBrief = false);

/// Says in a remark why each family is missing from the kernel's `candidates`.
void remarkOnGenerators(const KernelStructure &structure, TargetAttr target);

/// Emits an error for the first of `candidates` that is not legal.
mlir::LogicalResult verifyCandidates(const KernelStructure &structure,
                                     TargetAttr target,
                                     llvm::ArrayRef<Candidate> candidates);

mlir::FailureOr<GeneratedKernel> generate(KernelOp kernel, TargetAttr target,
                                          const Candidate &candidate);

/// What candidates must match: the baseline of a hand-written launch, and plain
/// loops for any other kernel. That of a dynamic kernel is for its samples.
mlir::FailureOr<GeneratedKernel> generateReference(KernelOp kernel,
                                                   TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_TUNING_CANDIDATES_H
