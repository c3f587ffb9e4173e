//===- Parts.h - Keys that are split among blocks ---------------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_PARTS_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_PARTS_H

#include "lib/CodeGen/Generators/Attention/OnlineSoftmax.h"

namespace autotune::attention {

/// Holds what each block found for its part of the keys, until a launch of its
/// own joins the parts in their order.
class Parts {
public:
  /// It keeps the reference.
  Parts(const Problem &problem, int64_t count, CandidateBuilder &candidate);

  /// Stores a warp's strips. `corner.split` is their part.
  void store(KernelFunction &function, const Coord &corner,
             const OnlineSoftmax &softmax, const RegisterTile &output) const;
  void addLaunch(CandidateBuilder &candidate) const;

private:
  /// For each query and part, the first has a row of sums, and the second a
  /// maximum and a total.
  Shape getShape(int64_t width) const {
    return llvm::ArrayRef<Size>{problem.getBatches(), problem.getQueries(),
                                count, width};
  }

  const Problem &problem;
  int64_t count;
  unsigned sums, statistics;
};

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_PARTS_H
