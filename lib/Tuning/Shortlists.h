//===- Shortlists.h - Each generator's own candidates -----------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_SHORTLISTS_H
#define AUTOTUNE_LIB_TUNING_SHORTLISTS_H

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

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_SHORTLISTS_H
