//===- Evaluator.h - Single elements of a kernel's tensors ------*- C++ -*-===//
//
// This is where fusion happens: asking for an element of a tensor inlines the
// ops that produce it, down to loads of the kernel's arguments.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_CORE_EVALUATOR_H
#define AUTOTUNE_LIB_CODEGEN_CORE_EVALUATOR_H

#include "autotune/Analysis/Combiner.h"
#include "autotune/Analysis/KernelStructure.h"
#include "lib/CodeGen/Core/Addressing.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace autotune {

/// Floats of under 32 bits are worked on in f32.
mlir::Type getWorkingType(mlir::Type type);
/// The type in which a generic's output is carried between its steps.
mlir::Type getAccumulatorType(mlir::linalg::GenericOp op, unsigned output);

class Evaluator {
public:
  Evaluator(Emitter &emitter, Addressing &addressing, bool allowsFastMath)
      : emitter(emitter), addressing(addressing),
        domain(addressing.getDomain()), allowsFastMath(allowsFastMath) {}

  /// Says where a tensor's elements are. The buffer's type may be wider.
  void bind(mlir::Value tensor, const Buffer &buffer) {
    buffers[tensor] = buffer;
  }
  /// Gives the value of a scalar, or of the one element of the anchor's result
  /// that an epilogue is about to read.
  void bind(mlir::Value value, mlir::Value element) { bound[value] = element; }

  /// While one of these ops of a body is here, it gives that operand unchanged.
  llvm::DenseMap<mlir::Operation *, unsigned> bypassed;
  /// While this has all the indices of a gather in a body, they replace its
  /// own.
  llvm::DenseMap<mlir::Value, mlir::AffineExpr> picked;
  /// If there is one, this `math.exp` becomes the GPU's approximation.
  mlir::Operation *approximated = nullptr;

  /// `indices` must be in range.
  mlir::Value evaluate(mlir::Value tensor,
                       llvm::ArrayRef<mlir::AffineExpr> indices);
  /// What a generic reads from `operand` at a point of its loops.
  mlir::Value evaluateOperand(mlir::OpOperand &operand,
                              llvm::ArrayRef<mlir::AffineExpr> loops);

  /// A value of a generic's body that does not depend on its accumulators.
  mlir::Value evaluateInBody(mlir::linalg::GenericOp op, mlir::Value value,
                             llvm::ArrayRef<mlir::AffineExpr> loops);

  /// Makes an index of a computed value, which it clamps to `size`.
  mlir::AffineExpr toIndex(mlir::Value index, const Size &size);

  /// Runs a block of scalar ops, such as a scatter's, and gives what it yields.
  Values call(mlir::Block &body, mlir::ValueRange arguments);

  /// The accumulators of an anchor before its first step.
  Values start(mlir::linalg::GenericOp op,
               llvm::ArrayRef<mlir::AffineExpr> loops);
  /// Runs the body once, and returns the next accumulators.
  Values step(mlir::linalg::GenericOp op,
              llvm::ArrayRef<mlir::AffineExpr> loops,
              mlir::ValueRange accumulators);
  /// The accumulators of a `Separate` combiner that has taken no term.
  Values getIdentity(mlir::linalg::GenericOp op, const Combiner &combiner);
  /// Joins the accumulators of a `Separate` or a `Declared` combiner.
  Values join(mlir::linalg::GenericOp op, const Combiner &combiner,
              mlir::ValueRange earlier, mlir::ValueRange later);
  /// Rounds the final accumulators, and binds the anchor's results to them.
  void finish(mlir::linalg::GenericOp op, mlir::ValueRange accumulators);
  /// Says that the finished op is a sum in some order, by which a whole row may
  /// be divided. Such a division may multiply by a reciprocal.
  void allowReciprocalOf(mlir::linalg::GenericOp op);

private:
  bool hasReciprocal(mlir::Value divisor) const;
  mlir::Value compute(mlir::Operation *op,
                      llvm::ArrayRef<mlir::AffineExpr> indices);
  /// Without `terms`, the op's inputs are read at `loops`.
  Values runBody(mlir::linalg::GenericOp op,
                 llvm::ArrayRef<mlir::AffineExpr> loops,
                 mlir::ValueRange accumulators, mlir::ValueRange terms);
  mlir::Value overlay(mlir::OpOperand &piece,
                      llvm::ArrayRef<mlir::AffineExpr> indices, Int condition,
                      mlir::Value background);
  mlir::Value unlessEmpty(mlir::Value tensor, mlir::Value fallback,
                          llvm::function_ref<mlir::Value()> read);
  mlir::Value getScalar(mlir::Value value);
  void mapScalarsFromAbove(mlir::Region &region, mlir::IRMapping &mapping);
  mlir::Value gather(mlir::tensor::ExtractOp extract);
  void inlineOp(mlir::Operation &op, llvm::ArrayRef<mlir::AffineExpr> loops,
                mlir::IRMapping &mapping);
  mlir::Value inlineWide(mlir::Operation &op, const mlir::IRMapping &mapping,
                         const mlir::IRMapping &wide);

  Emitter &emitter;
  Addressing &addressing;
  const IndexDomain &domain;
  bool allowsFastMath;
  llvm::DenseMap<mlir::Value, Buffer> buffers;
  llvm::DenseMap<mlir::Value, mlir::Value> bound;
  llvm::DenseSet<mlir::Value> rowSums;
  ScopedCache<std::pair<mlir::Value, mlir::AffineExpr>> elements;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_CORE_EVALUATOR_H
