//===- Features.h - What the cost model is told -----------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_COSTMODEL_FEATURES_H
#define AUTOTUNE_LIB_TUNING_COSTMODEL_FEATURES_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// The settings of one generator that are worth trying.
struct Shortlist {
  const GeneratorFamily *family;
  std::unique_ptr<Generator> generator;
  /// The name of the trait that only its settings have.
  std::string flag;
  /// Each with the generator's own estimate, lowest first.
  std::vector<std::pair<double, Knobs>> settings;
};

/// One for each family that applies to the kernel and has a setting.
std::vector<Shortlist> listShortlists(const KernelStructure &structure,
                                      TargetAttr target);

/// What all of a kernel's candidates have in common.
Traits describeKernel(const KernelStructure &structure);

/// Empty if the setting is not for the model to judge. `list` is one of `all`.
Traits describeSetting(llvm::ArrayRef<Shortlist> all, const Shortlist &list,
                       size_t position);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_COSTMODEL_FEATURES_H
