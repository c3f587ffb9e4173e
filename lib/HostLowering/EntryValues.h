//===- EntryValues.h - Sizes that a function knows at its start -*- C++ -*-===//

#ifndef AUTOTUNE_LIB_HOSTLOWERING_ENTRYVALUES_H
#define AUTOTUNE_LIB_HOSTLOWERING_ENTRYVALUES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace autotune {

/// Computes values again at the start of a function, if they depend only on its
/// scalar arguments and on the dimensions of its arrays. What it computes
/// cannot trap, and two equal expressions give the same value. It remembers its
/// answers, so no op that it has looked at may be erased while it lives.
class EntryValues {
public:
  explicit EntryValues(mlir::func::FuncOp function);
  EntryValues(const EntryValues &) = delete;
  ~EntryValues();

  /// Each of these returns null if the answer is not known at the start.
  mlir::Value get(mlir::Value scalar);
  mlir::Value getIndex(mlir::OpFoldResult index);
  mlir::Value getDim(mlir::Value memref, int64_t dim);
  /// The `i64` bytes of a contiguous memref.
  mlir::Value getBytes(mlir::Value memref);
  /// An `i1` that says whether the block runs at all.
  mlir::Value getCondition(mlir::Block *block);

  /// The `index` of each dynamic dimension.
  mlir::FailureOr<llvm::SmallVector<mlir::Value>>
  getDynamicSizes(mlir::Value memref);

  /// Builds an op from values that are known at the start.
  template <typename Op, typename... Args>
  mlir::Value make(Args... args) {
    return simplify(Op::create(builder, args...));
  }
  mlir::Value getI64(int64_t value);
  mlir::Value toI64(mlir::Value index);

  /// All that has been computed is before this op.
  mlir::Operation *getEnd() const { return end; }

private:
  mlir::Value simplify(mlir::Operation *op);
  mlir::Value compute(mlir::Value scalar);
  mlir::Value computeDim(mlir::Value memref, int64_t dim);
  mlir::Value getCarriedDim(mlir::Value carried, mlir::Value first,
                            mlir::Value next, int64_t dim);
  bool isEqualInEachStep(mlir::Operation *loop, mlir::Value a, mlir::Value b);
  mlir::Value choose(mlir::Value condition, mlir::Value ifTrue,
                     mlir::Value ifFalse);

  mlir::Block *entry;
  mlir::ImplicitLocOpBuilder builder;
  mlir::Operation *end;
  /// By memref and dimension, or by scalar and -1.
  llvm::DenseMap<std::pair<mlir::Value, int64_t>, mlir::Value> answers;
  /// The carried dimensions that were not found to stay the same.
  llvm::DenseSet<std::pair<mlir::Value, int64_t>> varying;
  llvm::DenseMap<llvm::hash_code, llvm::SmallVector<mlir::Operation *, 1>> made;
};

/// Makes the users of each `memref.dim` take its value from the function's
/// start, if it is known there. They then no longer depend on the buffer.
void resolveDimensions(mlir::func::FuncOp function);

} // namespace autotune

#endif // AUTOTUNE_LIB_HOSTLOWERING_ENTRYVALUES_H
