//===- Settings.h - The settings of some knobs ------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_TUNING_SETTINGS_H
#define AUTOTUNE_LIB_TUNING_SETTINGS_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

/// Returns why a setting cannot run or is not worth trying, or an empty string.
llvm::StringRef findObjection(const Generator &generator, const Knobs &knobs);

/// Every legal setting.
std::vector<Knobs> listSettings(const Generator &generator);

/// The same, unless there are more than `kMaxSettings` settings. Then a fixed
/// sample, from the first values and their neighbours to any distance.
std::vector<Knobs> listOrSampleSettings(const Generator &generator);

} // namespace autotune

#endif // AUTOTUNE_LIB_TUNING_SETTINGS_H
