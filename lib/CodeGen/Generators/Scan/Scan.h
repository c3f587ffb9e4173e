//===- Scan.h - Scans, and reductions in order ------------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_SCAN_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_SCAN_H

#include "autotune/CodeGen/Core/Generator.h"

namespace autotune {

Match matchScan(const KernelStructure &structure, TargetAttr target);

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_SCAN_SCAN_H
