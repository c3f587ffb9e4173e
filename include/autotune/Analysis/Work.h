//===- Work.h - What any version of a kernel has to do ----------*- C++ -*-===//

#ifndef AUTOTUNE_ANALYSIS_WORK_H
#define AUTOTUNE_ANALYSIS_WORK_H

#include "autotune/Dialect/Autotune.h"

namespace autotune {

struct Work {
  /// All zero for a loop nest or a hand-written kernel, which may touch any
  /// part of its operands.
  static Work get(KernelOp kernel);

  /// Of the operands and results. An operand counts for no more elements than
  /// its readers have iterations, so a gather does not count its whole table.
  double bytes = 0;
  /// Two for each term of a sum of products.
  double flops = 0;
  /// Of the factors of the first such sum.
  std::string factorType;
};

} // namespace autotune

#endif // AUTOTUNE_ANALYSIS_WORK_H
