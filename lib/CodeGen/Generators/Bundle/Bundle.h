//===- Bundle.h - Results of several shapes in one launch -------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_BUNDLE_BUNDLE_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_BUNDLE_BUNDLE_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

Match matchBundle(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_BUNDLE_BUNDLE_H
