//===- Factor.h - One side of a product -------------------------*- C++ -*-===//
//
// A factor is indexed by the batch, by K, and by MN, which stands for the
// product's rows or its columns. It may be a matrix in memory, the windows of a
// convolution over a padded image, rows gathered from a table, or the result of
// any pointwise ops. It may also be a row of such parts, as the weights of Q, K
// and V are.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_FACTOR_H
#define AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_FACTOR_H

#include "lib/CodeGen/Generators/Contraction/Routing.h"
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

  /// It keeps the reference. A right factor is that of one `result`. With a
  /// `routing`, its batches are the groups, and those of the left the tiles.
  Factor(const Contraction &product, bool isLhs, unsigned result = 0,
         std::optional<Routing> routing = std::nullopt);
  /// Replaces the routing with one that has its tiles and its buffers.
  void reroute(const Routing &ready);

  /// If the right factor is a concat along MN, gives each operand a part.
  void divide();
  /// Divides the factors if they would all have the same parts.
  static void divideAlike(llvm::ArrayRef<Factor *> factors);
  /// Makes the factors computed ones unless they all lie in memory alike.
  static void makeAlike(llvm::ArrayRef<Factor *> factors);
  /// Gives the parts, or the factor itself if it has none.
  llvm::ArrayRef<Factor> getParts() const {
    return parts ? llvm::ArrayRef(*parts) : llvm::ArrayRef(*this);
  }
  /// Runs `body` on the part that holds a tile, which must lie in only one. It
  /// gets the part's number, and the tile with its columns counted in the part.
  using PartBody = llvm::function_ref<Values(size_t, const Coord &)>;
  Values inPart(KernelFunction &function, const Coord &tile,
                mlir::TypeRange types, PartBody body) const;

  /// Gives the element that goes with a sum at `k`.
  Position getPosition(const Coord &sum, mlir::AffineExpr k) const {
    return {sum.group && !isLhs ? sum.group : sum.batch,
            isLhs ? sum.row : sum.column, k};
  }

  /// Gives the same elements as a matrix in a scratch buffer, whose lines are
  /// padded to whole pieces. The caller sets the matrix's buffer.
  Factor getCopy(bool alongK) const;
  Size countElements() const { return batches * sizeMN * sizeK; }

  /// Gives a view for TMA if each batch is a matrix, wherever those lie. It has
  /// a matrix at every piece of the buffer, and `locateSlice` says which one.
  std::optional<GlobalMatrix> findSlices() const;
  Int locateSlice(KernelFunction &function, mlir::AffineExpr batch) const;

  /// The factor must be in memory. The position may be past its edges.
  Address locate(KernelFunction &function, Position position) const;
  /// Gives zero past the end of K, and some other element past the end of MN.
  mlir::Value evaluate(KernelFunction &function, Position position) const;

  /// Finds what the element reads of its largest argument, gathers aside.
  std::optional<Access> findLargestRead(const IndexDomain &domain,
                                        Position position) const;

  /// Gives the factor's block scale, or null.
  mlir::Value evaluateScale(KernelFunction &function, Position position) const;
  const Multiplicand &getMultiplicand() const {
    return isLhs         ? product->lhs
           : result == 0 ? product->rhs
                         : product->siblings[result - 1];
  }

  const Contraction *product;
  bool isLhs;
  unsigned result;
  std::optional<Routing> routing;
  mlir::Type type;
  bool isUnsigned;
  Size batches, sizeMN, sizeK;
  /// A part starts here along the whole factor's MN.
  int64_t firstMN = 0;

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
  void analyze();
  bool readsTable() const { return routing && !isLhs; }
  Position followRouting(KernelFunction &function, Position position) const;
  Indices getLoops(const IndexDomain &domain, Position position) const;
  mlir::Value evaluateInBody(KernelFunction &function, mlir::Value value,
                             Position position) const;
  /// Finds the tensor that a value of the body is read from, and where.
  std::optional<std::pair<mlir::Value, Indices>>
  findRead(const IndexDomain &domain, mlir::Value value,
           Position position) const;
  std::optional<Access> findElement(const IndexDomain &domain,
                                    Position position,
                                    Picker pick = nullptr) const;
  std::optional<Access> findSource(IndexDomain &domain,
                                   Position position) const;
  int64_t findRun(bool alongK) const;
  bool isDenseAlongMN() const;

  /// The fields above then describe each of them. Null if there are none.
  std::shared_ptr<const std::vector<Factor>> parts;
};

} // namespace autotune

#endif // AUTOTUNE_LIB_CODEGEN_GENERATORS_CONTRACTION_FACTOR_H
