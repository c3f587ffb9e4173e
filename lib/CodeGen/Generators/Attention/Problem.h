//===- Problem.h - What the generators of attention share -------*- C++ -*-===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_PROBLEM_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_PROBLEM_H

#include "autotune/Analysis/Softmax.h"
#include "lib/CodeGen/Generators/Contraction/MatmulProblem.h"

namespace autotune::attention {

/// An attention, with its heads grouped as a generator wants them.
struct Problem {
  Problem(std::unique_ptr<Attention> matched, const KernelStructure &structure,
          TargetAttr target);

  const Contraction &getScores() const { return attention->scores; }
  Size getBatches() const { return getScores().getBatches(); }
  Size getQueries() const { return getScores().getM(); }
  Size getKeys() const { return getScores().getN(); }
  bool isF32() const { return output.rhs.type.isF32(); }
  /// Whether it is in f32, and one of its products may not be rounded to tf32.
  bool isExactF32() const;
  /// Counts the multiplications that each pair of a query and a key takes.
  int64_t countMultiplies() const;
  /// A thread holds a strip's products, its weights in half as many registers,
  /// and its sums.
  int64_t countTileRegisters(int64_t keys, int64_t head) const {
    return std::ssize(products) * keys / 2 + keys / 4 + head / 2;
  }
  /// Counts the queries of all batches up to a score's. Past the last query, it
  /// gives that one.
  mlir::AffineExpr getRow(KernelFunction &function, const Coord &score) const;

  std::unique_ptr<Attention> attention;
  /// These are Q K, and then A B if the attention has that.
  llvm::SmallVector<MatmulProblem, 2> products;
  MatmulProblem output;
  const KernelStructure &structure;
  TargetAttr target;
};

/// Calls `match` with the kernel's problem, if it is an attention that tiles
/// can take.
Match matchProblem(const KernelStructure &structure, TargetAttr target,
                   llvm::function_ref<Match(std::unique_ptr<Problem>)> match);

/// Returns how many consecutive batches give the same `values`, for certain. It
/// is zero if all of them do.
int64_t countRepeats(
    const KernelStructure &structure, TargetAttr target, const Size &batches,
    llvm::function_ref<Values(KernelFunction &, mlir::AffineExpr batch)>
        values);

/// Names a number below `extent` that a probe of `countRepeats` knows nothing
/// of.
mlir::AffineExpr addUnknown(KernelFunction &function, const Size &extent);

} // namespace autotune::attention

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_ATTENTION_PROBLEM_H
