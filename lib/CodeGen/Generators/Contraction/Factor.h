//===- Factor.h - One side of a product -------------------------*- C++ -*-===//
//
// A factor is indexed by the batch, by K, and by MN, which stands for the
// product's rows or its columns. It may be a matrix in memory, the windows of a
// convolution over a padded image, rows gathered from a table, or the result of
// any pointwise ops.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_FACTOR_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_FACTOR_H

#include "autotune/Analysis/Contraction.h"
#include "lib/CodeGen/Core/CandidateBuilder.h"
#include "lib/CodeGen/NVGPU/Tma.h"

namespace autotune {

class Factor {
public:
  struct Position {
    mlir::AffineExpr batch, mn, k;
  };

  struct Address {
    Buffer buffer;
    mlir::AffineExpr offset;
    /// Null stands for true. Where it is false, the element is zero and must
    /// not be read.
    Int isInside;
  };

  /// It keeps the reference.
  Factor(const Contraction &product, bool isLhs);

  /// Gives the same elements as a matrix in a scratch buffer, whose lines are
  /// padded to whole pieces. The caller sets the matrix's buffer.
  Factor getCopy(bool alongK) const;
  Size countElements() const { return product->getBatches() * sizeMN * sizeK; }

  /// Gives a view for TMA if each batch is a matrix, wherever those lie. It has
  /// a matrix at every piece of the buffer, and `locateSlice` says which one.
  std::optional<GlobalMatrix> findSlices() const;
  Int locateSlice(KernelFunction &function, mlir::AffineExpr batch) const;

  /// The factor must be in memory. The position may be past its edges.
  Address locate(KernelFunction &function, Position position) const;
  /// Gives zero past the end of K, and some other element past the end of MN.
  mlir::Value evaluate(KernelFunction &function, Position position) const;

  /// Gives the factor's block scale, or null.
  mlir::Value evaluateScale(KernelFunction &function, Position position) const;
  const Multiplicand &getMultiplicand() const {
    return isLhs ? product->lhs : product->rhs;
  }

  const Contraction *product;
  bool isLhs;
  mlir::Type type;
  bool isUnsigned;
  Size sizeMN, sizeK;

  /// Whether each element is a zero or a load. Otherwise it is computed, and
  /// the next fields describe the largest argument that it is computed from.
  bool isInMemory = false;
  /// Whether neighbours in memory lie along K.
  bool isKMajor = true;
  /// In that direction, each aligned group of this many is an aligned vector.
  int64_t run = 1;
  /// With run-time sizes, this is a sample.
  int64_t sourceElements = 0;
  /// About how much of that argument each element takes. It is less than the
  /// argument's own elements if those pack several.
  int64_t sourceBits = 16;

  std::optional<GlobalMatrix> matrix;
  bool isCopy = false;

private:
  mlir::Value getValue() const { return getMultiplicand().value; }
  Indices getLoops(const IndexDomain &domain, Position position) const;
  std::optional<Access> findElement(const IndexDomain &domain,
                                    llvm::ArrayRef<mlir::AffineExpr> loops,
                                    Picker pick = nullptr) const;
  std::optional<Access>
  findSource(IndexDomain &domain, llvm::ArrayRef<mlir::AffineExpr> loops) const;
  int64_t findRun(bool alongK) const;
  bool isDenseAlongMN() const;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_FACTOR_H
